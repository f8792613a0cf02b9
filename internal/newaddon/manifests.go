package newaddon

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/tree"
)

// An object is a manifest on its way to CUE.
type object struct {
	kube.ID
	// original is as it was read, and never changes.
	original kube.Object
	// draft keeps the order of the fields. Each step of a conversion edits it,
	// and may put an [expression] or a [declaration] in a node.
	draft *tree.Node
	// condition is CUE that says when the object exists, or "" for always.
	condition string
}

func (o *object) isCRD() bool { return o.Kind == "CustomResourceDefinition" }

// eachString visits the draft's strings, but for a CRD's schemas, which name no object.
func (o *object) eachString(visit func(path data.Path, node *tree.Node, text string)) {
	o.draft.Walk(nil, func(path data.Path, node *tree.Node) bool {
		if text, isString := node.Value.(string); isString {
			visit(path, node, text)
		}
		return !isSchema(path)
	})
}

func isSchema(path data.Path) bool { return keyAt(path, 0) == "openAPIV3Schema" }

// keyAt returns the key that is so many steps from the end of path, not counting list indexes.
func keyAt(path data.Path, fromEnd int) string {
	for _, step := range slices.Backward(path) {
		if step.InList {
			continue
		}
		if fromEnd == 0 {
			return step.Key
		}
		fromEnd--
	}
	return ""
}

// remove deletes a field of a map, and reports whether there was one.
func remove(parent *tree.Node, key string) bool {
	if parent.Get(key) == nil {
		return false
	}
	parent.Fields = slices.DeleteFunc(parent.Fields, func(field tree.Field) bool { return field.Key == key })
	return true
}

// put sets a field of a map. A new one follows the field named after, or else comes first.
func put(parent *tree.Node, key, after string, value any) {
	if node := parent.Get(key); node != nil {
		*node = tree.Node{Value: value}
		return
	}
	index := slices.IndexFunc(parent.Fields, func(field tree.Field) bool { return field.Key == after })
	parent.Fields = slices.Insert(parent.Fields, index+1, tree.Field{Key: key, Node: &tree.Node{Value: value}})
}

// readObjects returns the objects of manifests, and what is wrong with them.
func readObjects(sources []*diag.Source) (objects []manifest.Object, diagnostics []diag.Diagnostic) {
	for _, source := range sources {
		file := manifest.Read(source)
		objects, diagnostics = append(objects, file.Objects...), append(diagnostics, file.Diagnostics...)
		if file.Objects == nil && file.Diagnostics == nil {
			diagnostics = append(diagnostics, document.Error(diag.NoObjects, source.Span(0, 0), source.Name+" holds no Kubernetes object", ""))
		}
	}
	return objects, diagnostics
}

// newObject drafts a manifest without its null fields, which an export lacks too.
func newObject(read manifest.Object) (o *object, mistakes []diag.Diagnostic) {
	refuse := func(path data.Path, message, hint string) {
		span, _ := read.Origin.Locate(path, true)
		mistakes = append(mistakes, document.Error(diag.InvalidObject, span, message, hint))
	}
	data.DropNulls(read.Data)
	o = &object{ID: kube.Identify(read.Data), original: read.Data, draft: tree.FromData(read.Data)}
	if o.Name == "" {
		refuse(nil, "this object has no metadata.name", "applying needs a name that stays the same")
	}
	o.draft.Walk(nil, func(path data.Path, node *tree.Node) bool {
		for _, field := range node.Fields {
			if !o.isCRD() { // those are generated in sorted order, and too large to parse twice
				field.Node.KeySpan, _ = read.Origin.Locate(path.Key(field.Key), true)
			}
			if !norm.NFC.IsNormalString(field.Key) {
				refuse(path.Key(field.Key), "this key has a combining accent, which CUE would join to its letter", "write it in Unicode's form NFC")
			}
		}
		// The fields keep their order, but for those that say what a map is, which sorted manifests bury.
		rank := func(field tree.Field) int { return -slices.Index([]string{"name", "kind", "apiVersion"}, field.Key) }
		slices.SortStableFunc(node.Fields, func(a, b tree.Field) int {
			return cmp.Or(rank(a)-rank(b), a.Node.KeySpan.Start-b.Node.KeySpan.Start)
		})
		return true
	})
	return o, mistakes
}
