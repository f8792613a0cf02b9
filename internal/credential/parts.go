package credential

import (
	"slices"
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
	// A command starts at first, and may go on over several lines.
	first, end, variable := 0, 0, ""
	for line := range strings.Lines(text) {
		start := end
		if end += len(line); parts != nil && parts[len(parts)-1].End > start {
			first = end
			continue
		}
		part, isEntry := entryAt(text, start, end)
		part.Name, variable = pairName(variable, part.Name, text[part.Start:part.End])
		goesOn := strings.HasSuffix(strings.TrimSpace(line), `\`)
		switch own, command := trimmed(name, text, start, end), trimmed(name, text, first, end); {
		case isEntry && is(part.Name, text[part.Start:part.End]):
			parts = append(parts, part)
		case isFile && is("", text[own.Start:own.End]):
			parts = append(parts, own)
		case goesOn:
			continue
		case first < start && is("", text[command.Start:command.End]):
			parts = append(parts, command)
		}
		first = end
	}
	return parts
}

// entryAt returns the value of the entry that a line of a text starts.
func entryAt(text string, start, end int) (value Part, isEntry bool) {
	line := text[start:end]
	match := entry().FindStringSubmatchIndex(line)
	if match == nil && len(line) < len(text) {
		match = directive().FindStringSubmatchIndex(line)
	}
	if match == nil {
		return Part{}, false
	}
	value = Part{line[match[2]:match[3]], start + match[4], start + match[5]}
	if slices.Contains([]string{"|", "|-", "|+", ">", ">-", ">+"}, text[value.Start:value.End]) {
		// A block of YAML that is not named like a credential is read line by line.
		if !Named(value.Name) {
			return Part{}, false
		}
		blockEnd := end
		for next := range strings.Lines(text[end:]) {
			if len(next)-len(strings.TrimLeft(next, " ")) <= match[2] {
				break
			}
			blockEnd += len(next)
		}
		value = trimmed(value.Name, text, end, blockEnd)
	}
	// Beside a path in Vault, secretKey names a key there.
	return value, value.Name != "secretKey" || !strings.Contains(text, "secretPath")
}

func trimmed(name, text string, start, end int) Part {
	end = start + len(strings.TrimRight(text[start:end], space))
	return Part{name, end - len(strings.TrimLeft(text[start:end], space)), end}
}
