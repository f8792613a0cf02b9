package addon

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// A Number orders versions, with three digits a part: v1.21.3 is 1_021_003.
type Number int64

const partSize = 1000

// Minor returns n without its patch number.
func (n Number) Minor() Number { return n - n%partSize }

// KubernetesNumber returns the number of a Kubernetes version.
func KubernetesNumber(v kube.Version) Number { return number(1, v.Minor, v.Patch) }

func number(major, minor, patch int) Number {
	return Number((major*partSize+min(minor, partSize-1))*partSize + min(patch, partSize-1))
}

// A vendor's suffix, as in v6.3.0-eksbuild.4, does not make a version older.
var semantic = memo.Regexp(`^v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?(?:[-_+][\w.+-]*)?$`)

// TagNumber returns the version that an image tag holds.
func TagNumber(tag string) (Number, bool) {
	n, parts := parse(semantic(), tag)
	return n, parts > 0
}

// parse returns the number that a pattern's groups find, and how many of them did.
func parse(pattern *regexp.Regexp, text string) (n Number, found int) {
	var parts [3]int
	for i, group := range pattern.FindStringSubmatch(text) {
		if part, err := strconv.Atoi(group); err == nil && i > 0 {
			parts[i-1] = part
			found++
		}
	}
	return number(parts[0], parts[1], parts[2]), found
}

// versioning is an addon's release table, as numbers.
type versioning struct {
	pattern  *regexp.Regexp
	releases []Number
}

func newVersioning(info Info) (versioning, error) {
	v := versioning{pattern: semantic()}
	if info.VersionPattern != "" {
		var err error
		if v.pattern, err = regexp.Compile(info.VersionPattern); err != nil || v.pattern.NumSubexp() != 3 {
			return v, fmt.Errorf("versionPattern must be a regular expression with three groups")
		}
	}
	for i, release := range info.Releases {
		n, _ := parse(v.pattern, release.Version)
		if i > 0 && n <= v.releases[i-1] {
			return v, fmt.Errorf("releases go from oldest to newest, but %q follows %q", release.Version, info.Releases[i-1].Version)
		}
		v.releases = append(v.releases, n)
	}
	return v, nil
}

// A Version is a version of an addon, with what follows from it.
type Version struct {
	// Tag is the version as its image's tag spells it.
	Tag    string
	Number Number
	// Known is false outside the ranges whose flags and permissions are known.
	Known bool
	// Images holds the default image of each container; see #Release.
	Images map[string]string
}

// DefaultVersion returns the newest release that fits a cluster. If none does,
// it returns the nearest, and the addon's rules say what is wrong with it.
func (a *Addon) DefaultVersion(cluster kube.Version) string {
	if a.Chart != nil {
		return a.Chart.Newest(cluster).Version
	}
	minor := KubernetesNumber(cluster).Minor()
	nearest := a.Releases[0]
	for _, release := range slices.Backward(a.Releases) {
		if release.Kubernetes.holds(semantic(), minor) {
			return release.Version
		}
	}
	for _, release := range a.Releases {
		if (Range{First: release.Kubernetes.First}).holds(semantic(), minor) {
			nearest = release
		}
	}
	return nearest.Version
}

func (r Range) holds(pattern *regexp.Regexp, n Number) bool {
	first, _ := parse(pattern, r.First)
	last, _ := parse(pattern, r.Last)
	return first.Minor() <= n.Minor() && (r.Last == "" || n.Minor() <= last.Minor())
}

// VersionNumber returns the number of one of the addon's versions.
func (a *Addon) VersionNumber(text string) (Number, bool) {
	n, parts := parse(a.versions.pattern, text)
	return n, parts > 0
}

// Version looks up a version as the user wrote it. It reports false unless the
// text names one release, or the addon has no scheme to judge it by.
func (a *Addon) Version(text string) (Version, bool) {
	n, parts := parse(a.versions.pattern, text)
	if a.Chart != nil {
		release, found := a.Chart.Release(text)
		return Version{Tag: release.Version, Number: n, Known: true}, found
	}
	_, partsOfReleases := parse(a.versions.pattern, a.Releases[len(a.Releases)-1].Version)
	if parts < partsOfReleases {
		return Version{}, false
	}
	version := Version{Tag: text, Number: n, Images: map[string]string{}}
	version.Known = len(a.Known) == 0 || slices.ContainsFunc(a.Known, func(r Range) bool { return r.holds(a.versions.pattern, n) })
	index := a.releaseFor(version)
	for _, release := range a.Releases[:index+1] {
		maps.Copy(version.Images, release.Images)
	}
	if a.VersionPattern == "" && partsOfReleases > 0 {
		version.Tag = strings.TrimPrefix(text, "v")
		if strings.HasPrefix(a.Releases[index].Version, "v") {
			version.Tag = "v" + version.Tag
		}
	}
	return version, true
}

// releaseFor returns the index of the release whose images suit a version: the
// last one up to it, unless the next is of its own minor release or, for a
// version in a gap of what is known, nearer.
func (a *Addon) releaseFor(version Version) int {
	releases, n := a.versions.releases, version.Number
	next, exact := slices.BinarySearch(releases, n)
	if exact || next == 0 {
		return next
	}
	if previous := releases[next-1]; next < len(releases) && previous.Minor() != n.Minor() {
		if releases[next].Minor() == n.Minor() || !version.Known && releases[next]-n < n-previous {
			return next
		}
	}
	return next - 1
}
