package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// JSON reads a JSON text, and fills in the source's literals.
func JSON(source *diag.Source) Document {
	if why, ok := CheckText(source); !ok {
		return Refused(why)
	}
	return readJSON(source, strict)
}

func readJSON(source *diag.Source, dialect dialect) Document {
	if invalid, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(source.Text, new(json.RawMessage))); ok {
		return Refused(jsonSyntaxError(source, invalid))
	}
	r := jsonReader{builder{source: source, dialect: dialect}, json.NewDecoder(bytes.NewReader(source.Text))}
	r.tokens.UseNumber()
	doc := r.finish(r.value())
	source.Parsed = doc.Root != nil
	return doc
}

// A jsonReader reads a text that is known to be valid.
type jsonReader struct {
	builder
	tokens *json.Decoder
}

func (r *jsonReader) next() (json.Token, diag.Span) {
	before := int(r.tokens.InputOffset())
	token, _ := r.tokens.Token()
	end := int(r.tokens.InputOffset())
	return token, r.source.Span(end-len(bytes.TrimLeft(r.source.Text[before:end], " \t\r\n,:")), end)
}

func (r *jsonReader) value() *tree.Node {
	token, span := r.next()
	node := &tree.Node{Span: span}
	switch token := token.(type) {
	case json.Delim:
		switch {
		case len(r.path) >= MaxDepth:
			r.refuse(TooDeep(span))
		case token == '{':
			r.fields(node)
		default:
			r.items(node)
		}
	case json.Number:
		r.source.Literals = append(r.source.Literals, span.Range)
		node.Text = token.String()
		var err error
		if node.Value, err = token.Int64(); err == nil {
			break
		}
		if node.Value, err = token.Float64(); err != nil {
			r.refuse(Error(diag.Syntax, span, "this number is too large", "put it in double quotes if it is text"))
		}
	case string:
		r.source.Literals = append(r.source.Literals, span.Range)
		node.Value = token
	case bool:
		node.Value = token
	}
	return node
}

func (r *jsonReader) fields(node *tree.Node) {
	node.Kind = tree.Map
	seen := map[string]int{}
	for r.refusal == nil && r.tokens.More() {
		token, keySpan := r.next()
		key, _ := token.(string)
		r.enter(data.Step{Key: key})
		r.addField(node, seen, keySpan, r.value())
		r.leave()
	}
	r.next()
}

func (r *jsonReader) items(node *tree.Node) {
	node.Kind = tree.List
	for r.refusal == nil && r.tokens.More() {
		r.enter(data.Step{Index: len(node.Items), InList: true})
		node.Items = append(node.Items, r.value())
		r.leave()
	}
	r.next()
}

// jsonSyntaxError words the library's error anew, since that quotes the text.
func jsonSyntaxError(source *diag.Source, err *json.SyntaxError) diag.Diagnostic {
	offset := max(int(err.Offset)-1, 0)
	before := bytes.TrimRight(source.Text[:offset], " \t\r\n")
	says := func(words string) bool { return strings.Contains(err.Error(), words) }
	at := func(offset int, message, hint string) diag.Diagnostic {
		return Error(diag.Syntax, source.Span(offset, min(offset+1, len(source.Text))), message, hint)
	}
	if message, hint, found := diag.Pasted(source.Text[offset:]); found && !says("unexpected end") && !says("escape") {
		return at(offset, message, hint)
	}
	last := max(len(before)-1, 0)
	switch {
	case len(bytes.TrimSpace(source.Text)) == 0:
		return at(0, "the file is empty, which is not valid JSON", "write {} for a layer that sets nothing")
	case says("unexpected end"):
		return at(last, "the JSON ends too early", "close every string, list and map")
	case says("max depth"):
		return TooDeep(source.Span(offset, offset+1))
	case says("in string literal") && (says(`'\n'`) || says(`'\r'`)):
		return at(last, "this string has no closing quote on its line", `write a line break as \n`)
	case says("in string literal"):
		return at(offset, "this string holds a tab or another control character", `write a tab as \t`)
	case says("escape"):
		return at(offset, "this string has an invalid escape", `write a backslash as \\`)
	case says("'/'") || says("'#'"):
		return at(offset, "JSON has no comments", "remove the comment, or write the file in YAML or CUE")
	case (says("'}'") || says("']'")) && bytes.HasSuffix(before, []byte(",")):
		return at(last, "JSON allows no comma after the last entry", "remove the comma")
	case says("after top-level value"):
		return at(offset, "more text follows the end of the JSON document", "look for a closing brace too many")
	case says("after object key:value") || says("after array element"):
		return at(last, "a comma or the closing bracket is missing after this value", "")
	case says("after object key"):
		return at(last, "a colon is missing after this key", "")
	case says("object key"):
		return at(offset, "expected a key in double quotes", "")
	}
	return at(offset, "this is not a JSON value", "put text in double quotes")
}
