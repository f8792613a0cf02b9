package importer

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"gopkg.in/ini.v1"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

var (
	iniHeading = memo.Regexp(`(?m)^\[[\w.-]+(:\w+)?\]\s*([#;].*)?$`)
	// A word of a host's line, as a shell takes it.
	iniWord   = memo.Regexp(`#.*|(?:[^\s"']|"(?:\\.|[^"\\])*"|'[^']*')+`)
	hostRange = memo.Regexp(`\[(?:(\d*):(\d+)|([a-z]):([a-z]))(?::([1-9]\d*))?\]`)
)

func isINI(source *diag.Source) bool {
	return filepath.Ext(source.Name) == ".ini" || iniHeading().Match(source.Text)
}

// readINI returns an INI inventory in the form of a YAML one.
func readINI(source *diag.Source) (*tree.Node, error) {
	// No delimiter ever matches, so that each line comes whole: a host's line has many "=".
	file, err := ini.LoadSources(ini.LoadOptions{AllowBooleanKeys: true, KeyValueDelimiters: "\x00", IgnoreInlineComment: true, IgnoreContinuation: true}, source.Text)
	if err != nil { // its text may quote a password
		return nil, invalid(diag.InvalidValue, source.Span(0, 0), "the file is not an INI inventory", "look for a heading without its ], or a line that starts with a quote")
	}
	root := &tree.Node{Kind: tree.Map, Span: source.Span(0, 0)}
	for _, section := range file.Sections() {
		group, part, hasPart := strings.Cut(section.Name(), ":")
		at := max(0, bytes.Index(source.Text, []byte("["+section.Name()+"]")))
		if !hasPart {
			part = "hosts"
		} else if part != "vars" && part != "children" {
			return nil, invalid(diag.InvalidValue, source.Span(at, at+len(section.Name())+2), "a heading must be [GROUP], [GROUP:vars] or [GROUP:children]", "")
		}
		entries := &tree.Node{Kind: tree.Map}
		for _, line := range section.KeyStrings() {
			at += max(0, bytes.Index(source.Text[at:], []byte(line)))
			span := source.Span(at, at)
			if part == "vars" {
				entries.Fields = append(entries.Fields, iniVariable(line, span))
			} else if words := iniWord().FindAllString(line, -1); len(words) > 0 {
				entries.Fields = append(entries.Fields, tree.Field{Key: words[0], Node: iniVariables(words[1:], span)})
			}
		}
		root = overlay(root, nest(data.Keys(group, part), entries))
	}
	return root, nil
}

func iniVariables(words []string, span diag.Span) *tree.Node {
	variables := &tree.Node{Kind: tree.Map, Span: span}
	for _, word := range words {
		if word[0] != '#' {
			variables.Fields = append(variables.Fields, iniVariable(word, span))
		}
	}
	return variables
}

// iniVariable reads NAME=VALUE. Python's lists and dicts are YAML too; all else stays text until its type is known.
func iniVariable(text string, span diag.Span) tree.Field {
	name, value, _ := strings.Cut(text, "=")
	if value = strings.TrimSpace(value); len(value) > 1 && strings.ContainsAny(value[:1], `"'`) && value[len(value)-1] == value[0] {
		value = strings.ReplaceAll(value[1:len(value)-1], `\`+value[:1], value[:1])
	}
	node := &tree.Node{Value: value}
	if strings.IndexAny(value, "[{") == 0 && !strings.HasPrefix(value, "{{") {
		if doc := document.YAML(diag.NewSource("", []byte(value))); len(doc.Diagnostics) == 0 {
			node = doc.Root
		}
	}
	node.Walk(nil, func(_ data.Path, part *tree.Node) bool {
		part.Span, part.KeySpan = span, span
		return true
	})
	return tree.Field{Key: strings.TrimSpace(name), Node: node}
}

// mostHosts is ten times what Kubernetes supports.
const mostHosts = 50_000

// hostsNamed returns the hosts of a pattern such as node[01:20].example.com:2222, without the port.
func hostsNamed(pattern string) ([]string, error) {
	match := hostRange().FindStringSubmatch(pattern)
	if match == nil {
		if strings.Count(pattern, ":") == 1 {
			pattern, _, _ = strings.Cut(pattern, ":")
		}
		return []string{pattern}, nil
	}
	before, after, _ := strings.Cut(pattern, match[0])
	endings, err := hostsNamed(after)
	if err != nil {
		return nil, err
	}
	number := func(text string) int { n, _ := strconv.Atoi(text); return min(n, 1<<30) } // "" gives 0
	first, last, step, format := number(match[1]), number(match[2]), max(1, number(match[5])), fmt.Sprintf("%%0%dd", len(match[1]))
	if match[3] != "" {
		first, last, format = int(match[3][0]), int(match[4][0]), "%c"
	}
	if last < first || ((last-first)/step+1)*len(endings) > mostHosts {
		return nil, fmt.Errorf("the range %s must give 1 to %d hosts", match[0], mostHosts)
	}
	var hosts []string
	for i := first; i <= last; i += step {
		for _, ending := range endings {
			hosts = append(hosts, before+fmt.Sprintf(format, i)+ending)
		}
	}
	return hosts, nil
}
