package explain

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
)

// A Page is documentation that can be laid out for a terminal or as Markdown.
// In its strings, backquotes mark code, and all else is plain text.
type Page struct {
	title  string
	blocks []block
	// fields are those directly below the page's subject.
	fields []schema.Field
}

type block interface {
	text(*strings.Builder)
	markdown(*strings.Builder)
}

type (
	heading   string
	paragraph string
	bullets   []string
	// A table's first row is its header.
	table [][]string
	// terms are a table that is too wide for a terminal, where each row becomes a paragraph.
	terms []term
)

// A term documents one field.
type term struct{ name, takes, fallback, doc string }

func (p *Page) add(blocks ...block) { p.blocks = append(p.blocks, blocks...) }

// Text lays the page out for a terminal.
func (p *Page) Text() []byte {
	var out strings.Builder
	out.WriteString(plain(p.title) + "\n")
	for i, b := range p.blocks {
		if _, afterHeading := p.blocks[max(i-1, 0)].(heading); i == 0 || !afterHeading {
			out.WriteString("\n")
		}
		b.text(&out)
	}
	return []byte(out.String())
}

// Markdown lays the page out as a document.
func (p *Page) Markdown() []byte {
	var out strings.Builder
	out.WriteString("# " + escape(p.title) + "\n")
	for _, b := range p.blocks {
		out.WriteString("\n")
		b.markdown(&out)
	}
	return []byte(out.String())
}

func (h heading) text(out *strings.Builder)     { out.WriteString(strings.ToUpper(string(h)) + "\n") }
func (h heading) markdown(out *strings.Builder) { out.WriteString("## " + string(h) + "\n") }

func (p paragraph) text(out *strings.Builder)     { wrap(out, string(p), "  ", "  ") }
func (p paragraph) markdown(out *strings.Builder) { out.WriteString(escape(string(p)) + "\n") }

func (b bullets) text(out *strings.Builder) {
	for _, item := range b {
		wrap(out, item, "  - ", "    ")
	}
}

func (b bullets) markdown(out *strings.Builder) {
	for _, item := range b {
		out.WriteString("- " + escape(item) + "\n")
	}
}

func (t table) text(out *strings.Builder) {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range t {
		fmt.Fprintln(columns, "  "+strings.Join(mapped(row, plain), "\t"))
	}
	_ = columns.Flush() // a Builder takes all
}

func (t table) markdown(out *strings.Builder) {
	for i, row := range t {
		cells := mapped(row, func(cell string) string { return strings.ReplaceAll(escape(cell), "|", `\|`) })
		out.WriteString("| " + strings.Join(cells, " | ") + " |\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
}

func (t terms) text(out *strings.Builder) {
	for i, term := range t {
		if i > 0 {
			out.WriteString("\n")
		}
		facts := term.takes
		if strings.HasPrefix(term.fallback, "`") {
			facts += "; default " + term.fallback
		} else if term.fallback != "" {
			facts += "; " + term.fallback
		}
		wrap(out, fmt.Sprintf("%s (%s)", term.name, facts), "  ", "    ")
		wrap(out, term.doc, "      ", "      ")
	}
}

func (t terms) markdown(out *strings.Builder) {
	rows := table{{"Name", "Takes", "Default", "Meaning"}}
	for _, term := range t {
		rows = append(rows, []string{code(term.name), term.takes, term.fallback, term.doc})
	}
	rows.markdown(out)
}

func wrap(out *strings.Builder, text, indent, further string) {
	const width = 80
	for line := range strings.Lines(wordwrap.WrapString(plain(text), uint(width-len(further)))) {
		out.WriteString(indent + strings.TrimSuffix(line, "\n") + "\n")
		indent = further
	}
}

func oneLine(text string) string { return diag.Printable(strings.Join(strings.Fields(text), " ")) }

func plain(text string) string { return strings.ReplaceAll(oneLine(text), "`", "") }

func code(text string) string { return "`" + strings.ReplaceAll(text, "`", `\x60`) + "`" }

// escape keeps all but code from being read as Markdown or HTML.
func escape(text string) string {
	parts := strings.Split(oneLine(text), "`")
	for i, part := range parts {
		if isCode := i%2 == 1 && i < len(parts)-1; isCode {
			continue
		}
		var escaped strings.Builder
		for j, r := range part {
			// An underscore after a letter cannot open emphasis.
			if r == '_' && j > 0 && unicode.IsLetter(rune(part[j-1])) && part[j-1] < utf8.RuneSelf {
				escaped.WriteRune(r)
				continue
			}
			if strings.ContainsRune(`\*_[]<&~$`, r) || i+j == 0 && strings.ContainsRune("#>-+", r) {
				escaped.WriteByte('\\')
			}
			escaped.WriteRune(r)
		}
		parts[i] = escaped.String()
	}
	return strings.Join(parts, "`")
}

func mapped[T any](items []T, change func(T) string) []string {
	changed := make([]string, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
