package newaddon

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/tree"
)

// An expression is CUE that stands for a value of a draft.
type expression string

// A declaration is CUE that stands for a whole field of a draft, key included.
type declaration string

// A conditional is an object that exists only if its condition holds.
type conditional struct {
	condition string
	object    *tree.Node
}

// Holes mark the places in a draft's string where a parameter goes. No text
// that was read has one, since they are not valid UTF-8.
const (
	namespaceHole = "\xff\xfe"
	versionHole   = "\xff\xfd"
)

func hasHole(text string) bool {
	return strings.Contains(text, namespaceHole) || strings.Contains(text, versionHole)
}

// A printer turns drafts into CUE, and notes what that needs to have declared.
type printer struct{ readsParams, encodes bool }

func source(node *tree.Node) string { return new(printer).source(node) }

func (p *printer) source(node *tree.Node) string {
	text, _ := format.Node(p.value(node)) // it fails only for kinds of node that value does not make
	return string(text)
}

func (p *printer) value(node *tree.Node) ast.Expr {
	switch node.Kind {
	case tree.Map:
		return p.fields(node)
	case tree.List:
		return p.list(node)
	}
	switch value := node.Value.(type) {
	case nil:
		return ast.NewNull()
	case expression:
		return p.verbatim(string(value))
	case conditional:
		return &ast.Comprehension{Clauses: []ast.Clause{&ast.IfClause{Condition: p.verbatim(value.condition)}}, Value: p.fields(value.object)}
	case string:
		p.readsParams = p.readsParams || hasHole(value)
		return ast.NewLit(token.STRING, stringLiteral(value))
	case float64:
		number := strconv.FormatFloat(value, 'g', -1, 64)
		if !strings.ContainsAny(number, ".e") {
			number += ".0"
		}
		return ast.NewLit(token.FLOAT, number)
	default:
		return p.verbatim(fmt.Sprint(value))
	}
}

// verbatim leaves the layout of a piece of CUE to the formatting of the whole file.
func (p *printer) verbatim(code string) ast.Expr {
	p.readsParams = p.readsParams || strings.Contains(code, "params.")
	p.encodes = p.encodes || strings.Contains(code, "base64.Encode(null, params.")
	return ast.NewLit(token.STRING, code)
}

func (p *printer) fields(node *tree.Node) *ast.StructLit {
	body := &ast.StructLit{Lbrace: token.Blank.Pos(), Rbrace: token.NoSpace.Pos()}
	spacing := token.Blank
	if !fitsLine(node) {
		spacing, body.Rbrace = token.Newline, token.Newline.Pos()
	}
	for _, entry := range node.Fields {
		var decl ast.Decl
		if code, whole := entry.Node.Value.(declaration); whole {
			decl = &ast.EmbedDecl{Expr: p.verbatim(string(code))}
		} else {
			decl = p.field(entry)
		}
		ast.SetRelPos(decl, spacing)
		body.Elts = append(body.Elts, decl)
	}
	return body
}

// field writes a map of one field as `a: b: c`.
func (p *printer) field(entry tree.Field) *ast.Field {
	field := &ast.Field{Label: ast.NewIdent(entry.Key)}
	if needsQuotes(entry.Key) {
		field.Label = ast.NewString(entry.Key)
	}
	if inner := entry.Node.Fields; len(inner) == 1 && !isDeclaration(inner[0]) {
		only := p.field(inner[0])
		ast.SetRelPos(only, token.Blank)
		field.Value = &ast.StructLit{Elts: []ast.Decl{only}}
	} else {
		field.Value = p.value(entry.Node)
	}
	return field
}

func isDeclaration(entry tree.Field) bool {
	_, is := entry.Node.Value.(declaration)
	return is
}

// list gives each item a line, unless all fit on one or the items bring their own braces.
func (p *printer) list(node *tree.Node) ast.Expr {
	list := &ast.ListLit{}
	spread := !fitsLine(node) && slices.ContainsFunc(node.Items, func(item *tree.Node) bool {
		_, isObject := item.Value.(conditional)
		return item.Kind != tree.Map && !isObject || fitsLine(item)
	})
	for _, item := range node.Items {
		element := p.value(item)
		if spread {
			ast.SetRelPos(element, token.Newline)
			list.Rbrack = token.Newline.Pos()
		} else {
			ast.SetRelPos(element, token.NoSpace)
		}
		list.Elts = append(list.Elts, element)
	}
	return list
}

// fitsLine reports whether a collection is short, and holds only scalars.
func fitsLine(node *tree.Node) bool {
	const longest = 64
	length := 0
	measure := func(key string, entry *tree.Node) {
		_, isCode := entry.Value.(declaration)
		text := fmt.Sprint(entry.Value)
		length += len(key) + len(text) + len(`: "", `)
		if entry.Kind != tree.Scalar || isCode || strings.Contains(text, "\n") {
			length += longest
		}
	}
	for _, field := range node.Fields {
		measure(field.Key, field.Node)
	}
	for _, item := range node.Items {
		measure("", item)
	}
	return node.Kind != tree.Scalar && length <= longest
}

// stringLiteral keeps lines as lines, and interpolates parameters into the holes.
func stringLiteral(text string) string {
	switch text {
	case namespaceHole:
		return "params.namespace"
	case versionHole:
		return "params.version"
	}
	// A word that the text lacks carries the holes through the quoting.
	word := "HOLE"
	for strings.Contains(text, word) {
		word += "X"
	}
	text = strings.NewReplacer(namespaceHole, word+"n", versionHole, word+"v").Replace(text)
	quoted := literal.String.WithOptionalTabIndent(1).Quote(text)
	if readsBetterRaw(text) {
		quoted = `#"` + text + `"#`
	}
	escape := `\` + quoted[:strings.IndexByte(quoted, '"')]
	return strings.NewReplacer(word+"n", escape+"(params.namespace)", word+"v", escape+"(params.version)").Replace(quoted)
}

// readsBetterRaw reports whether a text needs escapes between quotes, and none between #" and "#.
func readsBetterRaw(text string) bool {
	return strings.ContainsAny(text, `"\`) && text[0] != '"' &&
		!strings.ContainsFunc(text, func(r rune) bool { return r == '#' || !unicode.IsPrint(r) })
}

func quote(text string) string { return literal.String.Quote(text) }

// label returns a key as a field is declared or selected.
func label(key string) string {
	if needsQuotes(key) {
		return quote(key)
	}
	return key
}

// needsQuotes also holds for the names that templates refer to, which a bare key would hide.
func needsQuotes(key string) bool {
	return !ast.IsValidIdent(key) || key[0] == '_' || key[0] == '#' || isKeyword(key) ||
		slices.Contains([]string{"params", "base64"}, key)
}

func isKeyword(word string) bool {
	return token.Lookup(word).IsKeyword() || word == "package" || word == "import"
}
