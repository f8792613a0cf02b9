package addon

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/schema"
)

// secretsOf returns the places, in the inputs, of the secret parameters that are set.
func (a *Addon) secretsOf(inputs Inputs) []data.Path {
	var places []data.Path
	var walk func(t *schema.Type, value any, path data.Path)
	walk = func(t *schema.Type, value any, path data.Path) {
		switch value := value.(type) {
		case string:
			if t.Secret() && value != "" {
				places = append(places, path)
			}
		case []any:
			for i := 0; i < len(value) && t.Item() != nil; i++ {
				walk(t.Item(), value[i], path.Index(i))
			}
		case data.Map:
			for _, key := range data.SortedKeys(value) {
				if entry := t.Entry(key); entry != nil {
					walk(entry, value[key], path.Key(key))
				}
			}
		}
	}
	walk(a.Params, inputs["params"], data.Keys("params"))
	for _, name := range data.Items[string](inputs, SecretsInput) {
		path, _ := data.ParsePath(name) // it was printed from one
		path = data.Keys("params").Join(path)
		if data.Get[string](data.At(inputs, path)) != "" && !slices.ContainsFunc(places, path.HasPrefix) {
			places = append(places, path)
		}
	}
	return places
}

// UnresolvedIn returns the places, in the inputs, of the secrets that have only a placeholder.
func (a *Addon) UnresolvedIn(inputs Inputs) []data.Path {
	return slices.DeleteFunc(a.secretsOf(inputs), func(path data.Path) bool { return data.At(inputs, path) != schema.Unresolved })
}

// WithoutSecrets returns the inputs with a placeholder for each secret.
func (a *Addon) WithoutSecrets(inputs Inputs) Inputs {
	return a.replaceSecrets(inputs, schema.Unresolved)
}

func (a *Addon) replaceSecrets(inputs Inputs, with any) Inputs {
	for _, path := range a.secretsOf(inputs) {
		inputs = data.With(inputs, path, with).(data.Map)
	}
	return inputs
}

// redact returns a group's rules with *** for each part of their words that needs a secret.
// Searching the words for the secret would miss a part or an encoding of it.
func (t *template) redact(rules []Rule, inputs Inputs) []Rule {
	picked, blanked := t.reads.pick(inputs), t.reads.pick(t.addon.replaceSecrets(inputs, cuepkg.Unknown))
	if data.Equal(picked, blanked) {
		return rules
	}
	t.addon.lock.Lock()
	defer t.addon.lock.Unlock()
	full, blind := cuepkg.Field(t.fill(picked), t.gives), cuepkg.Field(t.fill(blanked), t.gives)
	rules = slices.Clone(rules)
	for i, rule := range rules {
		words := func(field string) string {
			path := cue.MakePath(cue.Str(rule.key), cue.Str(field))
			return harmlessText(full.LookupPath(path), blind.LookupPath(path))
		}
		rules[i].Message, rules[i].Hint = words("message"), words("hint")
	}
	return rules
}

// harmlessText returns the parts of a text that are written out, or that are the same in blind, which had no secrets.
// Under a condition on a secret, blind does not exist.
func harmlessText(full, blind cue.Value) string {
	text := textOf(full)
	if text == textOf(blind) || text == "" || isLiteral(full) {
		return text
	}
	op, parts := cuepkg.Expr(full)
	blindParts := make([]cue.Value, len(parts))
	_, found := cuepkg.Expr(blind)
	copy(blindParts, found)
	var harmless []string
	for i, part := range parts {
		if op == cue.InterpolationOp && i%2 == 0 { // the text around the parentheses
			blindParts[i] = part
		}
		switch {
		case op == cue.AndOp && part.IsConcrete():
			return harmlessText(part, blindParts[i])
		case op == cue.InterpolationOp, op == cue.AddOp:
			harmless = append(harmless, harmlessText(part, blindParts[i]))
		}
	}
	if harmless == nil || full.Kind() != cue.StringKind {
		return "***"
	}
	return strings.Join(harmless, "")
}

// textOf returns a scalar as an interpolation would, or "" if it has no value.
func textOf(v cue.Value) string {
	if !v.Exists() {
		return ""
	}
	value, err := cuepkg.Plain(v)
	if err != nil {
		return ""
	}
	return fmt.Sprint(value)
}

func isLiteral(v cue.Value) bool {
	source := v.Source()
	if field, ok := source.(*ast.Field); ok {
		source = field.Value
	}
	_, ok := source.(*ast.BasicLit)
	return ok && source.Pos().IsValid()
}
