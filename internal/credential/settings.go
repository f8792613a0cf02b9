package credential

import (
	"iter"
	"slices"
	"strings"
)

// A setting is NAME=VALUE, --NAME VALUE or "NAME": "VALUE", in a command, a query, a connection string, JSON or YAML's braces.
type setting struct {
	name, value string
	// index is where the value starts in the text.
	index int
}

const space = " \t\r\n"

// settingsIn also yields the settings inside another's value, as in --env=TOKEN=abc, and programs' passwords.
func settingsIn(text string) iter.Seq[setting] {
	const longestValue = 256 // keeps a text of many settings and no spaces from taking quadratic time
	return func(yield func(setting) bool) {
		for password := range passwordsIn(text) {
			if !yield(password) {
				return
			}
		}
		start, variable := 0, ""
		for i, r := range text {
			if r == '-' || r == '_' || r == '.' || isLetter(r) || isDigit(r) {
				continue
			}
			name := text[start:max(start, i)]
			isFlow := r == ':' && strings.HasPrefix(text[i:], ": ") && opensEntry(text[:min(start, i)])
			start = i + 1
			isFlag := len(name) > 1 && name[0] == '-' && strings.ContainsRune(space, r)
			if name == "" || r != '=' && r != '"' && !isFlag && !isFlow {
				continue
			}
			rest := text[start:]
			if r == '"' {
				after, isKey := strings.CutPrefix(rest, ":")
				if rest = strings.TrimLeft(after, space); !isKey || !strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, `""`) {
					continue
				}
			} else if isFlag || isFlow {
				rest = strings.TrimLeft(rest, space)
			}
			value := strings.TrimLeft(rest[:min(len(rest), longestValue)], `"'`)
			if end := strings.IndexAny(value, space+`"'`); end >= 0 {
				value = value[:end]
			}
			if isFlow {
				// A map or a list is no value, nor is what an excerpt has blanked.
				value = value[:strings.IndexAny(value+",", ",{}[]\x00")]
			}
			name, variable = pairName(variable, name, value)
			// Neither a comparison nor an interpolation in CUE is a value.
			if value == "" || isFlow && value == "$" || value[0] == '=' || strings.HasPrefix(value, `\(`) || isFlag && value[0] == '-' {
				continue
			}
			if !yield(setting{name, value, len(text) - len(rest)}) {
				return
			}
		}
	}
}

// opensEntry reports whether NAME: VALUE may follow a text on its line: in braces, or as a header of curl's.
func opensEntry(text string) bool {
	text = strings.TrimRight(text, ` "'`)
	return slices.ContainsFunc([]string{"{", ",", " -H", "--header", "--header="}, func(end string) bool { return strings.HasSuffix(text, end) })
}

// pairName names the value in a pair such as {name: NAME, value: VALUE}. It takes what it returned as next for the entry before.
func pairName(pending, key, value string) (name, next string) {
	switch key {
	case "name":
		return key, value
	case "value":
		return pending, ""
	}
	return key, ""
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
