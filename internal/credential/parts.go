package credential

import (
	"strings"

	"addgen.dev/addgen/internal/memo"
)

// A Part is where a text holds a credential.
type Part struct {
	// Name is what the credential goes by there.
	Name       string
	Start, End int
}

var entry = memo.Regexp(`^[\s-]*(?:export )?["']?([\w.-]+)["']?\s*[:=]\s*["']?(.*?)["']?,?\s*$`)

// Parts returns the credentials in a value, as is judges them. It takes one of several lines for a file, entry by entry.
func Parts(name, text string, is func(name, value string) bool) (parts []Part) {
	if !strings.Contains(text, "\n") || strings.Contains(text, "PRIVATE KEY-----") || Named(name) {
		if is(name, text) {
			return []Part{{name, 0, len(text)}}
		}
		return nil
	}
	offset := 0
	for line := range strings.Lines(text) {
		if match := entry().FindStringSubmatchIndex(line); match != nil && is(line[match[2]:match[3]], line[match[4]:match[5]]) {
			parts = append(parts, Part{line[match[2]:match[3]], offset + match[4], offset + match[5]})
		} else if content := strings.TrimSpace(line); is("", content) {
			start := offset + strings.Index(line, content)
			parts = append(parts, Part{name, start, start + len(content)})
		}
		offset += len(line)
	}
	return parts
}
