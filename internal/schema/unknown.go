package schema

import (
	"fmt"
	"strings"
	"unicode"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// namesInHint is the most names that a hint lists.
const namesInHint = 10

// unknownField words a key that the map at path does not take, and returns the
// path, from that map, of the field that was probably meant.
func (t *Type) unknownField(path data.Path, key string, written *tree.Node) (diag.Problem, data.Path) {
	problem := diag.Problem{Code: diag.UnknownField, Path: path.Key(key), OnKey: true}
	shape := t.shape()
	if reason, withheld := shape.withheld[key]; withheld {
		problem.Code = diag.UnusedParameter
		problem.Message = fmt.Sprintf("%s does not take %s: %s", t.scope.Owner, key, reason)
		problem.Hint = "remove it"
		return problem, nil
	}
	if len(shape.fields) == 0 && len(shape.patterns) == 1 {
		problem.Code = diag.InvalidValue
		problem.Message = fmt.Sprintf("a key of %s must be %s, not %s", nameOf(path), shape.patterns[0].Key.Expectation(), diag.Value(key))
		return problem, nil
	}
	switch owner := nameOf(path); {
	case shape.containers:
		problem.Code = diag.UnknownContainer
		problem.Message = fmt.Sprintf("%s has no container %s", t.scope.Owner, diag.Value(key))
	case owner == t.scope.Owner:
		problem.Message = fmt.Sprintf("%s has no parameter %s", owner, diag.Value(key))
	default:
		problem.Message = fmt.Sprintf("%s has no field %s", owner, diag.Value(key))
	}
	meant, names := t.meant(key), t.FieldNames()
	if meant == nil {
		meant = t.missingNamesake(key, written)
	}
	switch {
	case len(meant) == 1:
		problem.Hint, problem.Replacement = diag.DidYouMean(meant[0].Key), meant[0].Key
	case meant != nil:
		problem.Hint = fmt.Sprintf("did you mean %s?", meant)
	case shape.containers:
		problem.Hint = "this map is keyed by container: " + diag.OneOf(names)
	case len(names) <= namesInHint:
		problem.Hint = "it takes " + diag.AllOf(names)
	default:
		problem.Hint = fmt.Sprintf("`addgen explain %s` lists what it takes", t.scope.Owner)
	}
	return problem, meant
}

// meant returns the field that an unknown key stands for: the one that upstream
// calls so, a near name, or a field of that name further down.
func (t *Type) meant(key string) data.Path {
	if t.shape().containers {
		return near(key, t.FieldNames())
	}
	if path := t.find(0, func(field Field) bool { return field.calledUpstream(key) }); path != nil {
		return path
	}
	if path := near(key, t.FieldNames()); path != nil {
		return path
	}
	return t.find(0, func(field Field) bool { return strings.EqualFold(field.Name, key) })
}

// missingNamesake returns a required field that is not written and ends in the
// same word as key, as kubernetesVersion and k8sVersion do.
func (t *Type) missingNamesake(key string, written *tree.Node) data.Path {
	for _, field := range t.Fields() {
		lastWord := field.Name[max(strings.LastIndexFunc(field.Name, unicode.IsUpper), 0):]
		if field.Presence == Required && written.Get(field.Name) == nil && len(lastWord) > 2 && strings.HasSuffix(strings.ToLower(key), strings.ToLower(lastWord)) {
			return data.Keys(field.Name)
		}
	}
	return nil
}

func near(key string, names []string) data.Path {
	if name := diag.Nearest(key, names); name != "" {
		return data.Keys(name)
	}
	return nil
}

// find returns the path of a field that matches, looking at each map's own fields before theirs.
func (t *Type) find(depth int, matches func(Field) bool) data.Path {
	for _, field := range t.Fields() {
		if matches(field) {
			return data.Keys(field.Name)
		}
	}
	for _, field := range t.Fields() {
		if depth < MaxDepth && field.Kinds() == cue.StructKind {
			if path := field.find(depth+1, matches); path != nil {
				return data.Keys(field.Name).Join(path)
			}
		}
	}
	return nil
}

// calledUpstream reports whether one of the field's sources, such as @helm(a.b), ends in name.
func (f Field) calledUpstream(name string) bool {
	for _, attribute := range f.Attributes() {
		if source, ok := attribute.Upstream(); ok && strings.EqualFold(source[strings.LastIndex(source, ".")+1:], name) {
			return true
		}
	}
	return false
}
