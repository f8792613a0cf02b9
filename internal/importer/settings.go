package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// settings are a tool's values, and the record of what became of each.
type settings struct {
	tool Tool
	// written is the user's files as they are, and defaults what the tool assumes without them.
	written, defaults *tree.Node
	// implied holds the parameters' defaults, which are the tool's too unless it declares others.
	implied *tree.Node
	// user is written with its references expanded, and final is that over the
	// defaults, without nulls and withheld values.
	user, final *tree.Node

	// By path: why a value is not in final, why it has no effect in the tool either, and why it could not be converted.
	withheld, idle, unfit map[string]string
	// By path: whether a value is accounted for, and whether a part of it is.
	taken, entered map[string]bool
}

// A setting is one value of the user's files.
type setting struct {
	path data.Path
	node *tree.Node
}

func (s setting) span() diag.Span {
	if s.node.KeySpan.Source != nil {
		return s.node.KeySpan
	}
	return s.node.Span
}

func (s setting) hasKey(key string) bool { return slices.Contains(s.path, data.Step{Key: key}) }

func newSettings(written *tree.Node, tool Tool) *settings {
	return &settings{tool: tool, written: written, idle: map[string]string{}, unfit: map[string]string{}, taken: map[string]bool{}, entered: map[string]bool{}}
}

// assume adds the subjects' defaults. It derives user and final anew, since the user's references may lead there.
func (s *settings) assume(subjects []*subject, inputs data.Map) error {
	for _, one := range subjects {
		defaults, err := one.defaults(inputs)
		if err != nil {
			return err
		}
		s.defaults = overlay(s.defaults, defaults)
		for _, m := range one.mappings {
			s.implied = overlay(s.implied, nest(m.sources[0], m.ours))
		}
	}
	s.withheld = map[string]string{}
	var jinja *expander
	if s.tool == Kubespray {
		jinja = newExpander(overlay(s.defaults, s.written))
	}
	s.user = s.resolve(nil, s.written, jinja)
	s.final = s.usable(nil, overlay(s.defaults, s.user))
	return nil
}

// resolve expands references, gives scalars the kind of their default, and withholds what must not be carried over.
func (s *settings) resolve(place data.Path, node *tree.Node, jinja *expander) *tree.Node {
	if jinja != nil && node.Kind == tree.Scalar {
		found := jinja.expand(node)
		if found.node == nil {
			s.withheld[place.String()] = found.problem
			return node
		}
		node = found.node
	}
	if len(place) > 0 && isCredential(place.LastKey(), node) && !s.isDefault(place, node) {
		s.withheld[place.String()] = looksSecret
		return node
	}
	if len(fieldsOf(s.defaults.At(place))) > 0 && node.Kind != tree.Map && !isEmpty(node) {
		s.withheld[place.String()] = "it is not a map"
		return node
	}
	resolved := *node
	resolved.Items, resolved.Fields = slices.Clone(node.Items), slices.Clone(node.Fields)
	for i, item := range node.Items {
		resolved.Items[i] = s.resolve(place.Index(i), item, jinja)
		// An item is of no use without one of its fields.
		for _, field := range item.Fields {
			if reason := s.withheld[place.Index(i).Key(field.Key).String()]; reason != "" {
				s.withheld[place.Index(i).String()] = reason
			}
		}
	}
	for i, field := range node.Fields {
		resolved.Fields[i].Node = s.resolve(place.Key(field.Key), field.Node, jinja)
	}
	if fallback := s.defaults.At(place); node.Kind == tree.Scalar && fallback != nil {
		resolved.Value = scalarAs(node, schema.KindOf(fallback.Value))
	}
	if flag, isFlag := resolved.Value.(bool); isFlag {
		resolved.Text = fmt.Sprint(flag)
	}
	return &resolved
}

