package document

import (
	"math"
	"slices"

	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

func (r *yamlReader) scalar(n *yaml.Node, node *tree.Node) {
	value, ok := kubectlValue(n)
	if r.foreign && (n.Tag == "!vault" || n.Tag == "!unsafe") {
		value, ok, node.Tag = n.Value, true, n.Tag
	}
	if !ok {
		r.refuse(Error(diag.Syntax, node.Span, "this value has a YAML tag that is unknown or does not fit it",
			`remove the tag, or put the value in quotes if it starts with "!"`))
	}
	node.Value, node.Unquoted = value, n.Style == 0
	if _, isText := value.(string); node.Unquoted || !isText {
		node.Text = n.Value
	}
	if value != nil {
		r.source.Literals = append(r.source.Literals, node.Span.Range)
	}
}

// BooleanWords returns the unquoted words that only YAML 1.1 takes for true, or for false.
func BooleanWords(truth bool) []string {
	if truth {
		return []string{"y", "Y", "yes", "Yes", "YES", "on", "On", "ON"}
	}
	return []string{"n", "N", "no", "No", "NO", "off", "Off", "OFF"}
}

// kubectlValue resolves a scalar by YAML 1.1, as far as JSON can hold the result.
func kubectlValue(n *yaml.Node) (value any, ok bool) {
	for _, truth := range []bool{true, false} {
		if n.Style == 0 && slices.Contains(BooleanWords(truth), n.Value) {
			return truth, true
		}
	}
	switch n.Tag {
	case "!!str", "!!timestamp", "!!merge":
		return n.Value, true
	case "!!null", "!!bool", "!!int", "!!float", "!!binary":
		ok = n.Decode(&value) == nil
	}
	switch number := value.(type) {
	case int:
		value = int64(number)
	case uint64:
		value = float64(number)
	case float64:
		if math.IsNaN(number) || math.IsInf(number, 0) {
			value = n.Value
		} else if number == math.Trunc(number) && math.Abs(number) <= 1<<53 {
			value = int64(number) // kubectl goes through JSON, where 2.0 becomes 2
		}
	}
	return value, ok
}
