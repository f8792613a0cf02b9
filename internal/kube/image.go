package kube

import "strings"

// An Image is a reference of the form repository:tag@digest.
type Image struct{ Repository, Tag, Digest string }

// ParseImage splits a reference into its parts, without judging them.
func ParseImage(reference string) Image {
	name, digest, _ := strings.Cut(reference, "@")
	if colon := strings.LastIndex(name, ":"); colon > strings.LastIndex(name, "/") {
		return Image{name[:colon], name[colon+1:], digest}
	}
	return Image{Repository: name, Digest: digest}
}

func (i Image) String() string {
	reference := i.Repository
	if i.Tag != "" {
		reference += ":" + i.Tag
	}
	if i.Digest != "" {
		reference += "@" + i.Digest
	}
	return reference
}
