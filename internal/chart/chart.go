// Package chart renders Helm charts with Helm's own engine, and checks values against them.
//
// A chart is untrusted text: nothing in it reaches the network, the environment
// or a file outside itself. Paths in problems start at the top of the values.
package chart

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	helm "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// Metadata is what a chart's Chart.yaml says of it.
type Metadata struct {
	Name, Version, Description string
	// Kubernetes is the range of versions that it supports, or "".
	Kubernetes string
	Deprecated bool
}

// Supports reports whether the chart takes a Kubernetes version.
func (m Metadata) Supports(version kube.Version) bool {
	return m.Kubernetes == "" || chartutil.IsCompatibleRange(m.Kubernetes, gitVersion(version))
}

// Is reports whether the release has a version, which may be written with or without a v.
func (m Metadata) Is(version string) bool {
	return strings.TrimPrefix(m.Version, "v") == strings.TrimPrefix(version, "v")
}

// Compare orders releases from oldest to newest.
func (m Metadata) Compare(other Metadata) int {
	// Helm loads no chart whose version is invalid.
	return cmp.Or(semver.MustParse(m.Version).Compare(semver.MustParse(other.Version)), cmp.Compare(m.Version, other.Version))
}

func gitVersion(v kube.Version) string { return fmt.Sprintf("v1.%d.%d", v.Minor, v.Patch) }

// A Chart is one release of a chart, with its subcharts. It is safe for concurrent use.
type Chart struct {
	Metadata
	// Files holds the files as they were read, without those that .helmignore names.
	Files []File

	root *part
	// asked returns the APIs that the templates ask the cluster for, unless it could be any.
	asked                      func() (apis []string, known bool)
	outline, reads, documented func() *Value
	workers                    *pool

	renderings memo.Cache[*rendering]
	verdicts   memo.Cache[Verdict]
	documents  memo.Cache[*outputDocument]
	crds       memo.Cache[[]*outputDocument]
}

// A part is the chart or one of its subcharts, whether it is on or off.
type part struct {
	*helm.Chart
	// key is the value that holds a subchart's values: its alias or its name.
	key    string
	parts  []*part
	schema func() (*valuesSchema, error)
}

// Peek reads no more than the metadata of the chart in a directory or archive.
func Peek(path string) (Metadata, error) {
	r := reader{only: metadataFile}
	if err := r.readPath(path); err != nil {
		return Metadata{}, err
	}
	loaded, err := loadFiles(r.files)
	if err != nil {
		return Metadata{}, err
	}
	return metadataOf(loaded), nil
}

// Load reads the chart in a directory or archive.
func Load(path string) (*Chart, error) {
	var r reader
	if err := r.readPath(path); err != nil {
		return nil, err
	}
	c := &Chart{Files: slices.Clip(r.files), workers: new(pool)}
	unpacked, err := r.unpackSubcharts()
	if err != nil {
		return nil, err
	}
	loaded, err := loadFiles(unpacked)
	if err != nil {
		return nil, err
	}
	if isLibrary(loaded) {
		return nil, errors.New("it is a library chart, which gives no objects of its own")
	}
	if missing := missingDependencies(loaded); missing != nil {
		return nil, fmt.Errorf("it needs %s, which its charts/ lacks; run `helm dependency build` in it first", strings.Join(missing, ", "))
	}
	c.Metadata, c.root = metadataOf(loaded), newPart(loaded, "")
	c.asked = sync.OnceValues(c.findAskedAPIs)
	c.outline, c.reads, c.documented = sync.OnceValue(c.newOutline), sync.OnceValue(c.newReads), sync.OnceValue(c.newDocumentedOutline)
	runtime.AddCleanup(c, (*pool).stop, c.workers)
	return c, nil
}

// silenceHelm keeps Helm's warnings, which can quote values, off the terminal.
var silenceHelm = sync.OnceFunc(func() { log.SetOutput(io.Discard) })

func loadFiles(files []File) (*helm.Chart, error) {
	silenceHelm()
	buffered := make([]*archive.BufferedFile, len(files))
	for i, file := range files {
		buffered[i] = &archive.BufferedFile{Name: file.Name, Data: bytes.TrimPrefix(file.Data, []byte("\ufeff"))}
	}
	loaded, err := loader.LoadFiles(buffered)
	if err == nil && loaded.Metadata.APIVersion != helm.APIVersionV1 && loaded.Metadata.APIVersion != helm.APIVersionV2 {
		return nil, fmt.Errorf("its apiVersion is %q, not v1 or v2", loaded.Metadata.APIVersion)
	}
	return loaded, err
}

func metadataOf(c *helm.Chart) Metadata {
	m := c.Metadata
	return Metadata{m.Name, m.Version, m.Description, m.KubeVersion, m.Deprecated}
}

func isLibrary(c *helm.Chart) bool { return strings.EqualFold(c.Metadata.Type, "library") }

func missingDependencies(c *helm.Chart) []string {
	var missing []string
	for _, wanted := range c.Metadata.Dependencies {
		if !slices.ContainsFunc(c.Dependencies(), func(sub *helm.Chart) bool { return sub.Name() == wanted.Name }) {
			missing = append(missing, "the subchart "+wanted.Name)
		}
	}
	return missing
}

func newPart(c *helm.Chart, key string) *part {
	p := &part{Chart: c, key: key, schema: sync.OnceValues(func() (*valuesSchema, error) { return compileSchema(c.Schema) })}
	// Helm finds subcharts in no fixed order.
	slices.SortFunc(c.Dependencies(), func(a, b *helm.Chart) int {
		return cmp.Or(cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.Metadata.Version, b.Metadata.Version))
	})
	for _, sub := range c.Dependencies() {
		known := len(p.parts)
		for _, wanted := range c.Metadata.Dependencies {
			if wanted.Name == sub.Name() && chartutil.IsCompatibleRange(wanted.Version, sub.Metadata.Version) {
				p.parts = append(p.parts, newPart(sub, cmp.Or(wanted.Alias, wanted.Name)))
			}
		}
		if len(p.parts) == known {
			p.parts = append(p.parts, newPart(sub, sub.Name()))
		}
	}
	return p
}

// each visits p and the parts below it, with the path of each one's values.
func (p *part) each(at data.Path, visit func(*part, data.Path)) {
	visit(p, at)
	for _, sub := range p.parts {
		sub.each(at.Key(sub.key), visit)
	}
}

// Verify returns a fault in the chart's own files, of those that [Load] leaves until they are needed.
func (c *Chart) Verify() (err error) {
	c.root.each(nil, func(p *part, _ data.Path) {
		_, broken := p.schema()
		err = cmp.Or(err, broken)
	})
	for _, f := range c.render(Request{Release: c.Name}).failures {
		if f.kind == unparsable && err == nil {
			err = fmt.Errorf("%s: %s", f.place(), f.message)
		}
	}
	return err
}

// clone returns a copy of c that Helm may change as it turns subcharts on and off. The files stay shared.
func clone(c *helm.Chart) *helm.Chart {
	copied, metadata := *c, *c.Metadata
	copied.Metadata = &metadata
	metadata.Dependencies = slices.Clone(metadata.Dependencies)
	for i, dependency := range metadata.Dependencies {
		metadata.Dependencies[i] = new(*dependency)
	}
	copied.SetDependencies()
	for _, sub := range c.Dependencies() {
		copied.AddDependency(clone(sub))
	}
	return &copied
}
