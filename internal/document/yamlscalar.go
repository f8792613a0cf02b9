package document

import (
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

func (r *yamlReader) scalar(n *yaml.Node, node *tree.Node) {
	value, ok := kubectlValue(n)
	if r.dialect == foreign && (n.Tag == "!vault" || n.Tag == "!unsafe") || r.dialect == kubectl && !strings.HasPrefix(n.Tag, "!!") {
		value, ok, node.Tag = n.Value, true, n.Tag
	}
	if !ok {
		r.refuse(Error(diag.Syntax, node.Span, "this value has a YAML tag that is unknown or does not fit it",
			`remove the tag, or put the value in quotes if it starts with "!"`))
	}
	if _, isText := value.(string); isText && r.dialect == kubectl && n.Tag == "!!float" {
		r.refuse(Error(diag.Syntax, node.Span, "this number is one that JSON cannot hold", "put it in quotes if it is text"))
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
	if number, isFloat := value.(float64); isFloat && (math.IsNaN(number) || math.IsInf(number, 0)) {
		return n.Value, ok
	}
	return Number(value), ok
}

// Number returns a number of a YAML library as it comes out of JSON, through
// which kubectl goes: 2.0 becomes 2. Other values stay as they are.
func Number(value any) any {
	switch number := value.(type) {
	case int:
		return int64(number)
	case uint64:
		return float64(number)
	case float64:
		if number == math.Trunc(number) && math.Abs(number) <= 1<<53 {
			return int64(number)
		}
	}
	return value
}
