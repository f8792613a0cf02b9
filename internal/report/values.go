package report

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// Values returns a line for each value: its path, the value as JSON, and its origin as a comment.
func Values(values []tree.Leaf) []byte {
	const originColumn = 96
	var out []byte
	for _, value := range values {
		shown := mask
		if !value.Secret {
			line, _ := data.JSON(value.Data, "") // a plain value always encodes
			shown = strings.TrimSpace(string(line))
		}
		out = fmt.Appendf(out, "%-*s  # %s\n", originColumn, diag.Printable(fmt.Sprintf("%s: %s", value.Path, shown)), diag.Printable(origin(value)))
	}
	return out
}

// ValuesJSON returns an array of {path, value, origin}.
func ValuesJSON(values []tree.Leaf) []byte {
	type entry struct {
		Path   string `json:"path"`
		Value  any    `json:"value"`
		Origin string `json:"origin"`
	}
	entries := make([]entry, len(values))
	for i, value := range values {
		entries[i] = entry{value.Path.String(), value.Data, origin(value)}
		if value.Secret {
			entries[i].Value = mask
		}
	}
	return encode(entries)
}

func origin(value tree.Leaf) string {
	source := value.Origin.Source
	switch {
	case source == nil:
		return "default"
	case strings.HasPrefix(source.Name, "--"):
		return source.Name
	}
	return fmt.Sprintf("%s:%d", source.Name, source.LineOf(value.Origin.Start))
}
