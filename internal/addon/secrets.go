package addon

import (
	"slices"
	"strings"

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
	for _, path := range a.secretsOf(inputs) {
		inputs = data.With(inputs, path, schema.Unresolved).(data.Map)
	}
	return inputs
}

// redact takes the values of secret parameters out of the words of rules.
func (a *Addon) redact(rules []Rule, inputs Inputs) {
	for _, path := range a.secretsOf(inputs) {
		mask := strings.NewReplacer(data.At(inputs, path).(string), "***")
		for i := range rules {
			rules[i].Message, rules[i].Hint = mask.Replace(rules[i].Message), mask.Replace(rules[i].Hint)
		}
	}
}
