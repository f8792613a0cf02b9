package chart

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/data"
)

func (c *Chart) newDocumentedOutline() *Value {
	outline := c.newOutline()
	var documenters []func()
	c.root.each(nil, func(p *part, at data.Path) {
		for _, file := range p.Raw {
			var document yaml.Node
			if file.Name == "values.yaml" && yaml.Unmarshal(file.Data, &document) == nil && len(document.Content) > 0 {
				documenters = append(documenters, func() { outline.make(at).document(document.Content[0], strings.Split(string(file.Data), "\n")) })
			}
		}
	})
	// A chart's words go over its subcharts'.
	for _, document := range slices.Backward(documenters) {
		document()
	}
	return outline
}

// document takes each field's comment from above its key or, failing that, from beside it.
func (v *Value) document(node *yaml.Node, lines []string) {
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		field := v.Fields[key.Value]
		if field == nil {
			continue
		}
		comment := commentAbove(key, lines)
		if len(comment) == 0 {
			comment = []string{key.LineComment + value.LineComment}
		}
		if doc := prose(comment, key.Value); doc != "" {
			field.Doc = doc
		}
		field.document(value, lines)
	}
}

// commentAbove returns the comment lines that touch a key and are indented as it is.
// The parser's own head comment would also hold what is commented out before them.
func commentAbove(key *yaml.Node, lines []string) []string {
	end := min(key.Line-1, len(lines))
	start := end
	for start > 0 && strings.HasPrefix(lines[start-1], strings.Repeat(" ", key.Column-1)+"#") {
		start--
	}
	return lines[start:end]
}

// prose returns a comment without the marks of the tools that make charts' READMEs.
func prose(comment []string, key string) string {
	var kept []string
	inSchema := false
	for _, line := range comment {
		line = strings.TrimPrefix(strings.TrimLeft(strings.TrimSpace(line), "#"), " ")
		words := strings.Fields(line)
		switch {
		case strings.HasPrefix(line, "-- "):
			kept = []string{line[len("-- "):]}
		case len(words) > 2 && words[0] == "@param" && strings.HasSuffix("."+words[1], "."+key):
			kept = append(kept, strings.Join(words[2:], " "))
		case line == "@schema":
			inSchema = !inSchema
		case !inSchema && !strings.HasPrefix(line, "@") && !strings.HasPrefix(line, "+docs:"):
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}
