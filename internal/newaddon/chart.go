package newaddon

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/chart"
	"addgen.dev/addgen/internal/diag"
)

// A Release is a copy of a chart's archive or directory.
type Release struct {
	chart.Metadata
	// Entry is its name in an addon's [addon.ChartsDir].
	Entry string
	// Notes tell what addgen will not do for it.
	Notes []string

	// files holds each file's content by its path below Entry, which is "" for an archive.
	files map[string]string
}

// ReadRelease reads a chart, and refuses one that no values could render.
func ReadRelease(source string) (Release, error) {
	loaded, err := chart.Load(source)
	if err == nil {
		err = loaded.Verify()
	}
	if errors.Is(err, os.ErrNotExist) {
		return Release{}, fmt.Errorf("there is no chart at %s; addgen downloads nothing, so get it with `helm pull` first", source)
	} else if err != nil {
		return Release{}, fmt.Errorf("cannot use the chart %s: %w", source, err)
	}
	r := Release{Metadata: loaded.Metadata, Entry: fileName(strings.ToLower(loaded.Name + "-" + loaded.Version)), files: map[string]string{}}
	if external := loaded.ExternalSchemas(); external != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("Its schema refers to %s, which addgen never reads, so those parts allow any value.", diag.AllOf(external)))
	}
	if r.Deprecated {
		r.Notes = append(r.Notes, "Its makers call it deprecated.")
	}
	if info, err := os.Stat(source); err == nil && !info.IsDir() {
		archive, err := os.ReadFile(source)
		r.Entry, r.files[""] = r.Entry+".tgz", string(archive)
		return r, err
	}
	for _, file := range loaded.Files {
		r.files[file.Name] = string(file.Data)
	}
	return r, nil
}

const chartAddon = `package %s

Addon: {
	summary: %s

	// Its releases lie in charts/, where ` + "`addgen update`" + ` adds one.
	chart: %s
}

// Typed parameters, if you want any. A group of Values turns them into the chart's values:
//
//	Values: main: [_]: {
//		params: _
//		values: replicaCount: params.size
//	}
#Params: {}
`

// OfChart returns the addon for a first release of a chart.
func OfChart(name string, release Release) (Package, error) {
	p := Package{Files: map[string]string{}, Notes: release.Notes, Settings: []string{"version: " + quote(release.Version), "values: {}"}}
	for file, content := range release.files {
		p.Files[path.Join(addon.ChartsDir, release.Entry, file)] = content
	}
	summary := strings.Join(strings.Fields(release.Description), " ")
	if summary == "" {
		summary = "The Helm chart " + release.Name
	}
	return p, p.add("addon.cue", fmt.Sprintf(chartAddon, packageName(name), quote(summary), quote(release.Name)))
}

// ErrUnchanged says that an addon has that very release already.
var ErrUnchanged = errors.New("the addon has this release already")

// AddTo puts the release beside those in an addon's directory, whole or not at all.
func (r Release) AddTo(dir string) error {
	dir = filepath.Join(dir, addon.ChartsDir)
	entries, _ := os.ReadDir(dir)                  // there may be none
	others, _ := addon.ChartReleases(dir, entries) // a new release may be what mends a broken addon
	if len(others) > 0 && others[len(others)-1].Name != r.Name {
		return fmt.Errorf("this chart is %s, and %s holds %s; for another chart, use `addgen new`", r.Name, dir, others[len(others)-1].Name)
	}
	for _, other := range others {
		if !other.Is(r.Version) {
			continue
		}
		if same, _ := ReadRelease(other.Path); maps.Equal(same.files, r.files) {
			return ErrUnchanged
		}
		return fmt.Errorf("%s has the version %s already, in other files; remove it first to replace it", other.Path, r.Version)
	}
	return Package{Files: r.files}.Write(filepath.Join(dir, r.Entry))
}
