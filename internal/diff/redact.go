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
	_, wasText := field.Before.(string)
	_, isText := field.After.(string)
	name := strings.TrimSuffix(strings.TrimSuffix(field.Path, ".value"), " value]")
	return (wasText || isText) && namesCredential(strings.TrimRight(name, `]"`))
}

// withoutCredentials hides the same inside a value that is added or removed whole.
func withoutCredentials(value any) any {
	switch value := value.(type) {
	case string:
		if credential.In(value) && !strings.HasSuffix(value, "="+placeholder) {
			return placeholder
		}
	case data.Map:
		shown := make(data.Map, len(value))
		for key, child := range value {
			_, isText := child.(string)
			if isText && (namesCredential(key) || key == "value" && namesCredential(data.Get[string](value, "name"))) {
				child = placeholder
			}
			shown[key] = withoutCredentials(child)
		}
		return shown
	case []any:
		shown := make([]any, len(value))
		for i, child := range value {
			text, isText := child.(string)
			if flag, _, hasValue := strings.Cut(text, "="); hasValue && namesCredential(flag) {
				child = flag + "=" + placeholder
			} else if isText && isCredentialFlag(data.Get[string](value[max(i-1, 0)])) && !strings.HasPrefix(text, "-") {
				child = placeholder
			}
			shown[i] = withoutCredentials(child)
		}
		return shown
	}
	return value
}

func isCredentialFlag(argument string) bool {
	return strings.HasPrefix(argument, "-") && !strings.Contains(argument, "=") && namesCredential(argument)
}

// namesCredential errs towards hiding: manifests from elsewhere may hold in
// plain text what addgen keeps in a Secret, and a diff is often published.
func namesCredential(name string) bool {
	// The hash of a Secret, which pods carry so as to restart with it, lets a reader test guesses.
	return strings.Contains(name, "checksum/") || credential.Named(name)
}
