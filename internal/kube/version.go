package kube

import (
	"fmt"
	"strconv"
	"strings"
)

// A Version is a release of Kubernetes 1.
type Version struct{ Minor, Patch int }

// FirstSupported is the oldest release that cluster.kubernetesVersion takes.
var FirstSupported = Version{Minor: 9}

// ParseVersion reads 1.34, v1.34.3 or 1.31.4-eks-2d5f260. A vendor's suffix is no pre-release.
func ParseVersion(text string) (Version, bool) {
	if suffix := strings.IndexAny(text, "-+"); suffix >= 0 {
		text = text[:suffix]
	}
	text, isOne := strings.CutPrefix(strings.TrimPrefix(text, "v"), "1.")
	minorText, patchText, hasPatch := strings.Cut(text, ".")
	minor, minorErr := strconv.Atoi(minorText)
	patch, patchErr := strconv.Atoi(patchText)
	return Version{minor, patch}, isOne && minorErr == nil && (patchErr == nil || !hasPatch)
}

// String names the minor release.
func (v Version) String() string { return fmt.Sprintf("1.%d", v.Minor) }
