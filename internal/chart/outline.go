package chart

import (
	"bytes"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"

	"addgen.dev/addgen/internal/data"
)

// A Value is what the chart's values.yaml, schema and templates say of one place in its values.
type Value struct {
	Doc string
	// Default is nil if there is none.
	Default any
	// Types and Choices are the schema's, where it gives them. Types has JSON Schema's names.
	Types   []string
	Choices []any

	Fields map[string]*Value
	// Entries stands for a list's items, or for a map's entries of any name.
	Entries *Value
	// Open is set if a template passes the value on whole, so that anything in it may count.
	Open bool
}

// Values describes the values that the chart knows, with its comments as their documentation.
func (c *Chart) Values() *Value { return c.documented() }

// entry returns the field of a name, or the entries for anyKey or an index, and makes it if it is new.
func (v *Value) entry(key string) *Value {
	if strings.HasPrefix(key, anyKey) {
		if v.Entries == nil {
			v.Entries = &Value{}
		}
		return v.Entries
	}
	if v.Fields == nil {
		v.Fields = map[string]*Value{}
	}
	if v.Fields[key] == nil {
		v.Fields[key] = &Value{}
	}
	return v.Fields[key]
}

func (v *Value) make(path data.Path) *Value {
	for _, step := range path {
		v = v.entry(step.Key)
	}
	return v
}

func (c *Chart) newOutline() *Value {
	outline := &Value{}
	c.root.declare(outline)
	traceReads(c.root, outline)
	c.root.shareGlobals(outline)
	return outline
}

// newReads is the outline of only those values that Helm or a template reads.
func (c *Chart) newReads() *Value {
	reads := &Value{}
	c.root.each(nil, func(p *part, at data.Path) { p.declareSwitches(reads.make(at)) })
	traceReads(c.root, reads)
	c.root.shareGlobals(reads)
	return reads
}

// declare adds what a part's files other than templates say. A chart's defaults go over its subcharts'.
func (p *part) declare(outline *Value) {
	for _, sub := range p.parts {
		sub.declare(outline.entry(sub.key))
	}
	if schema, _ := p.schema(); schema != nil { // Check reports a broken one
		schema.declare(outline)
	}
	outline.setDefault(asWritten(p.Values))
	p.declareSwitches(outline)
}

// declareSwitches adds the values that turn a part's subcharts on and off.
func (p *part) declareSwitches(outline *Value) {
	for _, dependency := range p.Metadata.Dependencies {
		for condition := range strings.SplitSeq(dependency.Condition, ",") {
			if condition = strings.TrimSpace(condition); condition != "" {
				outline.make(data.Keys(strings.Split(condition, ".")...))
			}
		}
		for _, tag := range dependency.Tags {
			outline.make(data.Keys("tags", tag))
		}
	}
}

func (v *Value) setDefault(value any) {
	v.Default = value
	for key, field := range data.Get[data.Map](value) {
		v.entry(key).setDefault(field)
	}
	for _, item := range data.Items[data.Map](value) {
		v.entry(anyKey).absorb(item)
	}
}

// absorb adds the names in an example of a value.
func (v *Value) absorb(example any) {
	for key, field := range data.Get[data.Map](example) {
		v.entry(key).absorb(field)
	}
}

// shareGlobals adds to a chart's globals those that its subcharts know, and to its tags theirs.
func (p *part) shareGlobals(outline *Value) {
	for _, sub := range p.parts {
		inner := outline.entry(sub.key)
		sub.shareGlobals(inner)
		for _, shared := range []string{common.GlobalKey, "tags"} {
			if own := inner.Fields[shared]; own != nil {
				outline.entry(shared).graft(own)
			}
		}
		if inner.Open || inner.Entries != nil {
			outline.entry(common.GlobalKey).Open = true
		}
	}
}

func (v *Value) graft(other *Value) {
	v.Open = v.Open || other.Open
	for key, field := range other.Fields {
		v.entry(key).graft(field)
	}
	if other.Entries != nil {
		v.entry(anyKey).graft(other.Entries)
	}
}

// candidates are the parts of an outline that speak of one place: by its name, or as one of many.
type candidates []*Value

func (values candidates) step(step data.Step) candidates {
	var next candidates
	for _, v := range values {
		if field := v.Fields[step.Key]; field != nil && !step.InList {
			next = append(next, field)
		}
		if v.Entries != nil {
			next = append(next, v.Entries)
		}
		if v.Open {
			next = data.AppendNew(next, anything)
		}
	}
	return next
}

var anything = &Value{Open: true}

func (values candidates) at(path data.Path) candidates {
	for _, step := range path {
		values = values.step(step)
	}
	return values
}

func (values candidates) names(key string) bool {
	return slices.ContainsFunc(values, func(v *Value) bool { return v.Fields[key] != nil })
}

func (values candidates) fieldNames() []string {
	var names []string
	for _, v := range values {
		names = append(names, data.SortedKeys(v.Fields)...)
	}
	return names
}

// defaultAt returns the chart's own value at path, or nil.
func (p *part) defaultAt(path data.Path) any {
	value := data.At(p.Values, path)
	for _, sub := range p.parts {
		if value == nil && len(path) > 0 && path[0].Key == sub.key {
			return sub.defaultAt(path[1:])
		}
	}
	return value
}

// Default returns the chart's own value at path, or nil.
func (c *Chart) Default(path data.Path) any { return c.root.defaultAt(path) }

// templatedText returns the strings in a value that tpl could run as templates.
func templatedText(value any) []byte {
	var text []byte
	data.Walk(nil, value, func(path data.Path, value any) bool {
		for _, written := range []string{data.Get[string](value), path.LastKey()} {
			if strings.Contains(written, "{{") {
				text = append(append(text, written...), '\n')
			}
		}
		return true
	})
	return text
}

// ownTemplatedText is [templatedText] for the chart's defaults and other files.
func (c *Chart) ownTemplatedText() []byte {
	var text []byte
	readsFiles := false
	c.root.each(nil, func(p *part, _ data.Path) {
		readsFiles = readsFiles || slices.ContainsFunc(p.Templates, func(file *common.File) bool { return bytes.Contains(file.Data, []byte(".Files")) })
	})
	c.root.each(nil, func(p *part, _ data.Path) {
		text = append(text, templatedText(p.Values)...)
		for _, file := range p.Files {
			isNeverRun := strings.HasPrefix(file.Name, "README") || strings.HasPrefix(file.Name, "ci/") || strings.HasPrefix(file.Name, "tests/")
			if readsFiles && !isNeverRun && bytes.Contains(file.Data, []byte("{{")) {
				text = append(text, file.Data...)
			}
		}
	})
	return text
}
