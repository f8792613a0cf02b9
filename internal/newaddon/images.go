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

// A container is one of a draft's.
type container struct {
	name  string
	image kube.Image
	draft *tree.Node
}

// containers returns first those of the main workload, and init containers last.
func (c *conversion) containers() []container {
	var main, others, inits []container
	for _, o := range c.objects {
		for at, original := range kube.Containers(o.original) {
			found := container{data.Get[string](original, "name"), kube.ParseImage(data.Get[string](original, "image")), o.at(at)}
			switch {
			case found.name == "" || found.image.Repository == "": // vet says so
			case keyAt(at, 0) == "initContainers":
				inits = append(inits, found)
			case o == c.main:
				main = append(main, found)
			default:
				others = append(others, found)
			}
		}
	}
	return slices.Concat(main, others, inits)
}

// extractImages moves the images to the addon's one release, whose version is the main image's tag.
func (c *conversion) extractImages() {
	containers := c.containers()
	var lead kube.Image
	if len(containers) > 0 {
		// A sidecar may come first.
		named := slices.IndexFunc(containers, func(found container) bool { return path.Base(found.image.Repository) == c.name })
		lead = containers[max(named, 0)].image
	}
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
	}
	c.info = append(c.info, fmt.Sprintf(`// Oldest first; the last is the default version. Images are listed by
// container, and one without a tag takes the version as its tag.
releases: [{
version: %s
images: %s
}]`, quote(cmp.Or(lead.Tag, "latest")), source(images)))
}

// followsVersion reports whether an image is released with the lead: it has its tag, and comes from the same place.
func followsVersion(image, lead kube.Image) bool {
	owner := path.Dir(lead.Repository)
	return lead.Tag != "" && image.Tag == lead.Tag &&
		(image.Repository == lead.Repository || owner != "." && path.Base(owner) != "library" && path.Dir(image.Repository) == owner)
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
	const versionLabel = "app.kubernetes.io/version"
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
