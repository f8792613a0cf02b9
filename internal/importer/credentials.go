package importer

import (
	"regexp"
	"strings"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

const looksSecret = "it looks like a credential; put it in a Secret, and refer to that with a patch"

var jinjaLookup = memo.Regexp(`^\{\{\s*lookup\(\s*['"](?:ansible\.builtin\.)?(env|file)['"]\s*,\s*['"]([^'"{]+)['"]\s*\)\s*\}\}$`)

// isCredential judges a scalar by its key and text, and a variable {name, value} by its name.
func isCredential(key string, node *tree.Node) bool {
	if value := node.Get("value"); value != nil {
		return isCredential(textOf(node.Get("name"))+textOf(node.Get("key")), value)
	}
	_, isFlag := node.Value.(bool)
	text := textOf(node)
	return text != "" && !isFlag && (credential.Named(key) || credential.In(text))
}

// reference returns the secret reference that stands in for a setting: where
// Ansible looked the value up, or else a variable that is named after path.
func reference(path data.Path, value string) data.Map {
	switch match := jinjaLookup().FindStringSubmatch(strings.TrimSpace(value)); {
	case match == nil:
	case match[1] == "env":
		return data.Map{"fromEnv": match[2]}
	case strings.HasPrefix(match[2], "/"): // a relative path starts at Ansible's role, not at the instance
		return data.Map{"fromFile": match[2]}
	}
	words := regexp.MustCompile(`[A-Z]*[a-z0-9]+|[A-Z]+`).FindAllString(path.String(), -1)
	return data.Map{"fromEnv": strings.ToUpper(strings.Join(words, "_"))}
}
