package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// Secret implements [layer.Schema]. What is not known to be harmless counts as a secret.
func (e *evaluation) Secret(path data.Path) bool {
	switch {
	case len(path) == 0 || e.holdsCredential(path):
		return true
	case path[0].Key == "extraObjects":
		return len(path) < 2 || manifest.Conceals(e.kindOfExtra(path[1].Key), path[2:])
	case path[0].Key != "addons":
		return e.catalog.Instance().Entry(path[0].Key) == nil || e.catalog.Instance().Conceals(path)
	case len(path) < 2 || !e.catalog.Has(path[1].Key):
		return true
	case len(path) > 2 && strings.HasPrefix(path[2].Key, "patch"):
		if len(path) < 4 {
			return true
		}
		kind, _, _ := strings.Cut(path[3].Key, "/")
		return manifest.Conceals(kind, path[4:])
	}
	addon, _ := e.catalog.Addon(path[1].Key)
	if addon != nil && addon.Chart != nil && len(path) > 2 && path[2].Key == "values" && e.concealsValue(path) {
		return true
	}
	return addon == nil || addon.Params.Conceals(path[2:])
}

// holdsCredential reports whether the value at path, or one inside it, looks like a credential.
func (e *evaluation) holdsCredential(path data.Path) bool {
	return looksSecret(e.root.At(path[:max(len(path)-2, 0)]), e.root.At(path.Parent()), e.root.At(path), path[len(path)-1])
}

// looksSecret judges the node at a step from its parent, where its flag or its variable's name may be.
func looksSecret(holder, parent, node *tree.Node, step data.Step) bool {
	if node == nil {
		return false
	}
	for i, item := range node.Items {
		if looksSecret(parent, node, item, data.Step{Index: i, InList: true}) {
			return true
		}
	}
	if slices.ContainsFunc(node.Fields, func(field tree.Field) bool { return looksSecret(parent, node, field.Node, data.Step{Key: field.Key}) }) {
		return true
	}
	return schema.Misplaced(data.Keys(manifest.ValueName(holder, parent, step)), node.Value)
}

func (e *evaluation) kindOfExtra(key string) string {
	if kind := e.root.Get("extraObjects", key, "kind"); kind != nil {
		return data.Get[string](kind.Value)
	}
	return ""
}

// markExcerpts says which parts of each diagnostic's lines may be shown, and takes a credential out of its words.
func (e *evaluation) markExcerpts(diagnostics []diag.Diagnostic) {
	hidden := e.keysInSecrets()
	for i, diagnostic := range diagnostics {
		diagnostics[i].Harmless, diagnostics[i].Hidden = e.harmlessIn(diagnostic), slices.Concat(diagnostic.Hidden, hidden)
		e.concealValue(&diagnostics[i].Problem)
	}
}

// concealValue serves the checks that see a value without the flag or the variable that it is for.
func (e *evaluation) concealValue(problem *diag.Problem) {
	node := e.root.At(problem.Path)
	if node == nil || node.Kind != tree.Scalar || problem.OnKey || len(problem.Path) == 0 || !e.holdsCredential(problem.Path) {
		return
	}
	shown := cmp.Or(node.Text, diag.Value(node.Value))
	if text, isText := node.Value.(string); isText {
		shown = diag.Value(text)
	}
	check.Conceal(problem, shown)
}

// concealField does so for a value that looks like a credential where it lands in an object, and reports whether it does.
func concealField(problem *diag.Problem, object kube.Object) bool {
	value := data.At(object, problem.Path)
	if problem.OnKey || !schema.Misplaced(data.Keys(credential.FieldAt(object, problem.Path, data.Get[string](value)).Name), value) {
		return false
	}
	check.Conceal(problem, diag.Value(value))
	return true
}

func (e *evaluation) harmlessIn(diagnostic diag.Diagnostic) []diag.Span {
	spans := []diag.Span{diagnostic.Span}
	for _, note := range diagnostic.Notes {
		spans = append(spans, note.Span)
	}
	shown := slices.Clip(diagnostic.Harmless)
	for _, span := range spans {
		if span.Source == nil {
			continue
		}
		// A constraint, or a value that was dropped or overridden, is not in the tree.
		if !e.Secret(diagnostic.Path) {
			shown = append(shown, span)
		}
		for _, scalar := range e.scalarsNear(span) {
			if !e.Secret(scalar.path) {
				shown = append(shown, scalar.span)
			}
		}
	}
	return shown
}

// keysInSecrets returns the keys under secret parameters that make no reference,
// such as a URL that stray braces turned into one.
func (e *evaluation) keysInSecrets() []diag.Span {
	var keys []diag.Span
	for _, run := range e.addons {
		for _, path := range run.checker.Credentials {
			node, _ := e.root.Closest(path)
			for _, field := range node.Fields {
				if diag.Nearest(field.Key, []string{"fromEnv", "fromFile"}) == "" {
					keys = append(keys, field.Node.KeySpan)
				}
			}
		}
	}
	return keys
}

type scalar struct {
	path data.Path
	span diag.Span
}

// scalarsNear returns the scalars that start on a span's first line, as far as an excerpt could show them.
func (e *evaluation) scalarsNear(span diag.Span) []scalar {
	if e.scalars == nil {
		e.scalars = scalarsBySource(e.root)
	}
	scalars := e.scalars[span.Source]
	indexOf := func(offset int) int {
		index, _ := slices.BinarySearchFunc(scalars, offset, func(s scalar, offset int) int { return cmp.Compare(s.span.Start, offset) })
		return index
	}
	line := span.Source.Line(span.Source.LineOf(span.Start))
	// The one before may reach into the excerpt.
	first := max(indexOf(line.Start), indexOf(span.Start-diag.LongestExcerpt)-1)
	return scalars[first:max(first, indexOf(min(line.End, span.Start+diag.LongestExcerpt)))]
}

// scalarsBySource returns a tree's scalars in the order of their text.
func scalarsBySource(root *tree.Node) map[*diag.Source][]scalar {
	scalars := map[*diag.Source][]scalar{}
	root.Walk(nil, func(path data.Path, node *tree.Node) bool {
		if node.Kind == tree.Scalar && node.Span.Source != nil {
			scalars[node.Span.Source] = append(scalars[node.Span.Source], scalar{path, node.Span})
		}
		return true
	})
	for _, list := range scalars {
		slices.SortFunc(list, func(a, b scalar) int { return cmp.Compare(a.span.Start, b.span.Start) })
	}
	return scalars
}
