package render

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// A naming is a text of an object, other than a container's image, that may name images.
// Charts pass an operator its images so: in flags, variables, ConfigMaps and custom resources.
type naming struct {
	path data.Path
	text string
	// label is the key, variable or flag that the text is for.
	label string
}

// namings returns the texts with a dot or a colon, in order. A Secret's stay unread.
func namings(object kube.Object) (found []naming) {
	id := kube.Identify(object)
	if id.IsSecret() || id.Kind == "CustomResourceDefinition" || id.Group == "rbac.authorization.k8s.io" {
		return nil
	}
	var ofPods []data.Path
	for path := range kube.Images(object) {
		ofPods = append(ofPods, path)
	}
	var visit func(path data.Path, value any, label string)
	visit = func(path data.Path, value any, label string) {
		switch value := value.(type) {
		case string:
			if strings.ContainsAny(value, ".:") && !slices.ContainsFunc(ofPods, path.HasPrefix) {
				found = append(found, naming{slices.Clone(path), value, label})
			}
		case []any:
			for i, item := range value {
				visit(append(path, data.Step{Index: i, InList: true}), item, label)
				if text, _ := item.(string); strings.HasPrefix(text, "-") || strings.HasPrefix(label, "-") {
					label = text
				}
			}
		case data.Map:
			for key, field := range value {
				if label = key; key == "value" {
					label = data.Get[string](value, "name")
				}
				if key != "metadata" && key != "apiVersion" {
					visit(append(path, data.Step{Key: key}), field, label)
				}
			}
		}
	}
	visit(make(data.Path, 0, 16), object, "")
	return found
}

// A word is a part of a naming's text that could be an image, or the start of one.
type word struct {
	start, end int
	// isImage is set for a whole reference, with its tag or digest.
	isImage bool
}

func (n naming) words() (words []word) {
	for start, end := 0, 0; start < len(n.text); start = end + 1 {
		hasPath, hasTag := false, false
		for end = start; end < len(n.text) && isImageByte(n.text[end]); end++ {
			hasPath, hasTag = hasPath || n.text[end] == '/', hasTag || end > start && n.text[end-1] == ':'
		}
		if isImage := hasTag && n.isImage(start, end); isImage || hasPath || end-start == len(n.text) {
			words = append(words, word{start, end, isImage})
		}
	}
	return words
}

func isImageByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '-' <= c && c <= ':' || c == '_' || c == '@'
}

var (
	imagePattern = memo.Regexp(`^([a-z0-9.-]+:\d+/)?[a-z0-9][a-z0-9._-]*(/[a-z0-9][a-z0-9._-]*)*(:\w([\w.-]*\w)?)?(@sha256:[0-9a-f]{64})?$`)
	imageLabel   = memo.Regexp(`(?i)(images?|related_image_\w+)["':=\s]*$`)
	versionTag   = memo.Regexp(`^(v\d|\d+\.\d|latest$)`)
)

// isImage tells an image from a taint or an address, which can have the same form, by its label, its registry or its tag.
func (n naming) isImage(start, end int) bool {
	text := n.text[start:end]
	isPattern := end < len(n.text) && strings.IndexByte("$*{%", n.text[end]) >= 0 || start > 0 && strings.IndexByte("$*})", n.text[start-1]) >= 0
	if isPattern || !imagePattern().MatchString(text) {
		return false
	}
	image, label := kube.ParseImage(text), n.label
	if start > 0 {
		label = n.text[max(0, start-64):start]
	}
	host, _, hasPath := strings.Cut(image.Repository, "/")
	if image.Tag == "" || !hasPath && strings.Contains(host, ".") {
		return image.Digest != "" // or else it is a host and its port
	}
	return image.Digest != "" || imageLabel().MatchString(label) ||
		hasPath && strings.Contains(host, ".") && (slices.Contains(publicRegistries, host) || versionTag().MatchString(image.Tag))
}
