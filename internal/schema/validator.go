package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// A validator is a function of CUE's standard library that is used as a type, such as net.IP or
// list.MinItems(1). CUE tries it on a list or map that has no entries yet. If that fails, the value
// has no kind and no fields, and a disjunction drops it, so such types are read from their parts.

// validatorNouns word the validators that say what kind of text a value is. %s is the arguments.
var validatorNouns = map[string]string{
	"net.IP":        "an IP address",
	"net.IPv4":      "an IPv4 address",
	"net.IPv6":      "an IPv6 address",
	"net.IPCIDR":    "an address range in CIDR notation, such as 10.0.0.0/24",
	"net.FQDN":      "a domain name",
	"net.URL":       "a URL",
	"net.AbsURL":    "a URL with a scheme",
	"time.Duration": "a duration such as 90s or 1h30m",
	"time.Time":     "a time such as 2006-01-02T15:04:05Z",
	"time.Format":   "a time in the layout %s",
	"json.Valid":    "JSON in a string",
	"regexp.Valid":  "a regular expression",
	"uuid.Valid":    "a UUID",
}

// validatorClauses word those that follow a noun.
var validatorClauses = map[string]string{
	"strings.MinRunes":     "of at least %s characters",
	"strings.MaxRunes":     "of at most %s characters",
	"strings.HasPrefix":    "that starts with %s",
	"strings.HasSuffix":    "that ends with %s",
	"strings.Contains":     "that contains %s",
	"strings.ContainsAny":  "that contains a character of %s",
	"list.MinItems":        "of at least %s items",
	"list.MaxItems":        "of at most %s items",
	"list.UniqueItems":     "without duplicates",
	"list.Contains":        "that contains %s",
	"list.IsSortedStrings": "in alphabetical order",
	"struct.MinFields":     "of at least %s entries",
	"struct.MaxFields":     "of at most %s entries",
	"math.MultipleOf":      "that is a multiple of %s",
}

var (
	singulars = strings.NewReplacer(" 1 characters", " 1 character", " 1 items", " 1 item", " 1 entries", " 1 entry")
	call      = regexp.MustCompile(`^(\w+\.\w+|match\w+)\((?s:.*)\)$`)
)

// wordedIn returns a table's words for a validator, or "".
func (l Limit) wordedIn(table map[string]string) string {
	if l.Op != cue.CallOp {
		return ""
	}
	name, arguments, _ := strings.Cut(strings.TrimSuffix(l.Operand.(string), ")"), "(")
	return singulars.Replace(strings.Replace(table[name], "%s", arguments, 1))
}

// validatorIn returns the source of a value that is a validator and nothing else, or "".
func validatorIn(value cue.Value) string {
	if value.IsConcrete() {
		return ""
	}
	if op, _ := value.Expr(); op != cue.CallOp && op != cue.NoOp {
		return ""
	}
	source := call.FindString(fmt.Sprint(value))
	return strings.NewReplacer("{\n\t", "{", "\n}", "}", "\n\t", ", ").Replace(source)
}

// kindsOf is [cue.Value.IncompleteKind] for a type that may have validators.
func kindsOf(value cue.Value) cue.Kind {
	kinds := value.IncompleteKind()
	if kinds != cue.BottomKind && kinds != cue.TopKind && !mayHaveLostAlternative(value) {
		return kinds
	}
	value = cue.Dereference(value)
	switch op, args := value.Expr(); {
	case op == cue.OrOp:
		kinds = 0
		for _, arg := range args {
			kinds |= kindsOf(arg)
		}
	case op == cue.AndOp:
		kinds = cue.TopKind
		for _, arg := range args {
			kinds &= kindsOf(arg)
		}
	case hasDefaultBeside(value, op, args):
		kinds = kindsOf(args[0])
	case strings.HasPrefix(validatorIn(value), "net."):
		kinds = cue.StringKind // they also take an address as bytes, which no instance can write
	}
	return cmp.Or(kinds, cue.TopKind)
}

// hasDefaultBeside reports whether Expr gave only T for `*default | T`, as it does if T covers the default.
func hasDefaultBeside(value cue.Value, op cue.Op, args []cue.Value) bool {
	if _, hasDefault := value.Default(); !hasDefault || value.IsConcrete() || op != cue.NoOp {
		return false
	}
	_, stillHas := args[0].Default()
	return !stillHas || args[0].IsConcrete()
}

// mayHaveLostAlternative reports whether a field is written as a disjunction from which CUE may have dropped a part.
func mayHaveLostAlternative(value cue.Value) bool {
	field, isField := cue.Dereference(value).Source().(*ast.Field)
	if !isField {
		return false
	}
	either, isBinary := field.Value.(*ast.BinaryExpr)
	if !isBinary || either.Op != token.OR {
		return false
	}
	calls := false
	ast.Walk(either, nil, func(node ast.Node) {
		_, isCall := node.(*ast.CallExpr)
		calls = calls || isCall
	})
	return calls || value.IsConcrete()
}

// splitValidators returns a map or list type without its validators, and whether it has any.
func splitValidators(collection cue.Value) (body cue.Value, found bool) {
	// Most are one literal, which their syntax tells without the evaluation that Expr needs.
	if field, isField := cue.Dereference(collection).Source().(*ast.Field); isField && isPlainLiteral(field.Value) {
		return collection, false
	}
	if validatorIn(cue.Dereference(collection)) != "" {
		return cue.Value{}, true
	}
	op, args := cue.Dereference(collection).Expr()
	if op != cue.AndOp {
		return collection, false
	}
	for _, arg := range args {
		rest, validates := splitValidators(arg)
		body, found = body.Unify(rest), found || validates
	}
	if !found || collection.Kind() != cue.BottomKind {
		return collection, found
	}
	return body, true
}

func isPlainLiteral(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.ListLit:
		return true
	case *ast.StructLit:
		return !slices.ContainsFunc(expr.Elts, func(decl ast.Decl) bool { _, embeds := decl.(*ast.EmbedDecl); return embeds })
	}
	return false
}

// closed returns a value as it is inside a definition. What a pattern or the
// items of a list must be is closed by CUE only once it meets an entry.
func closed(value cue.Value) cue.Value {
	definition := cue.MakePath(cue.Def("Closed"))
	context := value.Context() //nolint:staticcheck // it is well defined, since no type mixes contexts
	return context.Encode(struct{}{}).FillPath(definition, value).LookupPath(definition)
}

// isLoneDefault reports whether CUE left only the default of `*default | T`.
func isLoneDefault(value cue.Value) bool {
	if !value.IsConcrete() || !mayHaveLostAlternative(value) {
		return false
	}
	either := cue.Dereference(value).Source().(*ast.Field).Value.(*ast.BinaryExpr)
	return slices.ContainsFunc([]ast.Expr{either.X, either.Y}, func(alternative ast.Expr) bool {
		mark, isUnary := alternative.(*ast.UnaryExpr)
		return isUnary && mark.Op == token.MUL
	})
}
