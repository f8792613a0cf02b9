package diff

import (
	"strings"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

const placeholder = "(hidden)"

// redacted returns a field without the values that may be secret. Of a Secret
// that is nearly all, since tools copy its data into annotations.
func redacted(id kube.ID, field Field) Field {
	isHarmless := field.under("type") || field.under("immutable") || field.under("metadata", "labels")
	if id.Kind == "Secret" && !isHarmless || holdsCredential(field) {
		return hidden(field)
	}
	field.Before, field.After = withoutCredentials(field.Before), withoutCredentials(field.After)
	return field
}

// credentialsIn returns the texts of an object that an export directory refuses, and programs' passwords however plain.
func credentialsIn(object kube.Object) (texts []string) {
	for _, field := range credential.Find(object, func(name, value string) bool {
		return name == credential.Password && value != "" && !credential.Trivial(value) || credential.Likely(name, value)
	}) {
		texts = append(texts, data.Get[string](data.At(object, field.Path)))
	}
	return texts
}

// withoutTexts hides texts in a field's values, and in its path, where an argument such as -pPASSWORD labels its item.
func withoutTexts(field Field, texts []string) Field {
	for _, text := range texts {
		label, _, _ := strings.Cut(text, "=")
		isLabel := strings.HasPrefix(label, "-") && !strings.HasPrefix(label, "--") && !credential.Named(label)
		hide := func(scalar any) any {
			if scalar == text || isLabel && field.Reordered && scalar == label {
				return placeholder
			}
			return scalar
		}
		field.Before, field.After = data.MapScalars(field.Before, hide), data.MapScalars(field.After, hide)
		if isLabel {
			field.Path = strings.ReplaceAll(field.Path, "["+label, "["+placeholder)
		}
	}
	return field
}

func hidden(field Field) Field {
	field.Before, field.After = when(field.Before != nil, placeholder), when(field.After != nil, placeholder)
	field.Hidden = true
	return field
}

func readsSecret(variable any) bool {
	return data.Get[any](variable, "valueFrom", "secretKeyRef") != nil
}

// hideValues hides the plain value of a variable that moves into or out of a Secret.
func hideValues(fields []Field) {
	for i, field := range fields {
		if field.keys[len(field.keys)-1] == "value" {
			fields[i] = hidden(field)
		}
	}
}

// holdsCredential reports whether the field is the text of a variable, flag or key that is named like a credential.
func holdsCredential(field Field) bool {
	name := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(field.Path, ".value"), " value]"), `]"`)
	return isCredential(name, field.Before) || isCredential(name, field.After)
}

// withoutCredentials hides the same inside a value that is added or removed whole.
func withoutCredentials(value any) any {
	switch value := value.(type) {
	case string:
		if credential.Possible("", value) && !strings.HasSuffix(value, "="+placeholder) {
			return placeholder
		}
	case data.Map:
		shown := make(data.Map, len(value))
		for key, child := range value {
			if isCredential(key, child) || key == "value" && isCredential(data.Get[string](value, "name"), child) {
				child = placeholder
			}
			shown[key] = withoutCredentials(child)
		}
		return shown
	case []any:
		shown := make([]any, len(value))
		for i, child := range value {
			text, _ := child.(string)
			if flag, rest, _ := strings.Cut(text, "="); !strings.ContainsAny(flag, " :") && isCredential(flag, rest) {
				child = flag + "=" + placeholder
			}
			if shown[i] = withoutCredentials(child); followsCredentialFlag(value, i) {
				shown[i] = placeholder
			}
		}
		return shown
	}
	return value
}

// followsCredentialFlag reports whether an item of a list is the value of a flag such as --api-token.
func followsCredentialFlag(list []any, i int) bool {
	if i == 0 || i >= len(list) {
		return false
	}
	text := data.Get[string](list[i])
	name, value := credential.Argument(nil, list[:i], text, func(item any) string { return data.Get[string](item) })
	return (value == text || name == credential.Password) && isCredential(name, value)
}

// isCredential judges a value by its name. It errs towards hiding: manifests from elsewhere
// may hold in plain text what addgen keeps in a Secret, and a diff is often published.
func isCredential(name string, value any) bool {
	text, _ := value.(string)
	// The hash of a Secret, which pods carry so as to restart with it, lets a reader test guesses.
	return name != "" && text != "" && (strings.Contains(name, "checksum/") || credential.Possible(name, text))
}
