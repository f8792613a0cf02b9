package chart

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// A Secrecy tells which of a request's values end up in a Secret. It renders only when asked, and is safe for concurrent use.
type Secrecy struct {
	chart    *Chart
	request  Request
	rendered func() *rendering
	contents func() []string
	all      *group
}

// A group is some neighbouring values. Changing them all at once can clear them with one rendering.
type group struct {
	first data.Step
	trial func() trial
	// halves is nil for a single value, and inside is the group of what that holds.
	halves func() [2]*group
	inside func() *group
}

// A trial says which values of a group a Secret has as they are, and what a change to the others does.
type trial struct {
	copied map[string]bool
	effect effect
}

type effect int

const (
	sameSecrets effect = iota
	otherSecrets
	// unclear means that the chart then fails in another way, or gives other entries.
	unclear
)

// Secrecy starts to examine a request.
func (c *Chart) Secrecy(r Request) *Secrecy {
	s := &Secrecy{chart: c, request: r, rendered: sync.OnceValue(func() *rendering { return c.render(r) })}
	s.contents = sync.OnceValue(func() []string { return s.rendered().secretContents() })
	if len(r.Values) > 0 {
		s.all = s.groupOf(nil, data.Steps(r.Values))
	}
	return s
}

func (s *Secrecy) groupOf(parent data.Path, steps []data.Step) *group {
	g := &group{first: steps[0], trial: sync.OnceValue(func() trial { return s.try(parent, steps) })}
	if half := len(steps) / 2; half > 0 {
		g.halves = sync.OnceValue(func() [2]*group { return [2]*group{s.groupOf(parent, steps[:half]), s.groupOf(parent, steps[half:])} })
		return g
	}
	path := parent.Join(steps)
	g.inside = sync.OnceValue(func() *group { return s.groupOf(path, data.Steps(data.At(s.request.Values, path))) })
	return g
}

// try gives each text a mark of its own. A mark that shows in a Secret settles that
// value, and then a second rendering can clear the rest of the group.
func (s *Secrecy) try(parent data.Path, steps []data.Step) trial {
	result := trial{copied: map[string]bool{}}
	for {
		// A copy, which is changed in place.
		values, marks := data.Get[data.Map](data.MapScalars(s.request.Values, func(scalar any) any { return scalar })), map[string]string{}
		for _, step := range steps {
			top := parent.Join(data.Path{step})
			data.Walk(top, data.At(s.request.Values, top), func(path data.Path, value any) bool {
				if shapeOf(value) == "" && !result.copied[path.String()] {
					mark := fmt.Sprintf("%s%05d", markStart, len(marks))
					marks[mark] = path.String()
					put(values, path, varied(value, mark))
				}
				return true
			})
		}
		changed := s.chart.render(s.request.with(values))
		contents := changed.secretContents()
		if len(changed.failures) != len(s.rendered().failures) || len(contents) != len(s.contents()) {
			result.effect = unclear
		} else if result.effect = otherSecrets; slices.Equal(contents, s.contents()) {
			result.effect = sameSecrets
			return result
		}
		known := len(result.copied)
		for _, mark := range markPattern().FindAllString(strings.Join(contents, "\n"), -1) {
			if path, isMark := marks[mark]; isMark && known == 0 {
				result.copied[path] = true
			}
		}
		if len(result.copied) == known {
			return result
		}
	}
}

// A mark is made of digits, so that a version stays one.
const markStart = "7391"

var markPattern = memo.Regexp(markStart + `\d{5}`)

func put(values data.Map, path data.Path, value any) {
	switch step := path[len(path)-1]; holder := data.At(values, path.Parent()).(type) {
	case data.Map:
		holder[step.Key] = value
	case []any:
		holder[step.Index] = value
	}
}

// Conceals reports whether a string or number among the values ends up in a Secret's
// data, in whatever form. If a template fails before that can be told, any string may.
func (s *Secrecy) Conceals(path data.Path) bool {
	if !data.Has(s.request.Values, path) {
		// Defaults are too many to try each, and are no secret unless a Secret has them as they are.
		text, isText := s.chart.Default(path).(string)
		return isText && text != "" && slices.ContainsFunc(s.contents(), func(content string) bool { return content == text || strings.HasSuffix(content, "\n"+text) })
	}
	value := data.At(s.request.Values, path)
	if shapeOf(value) != "" || value == varied(value, markStart) {
		return false
	}
	if slices.ContainsFunc(s.rendered().failures, func(f failure) bool { return f.kind >= crashed || f.inSecret }) {
		_, isText := value.(string)
		return isText
	}
	if len(s.contents()) == 0 {
		return false
	}
	if effect := s.all.effectOf(path, path.String()); effect != unclear {
		return effect == otherSecrets
	}
	return slices.ContainsFunc(s.contents(), func(content string) bool { return strings.Contains(content, fmt.Sprint(value)) })
}

// effectOf narrows the group down to the value at path, or until it is cleared.
func (g *group) effectOf(path data.Path, name string) effect {
	switch result := g.trial(); {
	case result.copied[name]:
		return otherSecrets
	case result.effect == sameSecrets || g.halves == nil && len(path) == 1:
		return result.effect
	case g.halves == nil:
		return g.inside().effectOf(path[1:], name)
	}
	halves := g.halves()
	if second := halves[1].first; cmp.Or(cmp.Compare(path[0].Key, second.Key), cmp.Compare(path[0].Index, second.Index)) < 0 {
		return halves[0].effectOf(path, name)
	}
	return halves[1].effectOf(path, name)
}

// varied returns another text or number. Other scalars, and the empty text, can hold no secret and stay.
func varied(scalar any, mark string) any {
	switch value := scalar.(type) {
	case string:
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			return value + "0" // it may be a count, which must stay small
		} else if value != "" {
			return value + mark
		}
	case int64:
		return value + 1
	case float64:
		return value + 1
	}
	return scalar
}

// secretContents returns the values in all Secrets, decoded.
func (r *rendering) secretContents() []string {
	var contents []string
	for _, object := range r.objects {
		if !kube.Identify(object.Data).IsSecret() {
			continue
		}
		for _, field := range []string{"data", "stringData"} {
			entries := data.Get[data.Map](object.Data, field)
			for _, key := range data.SortedKeys(entries) {
				content := fmt.Sprint(entries[key])
				if decoded, err := base64.StdEncoding.DecodeString(content); err == nil && field == "data" {
					content += "\n" + string(decoded)
				}
				contents = append(contents, content)
			}
		}
	}
	return contents
}
