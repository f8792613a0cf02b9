package chart

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
)

// A suspect is a value that the chart's files give no reason to think is read.
type suspect struct {
	path data.Path
	// meant is the key that it may be a slip for.
	meant string
}

// unknownValues reports the values that the chart ignores: nothing in its files
// names them, and its output is the same without them.
func (c *Chart) unknownValues(r Request) []diag.Problem {
	var problems []diag.Problem
	for _, s := range c.ignored(r, c.suspects(r)) {
		problems = append(problems, c.unknownValue(s.path, s.meant))
	}
	return problems
}

func (c *Chart) unknownValue(path data.Path, meant string) diag.Problem {
	problem := diag.Problem{
		Severity: diag.Error, Code: diag.UnknownValue, Path: path, OnKey: true,
		Message: fmt.Sprintf("the chart %s %s does not read %s", c.Name, c.Version, nameOf(path)),
		Hint:    "remove it",
	}
	if homes := c.outline().homesOf(path.LastKey(), nil); len(homes) > 0 && len(homes) <= 3 {
		problem.Hint = "it reads " + diag.AllOf(homes)
	}
	var aliases []string
	c.root.each(nil, func(p *part, at data.Path) {
		if len(at) == len(path) && at.HasPrefix(path.Parent()) && p.Name() == path.LastKey() {
			aliases = append(aliases, nameOf(at))
		}
	})
	if aliases != nil {
		problem.Hint = "that subchart has an alias, and its values go under " + diag.OneOf(aliases)
	}
	problem.Suggest(meant)
	return problem
}

// homesOf returns the shallowest places that have a field of some name.
func (v *Value) homesOf(name string, at data.Path) []string {
	type place struct {
		*Value
		path data.Path
	}
	var homes []string
	for level := []place{{v, at}}; len(level) > 0 && homes == nil; {
		var next []place
		for _, parent := range level {
			for _, key := range data.SortedKeys(parent.Fields) {
				if next = append(next, place{parent.Fields[key], parent.path.Key(key)}); key == name {
					homes = append(homes, nameOf(parent.path.Key(key)))
				}
			}
		}
		level = next
	}
	return homes
}

func (c *Chart) suspects(r Request) []suspect {
	values := r.Values
	var suspects []suspect
	var templated []byte
	data.Walk(nil, values, func(path data.Path, _ any) bool {
		// Most values have a default or show in the output, and then the templates need not be traced.
		if len(path) == 0 || path[len(path)-1].InList || c.Default(path) != nil || c.isPassedOn(r, path) {
			return true
		}
		key, parent := path.LastKey(), candidates{c.outline()}.at(path.Parent())
		if parent.names(key) {
			return true
		}
		s := suspect{path, diag.Nearest(key, parent.fieldNames())}
		// Where any key may count, only a close slip for a known one stands out.
		if len(parent.step(data.Step{Key: key})) > 0 {
			if s.meant = diag.Misspelled(key, parent.fieldNames()); s.meant == "" || c.mentions(key) {
				return true
			}
		}
		if templated == nil {
			templated = slices.Concat([]byte(" "), c.ownTemplatedText(), templatedText(values))
		}
		if !hasWord(templated, key) {
			suspects = append(suspects, s)
		}
		return false
	})
	return suspects
}

// isPassedOn reports whether a text stands in the output under its own key, as a label does,
// and comes from a map that the chart leaves empty for its users.
func (c *Chart) isPassedOn(r Request, path data.Path) bool {
	text, isText := data.At(r.Values, path).(string)
	if fallback, isMap := c.Default(path.Parent()).(data.Map); !isText || !isMap || len(fallback) > 0 || len(path) == 1 {
		return false
	}
	return slices.ContainsFunc(c.render(r).objects, func(object manifest.Object) bool {
		return object.Data["kind"] != "CustomResourceDefinition" && hasEntry(object.Data, path.LastKey(), text)
	})
}

func hasEntry(value any, key, text string) bool {
	for name, field := range data.Get[data.Map](value) {
		if name == key && field == text || hasEntry(field, key, text) {
			return true
		}
	}
	return slices.ContainsFunc(data.Get[[]any](value), func(item any) bool { return hasEntry(item, key, text) })
}

// mentions reports whether a word stands anywhere in the templates or, comments included, in values.yaml.
func (c *Chart) mentions(word string) (found bool) {
	c.root.each(nil, func(p *part, _ data.Path) {
		for _, file := range p.Raw {
			found = found || (file.Name == "values.yaml" || strings.HasPrefix(file.Name, "templates/")) && hasWord(file.Data, word)
		}
	})
	return found
}

func hasWord(text []byte, word string) bool {
	isLetter := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] == '_' || '0' <= text[i] && text[i] <= '9' || 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z')
	}
	for start := 0; word != ""; start++ {
		i := bytes.Index(text[start:], []byte(word))
		if i < 0 {
			break
		}
		if start += i; !isLetter(start-1) && !isLetter(start+len(word)) {
			return true
		}
	}
	return false
}

// ignored returns the suspects without which the chart gives the same, by halving.
func (c *Chart) ignored(r Request, suspects []suspect) []suspect {
	if len(suspects) == 0 {
		return nil
	}
	paths := make([]data.Path, len(suspects))
	for i, s := range suspects {
		paths[i] = s.path
	}
	rendered := c.render(r)
	if rendered.equals(c.render(r.with(data.Remove(r.Values, paths...)))) {
		return suspects
	}
	if half := len(suspects) / 2; half > 0 {
		return slices.Concat(c.ignored(r, suspects[:half]), c.ignored(r, suspects[half:]))
	}
	// A slip may turn a feature on merely by being there, and then any other name does as well.
	if s := suspects[0]; s.meant != "" && rendered.equals(c.render(r.with(renamed(r.Values, s.path, s.path.LastKey()+"0")))) {
		return suspects
	}
	return nil
}

func (r *rendering) equals(other *rendering) bool {
	return slices.EqualFunc(r.failures, other.failures, failure.same) && slices.EqualFunc(r.objects, other.objects, sameObject)
}

func sameObject(a, b manifest.Object) bool { return a.Origin == b.Origin || data.Equal(a.Data, b.Data) }
