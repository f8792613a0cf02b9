package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// A Release is the version of an addon that a cluster runs.
type Release struct {
	Addon, Version string
	// Newest is the newest known version that fits the cluster.
	Newest string
	// Pinned is set if a layer names the version.
	Pinned bool
}

// ReleaseOf returns the version that a request would be rendered in, and what is wrong with it.
func ReleaseOf(request Request) (Release, []diag.Problem) {
	r := &renderer{Request: request}
	r.Unsure = slices.Clip(r.Unsure)
	r.resolveVersion()
	return Release{r.Addon.Name, r.version.Tag, r.Addon.DefaultVersion(r.Kubernetes), r.isSet("version")}, r.Problems
}

func (r *renderer) resolveVersion() {
	fallback := r.Addon.DefaultVersion(r.Kubernetes)
	written, isSet := r.Params["version"].(string)
	if !isSet {
		written = fallback
	}
	version, valid := r.Addon.Version(written)
	if valid && version.Known {
		r.version = version
		return
	}
	problem := r.untestedVersion(version, fallback)
	if !valid {
		problem = r.invalidVersion(written, fallback)
		version, _ = r.Addon.Version(fallback)
	}
	r.version = version
	r.report(problem)
	if r.stops(r.Problems[len(r.Problems)-1]) {
		r.Unsure.Add(r.path("version"))
	}
}

func (r *renderer) invalidVersion(written, example string) diag.Problem {
	problem := diag.Problem{
		Code: diag.InvalidValue, Path: r.path("version"),
		Message: fmt.Sprintf("version must name one release, such as %q, not %s", example, diag.Value(written)),
		Hint:    "leave it out to get the newest known release that fits the cluster",
	}
	if r.Addon.Chart != nil {
		var versions []string
		for _, release := range r.Addon.Releases {
			versions = append(versions, release.Version)
		}
		problem.Message = fmt.Sprintf("the project has no release %s of the chart, only %s", diag.Value(written), diag.AllOf(versions))
		problem.Hint = fmt.Sprintf("add it with `addgen update %s --chart PATH`", r.Addon.Name)
		return problem
	}
	number, isNumber := r.Addon.VersionNumber(written)
	for _, release := range r.Addon.Releases {
		if known, _ := r.Addon.VersionNumber(release.Version); isNumber && known.Minor() == number {
			problem.Suggest(release.Version)
		}
	}
	return problem
}

func (r *renderer) untestedVersion(version addon.Version, fallback string) diag.Problem {
	ranges := make([]string, len(r.Addon.Known))
	for i, known := range r.Addon.Known {
		ranges[i] = known.First
		if known.Last != known.First {
			ranges[i] += " to " + known.Last
		}
	}
	return diag.Problem{
		Code: diag.UntestedVersion, Path: r.path("version"),
		Message: fmt.Sprintf("the flags and permissions of %s are known for %s, not for %s", r.Addon.Name, diag.AllOf(ranges), version.Tag),
		Hint:    fmt.Sprintf("use a known version, such as %s, or waive this under %s", fallback, r.path("ignore", string(diag.UntestedVersion))),
	}
}

// resolveImages settles each container's image, and returns the version in each tag.
func (r *renderer) resolveImages() (tags data.Map) {
	r.images, tags = make(map[string]kube.Image, len(r.version.Images)), data.Map{}
	for _, container := range data.SortedKeys(r.version.Images) {
		shipped := kube.ParseImage(r.version.Images[container])
		followsVersion := shipped.Tag == "" && shipped.Digest == ""
		if followsVersion {
			shipped.Tag = r.version.Tag
		}
		final := imageWith(shipped, data.Get[data.Map](r.Params, "images", container))
		r.images[container] = final

		parse := addon.TagNumber
		if followsVersion {
			parse = r.Addon.VersionNumber
		}
		number, isNumber := parse(final.Tag)
		if !isNumber {
			number, _ = parse(shipped.Tag)
		}
		tags[container] = int64(number)
		// A digest holds back even a patch release.
		if followsVersion && (number.Minor() != r.version.Number.Minor() || final.Digest != "" && number != r.version.Number) {
			hint := "set version, which also sets this tag"
			if final.Digest != "" {
				hint = fmt.Sprintf("write the tag %q and that image's digest, or set version to match", r.version.Tag)
			}
			r.report(diag.Problem{
				Severity: diag.Warning, Code: diag.VersionMismatch, Path: r.path("images", container, "tag"),
				Message: fmt.Sprintf("the image is %s, but its flags and permissions are those of version %s", final.Tag, r.version.Tag),
				Hint:    hint,
			})
		}
	}
	return tags
}

// checkPatchedImages warns of a patch that swaps in another minor release of an image, unknown to the templates.
func (r *renderer) checkPatchedImages(before, after kube.Object, written *tree.Node, source data.Path) {
	previous := map[string]string{}
	for _, container := range kube.Containers(before) {
		previous[data.Get[string](container, "name")] = data.Get[string](container, "image")
	}
	for _, container := range kube.Containers(after) {
		name, image := data.Get[string](container, "name"), data.Get[string](container, "image")
		shipped, isKnown := r.version.Images[name]
		if !isKnown || previous[name] == "" || previous[name] == image {
			continue
		}
		parse, setting := addon.TagNumber, r.path("images", name, "tag")
		if own := kube.ParseImage(shipped); own.Tag == "" && own.Digest == "" {
			parse, setting = r.Addon.VersionNumber, r.path("version")
		} else if !r.Addon.Reads("tags", name) {
			continue
		}
		tag := kube.ParseImage(image).Tag
		if number, isNumber := parse(tag); !isNumber || number.Minor() == addon.Number(data.Get[int64](r.inputs, "tags", name)).Minor() {
			continue
		}
		written.Walk(nil, func(path data.Path, node *tree.Node) bool {
			if node.Value == image && data.Get[string](data.At(written.Data(), path.Parent()), "name") == name {
				r.report(diag.Problem{
					Severity: diag.Warning, Code: diag.VersionMismatch, Path: source.Join(path),
					Message: fmt.Sprintf("the patch gives %s the image %s, but its flags and permissions are those of %s", name, tag, r.images[name].Tag),
					Hint:    fmt.Sprintf("set %s instead, which they follow", setting[len(r.path()):]),
				})
			}
			return true
		})
	}
}
