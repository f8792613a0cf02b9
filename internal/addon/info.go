package addon

import (
	"maps"
	"slices"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
)

// Info is the package's Addon field. The definition #Addon in cue/contract documents it.
type Info struct {
	Summary        string
	Cloud          string
	ChartName      string
	Prerequisites  []string
	Departures     []string
	Workloads      Workloads
	Withholds      map[string]string
	Releases       []Release
	Known          []Range
	VersionPattern string

	flags      data.Map
	otherFlags map[string]string
}

// Workloads are those that an addon declares. Its objects may have others.
type Workloads struct {
	// Summaries says, by name, what each does, or holds "".
	Summaries map[string]string
	// Main and Node name those with these roles.
	Main, Node string
}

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

func (a *Addon) readInfo() error {
	plain, err := cuepkg.Plain(a.field("Addon"))
	a.Info = infoOf(data.Get[data.Map](plain))
	return err
}

// infoOf takes data that fits #Addon.
func infoOf(plain data.Map) Info {
	info := Info{
		Summary:        data.Get[string](plain, "summary"),
		ChartName:      data.Get[string](plain, "chart"),
		Cloud:          data.Get[string](plain, "cloud"),
		Prerequisites:  data.Items[string](plain, "prerequisites"),
		Departures:     data.Items[string](plain, "departures"),
		Workloads:      workloadsOf(data.Get[data.Map](plain, "workloads")),
		Withholds:      data.Entries[string](plain, "withholds"),
		VersionPattern: data.Get[string](plain, "versionPattern"),
		flags:          data.Get[data.Map](plain, "flags"),
		otherFlags:     data.Entries[string](plain, "otherFlags"),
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

func workloadsOf(plain data.Map) Workloads {
	summaries, roles := map[string]string{}, map[string]string{}
	for key := range plain {
		name, role := workloadIn(plain, key)
		summaries[name], roles[role] = data.Get[string](plain, name, "summary"), name
	}
	return Workloads{summaries, roles["main"], roles["node"]}
}

// workloadIn reads an entry of Addon.workloads in either of its forms.
func workloadIn(workloads data.Map, key string) (name, role string) {
	if name, isShort := workloads[key].(string); isShort {
		return name, key
	}
	return key, data.Get[string](workloads, key, "role")
}

func rangeOf(plain any) Range {
	return Range{data.Get[string](plain, "first"), data.Get[string](plain, "last")}
}
