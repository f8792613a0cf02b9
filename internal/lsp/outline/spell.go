package outline

import (
	"strings"

	"cuelang.org/go/cue/ast"
	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/data"
)

// Spell returns a key or scalar as it must be written in place of a word. A
// string keeps the word's quotes, and gets some where the format needs them.
func (f Format) Spell(value any, role Role, replaced Word) string {
	text, isString := value.(string)
	if isString && replaced.Quote == "" && f.takesBare(text, role) {
		return text
	}
	if isString && replaced.Quote == "'" && f == YAML && f.takesBare(strings.ReplaceAll(text, ".", "x"), role) {
		return "'" + text + "'"
	}
	// JSON's scalars mean the same in all three formats.
	spelled, _ := data.JSON(value, "") // a plain value always encodes
	return strings.TrimSpace(string(spelled))
}

func (f Format) takesBare(text string, role Role) bool {
	switch f {
	case CUE:
		return role == Key && !ast.StringLabelNeedsQuoting(text)
	case YAML:
		encoded, _ := yaml.Marshal(text) // a string always encodes
		return string(encoded) == text+"\n" && !strings.ContainsAny(text, ",[]{}")
	default:
		return false
	}
}
