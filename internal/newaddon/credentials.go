package newaddon

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// moveCredentials puts the credentials that containers take as plain text into
// a Secret of their namespace, whose values are then left out like any other's.
func (c *conversion) moveCredentials() {
	name := c.name + "-credentials"
	for slices.ContainsFunc(c.objects, func(o *object) bool { return o.IsSecret() && o.Name == name }) {
		name += "-moved"
	}
	values := map[string]data.Map{} // by namespace
	for _, found := range c.containers() {
		store := func(hint, value string) (key string, source *tree.Node) {
			if values[found.owner.Namespace] == nil {
				values[found.owner.Namespace] = data.Map{}
			}
			key = freeKey(values[found.owner.Namespace], variableName(hint), value)
			c.note("%s has a credential in %s. It now reads that from Secret/%s.", found.owner, hint, name)
			return key, tree.FromData(data.Map{"secretKeyRef": data.Map{"name": name, "key": key}})
		}
		c.moveVariables(found, store)
		c.moveArguments(found, store)
	}
	for _, namespace := range data.SortedKeys(values) {
		metadata := data.Map{"name": name}
		if namespace != "" {
			metadata["namespace"] = namespace
		}
		secret := kube.Object{"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": values[namespace]}
		c.objects = append(c.objects, &object{ID: kube.Identify(secret), original: secret, draft: tree.FromData(secret)})
	}
}

// A store keeps a value in a Secret, under a key like the hint, and returns the valueFrom that reads it.
type store func(hint, value string) (key string, source *tree.Node)

// isCredential also knows the credentials that the manifests hold elsewhere, under any name.
func (c *conversion) isCredential(name, value string) bool {
	return credential.Likely(name, value) || slices.ContainsFunc(c.passwords, func(password string) bool { return strings.Contains(value, password) })
}

// findPasswords collects the credentials by which copies under other names can be found.
func (c *conversion) findPasswords() {
	for _, o := range c.objects {
		for key, value := range o.secretValues() {
			if (credential.Named(key) || credential.Likely(key, value)) && credential.Distinctive(value) {
				c.passwords = append(c.passwords, value)
			}
		}
		for _, field := range credential.Find(o.original, credential.Likely) {
			if credential.Distinctive(field.Value) {
				c.passwords = append(c.passwords, field.Value)
			}
		}
	}
}

// isMovable leaves out text in which Kubernetes expands variables, as it does in no Secret.
func (c *conversion) isMovable(name, value string) bool {
	return c.isCredential(name, value) && !strings.Contains(value, "$(") && !strings.Contains(value, "$$")
}

func (c *conversion) moveVariables(found container, store store) {
	for i, variable := range data.Get[[]any](found.original(), "env") {
		if name, value := data.Get[string](variable, "name"), data.Get[string](variable, "value"); c.isMovable(name, value) {
			entry := found.draft.Get("env").Items[i]
			_, source := store(name, value)
			remove(entry, "value")
			entry.Fields = append(entry.Fields, tree.Field{Key: "valueFrom", Node: source})
		}
	}
}

func (c *conversion) moveArguments(found container, store store) {
	for _, list := range []string{"command", "args"} {
		for i, item := range data.Get[[]any](found.original(), list) {
			argument := data.Get[string](item)
			field := credential.FieldAt(data.Get[data.Map](found.original()), data.Keys(list).Index(i), argument)
			flag, value := field.Name, field.Value
			// A script is more than its credential.
			if !c.isMovable(flag, value) || strings.ContainsAny(value, " \n") && !credential.Named(flag) {
				continue
			}
			key, source := store(flag, value)
			variable := "SECRET_" + key
			found.draft.Get(list).Items[i].Value = strings.TrimSuffix(argument, value) + "$(" + variable + ")"
			if found.draft.Get("env") == nil {
				found.draft.Fields = append(found.draft.Fields, tree.Field{Key: "env", Node: &tree.Node{Kind: tree.List}})
			}
			env := found.draft.Get("env")
			env.Items = append(env.Items, &tree.Node{Kind: tree.Map, Fields: []tree.Field{{Key: "name", Node: &tree.Node{Value: variable}}, {Key: "valueFrom", Node: source}}})
		}
	}
}

func variableName(text string) string {
	isSeparator := func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') }
	return cmp.Or(strings.Join(strings.FieldsFunc(strings.ToUpper(text), isSeparator), "_"), "VALUE")
}

// freeKey stores a value under a name, which it numbers if another value has it.
func freeKey(values data.Map, name, value string) string {
	key := name
	for n := 2; values[key] != nil && values[key] != value; n++ {
		key = fmt.Sprint(name, "_", n)
	}
	values[key] = value
	return key
}

// extractCredentials makes a required parameter of each credential that no
// Secret can stand in for, as in a ConfigMap, a custom resource or a script.
func (c *conversion) extractCredentials() {
	values := data.Map{}
	for _, o := range c.objects {
		o.eachString(func(at data.Path, node *tree.Node, text string) {
			var pieces []string
			done := 0
			field := credential.FieldAt(o.original, at, text)
			for _, part := range credential.Parts(field.Name, field.Value, c.isCredential) {
				part.Start, part.End = part.Start+len(text)-len(field.Value), part.End+len(text)-len(field.Value)
				key := freeKey(values, variableName(part.Name), text[part.Start:part.End])
				c.note("%s has a credential at %s, which is left out. Set credentials.%s; an export will hold it as plain text.", o, at, key)
				if part.Start > done {
					pieces = append(pieces, stringLiteral(text[done:part.Start]))
				}
				pieces, done = append(pieces, "params.credentials."+label(key)), part.End
			}
			if pieces != nil {
				if done < len(text) {
					pieces = append(pieces, stringLiteral(text[done:]))
				}
				node.Value = expression(strings.Join(pieces, " + "))
			}
		})
	}
	if len(values) == 0 {
		return
	}
	var fields []string
	c.Settings = append(c.Settings, "credentials:")
	for _, key := range data.SortedKeys(values) {
		fields = append(fields, quote(key)+`!: string & !=""`)
		c.Settings = append(c.Settings, "  "+key+`: "" # fill in`)
	}
	c.params = append(c.params, fmt.Sprintf("// What looked like credentials, outside any Secret.\ncredentials: {\n%s\n}", strings.Join(fields, "\n")))
}
