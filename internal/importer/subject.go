package importer

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// A subject is an addon or the cluster, with what it declares for one tool.
type subject struct {
	tool Tool
	// root is its place in the instance.
	root     data.Path
	mappings []mapping
	// declaration is its #Import, which need not exist. The next fields come from there.
	declaration    cue.Value
	chart          string
	owned, ignores []string
	marks          []string
	asks           map[string]question

	// sources are the settings that its mappings and conversions read.
	sources []data.Path
	// keys holds the result of knownKeys.
	keys *tree.Node
	// off is set once the settings turn out not to install it.
	off bool
}

// A question is for a fact that the tool's files do not hold.
type question struct {
	About   string `json:"about"`
	Default string `json:"default"`
}

func newSubject(tool Tool, root data.Path, params *schema.Type, imports cue.Value) (*subject, error) {
	s := &subject{tool: tool, root: root, declaration: cuepkg.Field(imports, string(tool))}
	types := []*schema.Type{params}
	if more := imports.LookupPath(cue.MakePath(cue.Def("Params"))); more.Exists() {
		types = append(types, schema.New(more, new(sync.Mutex)))
	}
	for _, t := range types {
		if err := s.findMappings(t, nil, nil); err != nil {
			return nil, s.mistake(err)
		}
	}
	for name, target := range map[string]any{"chart": &s.chart, "owns": &s.owned, "ignores": &s.ignores, "marks": &s.marks, "asks": &s.asks} {
		if value := cuepkg.Field(s.declaration, name); value.Exists() {
			if err := value.Decode(target); err != nil {
				return nil, s.mistake(err)
			}
		}
	}
	for _, value := range append(conversionsIn(s.declaration), cuepkg.Field(s.declaration, "enabled")) {
		from, err := sourcesOf(value)
		if err != nil {
			return nil, s.mistake(err)
		}
		s.sources = append(s.sources, from...)
	}
	return s, nil
}

func (s *subject) name() string { return s.root[len(s.root)-1].Key }

func (s *subject) isAddon() bool { return len(s.root) > 1 }

func (s *subject) mistake(err error) error {
	return fmt.Errorf("what %s declares for %s has a mistake: %w", s.name(), s.tool, err)
}

// owns reports whether the settings at and under place are the subject's to account for.
// Without patterns, those that its attributes name are.
func (s *subject) owns(place data.Path) bool {
	if s.tool == Helm && s.isAddon() || matchesAny(s.owned, place) {
		return true
	}
	return s.owned == nil && !s.off && slices.ContainsFunc(s.mappings, func(m mapping) bool { return slices.ContainsFunc(m.sources, place.HasPrefix) })
}

// reads reports whether the value at place bears on the subject. For one that is off, only its switch does.
func (s *subject) reads(place data.Path) bool {
	sources := s.sources
	if s.off {
		sources, _ = sourcesOf(cuepkg.Field(s.declaration, "enabled")) // newSubject has checked them
	}
	return slices.ContainsFunc(sources, place.Overlaps)
}

// fill returns the declaration as evaluated with inputs.
func (s *subject) fill(inputs data.Map) cue.Value {
	if !s.declaration.Exists() {
		return s.declaration
	}
	return s.declaration.FillPath(cue.Path{}, inputs)
}

// defaults returns the values that the tool assumes.
func (s *subject) defaults(inputs data.Map) (*tree.Node, error) {
	defaults := &tree.Node{Kind: tree.Map}
	if declared := cuepkg.Field(s.fill(inputs), "defaults"); declared.Exists() {
		plain, err := cuepkg.Plain(declared)
		if err != nil {
			return nil, s.mistake(err)
		}
		defaults = tree.FromData(plain)
	}
	for _, m := range s.mappings {
		defaults = overlay(defaults, nest(m.sources[0], m.fallback))
	}
	return defaults, nil
}

// knownKeys returns a tree of all the keys that the subject names.
func (s *subject) knownKeys() *tree.Node {
	if s.keys == nil {
		s.keys, _ = s.defaults(data.Map{"values": data.Map{}}) // those that need more inputs tell nothing yet
		for _, source := range s.sources {
			s.keys = overlay(nest(source, &tree.Node{Kind: tree.Map}), s.keys)
		}
	}
	return s.keys
}

// checkFacts refuses a fact that no addon asks for.
func checkFacts(facts map[string]string, addons []*subject) error {
	var names, qualified []string
	for _, addon := range addons {
		for name := range addon.asks {
			names = append(names, name)
			qualified = append(qualified, addon.name()+"."+name)
		}
	}
	slices.Sort(names)
	for _, name := range data.SortedKeys(facts) {
		switch {
		case slices.Contains(names, name) || slices.Contains(qualified, name):
		case len(names) == 0:
			return fmt.Errorf("--fact %s: nothing here asks for a fact", name)
		default:
			return fmt.Errorf("--fact takes %s here, not %q", diag.OneOf(slices.Compact(names)), name)
		}
	}
	return nil
}

// given returns the user's answer to one of the subject's questions, which may be a fact of the cluster.
func (r *run) given(s *subject, name string) (answer string, ok bool) {
	if answer, ok = r.Facts[s.name()+"."+name]; !ok {
		answer, ok = r.Facts[name]
	}
	if !ok {
		answer, ok = data.Get[any](r.cluster, name).(string)
	}
	return answer, ok
}

// answers returns a value for each question: the user's, the default, or a placeholder in capitals.
func (r *run) answers(s *subject) data.Map {
	answers := data.Map{}
	for name, question := range s.asks {
		switch answer, ok := r.given(s, name); {
		case ok:
			answers[name] = answer
		case question.Default != "":
			answers[name] = question.Default
		default:
			answers[name] = strings.ToUpper(name)
		}
	}
	return answers
}
