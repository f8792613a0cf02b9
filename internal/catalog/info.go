package catalog

import (
	"maps"
	"slices"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
)

// Info is the package's Addon field, apart from its flags. The definition #Addon in cue/contract documents it.
type Info struct {
	Summary        string
	Cloud          string
	Prerequisites  []string
	Departures     []string
	Workloads      Workloads
	Withholds      map[string]string
	Releases       []Release
	Known          []Range
	VersionPattern string
}

// Workloads names the objects that replicas and placement apply to.
type Workloads struct{ Main, Node string }

// A Release is a version that can be a default or changes an image.
type Release struct {
	Version    string
	Kubernetes Range
	Images     map[string]string
}

// A Range is of minor releases, both ends included. An empty end is open.
type Range struct{ First, Last string }

// Containers returns the names of the containers of all releases, in order.
func (i *Info) Containers() []string {
	var names []string
	for _, release := range i.Releases {
		names = slices.AppendSeq(names, maps.Keys(release.Images))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// readInfo reads the Addon field, given the data taken out of it. It leaves the flags to [Addon.Flag].
func (a *Addon) readInfo(taken data.Map) error {
	fields, err := a.field("Addon").Fields()
	evaluated := data.Map{}
	for err == nil && fields.Next() {
		if name := fields.Selector().Unquoted(); name != "flags" {
			evaluated[name], err = cuepkg.Plain(fields.Value())
		}
	}
	if err != nil {
		return err
	}
	a.Info, a.flags.taken = infoOf(join(taken, evaluated)), data.Get[data.Map](taken, "flags")
	return nil
}

// infoOf takes data that fits #Addon.
func infoOf(plain data.Map) Info {
	info := Info{
		Summary:        data.Get[string](plain, "summary"),
		Cloud:          data.Get[string](plain, "cloud"),
		Prerequisites:  data.Items[string](plain, "prerequisites"),
		Departures:     data.Items[string](plain, "departures"),
		Workloads:      Workloads{data.Get[string](plain, "workloads", "main"), data.Get[string](plain, "workloads", "node")},
		Withholds:      data.Entries[string](plain, "withholds"),
		VersionPattern: data.Get[string](plain, "versionPattern"),
	}
	for _, release := range data.Items[data.Map](plain, "releases") {
		info.Releases = append(info.Releases, Release{
			Version: data.Get[string](release, "version"), Kubernetes: rangeOf(release["kubernetes"]), Images: data.Entries[string](release, "images"),
		})
	}
	for _, known := range data.Items[data.Map](plain, "known") {
		info.Known = append(info.Known, rangeOf(known))
	}
	return info
}

func rangeOf(plain any) Range {
	return Range{data.Get[string](plain, "first"), data.Get[string](plain, "last")}
}
