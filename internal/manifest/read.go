package manifest

import (
	"bytes"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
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
		if isTemplate(d) {
			f.hasTemplate, why.Message, why.Hint = true, "this is a template, not a manifest", "render it first, as with `helm template`"
		} else if line := d.source.Line(d.source.LineOf(why.Span.Start)); !d.looksLikeJSON() && bytes.Contains(d.source.Text[line.Start:line.End], []byte("{{")) {
			why.Hint = "put text that starts with {{ in quotes; if this is a template, render it first"
		}
		f.hasManifest = f.hasManifest || bytes.Contains(d.text(), []byte("apiVersion")) && bytes.Contains(d.text(), []byte("kind"))
		f.Diagnostics = append(f.Diagnostics, why)
		return
	}
	if repeatsKey {
		repeats := d.repeatedKeys()
		if f.Diagnostics = append(f.Diagnostics, repeats...); diag.HasErrors(repeats) {
			f.hasManifest = true
			return
		}
	}
	f.add(value, origin{d, nil})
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
			if hook, isHook := kube.LifecycleHook(object); isHook { // Helm runs the items at the List's event
				item["metadata"] = data.With(item["metadata"], data.Keys("annotations", hook), data.Get[any](object, "metadata", "annotations", hook))
			}
		}
		f.add(items, origin{at.doc, at.path.Key("items")})
	case id.Group == "kustomize.config.k8s.io":
		f.refuse(at, "this is an input of kustomize, not an object for a cluster", "give the output of `kustomize build`")
	case apiVersion == "" && object["cluster"] != nil && (object["addons"] != nil || object["extends"] != nil):
		f.refuse(at, "this is an instance, not a Kubernetes object", "check it with `addgen vet`")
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

func (f *File) refuse(at origin, message, hint string) {
	span, _ := at.Locate(nil, false)
	f.Diagnostics = append(f.Diagnostics, document.Error(diag.InvalidObject, span, message, hint))
}
