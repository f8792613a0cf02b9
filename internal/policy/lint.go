package policy

import (
	"fmt"
	"maps"
	"slices"

	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// A linter holds what a policy mentions against the types of the kinds that it
// matches. Where no type tells, as for a label, it looks for a near miss in the objects.
type linter struct {
	*judge
	found []diag.Diagnostic
}

func (j *judge) lint(cluster Cluster, objects []Object) []diag.Diagnostic {
	l := &linter{judge: j}
	facts := data.Map{}
	for _, name := range cluster.FactNames {
		facts[name] = data.Map{}
	}
	// A mistake in the kinds is the cause of any that the next checks would find.
	if l.checkKinds(objects, cluster.Facts); l.found == nil {
		l.checkVersions()
	}
	if l.found == nil {
		l.checkPods()
	}
	if !diag.HasErrors(l.found) {
		shapes, values := l.matching(objects)
		l.check(j.mentions.find(partMatch), shapes, values)
		l.check(j.mentions.find(partObject), shapes, values)
	}
	var pods, containers []any
	for _, object := range objects {
		if path, hasPods := kube.PodTemplatePath(kube.Identify(object.Data)); hasPods {
			pods = append(pods, data.At(object.Data, path.Key("spec")))
		}
		for _, container := range kube.Containers(object.Data) {
			containers = append(containers, container)
		}
	}
	pod, _ := shape{builtIn: api.Kinds("Pod")[0].Type()}.field("spec")
	list, _ := pod.field("containers")
	l.check(j.mentions.find(partPod), []shape{pod}, pods)
	l.check(j.mentions.find(partContainer), []shape{list.element()}, containers)
	l.check(j.mentions.find(partCluster), []shape{{schema: data.Map{"properties": facts}}}, []any{cluster.Facts})
	return l.found
}

// matching returns the shapes of the kinds that the policy may match, and the objects of those.
func (l *linter) matching(objects []Object) (shapes []shape, values []any) {
	if l.mentions.find(partMatch) == nil && l.mentions.find(partObject) == nil {
		return nil, nil
	}
	for _, kind := range l.kinds.builtIn {
		shapes = append(shapes, shape{builtIn: kind.Type()})
	}
	defined := map[string]bool{}
	for _, object := range objects {
		if l.admits(data.Get[string](object.Data, "apiVersion"), data.Get[string](object.Data, "kind")) {
			values = append(values, object.Data)
		}
		if object.Data["kind"] != "CustomResourceDefinition" {
			continue
		}
		spec := data.Get[data.Map](object.Data, "spec")
		for _, version := range data.Items[data.Map](spec, "versions") {
			kind, schema := data.Get[string](spec, "names", "kind"), data.Get[data.Map](version, "schema", "openAPIV3Schema")
			if schema != nil && l.admits(data.Get[string](spec, "group")+"/"+data.Get[string](version, "name"), kind) {
				defined[kind], shapes = true, append(shapes, shapeOfKind(schema))
			}
		}
	}
	// Of a custom kind without its CRD, only the metadata is known.
	if shapes == nil || slices.ContainsFunc(l.kinds.named, func(named text) bool { return len(api.Kinds(named.value)) == 0 && !defined[named.value] }) {
		shapes = append(shapes, shapeOfKind(data.Map{"x-kubernetes-preserve-unknown-fields": true}))
	}
	return shapes, values
}

// add reports a mistake, or with a warning a doubt, and returns it for further words.
func (l *linter) add(severity diag.Severity, at token.Pos, message, meant string) *diag.Diagnostic {
	found := l.mistake(l.name, at, message, "")
	if found.Suggest(meant); severity == diag.Warning {
		found.Severity, found.Code = severity, diag.SuspiciousPolicy
	}
	l.found = append(l.found, found)
	return &l.found[len(l.found)-1]
}

// check takes the shapes that a mention may have, and the values that the cluster has there.
func (l *linter) check(m *mention, shapes []shape, values []any) {
	if m == nil {
		return
	}
	if !l.checkTypes(m, shapes) {
		return
	}
	l.checkTexts(m, shapes, values)
	if m.filledAt.IsValid() {
		l.add(diag.Warning, m.filledAt, fmt.Sprintf("this validator takes an object without %s for one that has this value", m.key), "").Hint = fmt.Sprintf("write %s!: to require it", m.key)
	}
	if m.onlyGivesDefault() && m.path()[0].Key != partCluster {
		l.add(diag.Warning, m.at, "this takes any value, and a default changes no object", "").Hint = "to require the value, write it without * and the alternatives"
	}
	for _, child := range m.children {
		if child.key == "" {
			l.checkAny(child, shapes, values)
		} else {
			l.checkKey(child, shapes, values)
		}
	}
}

func (l *linter) checkKey(m *mention, parents []shape, holders []any) {
	var shapes []shape
	var values []any
	for _, holder := range holders {
		if value := data.Get[any](holder, m.key); value != nil {
			values = append(values, value)
		}
	}
	isTyped := false
	for _, parent := range parents {
		if below, has := parent.field(m.key); has {
			shapes, isTyped = with(shapes, below), isTyped || !parent.isOpen() || slices.Contains(parent.names(), m.key)
		}
	}
	switch {
	case isTyped:
	case values != nil && shapes == nil:
		shapes = []shape{{}} // a custom resource has it
	case values != nil:
	case shapes == nil:
		l.reportUnknown(m, parents)
		return
	default:
		if near := diag.Misspelled(m.key, namesOf(parents)); near != "" {
			l.add(diag.Error, m.at, fmt.Sprintf("%s has no field %q", m.parent.path(), m.key), near).OnKey = true
		} else if near := diag.Misspelled(m.key, keysOf(holders)); near != "" {
			l.add(diag.Warning, m.at, fmt.Sprintf("%s never has the key %q in this cluster", m.parent.path(), m.key), near).OnKey = true
		}
	}
	if m.isEmptyStruct() && len(values) < len(holders) && m.path()[0].Key != partCluster {
		l.add(diag.Warning, m.at, fmt.Sprintf("an absent %s counts as an empty one, so this takes anything", m.key), "").Hint = fmt.Sprintf("write %s!: to require it", m.key)
	}
	l.check(m, shapes, values)
}

func (l *linter) reportUnknown(m *mention, parents []shape) {
	parent := m.parent.path()
	message := fmt.Sprintf("%s has no field %q", parent, m.key)
	if len(parents) > 1 {
		message += " in any kind that matches"
	}
	found := l.add(diag.Error, m.at, message, diag.Nearest(m.key, namesOf(parents)))
	switch found.OnKey = true; {
	case slices.ContainsFunc(parents, shape.isList):
		found.Hint, found.Replacement = fmt.Sprintf("it is a list: write [...{%s: ...}]", m.key), ""
	case found.Hint == "" && l.kinds.named == nil && (parent[0].Key == partObject || parent[0].Key == partMatch):
		found.Hint = "for a custom resource's field, name its kind in match"
	}
}

// checkAny takes a mention of a list's items, or of the fields that a pattern picks.
func (l *linter) checkAny(m *mention, parents []shape, holders []any) {
	picks := func(key string) bool { return m.pattern == nil || m.pattern.MatchString(key) }
	var shapes []shape
	for _, parent := range parents {
		if parent.isList() || parent.isOpen() {
			shapes = with(shapes, parent.element())
		}
		for _, name := range parent.names() {
			if below, _ := parent.field(name); picks(name) {
				shapes = with(shapes, below)
			}
		}
	}
	if shapes == nil {
		if m.pattern != nil {
			l.add(diag.Error, m.at, fmt.Sprintf("%s has no field that matches this pattern", m.parent.path()), "")
		}
		return
	}
	var values []any
	for _, holder := range holders {
		values = append(values, data.Get[[]any](holder)...)
		for key, value := range data.Get[data.Map](holder) {
			if picks(key) {
				values = append(values, value)
			}
		}
	}
	l.check(m, shapes, values)
}

func namesOf(shapes []shape) (names []string) {
	for _, s := range shapes {
		names = append(names, s.names()...)
	}
	return names
}

func keysOf(values []any) []string {
	keys := data.Map{}
	for _, value := range values {
		maps.Copy(keys, data.Get[data.Map](value))
	}
	return data.SortedKeys(keys)
}
