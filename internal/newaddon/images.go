package newaddon

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

const versionLabel = "app.kubernetes.io/version"

// A container is one of a draft's.
type container struct {
	name   string
	image  kube.Image
	isInit bool
	owner  *object
	path   data.Path
	draft  *tree.Node
}

func (c container) original() any { return data.At(c.owner.original, c.path) }

// containers returns first those of the main workload, and init containers last.
func (c *conversion) containers() (all []container) {
	for _, o := range c.objects {
		for at, original := range kube.Containers(o.original) {
			name, image := data.Get[string](original, "name"), kube.ParseImage(data.Get[string](original, "image"))
			if name != "" && image.Repository != "" { // else vet says so
				all = append(all, container{name, image, keyAt(at, 0) == "initContainers", o, at, o.draft.At(at)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b container) int {
		return cmp.Or(first(!a.isInit)-first(!b.isInit), first(a.owner == c.main)-first(b.owner == c.main))
	})
	return all
}

// extractImages moves the images to the addon's one release, whose version is the main image's tag.
func (c *conversion) extractImages() {
	containers, lead := c.containers(), c.lead
	images := &tree.Node{Kind: tree.Map}
	var ambiguous []string
	for _, found := range containers {
		follows := followsVersion(found.image, lead)
		entry := found.image.String()
		if follows {
			entry = found.image.Repository
		}
		listed := images.Get(found.name)
		if listed == nil {
			listed = &tree.Node{Value: entry}
			images.Fields = append(images.Fields, tree.Field{Key: found.name, Node: listed})
		}
		if listed.Value != entry && !slices.Contains(ambiguous, found.name) {
			ambiguous = append(ambiguous, found.name)
		}
		found.leaveImage(listed.Value == entry, follows)
		found.leavePullPolicy()
	}
	if ambiguous != nil {
		c.note("Containers with different images share a name (%s). A setting for that name reaches them all; a patch reaches one.", diag.AllOf(ambiguous))
	}
	if lead.Tag == "" {
		c.info = append(c.info, `withholds: version: "no image takes its tag from it"`)
	} else {
		c.followVersion(lead)
		c.refuseOtherVersions()
	}
	c.info = append(c.info, fmt.Sprintf(`// Oldest first; the last is the default version. Images are listed by
// container, and one without a tag takes the version as its tag.
releases: [{
version: %s
images: %s
}]`, quote(cmp.Or(lead.Tag, "latest")), source(images)))
}

// followsVersion reports whether an image is released with the lead.
func followsVersion(image, lead kube.Image) bool {
	return lead.Tag != "" && release(image) == release(lead)
}

// release is the same for images that have one tag, and come from one project.
func release(image kube.Image) kube.Image {
	if isOfficial(image) {
		return kube.Image{Repository: image.Repository, Tag: image.Tag}
	}
	return kube.Image{Repository: path.Dir(image.Repository) + "/", Tag: image.Tag}
}

// isOfficial reports whether an image is one of Docker's library, which belong to no one project.
func isOfficial(image kube.Image) bool {
	owner := path.Base(path.Dir(image.Repository))
	return owner == "." || owner == "library"
}

// refuseOtherVersions holds for patch releases and for tags that are no numbers too, unlike Addon.known.
func (c *conversion) refuseOtherVersions() {
	c.rules = append(c.rules, fmt.Sprintf(`"another version": {
when: params.version != %s
code: "untested-version"
blame: ["version"]
message: "the flags, permissions and CRDs of %s are those of %s, not of \(params.version)"
hint: %s
}`, quote(c.lead.Tag), c.name, strings.Trim(quote(c.lead.Tag), `"`),
		quote("convert that release's manifests, or waive this under "+data.Keys("addons", c.name, "ignore", string(diag.UntestedVersion)).String())))
}

// leaveImage keeps in the container what the release cannot say.
func (c container) leaveImage(listed, follows bool) {
	switch {
	case listed && follows && c.image.Digest != "":
		put(c.draft, "image", "", declaration(fmt.Sprintf("if params.version == %s {image: %s}", quote(c.image.Tag), quote(c.image.String()))))
	case listed && (c.image.Tag != "" || c.image.Digest != ""):
		remove(c.draft, "image")
	case follows && c.image.Digest == "":
		put(c.draft, "image", "", c.image.Repository+":"+versionHole)
	}
}

// leavePullPolicy allows for the policy that addgen fills in.
func (c container) leavePullPolicy() {
	if policy := c.draft.Get("imagePullPolicy"); policy == nil {
		put(c.draft, "imagePullPolicy", "name", "")
	} else if policy.Value == "IfNotPresent" {
		remove(c.draft, "imagePullPolicy")
	}
}

// followVersion puts the version into its label, and into the images that flags and variables name.
func (c *conversion) followVersion(lead kube.Image) {
	var labels []*tree.Node
	selected := false
	for _, o := range c.objects {
		o.eachString(func(at data.Path, node *tree.Node, text string) {
			switch key := keyAt(at, 0); {
			case key == versionLabel && keyAt(at, 1) != "labels", text == versionLabel:
				selected = true
			case key == versionLabel && text == lead.Tag && !o.isCRD(): // a CRD stays that of its own release
				labels = append(labels, node)
			case key == "args" || key == "command" || key == "value":
				image := kube.ParseImage(text[strings.LastIndexByte(text, '=')+1:])
				if image.Digest == "" && followsVersion(image, lead) {
					node.Value = strings.TrimSuffix(text, lead.Tag) + versionHole
				}
			}
		})
	}
	if !selected {
		for _, node := range labels {
			node.Value = versionHole
		}
	}
}
