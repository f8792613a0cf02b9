package newaddon

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/tree"
)

// A secret is a Secret whose values become parameters.
type secret struct {
	*object
	// key names it under the parameter `secrets`.
	key string
	// keys are those of its values.
	keys []string
	// binary is set if a value is not text, which no parameter can hold.
	binary bool
}

// extractSecrets leaves no Secret's values in the drafts. Each is a parameter,
// unless the user names a Secret that exists already.
func (c *conversion) extractSecrets() {
	var fields, settings []string
	var outside []*object
	taken := map[string]bool{}
	for _, o := range c.objects {
		if !o.IsSecret() {
			continue
		}
		s := secret{object: o, key: o.Name}
		for taken[s.key] {
			s.key += "-" + o.Namespace
		}
		s.takeValues()
		if s.keys == nil && !s.binary {
			continue
		}
		taken[s.key] = true
		fields = append(fields, s.parameter(c.redirect(s)))
		settings = append(settings, fmt.Sprintf("  %s: {existingSecret: %s}", s.key, s.Name))
		if s.binary {
			outside = append(outside, o)
			c.note("%s is left out, since its data is not all text. Create it outside addgen, and set %s.", o, s.path("existingSecret"))
			continue
		}
		c.rules = append(c.rules, s.rules())
		c.note("The values of %s are left out. Set %s (%s), or %s.", o, s.path("data"), diag.AllOf(s.keys), s.path("existingSecret"))
	}
	if fields != nil {
		c.params = append(c.params, fmt.Sprintf("// The addon's Secrets, by name.\nsecrets: {\n%s\n}", paragraphs(fields)))
		c.Settings = slices.Concat([]string{"secrets:"}, settings, c.Settings)
	}
	c.objects = slices.DeleteFunc(c.objects, func(o *object) bool { return slices.Contains(outside, o) })
}

func (s secret) path(field string) string { return data.Keys("secrets", s.key, field).String() }

func (s secret) reference(field string) string {
	return fmt.Sprintf("params.secrets.%s.%s", label(s.key), field)
}

// takeValues puts parameters in the place of the values.
func (s *secret) takeValues() {
	var copies []string
	for _, field := range []string{"data", "stringData"} {
		values := s.draft.Get(field)
		if values == nil {
			continue
		}
		s.binary = s.binary || values.Kind != tree.Map
		for _, entry := range values.Fields {
			written := fmt.Sprint(entry.Node.Data())
			if written == "" {
				continue
			}
			code := s.reference("data." + label(entry.Key))
			copies = append(copies, written)
			if field == "data" {
				text, err := base64.StdEncoding.DecodeString(written)
				s.binary = s.binary || err != nil || !utf8.Valid(text)
				copies = append(copies, string(text))
				code = fmt.Sprintf("base64.Encode(null, %s)", code)
			}
			*entry.Node = tree.Node{Value: expression(code)}
			s.keys = data.AppendNew(s.keys, entry.Key)
		}
	}
	if s.keys != nil {
		s.condition = s.reference("data") + " != _|_"
		s.dropCopies(copies)
	}
}

// dropCopies removes the annotations in which a tool keeps the whole Secret, or one of its values.
func (s secret) dropCopies(values []string) {
	for key, annotation := range data.Get[data.Map](s.original, "metadata", "annotations") {
		text := data.Get[string](annotation)
		isManifest := strings.Contains(text, "Secret") && strings.Contains(strings.ToLower(text), "data")
		// A short value, such as a user's name, is part of many a harmless text.
		const short = 8
		if isManifest || slices.ContainsFunc(values, func(value string) bool { return value == text || len(value) >= short && strings.Contains(text, value) }) {
			remove(s.draft.Get("metadata", "annotations"), key)
		}
	}
}

// redirect makes pods use the existing Secret, if one is set. It reports whether
// that reaches every use, so that the existing Secret may have another name.
func (c *conversion) redirect(s secret) (complete bool) {
	var uses []*tree.Node
	complete = true
	for _, o := range c.objects {
		_, builtIn := api.Namespaced(o.ID)
		o.eachString(func(at data.Path, node *tree.Node, text string) {
			key := keyAt(at, 0)
			holders := []string{"secretRef", "secretKeyRef", "secret", "imagePullSecrets"}
			switch {
			case !strings.Contains(text, s.Name):
			case text == s.Name && (key == "secretName" || key == "name" && slices.Contains(holders, keyAt(at, 1))):
				if o.Namespace == s.Namespace {
					uses = append(uses, node)
				}
			case slices.Contains([]string{"args", "command", "value", "resourceNames"}, key),
				slices.Contains([]string{"annotations", "parameters", "data"}, keyAt(at, 1)),
				!builtIn && at[0].Key != "metadata":
				complete = false
			}
		})
	}
	if complete = complete && uses != nil; complete {
		for _, node := range uses {
			node.Value = expression(fmt.Sprintf("*%s | %s", s.reference("existingSecret"), quote(s.Name)))
		}
	}
	return complete
}

func (s secret) parameter(renamable bool) string {
	comment, name := "", `=~"^[a-z0-9][a-z0-9.-]*$" @expect("the name of a Secret")`
	if !renamable {
		comment, name = " It must keep this name, by which the addon finds it.", quote(s.Name)
	}
	if s.binary {
		return fmt.Sprintf("%s: {\n// The Secret, which is made outside addgen.%s\nexistingSecret!: %s\n}", quote(s.key), comment, name)
	}
	var values strings.Builder
	for _, key := range s.keys {
		fmt.Fprintf(&values, "%s!: string @secret()\n", quote(key))
	}
	return fmt.Sprintf(`%s: {
// The Secret's values, as text and not in base64.
data?: {
%s}

// In place of data, a Secret with the same keys.%s
existingSecret?: %s
}`, quote(s.key), &values, comment, name)
}

func (s secret) rules() string {
	return fmt.Sprintf(`%s: {
when: %[3]s == _|_ && %[4]s == _|_
code: "missing-field"
blame: [%[5]s, %[6]s]
message: %[7]s
}
%[2]s: {
when: %[3]s != _|_ && %[4]s != _|_
code: "conflicting-parameters"
blame: [%[6]s, %[5]s]
message: %[8]s
hint: "remove one of them"
}`, quote(s.key+" missing"), quote(s.key+" twice"), s.reference("data"), s.reference("existingSecret"),
		quote(s.path("data")), quote(s.path("existingSecret")),
		quote(fmt.Sprintf("%s needs %s or %s", s.ID, s.path("data"), s.path("existingSecret"))),
		quote(fmt.Sprintf("data and existingSecret both give %s", s.ID)))
}
