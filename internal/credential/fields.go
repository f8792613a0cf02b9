package credential

import (
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/memo"
)

// A Field is a string of a Kubernetes object, which may be or hold a credential.
type Field struct {
	Path data.Path
	// Name is what Value goes by: its key, variable, header or flag. It is "" where a credential's name would mislead.
	Name string
	// Value is the text, or the end of it that follows a flag.
	Value string
}

// Find returns the fields of an object that hold a credential, as is judges them. A Secret's data is not among them.
func Find(object data.Map, is func(name, value string) bool) (found []Field) {
	data.Walk(nil, object, func(path data.Path, value any) bool {
		if text, isText := value.(string); isText {
			if field := FieldAt(object, path, text); Parts(field.Name, field.Value, is) != nil {
				found = append(found, field)
			}
		}
		// A CRD's schema only describes credentials.
		key := path.LastKey()
		return key != "openAPIV3Schema" && (len(path) != 1 || key != "data" && key != "stringData" || !isSecret(object))
	})
	return found
}

func isSecret(object any) bool {
	return data.Get[string](object, "kind") == "Secret" && data.Get[string](object, "apiVersion") == "v1" && data.Get[any](object, "metadata") != nil
}

// derived are the annotations that are named after a credential, and hold its hash or tell Vault's injector where it is.
var derived = memo.Regexp(`(?i)checksum|hash[/.-]|inject`)

// FieldAt returns what a text means at a place of an object.
func FieldAt(object data.Map, at data.Path, text string) Field {
	parent, key := "", ""
	for _, step := range at {
		if !step.InList {
			parent, key = key, step.Key
		}
	}
	field := Field{at, key[strings.LastIndex(key, "/")+1:], text}
	switch {
	case (parent == "data" || parent == "stringData") && len(at) > 2 && isSecret(data.At(object, at[:len(at)-2])):
		field.Name = Password // in a resource that wraps a Secret
	case parent == "tolerations" || parent == "taints":
		field.Name = ""
	case key == "value":
		pair := data.At(object, at.Parent())
		field.Name = cmp.Or(data.Get[string](pair, "name"), data.Get[string](pair, "key"))
	case strings.Contains(key, "/") && parent != "annotations", parent == "annotations" && derived().MatchString(key),
		(strings.EqualFold(key, "key") || key == "secretKey") && at[0].Key != "data" && parent != "parameters":
		field.Name = "" // these hold checksums, and the names of Secrets, their keys and labels
	case strings.HasSuffix(parent, "Ref"), strings.HasSuffix(parent, "Secret"):
		field.Name = "" // {password: KEY} says where in a Secret the password is
	case slices.Contains(at, data.Step{Key: "encryptedData"}):
		field.Name = "" // Sealed Secrets makes it safe to commit
	}
	if last := len(at) - 1; last > 0 && at[last].InList {
		var command []any
		if key == "args" {
			command = data.Get[[]any](data.At(object, at[:last-1]), "command")
		}
		list := data.Get[[]any](data.At(object, at[:last]))
		name, value := Argument(command, list[:min(at[last].Index, len(list))], text, func(item any) string { return data.Get[string](item) })
		field.Name, field.Value = cmp.Or(name, field.Name), value
	}
	return field
}
