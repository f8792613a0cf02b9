package chart

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	helm "helm.sh/helm/v4/pkg/chart/v2"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/parallel"
)

// An outputDocument is one YAML document of a chart's output. Renderings that give the same text share it.
type outputDocument struct {
	objects []manifest.Object
	failure *failure
}

// An origin is the file that gave an object. Each has its own, so a shared object is known without a look at its data.
type origin struct{ file string }

// Locate implements [manifest.Origin]. It quotes no rendered text, which may hold secrets.
func (o *origin) Locate(data.Path, bool) (span diag.Span, exact bool) {
	return diag.Span{Source: &diag.Source{Name: o.file}}, false
}

// FileOf returns the file of a chart that gave an object, or "" if no chart did.
func FileOf(o manifest.Origin) string {
	if o, isChart := o.(*origin); isChart {
		return o.file
	}
	return ""
}

// bytesPerKey is how much text counts as one key of a cache. A fleet in which
// each cluster labels a megabyte of CRDs would otherwise keep them all.
const bytesPerKey = 2 << 10

// readOutput adds the objects of the chart's crds/ and of a pass to a rendering.
func (c *Chart) readOutput(result *rendering, settled *helm.Chart, job *pass) {
	// What this rendering gives must last until the next, which may share it.
	room := 2 * (len(job.files) + job.size/bytesPerKey)
	c.documents.Reserve(room)
	c.renderings.Reserve(room)
	var files []func() []*outputDocument
	crds := settled.CRDObjects()
	for i, crd := range crds {
		// A subchart that is there under two names brings its CRDs twice, and Helm installs them once.
		if slices.ContainsFunc(crds[:i], func(other helm.CRD) bool { return bytes.Equal(other.File.Data, crd.File.Data) }) {
			continue
		}
		files = append(files, func() []*outputDocument {
			return c.crds.Get([]byte(crd.Filename), func() []*outputDocument { return c.readFile(crd.Filename, string(crd.File.Data)) })
		})
	}
	byName := func(a, b *templateFile) int { return cmp.Compare(a.Name, b.Name) }
	for _, file := range slices.SortedFunc(slices.Values(job.files), byName) {
		// What follows a refusal lacks a value, so its faults say nothing.
		if !strings.HasSuffix(file.Name, "NOTES.txt") && !job.refusedIn(file.Name) && strings.TrimSpace(file.output) != "" {
			files = append(files, func() []*outputDocument { return c.readFile(file.Name, file.output) })
		}
	}
	documents := make([][]*outputDocument, len(files))
	parallel.Do(len(files), func(i int) { documents[i] = files[i]() })
	for _, d := range slices.Concat(documents...) {
		result.objects = append(result.objects, d.objects...)
		if d.failure != nil && !result.has(*d.failure) {
			result.failures = append(result.failures, *d.failure)
		}
	}
}

// readFile splits text as Helm does, at any line that starts with three dashes.
func (c *Chart) readFile(name, text string) []*outputDocument {
	var documents []*outputDocument
	for part := range strings.SplitSeq(strings.TrimPrefix(strings.TrimLeft(text, " \t\r\n"), "---"), "\n---") {
		if part = strings.TrimLeft(part, " \t\r\n"); part == "" {
			continue
		}
		key := append(append(append(make([]byte, 0, len(name)+len(part)+2), name...), 0), part...)
		documents = append(documents, c.documents.Get(key, func() *outputDocument {
			c.documents.Charge(len(part) / bytesPerKey)
			c.renderings.Charge(len(part) / bytesPerKey)
			return readDocument(name, append(key[len(name)+1:], '\n'))
		}))
	}
	return documents
}

func readDocument(name string, text []byte) *outputDocument {
	file := manifest.Read(&diag.Source{Name: name + ", as rendered", Text: text})
	d := &outputDocument{}
	for _, object := range file.Objects {
		if _, isLifecycleHook := kube.LifecycleHook(object.Data); !isLifecycleHook && !hasUnknownHook(name, object.Data) {
			data.DropNulls(object.Data)
			d.objects = append(d.objects, manifest.Object{Data: object.Data, Origin: &origin{name}})
		}
	}
	// A repeated key is only a warning, and Helm and kubectl accept it.
	for _, problem := range file.Diagnostics {
		if problem.Severity == diag.Error && d.failure == nil {
			d.failure = &failure{kind: malformed, file: name, message: problem.Message}
		}
	}
	return d
}

var hookEvents = strings.Fields(`pre-install post-install pre-upgrade post-upgrade pre-delete post-delete
	pre-rollback post-rollback test test-success`)

// hasUnknownHook reports whether Helm skips an object, as it does one with Helm 2's crd-install outside crds/.
func hasUnknownHook(file string, object kube.Object) bool {
	events, isHook := data.Get[any](object, "metadata", "annotations", "helm.sh/hook").(string)
	return isHook && strings.Contains(file, "/templates/") && slices.ContainsFunc(strings.Split(events, ","), func(event string) bool {
		return !slices.Contains(hookEvents, strings.ToLower(strings.TrimSpace(event)))
	})
}
