package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// A mapping is one attribute such as @helm(replicaCount, default=1).
type mapping struct {
	// target is the parameter, from the subject's root.
	target data.Path
	// sources are the setting's names; of those that are set, the last wins.
	sources    []data.Path
	conditions []condition

	// fallback is the tool's default, and ours the parameter's.
	fallback, ours, unset *tree.Node
	words                 map[string]string
	form                  form
}

// A condition holds if a setting is true, or if it is not.
type condition struct {
	source data.Path
	want   bool
}

// deepestParameter ends a search through a type that refers to itself.
const deepestParameter = 12

// findMappings reads the attributes on t and its fields. Those inside a switch have it as a condition.
func (s *subject) findMappings(t *schema.Type, target data.Path, conditions []condition) error {
	for _, attribute := range t.Attributes() {
		if attribute.Name != string(s.tool) {
			continue
		}
		m := mapping{target: target, conditions: slices.Clip(conditions)}
		if err := m.parse(attribute.Args); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if ours, ok := t.Default(); ok && m.form == "" {
			m.ours = tree.FromData(ours)
		}
		if m.form == asSwitch {
			m.conditions = append(m.conditions, condition{m.sources[0], true})
			conditions = m.conditions
		}
		s.mappings = append(s.mappings, m)
		s.sources = append(s.sources, m.sources...)
		for _, c := range m.conditions {
			s.sources = append(s.sources, c.source)
		}
	}
	if len(target) == deepestParameter {
		return nil
	}
	for _, field := range t.Fields() {
		if err := s.findMappings(field.Type, target.Key(field.Name), conditions); err != nil {
			return err
		}
	}
	return nil
}

func (m *mapping) parse(arguments []schema.Argument) error {
	for _, argument := range arguments {
		if err := m.parseArgument(argument.Key, argument.Value); err != nil {
			return err
		}
	}
	if len(m.sources) == 0 {
		return errors.New("the attribute names no setting")
	}
	return nil
}

func (m *mapping) parseArgument(key, value string) (err error) {
	var source data.Path
	switch {
	case value == "":
		source, err = data.ParsePath(key)
		m.sources = append(m.sources, source)
	case key == "if" || key == "unless":
		source, err = data.ParsePath(value)
		m.conditions = append(m.conditions, condition{source, key == "if"})
	case key == "default":
		m.fallback = document.YAML(diag.NewSource(key, []byte(value))).Root
	case key == "unset":
		m.unset = &tree.Node{Value: value}
	case key == "map":
		m.words = map[string]string{}
		for pair := range strings.FieldsSeq(value) {
			theirs, ours, _ := strings.Cut(pair, ":")
			m.words[theirs] = ours
		}
	case key == "as":
		m.form = form(value)
		if !slices.Contains(forms(), value) {
			err = fmt.Errorf("as takes %s, not %q", diag.OneOf(forms()), value)
		}
	default:
		err = fmt.Errorf("%q is not one of the options as, default, if, map, unless and unset", key)
	}
	return err
}

// apply adds the assignments of one mapping to the draft.
func (r *run) apply(owner *subject, m mapping, s *settings) {
	if !s.meets(m.conditions) {
		s.markIdle(m)
		return
	}
	source, target := s.winner(m.sources), owner.root.Join(m.target)
	t := r.typeAt(target)
	if t != nil && t.Secret() {
		r.applySecret(target, source, s)
		return
	}
	node := withoutNarrower(s.final.At(source), source, owner, s)
	if written := s.user.At(source); isEmpty(node) && written != nil && len(written.Items) > 0 { // every item is withheld, and listed as such
		s.take(source)
		return
	}
	if isEmpty(node) {
		if node = emptyValue(node, s.user.At(source), s.defaults.At(source), t); node == nil || s.isWithheld(source) {
			s.unfit[source.String()] = "it is empty, and the addon's own value stays"
			return
		}
	}
	s.take(source)
	if m.unset != nil && alike(node, m.unset) {
		return
	}
	if word, listed := m.words[textOf(node)]; listed {
		node = &tree.Node{Value: word}
	}
	converted, rejected := m.form.convert(node)
	for _, part := range rejected {
		r.lose(owner.root, []setting{{source, part}}, "this is not of a form that "+m.target.String()+" can hold")
	}
	if converted != nil {
		r.assign(assignment{path: target, value: typed(converted, t), origins: s.changes(source)})
	}
}

// meets reports whether all conditions hold, and accounts for the settings that they read.
func (s *settings) meets(conditions []condition) bool {
	return !slices.ContainsFunc(conditions, func(c condition) bool {
		node := s.final.At(c.source)
		value, isFlag := boolean(textOf(node))
		if isFlag {
			s.take(c.source)
		}
		return s.isWithheld(c.source) || (value || !isFlag && !isEmpty(node)) != c.want
	})
}

// markIdle records why a mapping's settings are idle, for the case that nothing else takes them.
func (s *settings) markIdle(m mapping) {
	i := slices.IndexFunc(m.conditions, func(c condition) bool { return !s.meets([]condition{c}) })
	for _, source := range m.sources {
		s.idle[source.String()] = fmt.Sprintf("it applies only if %s is %t", m.conditions[i].source, m.conditions[i].want)
	}
}

// winner returns the last of a setting's names that the user set or else that has a default.
// It accounts for the others, unless they say something else.
func (s *settings) winner(names []data.Path) data.Path {
	winner := names[0]
	for _, values := range []*tree.Node{s.defaults, s.user} {
		for _, name := range names {
			if !isEmpty(values.At(name)) {
				winner = name
			}
		}
	}
	for _, name := range names {
		switch {
		case slices.Equal(name, winner):
		case alike(s.user.At(name), s.user.At(winner)):
			s.take(name)
		default:
			s.idle[name.String()] = winner.String() + " takes its place"
		}
	}
	return winner
}

// withoutNarrower returns a map without the entries that other mappings carry over.
func withoutNarrower(node *tree.Node, source data.Path, owner *subject, s *settings) *tree.Node {
	if node == nil || node.Kind != tree.Map {
		return node
	}
	rest := *node
	rest.Fields = slices.DeleteFunc(slices.Clone(node.Fields), func(field tree.Field) bool {
		entry := source.Key(field.Key)
		return slices.ContainsFunc(owner.mappings, func(m mapping) bool { return slices.Equal(m.sources[0], entry) && s.meets(m.conditions) })
	})
	return &rest
}

// emptyValue returns what to assign for a setting that is empty, which is
// nothing unless the user emptied it to be rid of a default.
func emptyValue(final, written, fallback *tree.Node, t *schema.Type) *tree.Node {
	if written == nil || t == nil {
		return nil
	}
	ours, hasDefault := t.Default()
	switch {
	case hasDefault && t.Kinds() == cue.ListKind && !isEmpty(tree.FromData(ours)):
		return &tree.Node{Kind: tree.List}
	case final != nil && final.Kind == tree.Scalar && !isEmpty(fallback):
		return final
	}
	return nil
}

// applySecret assigns a reference, whatever the value: plain, encrypted or an expression.
func (r *run) applySecret(target, source data.Path, s *settings) {
	written := s.user.At(source)
	if isEmpty(written) {
		return
	}
	s.take(source)
	s.withheld[source.String()] = settled
	r.assign(assignment{path: target, value: reference(source, textOf(written)), origins: []setting{{source, written}}})
}
