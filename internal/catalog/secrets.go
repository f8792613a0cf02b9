package catalog

import (
	"encoding/base64"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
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
	return places
}

// auditSecrets finds a secret parameter outside a Secret's data, where diffs and
// export directories would show it. A real value could be there by chance, so it
// evaluates the templates with one that cannot.
func (a *Addon) auditSecrets(inputs Inputs) []Fault {
	secrets := a.secretsOf(inputs)
	if secrets == nil {
		return nil
	}
	for _, secret := range secrets {
		inputs = data.With(inputs, secret, schema.Unresolved).(Inputs)
	}
	var faults []Fault
	drafts, _ := a.drafts(inputs) // it is the marker, not the addon, that is at fault
	for _, draft := range drafts {
		id := kube.Identify(draft.Object)
		if path := placeOfMarker(draft.Object, id); path != nil {
			span, _ := draft.Locate(path, true)
			faults = append(faults, a.fault(span, id.String()+" has a secret parameter outside a Secret's data", "put it in a Secret, and refer to that"))
		}
	}
	return faults
}

func placeOfMarker(object kube.Object, id kube.ID) (place data.Path) {
	if id.Kind == "CustomResourceDefinition" {
		return nil // large, and no place for a credential
	}
	encoded := base64.StdEncoding.EncodeToString([]byte(schema.Unresolved))
	tree.FromData(object).Walk(nil, func(path data.Path, node *tree.Node) bool {
		if text, _ := node.Value.(string); place == nil && (strings.Contains(text, schema.Unresolved) || strings.Contains(text, encoded)) {
			place = path
		}
		return !id.IsSecret() || len(path) != 1 || path[0].Key != "data" && path[0].Key != "stringData"
	})
	return place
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
