package schema

import (
	"fmt"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// Unresolved stands for a secret whose reference was not followed.
const Unresolved = "(unresolved secret)"

// A Reference says where a secret is kept. One of Env and File is set.
type Reference struct {
	Env, File string
	// From is the source that holds the reference.
	From *diag.Source
}

func (c *Checker) checkSecret(t *Type, node *tree.Node, path data.Path) (any, bool) {
	c.Credentials = append(c.Credentials, path)
	if node.Kind != tree.Map {
		verdict := t.judge(t.read(node))
		if !verdict.valid {
			c.report(t.mismatch(node, path))
		}
		return verdict.value, verdict.valid
	}
	reference, ok := c.checkReference(t, node, path)
	if !ok || c.Resolve == nil {
		return Unresolved, ok
	}
	secret, err := c.Resolve(reference)
	switch {
	case err != nil:
		c.report(diag.Problem{Code: diag.UnresolvedSecret, Path: path, Message: fmt.Sprintf("cannot resolve %s: %v", nameOf(path), err)})
	case !t.judge(secret).valid:
		c.report(diag.Problem{
			Code: diag.InvalidValue, Path: path,
			Message: fmt.Sprintf("%s must be %s, and what %s holds is not", nameOf(path), t.Expectation(), reference.Env+reference.File),
		})
	default:
		return secret, true
	}
	return nil, false
}

func (c *Checker) checkReference(t *Type, node *tree.Node, path data.Path) (Reference, bool) {
	// A secret typed where a variable's name belongs must not be echoed, so the problems are reworded.
	var inner Checker
	written := inner.Check(t.Reference(), node, path)
	if len(inner.Problems) == 0 && len(node.Fields) == 1 {
		return Reference{
			Env: data.Get[string](written, "fromEnv"), File: data.Get[string](written, "fromFile"),
			From: node.Fields[0].Node.Span.Source,
		}, true
	}
	problem := diag.Problem{
		Code: diag.InvalidValue, Path: path,
		Message: nameOf(path) + " must be a string, {fromEnv: NAME} or {fromFile: PATH}",
	}
	if len(inner.Problems) > 0 && inner.Problems[0].OnKey && inner.Problems[0].Replacement != "" {
		problem = inner.Problems[0]
	} else if len(node.Fields) > 1 {
		problem.Hint = "give only one; to switch in a later layer, set the other to null"
	}
	c.report(problem)
	return Reference{}, false
}

// Conceals reports whether the value at path may be or hold a secret. An
// unknown field may be, unless it is a slip for one that is not.
func (t *Type) Conceals(path data.Path) bool {
	if t.Secret() {
		return true
	}
	if len(path) == 0 {
		return t.HoldsSecret()
	}
	if next := t.At(path[:1]); next != nil {
		return next.Conceals(path[1:])
	}
	shape := t.shape()
	if _, withheld := shape.withheld[path[0].Key]; withheld {
		return false
	}
	if shape.item != nil {
		return shape.item.Conceals(path)
	}
	if path[0].InList && t.Kinds()&cue.ListKind != 0 {
		return t.HoldsSecret() // a list is one of its alternatives
	}
	// Beside a secret, only a close slip shows that the key was not meant for it.
	if meant := t.meant(path[0].Key); meant != nil && (!t.HoldsSecret() || diag.Misspelled(path[0].Key, t.FieldNames()) == meant[0].Key) {
		return t.At(meant).Conceals(path[1:])
	}
	return !shape.open && !shape.containers && t.Kinds() != cue.TopKind || t.HoldsSecret()
}

// Misplaced reports whether a value looks like a credential, in a field that takes none.
func Misplaced(path data.Path, value any) bool {
	if len(path) == 0 {
		return false
	}
	key := path.LastKey()
	switch value := value.(type) {
	case string:
		return credential.Possible(key, value) || strings.HasSuffix(key, "Secret") && strings.Contains(value, "://")
	case int64, float64:
		return credential.Likely(key, fmt.Sprint(value))
	}
	return false
}

// HoldsSecret reports whether t, or any type inside it, is marked @secret.
func (t *Type) HoldsSecret() bool { return t.holdsSecret(0) }

// MaxDepth ends a walk through a type that refers to itself.
const MaxDepth = 8

func (t *Type) holdsSecret(depth int) bool {
	if t == nil || depth > MaxDepth {
		return false
	}
	holds := t.Secret() || t.Item().holdsSecret(depth+1)
	for _, field := range t.Fields() {
		holds = holds || field.holdsSecret(depth+1)
	}
	for _, pattern := range t.Patterns() {
		holds = holds || pattern.Value.holdsSecret(depth+1)
	}
	return holds
}
