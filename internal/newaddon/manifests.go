package newaddon

import (
	"encoding/json"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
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

// at returns the draft's node at a path that exists.
func (o *object) at(path data.Path) *tree.Node {
	node, _ := o.draft.Closest(path)
	return node
}

// eachString visits the draft's strings, but for a CRD's schemas, which name no object.
func (o *object) eachString(visit func(path data.Path, node *tree.Node, text string)) {
	o.draft.Walk(nil, func(path data.Path, node *tree.Node) bool {
		if text, isString := node.Value.(string); isString {
			visit(path, node, text)
		}
		return keyAt(path, 0) != "openAPIV3Schema"
	})
}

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

// A reader gathers the objects of manifests.
type reader struct {
	objects  []*object
	mistakes []diag.Diagnostic
}

func (r *reader) read(source *diag.Source) {
	var documents []document.Document
	if json.Valid(source.Text) {
		documents = append(documents, document.JSON(source))
	} else {
		documents = document.YAMLStream(source)
	}
	known := len(r.objects) + len(r.mistakes)
	for _, doc := range documents {
		r.mistakes = append(r.mistakes, doc.Diagnostics...)
		if len(doc.Diagnostics) == 0 {
			r.add(withoutNulls(doc.Root))
		}
	}
	if len(r.objects)+len(r.mistakes) == known {
		r.refuse(source.Span(0, 0), diag.NoObjects, source.Name+" holds no Kubernetes object", "")
	}
}

func (r *reader) refuse(span diag.Span, code diag.Code, message, hint string) {
	r.mistakes = append(r.mistakes, document.Error(code, span, message, hint))
}

func (r *reader) add(node *tree.Node) {
	if node.Kind == tree.List {
		for _, item := range node.Items {
			r.add(item)
		}
		return
	}
	original, isMap := node.Data().(kube.Object)
	id := kube.Identify(original)
	itemKind, isList := strings.CutSuffix(id.Kind, "List")
	switch {
	case node.IsNull(), isMap && len(original) == 0:
	case isList && id.Name == "":
		if items := node.Get("items"); items != nil {
			for _, item := range items.Items {
				// The API states the items' kind only once.
				if item.Kind == tree.Map && itemKind != "" && item.Get("kind") == nil {
					put(item, "apiVersion", "", original["apiVersion"])
					put(item, "kind", "apiVersion", itemKind)
				}
			}
			r.add(items)
		}
	case id.Kind == "" || data.Get[string](original, "apiVersion") == "":
		r.refuse(node.Span, diag.InvalidObject, "this is not a Kubernetes object: it needs apiVersion and kind",
			"give manifests, such as the output of `helm template`")
	case id.Group == "kustomize.config.k8s.io":
		r.refuse(node.Span, diag.InvalidObject, "this is an input of kustomize, not an object for a cluster", "give the output of `kustomize build`")
	case id.Name == "":
		r.refuse(node.Span, diag.InvalidObject, "this object has no metadata.name", "applying needs a name that stays the same")
	default:
		node.Walk(nil, leadWithNames)
		node.Walk(nil, r.checkKeys)
		r.objects = append(r.objects, &object{ID: id, original: original, draft: node})
	}
}

// checkKeys refuses the keys that CUE would change.
func (r *reader) checkKeys(_ data.Path, node *tree.Node) bool {
	for _, field := range node.Fields {
		if !norm.NFC.IsNormalString(field.Key) {
			r.refuse(field.Node.KeySpan, diag.InvalidObject, "this key has a combining accent, which CUE would join to its letter", "write it in Unicode's form NFC")
		}
	}
	return true
}

// withoutNulls returns a copy that lacks the null fields, as an export does. The
// copy can be edited, whereas YAML aliases share their nodes.
func withoutNulls(node *tree.Node) *tree.Node {
	own := *node
	own.Fields, own.Items = nil, nil
	for _, field := range node.Fields {
		if !field.Node.IsNull() {
			own.Fields = append(own.Fields, tree.Field{Key: field.Key, Node: withoutNulls(field.Node)})
		}
	}
	for _, item := range node.Items {
		own.Items = append(own.Items, withoutNulls(item))
	}
	return &own
}

// leadWithNames moves up the fields that say what a map is, which sorted manifests bury.
func leadWithNames(path data.Path, node *tree.Node) bool {
	rank := func(field tree.Field) int { return -slices.Index([]string{"name", "kind", "apiVersion"}, field.Key) }
	slices.SortStableFunc(node.Fields, func(a, b tree.Field) int { return rank(a) - rank(b) })
	return keyAt(path, 0) != "schema"
}
