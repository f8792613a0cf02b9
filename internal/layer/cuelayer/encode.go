package cuelayer

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"

	"cuelang.org/go/cue/literal"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// appendCUE appends a final value as CUE. The node that a layer wrote for it,
// if any, has what plain data forgets and a reference can see: the order of a
// map, the digits of 1.30, and that a string was bytes.
func appendCUE(text []byte, value any, node *tree.Node) []byte {
	if node == nil {
		node = &tree.Node{}
	}
	switch value := value.(type) {
	case nil:
		return append(text, "null"...)
	case data.Map:
		text = append(text, '{')
		rest := data.Clone(value)
		for _, field := range node.Fields {
			text = append(appendCUE(appendLabel(text, field.Key), value[field.Key], field.Node), ',')
			delete(rest, field.Key)
		}
		for _, key := range data.SortedKeys(rest) {
			text = append(appendCUE(appendLabel(text, key), value[key], nil), ',')
		}
		return append(text, '}')
	case []any:
		text = append(text, '[')
		for i, item := range value {
			text = append(appendCUE(text, item, node.At(data.Path{}.Index(i))), ',')
		}
		return append(text, ']')
	case string:
		if raw, err := base64.StdEncoding.DecodeString(value); node.Bytes && err == nil {
			return literal.Bytes.Append(text, string(raw))
		}
		return literal.String.Append(text, value)
	case float64:
		return append(text, floatLiteral(value, node)...)
	}
	return fmt.Append(text, value)
}

func appendLabel(text []byte, key string) []byte {
	return append(literal.String.Append(text, key), ": "...)
}

func floatLiteral(value float64, node *tree.Node) string {
	digits := strconv.FormatFloat(value, 'g', -1, 64)
	switch {
	case math.IsInf(value, 0) || math.IsNaN(value):
		return strconv.Quote(digits) // YAML has these, and CUE does not
	case node.Text != "" && !node.Unquoted:
		digits = node.Text
	}
	if !strings.ContainsAny(digits, ".eE") {
		digits += "."
	}
	return digits
}
