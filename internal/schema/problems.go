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
		Message: fmt.Sprintf("%s needs %s", nameOf(path.Parent()), path[len(path)-1:]),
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
	case t.Kinds() == cue.StructKind && KindOf(value) == cue.StringKind && (t.Open() || strings.Contains(value.(string), "\n")):
		// A manifest pasted as text may hold a Secret.
		problem.Message += ", not a string"
		problem.Hint = "write it as a map, not as text in quotes or after a |"
	case !t.HoldsSecret() && !Misplaced(path, value):
		problem.Message += ", not " + found(node, value, wrongKind)
		problem.Hint, problem.Replacement = t.repair(node, value)
		// Only bytes come in units such as Mi.
		if len(path) > 0 && path.LastKey() == "cpu" && strings.HasSuffix(problem.Replacement, "i") {
			problem.Hint, problem.Replacement = "", ""
		}
	case wrongKind:
		problem.Message += ", not " + diag.TypeOf(value)
	case t.Secret() && strings.HasPrefix(data.Get[string](value), "$"):
		problem.Hint = "addgen expands no variables; write {fromEnv: NAME}"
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
	if hint = t.reshape(node, value); hint != "" || node.Kind != tree.Scalar || value == nil {
		return hint, ""
	}
	text, isString := value.(string)
	if !isString {
		if text = node.Text; text == "" {
			text = diag.Value(value)
		}
		if t.Accepts(text) {
			return "put it in quotes: " + strconv.Quote(text), text
		}
		return "", ""
	}
	if t.acceptsUnquoted(text) {
		return "remove the quotes: " + text, ""
	}
	if number, isSeconds := strings.CutSuffix(text, "s"); isSeconds && t.Kinds() == cue.IntKind && t.acceptsUnquoted(number) {
		return "leave out the unit: " + number, ""
	}
	if meant := t.nearestString(text); meant != "" {
		return diag.DidYouMean(meant), meant
	}
	return "", ""
}

func (t *Type) acceptsUnquoted(text string) bool {
	number, err := strconv.ParseInt(text, 10, 64)
	return err == nil && t.Accepts(number) || (text == "true" || text == "false") && t.Kinds()&cue.BoolKind != 0
}

// reshape says how to fix a mix-up of map, list and scalar, or returns "".
func (t *Type) reshape(node *tree.Node, value any) string {
	key, rest, hasColon := strings.Cut(data.Get[string](value), ":")
	switch isMap := t.Kinds() == cue.StructKind; {
	case value == nil:
	case isMap && node.Unquoted && hasColon && t.Entry(key) != nil && !strings.HasPrefix(rest, " "):
		return "put a space after the colon"
	case isMap && value == true && len(t.Fields()) > 0 && !t.shape().containers && !t.requiresFields():
		return "write {} for the defaults; " + t.mapExample()
	case isMap && node.Kind != tree.Map:
		return t.mapExample()
	case node.Kind != tree.List && t.Item() != nil && t.Item().Accepts(t.Item().read(node)):
		return "put it in a list: [...]"
	case node.Kind != tree.List && t.Kinds() == cue.ListKind:
		return "write it as [ITEM, ...]"
	case len(node.Fields) == 1 && node.Fields[0].Key == "name" && t.Accepts(node.Fields[0].Node.Value):
		return "write the name alone: " + diag.Value(node.Fields[0].Node.Value)
	}
	return ""
}

func (t *Type) nearestString(text string) string {
	if meant := diag.Nearest(text, data.Items[string](t.Choices())); meant != "" {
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
	switch names := t.FieldNames(); {
	case t.shape().containers:
		return "this map is keyed by container: " + diag.OneOf(names)
	case len(names) > 0 && len(names) <= namesInHint:
		return "its keys are " + diag.AllOf(names)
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