func (s *settings) usable(place data.Path, node *tree.Node) *tree.Node {
	if node.IsNull() || s.withheld[place.String()] != "" {
		return nil
	}
	kept := *node
	kept.Items, kept.Fields = nil, nil
	for i, item := range node.Items {
		if item = s.usable(place.Index(i), item); item != nil {
			kept.Items = append(kept.Items, item)
		}
	}
	for _, field := range node.Fields {
		if field.Node = s.usable(place.Key(field.Key), field.Node); field.Node != nil {
			kept.Fields = append(kept.Fields, field)
		}
	}
	return &kept
}

// isWithheld reports whether the value at place, or one around it, is withheld.
func (s *settings) isWithheld(place data.Path) bool {
	for i := range place {
		if s.withheld[place[:i+1].String()] != "" {
			return true
		}
	}
	return false
}

// take records that the value at place is accounted for, except for what is withheld in it.
func (s *settings) take(place data.Path) {
	s.taken[place.String()] = true
	for i := range place {
		s.entered[place[:i].String()] = true
	}
}

// changes returns what the user set at or under places to other than its default, and is not withheld.
func (s *settings) changes(places ...data.Path) []setting {
	var found []setting
	for _, place := range places {
		s.user.At(place).Walk(place, func(below data.Path, node *tree.Node) bool {
			if len(node.Fields) == 0 && !s.isDefault(below, node) && !s.isWithheld(below) {
				found = append(found, setting{below, node})
			}
			return node.Kind == tree.Map
		})
	}
	return found
}

// isDefault counts {} as the default, because merging it changes nothing.
func (s *settings) isDefault(place data.Path, node *tree.Node) bool {
	return node.Kind == tree.Map && len(node.Fields) == 0 || alike(node, cmp.Or(s.defaults.At(place), s.implied.At(place)))
}

// noteLeftovers lists the subject's settings that nothing has accounted for.
func (r *run) noteLeftovers(owner *subject, s *settings) {
	var visit func(place data.Path, node *tree.Node, owned, taken bool)
	visit = func(place data.Path, node *tree.Node, owned, taken bool) {
		name := place.String()
		owned, taken = owned || owner.owns(place), taken || s.taken[name]
		switch why, isWithheld := s.withheld[name]; {
		case matchesAny(owner.ignores, place) || why == settled:
		case isWithheld && (owned || owner.reads(place)):
			s.withheld[name] = settled
			kind := Lost
			if owner.off && !owner.reads(place) {
				kind = NotCarried
			}
			r.noteEach(kind, owner.root, []setting{{place, node}}, why)
		case isWithheld:
		case len(node.Fields) > 0 || len(node.Items) > 0 && (taken || s.entered[name]):
			for _, field := range node.Fields {
				visit(place.Key(field.Key), field.Node, owned, taken)
			}
			for i, item := range node.Items {
				visit(place.Index(i), item, owned, taken)
			}
		case owned && !taken && !s.isDefault(place, node):
			kind, why := s.whyLeft(owner, place)
			r.noteEach(kind, owner.root, []setting{{place, node}}, why)
		}
	}
	visit(nil, s.user, false, false)
}

// whyLeft says why a setting is not in the instance. Only one that is known to have had no effect is harmless.
func (s *settings) whyLeft(owner *subject, place data.Path) (Kind, string) {
	if owner.off {
		return NotCarried, owner.name() + " is not turned on"
	}
	for i := range place {
		name := place[:i+1].String()
		if reason := s.unfit[name]; reason != "" {
			return Lost, reason
		}
		if reason := s.idle[name]; reason != "" {
			return NotCarried, reason
		}
	}
	return Lost, "addgen has no setting for it"
}

// settled is the reason of a withheld value that is accounted for.
const settled = "settled"

func matchesAny(patterns []string, place data.Path) bool {
	name := place.String()
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
}

// matches is [path.Match] with a * that also takes "/". A malformed pattern matches nothing.
func matches(pattern, text string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(text, "/", "\x00"))
	return ok
}
