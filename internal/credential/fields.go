package credential

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// NameAt returns what a string of a Kubernetes object is called: its key, or the name that
// it is the value of. It returns "" where a credential's name would mislead.
func NameAt(object data.Map, at data.Path) string {
	keys := []string{"", ""}
	for _, step := range at {
		if !step.InList {
			keys = append(keys, step.Key)
		}
	}
	switch parent, key := keys[len(keys)-2], keys[len(keys)-1]; {
	case key == "value":
		return data.Get[string](data.At(object, at[:len(at)-1]), "name")
	case strings.Contains(key, "/"), (strings.EqualFold(key, "key") || key == "secretKey") && !at.HasPrefix(data.Keys("data")):
		return "" // these hold checksums, and the names of Secrets, their keys and labels
	case strings.HasSuffix(parent, "Ref"), strings.HasSuffix(parent, "Secret"):
		return "" // {password: KEY} says where in a Secret the password is
	case slices.Contains(keys, "encryptedData"), strings.HasPrefix(data.Get[string](data.At(object, at)), "ENC["):
		return "" // Sealed Secrets and SOPS make it safe to commit
	default:
		return key
	}
}
