package policy

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
	"github.com/agext/levenshtein"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/manifest"
)

// checkTypes finds a value of a type that the field never has. In match it would pick nothing, and under != allow all.
// It reports whether there is none.
func (l *linter) checkTypes(m *mention, shapes []shape) bool {
	var possible cue.Kind
	for _, s := range shapes {
		possible |= s.kind()
	}
	if possible == 0 || slices.ContainsFunc(m.values, isDefault) { // a default may stand for "unset"
		return true
	}
	before := len(l.found)
	check := func(kind cue.Kind, at token.Pos, hint string) {
		if possible&kind == 0 && len(l.found) == before {
			l.add(diag.Error, at, fmt.Sprintf("%s is never %s", m.path(), kindNames[kind]), "").Hint = hint
		}
	}
	for _, written := range m.texts {
		check(cue.StringKind, written.at, "write the value without quotes")
	}
	for _, value := range m.values {
		switch value := value.(type) {
		case *ast.ListLit:
			check(cue.ListKind, value.Pos(), `for one of several values, write "a" | "b"`)
		case *ast.BasicLit:
			switch value.Kind {
			case token.TRUE, token.FALSE:
				check(cue.BoolKind, value.Pos(), "put text in double quotes")
			case token.INT, token.FLOAT:
				check(cue.NumberKind, value.Pos(), "put text in double quotes")
			}
		case *ast.UnaryExpr:
			if bound, isLiteral := value.X.(*ast.BasicLit); isLiteral && bound.Kind == token.INT && strings.ContainsAny(bound.Value, "KMGTP") && slices.ContainsFunc(shapes, shape.isQuantity) {
				l.add(diag.Error, value.Pos(), fmt.Sprintf("%s is written as a string, which CUE cannot compare with a number", m.path()), "").Hint = `list the sizes, as in "1Gi" | "2Gi", or give a pattern`
			}
		}
	}
	return len(l.found) == before
}

var kindNames = map[cue.Kind]string{cue.StringKind: "a string", cue.ListKind: "a list", cue.BoolKind: "a boolean", cue.NumberKind: "a number"}

func isDefault(value ast.Expr) bool {
	marked, isUnary := value.(*ast.UnaryExpr)
	return isUnary && marked.Op == token.MUL
}

func (s shape) isQuantity() bool { return s.builtIn != nil && s.builtIn.Form == api.Quantity }

// kind returns the types that a value can have.
func (s shape) kind() cue.Kind {
	form := api.Form(data.Get[string](s.schema, "type"))
	if s.builtIn != nil {
		form = s.builtIn.Form
	}
	switch form {
	case api.String, api.Enum, api.Bytes, api.Time, api.MicroTime:
		return cue.StringKind
	case api.Bool, "boolean":
		return cue.BoolKind
	case api.Int32, api.Int64, api.Float, "integer", "number":
		return cue.NumberKind
	case api.IntOrString, api.Quantity:
		return cue.StringKind | cue.NumberKind
	case api.List, "array":
		return cue.ListKind
	case api.Map, api.Struct, "object":
		return cue.StructKind
	default:
		return cue.TopKind
	}
}

// checkTexts finds the strings that a field can never be, and in match and cluster those that it nearly is.
func (l *linter) checkTexts(m *mention, shapes []shape, values []any) {
	if m.texts == nil || len(m.path()) == 2 && (m.key == "kind" || m.key == "apiVersion") && m.path()[0].Key == partMatch {
		return
	}
	var choices []string
	for _, s := range shapes {
		choices = append(choices, s.choices()...)
	}
	isEnum := len(shapes) > 0 && !slices.ContainsFunc(shapes, func(s shape) bool { return len(s.choices()) == 0 })
	seen := data.Items[string](values)
	for _, written := range m.texts {
		if isEnum && written.value != "" && !slices.Contains(choices, written.value) {
			l.add(diag.Error, written.at, fmt.Sprintf("%s is never %q", m.path(), written.value), diag.Nearest(written.value, choices))
		} else if path := m.path().String(); (path == "match.metadata.name" || path == "match.metadata.namespace") && strings.Contains(written.value, "*") {
			l.add(diag.Error, written.at, fmt.Sprintf("%s is never %q, since * is no wildcard", m.path(), written.value), "").Hint = `write a regular expression, as in =~"^kube-"`
		} else if m.path()[0].Key == partMatch && isName(m.path()[1:]) && !slices.Contains(seen, written.value) {
			if near := diag.Misspelled(written.value, seen); near != "" && !slices.ContainsFunc(m.texts, func(t text) bool { return t.value == near }) {
				l.add(diag.Warning, written.at, fmt.Sprintf("%s is never %q in this cluster", m.path(), written.value), near)
			}
		} else if m.path()[0].Key == partCluster && len(seen) == 1 && isSameWord(written.value, seen[0]) && !slices.ContainsFunc(m.texts, func(t text) bool { return t.value == seen[0] }) {
			l.add(diag.Warning, written.at, fmt.Sprintf("%s is nearly %q, but not quite", m.path(), written.value), seen[0])
		}
	}
}

// isSameWord reports whether two texts differ only in case, separators or two swapped letters.
// Any other difference may be meant, as between us-east and us-west, or prod and nprod.
func isSameWord(a, b string) bool {
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	x, y := []rune(plain.Replace(strings.ToLower(a))), []rune(plain.Replace(strings.ToLower(b)))
	for i := 1; i < min(len(x), len(y)); i++ {
		if x[i-1] != y[i-1] && unicode.IsLetter(x[i-1]) && unicode.IsLetter(x[i]) {
			x[i-1], x[i] = x[i], x[i-1]
			break
		}
	}
	return slices.Equal(x, y)
}

// NearMisses compares a cluster's facts with the texts that the policies name for them. It returns the places of the
// texts that are equal, and a doubt for each that is near. A doubt holds only if no cluster of the fleet has that text.
func (p *Package) NearMisses(facts data.Map) (equal []diag.Span, doubts []diag.Diagnostic) {
	if p == nil {
		return nil, nil
	}
	for _, policy := range p.policies {
		l := linter{judge: policy.bind(facts).judge}
		l.mentions.find(partCluster).walk(func(m *mention) {
			fact := data.Get[string](data.At(facts, m.path()[1:]))
			isNamed := slices.ContainsFunc(m.texts, func(t text) bool { return t.value == fact })
			for _, written := range m.texts {
				if written.value == fact {
					equal = append(equal, p.spanOf(written.at))
				} else if !isNamed && isSlipFor(written.value, fact) && !isSameWord(written.value, fact) {
					l.add(diag.Warning, written.at, fmt.Sprintf("%s is %q in no cluster", m.path(), written.value), fact).Path = m.path()
				}
			}
		})
		doubts = append(doubts, l.found...)
	}
	return equal, doubts
}

// isSlipFor reports whether two words start alike, and differ in one letter or as prod does from production.
// A number, a prefix or a further word tells clusters apart on purpose, as in eu-west-2, nprod and prod-eu.
func isSlipFor(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	others := func(word string) string { return strings.Join(strings.FieldsFunc(word, unicode.IsLetter), " ") }
	return len(a) >= 3 && a[0] == b[0] && others(a) == others(b) && (strings.HasPrefix(b, a) || levenshtein.Distance(a, b, nil) == 1)
}

// isName reports whether a field of any object is one whose value a hint may show.
func isName(path data.Path) bool { return !manifest.Conceals("Secret", path) }
