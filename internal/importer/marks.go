package importer

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// markedBy returns the one addon whose chart the values must be for, or nil.
func markedBy(values *tree.Node, addons []*subject) *subject {
	marked := slices.DeleteFunc(slices.Clone(addons), func(s *subject) bool { return !s.hasMarkIn(values) || !s.knowsMostOf(values) })
	if len(marked) != 1 {
		return nil
	}
	return marked[0]
}

// usualKeys are those of any chart, which tell nothing.
var usualKeys = strings.Fields(`affinity annotations args command config controller enabled env extra* *Annotations *Labels fullnameOverride
	global hostNetwork image* ingress labels *Probe logLevel metrics nameOverride namespace* node nodeSelector persistence pod* port
	priorityClassName rbac replica* resources securityContext service* strategy tolerations topologySpreadConstraints updateStrategy volume*`)

// hasMarkIn reports whether values hold one of the addon's marks, and none of those that start with "!".
// An addon that declares none is marked by a key that it reads and that is not usual, if it knows all the others.
func (s *subject) hasMarkIn(values *tree.Node) bool {
	if s.marks == nil {
		return s.strangersIn(values) == 0 && slices.ContainsFunc(values.Fields, func(field tree.Field) bool {
			return s.knownKeys().Get(field.Key) != nil && !matchesAny(usualKeys, data.Keys(field.Key))
		})
	}
	var marked, foreign bool
	values.Walk(nil, func(place data.Path, node *tree.Node) bool {
		for _, mark := range s.marks {
			pattern, against := strings.CutPrefix(mark, "!")
			key, value, hasValue := strings.Cut(pattern, "=")
			if matches(key, place.String()) && (!hasValue || matches(value, textOf(node))) {
				marked, foreign = marked || !against, foreign || against
			}
		}
		return true
	})
	return marked && !foreign
}

func (s *subject) knowsMostOf(values *tree.Node) bool {
	return 2*s.strangersIn(values) <= len(values.Fields)
}

// strangersIn counts the top-level keys that the addon does not know, and the maps in which it knows no key.
func (s *subject) strangersIn(values *tree.Node) int {
	count := 0
	for _, field := range values.Fields {
		path, known := data.Keys(field.Key), s.knownKeys().Get(field.Key)
		if isEmpty(field.Node) || field.Key == "enabled" || matchesAny(s.ignores, path) || matchesAny(s.marks, path) {
			continue
		}
		if known == nil || len(known.Fields) > 0 && len(field.Node.Fields) > 0 && !slices.ContainsFunc(field.Node.Fields, func(below tree.Field) bool {
			return known.Get(below.Key) != nil || matchesAny(s.marks, path.Key(below.Key))
		}) {
			count++
		}
	}
	return count
}
