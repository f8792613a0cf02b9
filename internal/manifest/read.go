package manifest

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/parallel"
)

// A File is what a text holds.
type File struct {
	// Objects have an apiVersion and a kind, and keep their null fields. Lists are flattened.
	Objects []Object
	// Diagnostics has an error for all that is no object, and a warning for each repeated key.
	Diagnostics []diag.Diagnostic
	// IsOther is set for a text that is not meant for a cluster as it stands:
	// values, a kustomization, another tool's settings or a template.
	IsOther bool

	documents                []*doc
	hasManifest, hasTemplate bool
}

// Read reads all documents of a source. From then on, the source's excerpts hide only what may be a secret.
func Read(source *diag.Source) File {
	ranges := Split(source.Text)
	parts := make([]File, len(ranges))
	parallel.Do(len(ranges), func(i int) { parts[i] = ReadPart(source, ranges[i]) })
	var all File
	for _, part := range parts {
		all.Objects, all.Diagnostics = append(all.Objects, part.Objects...), append(all.Diagnostics, part.Diagnostics...)
		all.documents = append(all.documents, part.documents...)
		all.hasManifest, all.hasTemplate = all.hasManifest || part.hasManifest, all.hasTemplate || part.hasTemplate
	}
	source.Secrets = all.secrets
	return all.judged()
}

// ReadPart reads one of the ranges that [Split] returns, and leaves the source unchanged.
func ReadPart(source *diag.Source, part diag.Range) File {
	var f File
	values := splitJSON(source, part)
	for _, value := range values {
		f.read(newDoc(source, value, true))
	}
	if values == nil {
		f.read(newDoc(source, part, false))
	}
	return f.judged()
}

func (f File) judged() File {
	f.IsOther = f.hasTemplate || !f.hasManifest && diag.HasErrors(f.Diagnostics)
	return f
}

func (f *File) read(d *doc) {
	f.documents = append(f.documents, d)
	value, repeatsKey, ok := decode(d.text(), d.isJSON)
	if !ok {
		why := d.syntaxError()
		if isTemplate(d, why.Span) {
			f.hasTemplate, why.Message, why.Hint = true, "this is a template, not a manifest", "render it first, as with `helm template`"
		}
		f.hasManifest = f.hasManifest || bytes.Contains(d.text(), []byte("apiVersion")) && bytes.Contains(d.text(), []byte("kind"))
		f.Diagnostics = append(f.Diagnostics, why)
		return
	}
	if repeatsKey {
		f.Diagnostics = append(f.Diagnostics, d.repeatedKeys()...)
	}
	f.add(value, origin{d, nil})
}

var templateLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(\{\{|\{%|\s*\{\{-)`) })

// isTemplate looks where a document fails, since the strings of a good manifest may hold templates too.
func isTemplate(d *doc, failure diag.Span) bool {
	line := d.source.LineOf(failure.Start)
	around := d.source.Text[max(d.source.Line(line-1).Start, d.Start):max(d.source.Line(line).End, d.Start)]
	return !d.looksLikeJSON() && (bytes.Contains(around, []byte("{{")) || templateLine().Match(d.text()))
}

func (f *File) add(value any, at origin) {
	object, isMap := value.(kube.Object)
	id, apiVersion := kube.Identify(object), data.Get[string](object, "apiVersion")
	items, hasItems := object["items"]
	list, isArray := value.([]any)
	switch itemKind, isList := strings.CutSuffix(id.Kind, "List"); {
	case value == nil, isMap && len(object) == 0:
	case isArray:
		for i, item := range list {
			f.add(item, origin{at.doc, at.path.Index(i)})
		}
	case isList && (hasItems || itemKind == ""):
		f.hasManifest = true
		for _, item := range data.Items[data.Map](items) {
			if itemKind != "" && item["kind"] == nil { // the API states the items' kind only once
				item["apiVersion"], item["kind"] = apiVersion, itemKind
			}
		}
		f.add(items, origin{at.doc, at.path.Key("items")})
	case id.Group == "kustomize.config.k8s.io":
		f.refuse(at, "this is an input of kustomize, not an object for a cluster", "give the output of `kustomize build`")
	case !isMeantAsObject(object, id):
		f.refuse(at, "this is not a Kubernetes object: it needs apiVersion, kind and metadata", "")
	case apiVersion == "" || id.Kind == "":
		f.hasManifest = true
		f.refuse(at, "this object needs both an apiVersion and a kind, as text", "")
	default:
		f.hasManifest = true
		f.Objects = append(f.Objects, Object{object, at})
		at.doc.objects = append(at.doc.objects, at.path)
	}
}

// isMeantAsObject tells an object, even a broken one, from other data: a chart
// has an apiVersion, values may have a kind, and a tool's settings have both.
func isMeantAsObject(object kube.Object, id kube.ID) bool {
	signs := slices.DeleteFunc([]string{"apiVersion", "kind", "metadata", "spec"}, func(key string) bool { return object[key] == nil })
	if slices.Equal(signs, []string{"apiVersion", "kind"}) {
		_, isBuiltIn := api.Namespaced(id)
		return isBuiltIn
	}
	return len(signs) > 1
}

func (f *File) refuse(at origin, message, hint string) {
	span, _ := at.Locate(nil, false)
	f.Diagnostics = append(f.Diagnostics, document.Error(diag.InvalidObject, span, message, hint))
}
