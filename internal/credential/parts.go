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

var (
	entry = memo.Regexp(`^[\s-]*(?:export )?["']?([\w.-]+)["']?\s*[:=]\s*["']?(.*?)["']?,?\s*$`)
	// A directive has only a space after its name, as in the files of Fluent Bit and Redis.
	directive = memo.Regexp(`(?i)^\s*(\w+_(?:passw(?:or)?d|token|key)|password|apikey|requirepass|masterauth)[ \t]+["']?([^\s"']+)["']?\s*$`)
)

// Parts returns the credentials in a value, as is judges them. Unless its name gives it away, it is taken for a file, entry by entry.
func Parts(name, text string, is func(name, value string) bool) (parts []Part) {
	isFile := strings.Contains(text, "\n") && !strings.Contains(text, "PRIVATE KEY-----") && !Named(name) && !likelyByName(name, text)
	if !isFile && is(name, text) {
		return []Part{{name, 0, len(text)}}
	} else if !strings.ContainsAny(text, space) {
		return nil
	}
	// Beside a path in Vault, secretKey names a key there.
	isPointer := func(name string) bool { return name == "secretKey" && strings.Contains(text, "secretPath") }
	// A command starts at first, and may go on over several lines.
	first, offset := 0, 0
	for line := range strings.Lines(text) {
		match := entry().FindStringSubmatchIndex(line)
		if match == nil && isFile {
			match = directive().FindStringSubmatchIndex(line)
		}
		if match != nil && !isPointer(line[match[2]:match[3]]) && is(line[match[2]:match[3]], line[match[4]:match[5]]) {
			parts = append(parts, Part{line[match[2]:match[3]], offset + match[4], offset + match[5]})
		} else if content := strings.TrimSpace(line); isFile && is("", content) {
			start := offset + strings.Index(line, content)
			parts = append(parts, Part{name, start, start + len(content)})
		} else if command := strings.TrimSpace(text[first : offset+len(line)]); first < offset && !strings.HasSuffix(content, `\`) && is("", command) {
			start := first + strings.Index(text[first:], command)
			parts = append(parts, Part{name, start, start + len(command)})
		}
		offset += len(line)
		if !strings.HasSuffix(strings.TrimSpace(line), `\`) || parts != nil && parts[len(parts)-1].End > first {
			first = offset
		}
	}
	return parts
}
