package render

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// followNamedImages reads all texts of a chart's objects, so it runs only for a reason.
func (r *renderer) followNamedImages() {
	entries := len(data.Get[data.Map](r.Facts, "registryMirrors")) + len(data.Get[data.Map](r.Facts, "imageDigests")) + len(data.Get[data.Map](r.settings, "images"))
	if r.Addon.Chart == nil || entries == 0 && !r.ListsImages {
		return
	}
	for _, o := range r.Objects {
		if o.FromChart() != "" {
			o.applyToNamedImages(r.Cluster)
		}
	}
	r.checkNamedImages()
}

// applyToNamedImages mirrors and pins the images that an object names, and notes the rest that a mirror is meant for.
func (o *Object) applyToNamedImages(cluster Cluster) {
	mirrors := data.Entries[string](cluster.Facts, "registryMirrors")
	first := len(o.pulls)
	for _, n := range namings(o.Data) {
		changed := n.text
		for _, w := range slices.Backward(n.words()) {
			text := n.text[w.start:w.end]
			if w.isImage {
				pull := cluster.pullOf(kube.ParseImage(text))
				o.pulls, changed = append(o.pulls, pull), changed[:w.start]+pull.Image.String()+changed[w.end:]
				o.named = append(o.named, namedImage{n.path, text})
			} else if isMeantFor(mirrors, text) && (strings.Contains(text, "/") || o.Data["kind"] != "ConfigMap") {
				// A host alone in a ConfigMap is more often a setting about images than a part of one.
				o.unmirrored = append(o.unmirrored, namedImage{n.path, text})
			}
		}
		if changed != n.text {
			o.set(n.path, changed)
		}
	}
	// Maps were visited in no order.
	slices.SortFunc(o.pulls[first:], func(a, b Pull) int { return strings.Compare(a.Source.String(), b.Source.String()) })
	for _, list := range [][]namedImage{o.named, o.unmirrored} {
		slices.SortFunc(list, func(a, b namedImage) int { return strings.Compare(a.path.String()+a.text, b.path.String()+b.text) })
	}
}

type namedImage struct {
	path data.Path
	text string
}

// isMeantFor reports whether a text starts with a key of the mirrors as it stands, and not with that mirror.
func isMeantFor(mirrors map[string]string, text string) bool {
	for key, mirror := range mirrors {
		if repository := kube.ParseImage(text).Repository; strings.HasPrefix(text, strings.TrimSuffix(key, "/")) && isPrefix(key, repository) && !isPrefix(mirror, repository) {
			return true
		}
	}
	return false
}

// checkNamedImages warns where a chart names an image that a mirror or an entry of images does not reach.
func (r *renderer) checkNamedImages() {
	var warned []data.Path
	warn := func(setting data.Path, o *Object, named namedImage, consequence string) {
		if !slices.ContainsFunc(warned, setting.HasPrefix) {
			warned = append(warned, setting)
			r.report(diag.Problem{
				Severity: diag.Warning, Code: diag.RiskySetting, Path: setting, OnKey: true,
				Message: fmt.Sprintf("%s names %s in %s, %s", kube.Identify(o.Data), diag.Value(named.text), named.path, consequence),
				Hint:    fmt.Sprintf("set that with the values of %s, or with a patch", r.Addon.Name),
			})
		}
	}
	replaced := r.replacedImages()
	for _, o := range r.Objects {
		for _, named := range o.unmirrored {
			key, _ := r.mirrorOf(kube.ParseImage(named.text).Repository)
			warn(data.Keys("cluster", "registryMirrors", key), o, named, "which is no whole image, so it is neither mirrored nor listed")
		}
		for _, named := range o.named {
			if container := replaced[named.text]; container != "" {
				warn(r.path("images", container), o, named, "which stays as it is")
			}
		}
	}
}

// replacedImages returns the container for each image that the setting images replaces.
func (r *renderer) replacedImages() map[string]string {
	replaced, settings := map[string]string{}, data.Get[data.Map](r.settings, "images")
	for i := 0; len(settings) > 0 && i < len(r.Objects); i++ {
		for _, container := range kube.Containers(r.Objects[i].draft) {
			name, stated := data.Get[string](container, "name"), data.Get[string](container, "image")
			if imageWith(kube.ParseImage(stated), data.Get[data.Map](settings, name)).String() != stated {
				replaced[stated] = name
			}
		}
	}
	return replaced
}
