package addon

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/chart"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/workspace"
)

// ChartsDir holds, in an addon's directory, each release of its chart as an archive or a directory.
const ChartsDir = "charts"

// The inputs that only a chart reads.
const (
	// APIsInput lists what the cluster serves besides Kubernetes' own APIs.
	APIsInput = "apis"
	// SecretsInput lists the paths, in params, of the secrets that references gave.
	SecretsInput = "secrets"
	// VariantInput, unless 0, asks for another result of each function that has no fixed one.
	VariantInput = "variant"
)

// A Chart is the source for an addon's Helm chart. It loads each release on first use.
type Chart struct {
	addon *Addon
	// Releases go from oldest to newest.
	Releases []ChartRelease
	// values are the groups of the package's Values.
	values []*template
}

// A ChartRelease is one entry of [ChartsDir].
type ChartRelease struct {
	chart.Metadata
	Path string
	Load func() (*chart.Chart, error)
}

// IsChart reports whether an addon names a chart, even if it does not load.
func (c *Catalog) IsChart(name string) bool {
	if !c.IsOwn(name) {
		return false
	}
	c.Addon(name)
	return c.packages[name].syntax != nil && c.packages[name].namesChart()
}

// namesChart reports whether the package says `Addon: chart:`. Its syntax must tell, since the
// settings that this adds go into the package before it is built.
func (a *Addon) namesChart() bool {
	for field := range a.topFields {
		if body, isLiteral := field.Value.(*ast.StructLit); isLiteral && cuetext.LabelOf(field) == "Addon" && cuetext.ValueOf(body, "chart") != nil {
			return true
		}
	}
	return false
}

// findChart lists the releases of the chart that the addon names.
func (a *Addon) findChart(module cuepkg.Module, dir string) []Fault {
	a.Chart, dir = &Chart{addon: a}, path.Join(dir, ChartsDir)
	if !a.namesChart() {
		return []Fault{a.fault(a.Chart.span(), "the chart must be named in Addon itself", fmt.Sprintf("write `Addon: chart: %q`", a.ChartName))}
	}
	entries, _ := fs.ReadDir(module.FS, dir) // without the directory, it has no release
	var err error
	if a.Chart.Releases, err = ChartReleases(module.NameOf(dir), entries); err != nil {
		return []Fault{a.fault(a.Chart.span(), err.Error(), "")}
	} else if len(a.Chart.Releases) == 0 {
		return []Fault{a.fault(a.Chart.span(), dir+" holds no release of the chart", fmt.Sprintf("add one with `addgen update %s --chart PATH`", a.Name))}
	}
	for _, release := range a.Chart.Releases {
		a.Releases = append(a.Releases, Release{Version: release.Version})
	}
	a.sources = append(a.sources, a.Chart)
	return nil
}

func (c *Chart) span() diag.Span {
	c.addon.lock.Lock()
	defer c.addon.lock.Unlock()
	span, _ := c.addon.locate(c.addon.root, data.Keys("Addon", "chart"), false)
	return span
}

// ChartReleases returns the releases among a directory's entries, from oldest to newest, and what is wrong with any other chart there.
func ChartReleases(dir string, entries []fs.DirEntry) (releases []ChartRelease, err error) {
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if workspace.IsHidden(entry.Name()) || entry.Type().IsRegular() && !strings.HasSuffix(name, "gz") {
			continue
		}
		metadata, why := chart.Peek(name)
		if i := slices.IndexFunc(releases, func(other ChartRelease) bool { return other.Is(metadata.Version) }); i >= 0 {
			why = fmt.Errorf("%s has the same version", filepath.Base(releases[i].Path))
		}
		if why != nil {
			err = cmp.Or(err, unusable(name, why))
			continue
		}
		releases = append(releases, ChartRelease{metadata, name, sync.OnceValues(func() (*chart.Chart, error) { return chart.Load(name) })})
	}
	slices.SortFunc(releases, func(a, b ChartRelease) int { return a.Compare(b.Metadata) })
	return releases, err
}

func unusable(name string, why error) error {
	return fmt.Errorf("the chart in %s cannot be used: %w", filepath.ToSlash(name), why)
}

// Release returns the release of a version.
func (c *Chart) Release(version string) (ChartRelease, bool) {
	for _, release := range c.Releases {
		if release.Is(version) {
			return release, true
		}
	}
	return ChartRelease{}, false
}

// Newest returns the newest release that fits a cluster or, if none does, the newest of all.
func (c *Chart) Newest(cluster kube.Version) ChartRelease {
	for _, release := range slices.Backward(c.Releases) {
		if release.Supports(cluster) {
			return release
		}
	}
	return c.Releases[len(c.Releases)-1]
}

// An Installation is a release of the chart with all that it takes to render it.
type Installation struct {
	*chart.Chart
	chart.Request
	// Computed holds the values that the addon's own CUE gives. The instance's go over them.
	Computed data.Map
}

// Install returns nil if there are faults.
func (c *Chart) Install(inputs Inputs) (*Installation, []Fault) {
	params := data.Get[data.Map](inputs, "params")
	release, _ := c.Release(data.Get[string](params, "version")) // inputs name one that is there
	loaded, err := release.Load()
	if err != nil {
		return nil, []Fault{c.addon.fault(c.span(), unusable(release.Path, err).Error(), "")}
	}
	computed, faults := c.Computed(inputs)
	if HasErrors(faults) {
		return nil, faults
	}
	kubernetes := int(data.Get[int64](inputs, "kubernetes"))
	return &Installation{loaded, chart.Request{
		Release:    cmp.Or(data.Get[string](params, "releaseName"), c.addon.Name),
		Namespace:  data.Get[string](params, "namespace"),
		Kubernetes: kube.Version{Minor: kubernetes / partSize % partSize, Patch: kubernetes % partSize},
		APIs:       data.Items[string](inputs, APIsInput),
		Values:     data.Overlay(computed, data.Get[data.Map](params, "values")).(data.Map),
		Variant:    int(data.Get[int64](inputs, VariantInput)),
	}, computed}, nil
}

// Objects is part of [Source].
func (c *Chart) Objects(inputs Inputs) ([]manifest.Object, []Fault) {
	installation, faults := c.Install(inputs)
	if installation == nil {
		return nil, faults
	}
	objects, complete := installation.Objects(installation.Request)
	if !complete {
		faults = []Fault{{OfValues: true}}
	}
	return objects, faults
}

// Reads is part of [Source].
func (c *Chart) Reads(input, field string) bool {
	return input == "version" || input == "kubernetes" ||
		input == "params" && slices.Contains([]string{"", "values", "namespace", "releaseName"}, field) ||
		input == "cluster" && (field == "" || field == "installedAPIs") ||
		slices.ContainsFunc(c.values, func(t *template) bool { return t.Reads(input, field) })
}
