package schema

import (
	"fmt"
	"strconv"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// nameOf is a path as messages name it: inside an addon, without the addon.
func nameOf(path data.Path) string {
	switch {
	case len(path) == 0:
		return "an instance"
	case len(path) > 2 && path[0].Key == "addons":
		return path[2:].String()
	case len(path) == 2 && path[0].Key == "addons":
		return path[1].Key
	}
	return path.String()
}

func (t *Type) missing(path data.Path) diag.Problem {
	hint := "set it to " + t.Expectation()
	var required []string
	for _, field := range t.Fields() {
		if field.Presence == Required {
			required = append(required, field.Name)
		}
	}
	if required != nil {
		hint += " with " + diag.AllOf(required)
	}
	if len(path) == 1 {
		hint += "; if this file is a layer, extend it from a cluster or start its name with _"
	}
	return diag.Problem{
		Code: diag.MissingField, Path: path, Hint: hint,
		Message: fmt.Sprintf("%s needs %s", nameOf(path[:len(path)-1]), path[len(path)-1:]),
	}
}

func (t *Type) mismatch(node *tree.Node, path data.Path) diag.Problem {
	value := t.read(node)
	problem := diag.Problem{Code: diag.InvalidValue, Path: path}
	wrongKind := t.Kinds()&KindOf(value) == 0
	if wrongKind {
		problem.Code = diag.WrongType
	} else if node.Kind != tree.Scalar {
		return t.collectionMismatch(node, path)
	}
	problem.Message = fmt.Sprintf("%s must be %s", nameOf(path), t.Expectation())
	switch {
	case KindOf(value) == cue.BoolKind && t.Entry("enabled") != nil && !t.Open():
		problem.Hint = fmt.Sprintf("write {enabled: %v}", value)
	case !t.HoldsSecret() && !Misplaced(path, value):
		problem.Message += ", not " + found(node, value, wrongKind)
		problem.Hint, problem.Replacement = t.repair(node, value)
	case wrongKind:
		problem.Message += ", not " + diag.TypeOf(value)
	}
	return problem
}

// found shows a value, and its type if that is what is wrong with it.
func found(node *tree.Node, value any, wrongKind bool) string {
	switch text := diag.Value(value); KindOf(value) {
	case cue.StringKind:
		if wrongKind {
			return "the string " + text
		}
		return text
	case cue.IntKind, cue.FloatKind:
		if node.Text != "" {
			text = node.Text
		}
		if wrongKind {
			return "the number " + text
		}
		return text
	default:
		return text
	}
}

// repair proposes the value that was probably meant. A replacement is a string.
func (t *Type) repair(node *tree.Node, value any) (hint, replacement string) {
	text, isString := value.(string)
	switch {
	case node.Kind == tree.List && t.Kinds() == cue.StructKind:
		return t.mapExample(), ""
	case node.Kind != tree.List && t.Item() != nil && t.Item().judge(t.Item().read(node)).valid:
		return "put it in a list: [...]", ""
	case node.Kind != tree.Scalar || value == nil:
		return "", ""
	case t.Kinds() == cue.StructKind:
		return t.mapExample(), ""
	case !isString:
		if text = node.Text; text == "" {
			text = diag.Value(value)
		}
		if t.judge(text).valid {
			return "put it in quotes: " + strconv.Quote(text), text
		}
		return "", ""
	}
	if number, err := strconv.ParseInt(text, 10, 64); err == nil && t.judge(number).valid ||
		(text == "true" || text == "false") && t.Kinds()&cue.BoolKind != 0 {
		return "remove the quotes: " + text, ""
	}
	if meant := t.nearestString(text); meant != "" {
		return diag.DidYouMean(meant), meant
	}
	return "", ""
}

func (t *Type) nearestString(text string) string {
	var choices []string
	for _, choice := range t.Choices() {
		if choice, isString := choice.(string); isString {
			choices = append(choices, choice)
		}
	}
	if meant := diag.Nearest(text, choices); meant != "" {
		return meant
	}
	// Stray spaces, capitals in a name, and a unit such as MB or GiB are the usual slips.
	candidates := []string{strings.TrimSpace(text), strings.ToLower(text)}
	if t.Kinds()&cue.NumberKind != 0 {
		candidates[1] = strings.TrimRight(strings.ToUpper(strings.ReplaceAll(text, " ", "")), "IB") + "i"
	}
	for _, candidate := range candidates {
		if t.judge(candidate).valid {
			return candidate
		}
	}
	return ""
}

func (t *Type) mapExample() string {
	if names := t.fieldNames(); len(names) > 0 && len(names) <= namesInHint {
		return "its keys are " + diag.OneOf(names)
	}
	return "write it as {KEY: VALUE, ...}"
}

func (t *Type) collectionMismatch(node *tree.Node, path data.Path) diag.Problem {
	message := fmt.Sprintf("%s must be %s", nameOf(path), t.Expectation())
	if len(node.Items)+len(node.Fields) == 0 {
		message = nameOf(path) + " must not be empty"
	}
	return diag.Problem{Code: diag.InvalidValue, Path: path, Message: message}
}
