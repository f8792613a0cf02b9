package schema

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// Going value by value knows the usual forms of a type, and an author may write any: a default
// that names its key, a bound on another field, two closed types at once. So once a project's
// own parameters have passed that way, CUE unifies them as a whole, and has the last word.

// A confirmation is what CUE makes of an addon's own parameters.
type confirmation struct {
	values   data.Map
	refusals []diag.Problem
	// secrets are kept from CUE, so that no other parameter can be made of one.
	secrets []data.Path
}

// confirm returns the checked values of an entry as CUE has them. The entry's problems start at known.
func (c *Checker) confirm(t *Type, node *tree.Node, path data.Path, values data.Map, known int) data.Map {
	given, own := data.Map{}, data.Map{}
	for name, value := range values {
		if !t.isSetting(name) {
			if own[name] = value; node.Get(name) != nil {
				given[name] = partSetBy(node.Get(name), value)
			}
		} else if KindOf(value)&(cue.StructKind|cue.ListKind) == 0 && t.own.Entry(name) != nil {
			given[name] = value // a default may be made of it
		}
	}
	found := t.confirmations.Get(data.AppendKey([]byte(path.String()), []any{given, own}), func() confirmation {
		return t.unify(given, own, path, c.Credentials)
	})
	values = data.Merge(values, found.values)
	// CUE may have a default for what seemed to be missing, unless a value around it was given up.
	c.Problems = append(c.Problems[:known], slices.DeleteFunc(c.Problems[known:], func(p diag.Problem) bool {
		if p.Code != diag.MissingField || !data.Has(values, p.Path[len(path):]) || slices.ContainsFunc(c.Unsure, p.Path.Parent().HasPrefix) {
			return false
		}
		c.Unsure = slices.DeleteFunc(c.Unsure, func(unsure data.Path) bool { return slices.Equal(unsure, p.Path) })
		return true
	})...)
	// A refusal may follow from a default that stands in for a mistaken value.
	if !c.Unsure.Hides(path) {
		for _, refusal := range found.refusals {
			c.report(refusal)
			c.Unsure.Add(refusal.Path)
		}
	}
	return values
}

func (t *Type) isSetting(name string) bool {
	_, isWithheld := t.scope.Withheld[name]
	return isWithheld || t.settings.Entry(name) != nil && !slices.Contains(t.Replaced(), name)
}

// partSetBy returns a checked value without its defaults.
func partSetBy(node *tree.Node, value any) any {
	switch value := value.(type) {
	case data.Map:
		fields := data.Map{}
		for _, field := range node.Fields {
			if inner, has := value[field.Key]; has {
				fields[field.Key] = partSetBy(field.Node, inner)
			}
		}
		return fields
	case []any:
		items := slices.Clone(value)
		for i := range min(len(items), len(node.Items)) {
			items[i] = partSetBy(node.Items[i], items[i])
		}
		return items
	}
	return value
}

func (t *Type) unify(given, checked data.Map, path data.Path, secrets []data.Path) confirmation {
	found := confirmation{values: data.Map{}, secrets: secrets}
	for _, secret := range secrets {
		if secret.HasPrefix(path) && data.Has(given, secret[len(path):]) {
			given = data.With(given, secret[len(path):], cuepkg.Unknown).(data.Map)
		}
	}
	names := slices.DeleteFunc(data.AppendNew(t.own.FieldNames(), data.SortedKeys(checked)...), t.isSetting)
	t.own.each(func(params cue.Value) {
		whole := params.FillPath(cue.Path{}, cuepkg.Fillable(given))
		for _, name := range names {
			known, field := len(found.refusals), cuepkg.Field(whole, name)
			if value, ok := found.read(field, checked[name], path.Key(name)); ok {
				found.values[name] = value
			}
			// A choice that nobody makes is no mistake, until a template needs it.
			if given[name] == nil && len(found.refusals) > known && field.Validate() == nil {
				found.refusals = found.refusals[:known]
			}
		}
	})
	return found
}

// read returns CUE's value, with the checked one in place of each secret and of each part that it refuses.
func (c *confirmation) read(value cue.Value, checked any, path data.Path) (any, bool) {
	if !value.Exists() || slices.ContainsFunc(c.secrets, path.HasPrefix) {
		return nil, false
	}
	holdsSecret := slices.ContainsFunc(c.secrets, path.Overlaps)
	plain, err := cuepkg.Plain(value)
	if err == nil && !holdsSecret {
		return plain, true
	}
	known := len(c.refusals)
	chosen, _ := value.Default()
	for parts, notComposite := chosen.Fields(cue.All()); notComposite == nil && parts.Next(); {
		var step data.Path
		if label := parts.Selector(); label.Type() == cue.StringLabel {
			step = step.Key(label.Unquoted())
		} else if label.Type() == cue.IndexLabel && label.Index() < len(data.Get[[]any](checked)) {
			step = step.Index(label.Index())
		} else {
			continue
		}
		if part, ok := c.read(parts.Value(), data.At(checked, step), path.Join(step)); ok {
			checked = data.With(checked, step, part)
		}
	}
	if !holdsSecret && len(c.refusals) == known {
		c.refusals = append(c.refusals, refusal(path, value, err))
	}
	return checked, checked != nil
}

// refusal names the type's line, since CUE's own account may quote any value.
func refusal(path data.Path, value cue.Value, err error) diag.Problem {
	problem := diag.Problem{Code: diag.InvalidValue, Path: path, Message: nameOf(path) + " does not fit the addon's #Params"}
	for _, at := range append(errors.Positions(err), value.Pos()) {
		if problem.Hint == "" && at.Filename() != "" {
			problem.Hint = fmt.Sprintf("see %s:%d", at.Filename(), at.Line())
		}
	}
	return problem
}
