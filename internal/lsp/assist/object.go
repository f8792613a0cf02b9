package assist

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// An objectField is a place in a Kubernetes object of a built-in kind.
type objectField struct {
	typ     *api.Type
	version kube.Version
}

func (f objectField) enter(step data.Step) scope {
	if inner, _ := f.typ.At(data.Path{step}, f.version); inner != nil {
		return objectField{inner, f.version}
	}
	return nil
}

func (f objectField) keys() []proposal {
	if f.typ == nil || f.typ.Form != api.Struct {
		return nil
	}
	var proposals []proposal
	for _, name := range f.typ.Names(f.version) {
		inner := f.typ.Field(name, f.version).Type()
		nested := inner.Form == api.Struct || inner.Elem != nil
		proposals = append(proposals, proposal{value: name, kind: protocol.PropertyItem, detail: formOf(inner), nested: nested})
	}
	return proposals
}

func (f objectField) values() []proposal {
	switch {
	case f.typ == nil:
	case f.typ.Form == api.Enum:
		return valueProposals(f.typ.Names(f.version)...)
	case f.typ.Form == api.Bool:
		return valueProposals(true, false)
	}
	return nil
}

func (f objectField) describe() description {
	about := description{kind: formOf(f.typ)}
	if f.typ != nil && f.typ.Form == api.Enum {
		about.facts = []string{"One of: " + strings.Join(f.typ.Names(f.version), ", ")}
	}
	return about
}

func formOf(t *api.Type) string {
	switch {
	case t == nil || t.Form == api.Struct:
		return "map"
	case t.Form == api.Enum:
		return "string"
	}
	return string(t.Form)
}

// served returns the API versions in which the cluster serves a kind, the most stable first.
func (s *scene) served(kind string) []api.Kind {
	return slices.DeleteFunc(slices.Clone(api.Kinds(kind)), func(k api.Kind) bool { return !k.Includes(s.kubernetes()) })
}

// object returns the top of an object. Without an API version, it takes the most stable.
func (s *scene) object(kind, apiVersion string) objectField {
	for _, served := range s.served(kind) {
		if apiVersion == "" || served.APIVersion == apiVersion {
			return objectField{served.Type(), s.kubernetes()}
		}
	}
	return objectField{version: s.kubernetes()}
}

// podField returns a place in a pod's spec, for a setting that its schema leaves to Kubernetes.
func (s *scene) podField(path data.Path) objectField {
	t, _ := s.object("Pod", "v1").typ.At(data.Keys("spec").Join(path), s.kubernetes())
	return objectField{t, s.kubernetes()}
}

// named is a setting whose keys are names in the addon's objects.
type named struct {
	parameter
	names func(Target) []string
}

func (n named) keys() (proposals []proposal) {
	for _, target := range n.scene.Facts.Targets[n.addon.Name] {
		for _, name := range n.names(target) {
			proposals = append(proposals, proposal{value: name, kind: protocol.PropertyItem, detail: target.String(), nested: true})
		}
	}
	return proposals
}

func (t Target) nameIf(fits bool) []string {
	if !fits {
		return nil
	}
	return []string{t.Name}
}

func (t Target) containersOf(workload string) []string {
	if t.Name != workload {
		return nil
	}
	return t.Containers
}

// accounts is an addon's map of service accounts.
type accounts struct{ parameter }

func (a accounts) keys() (proposals []proposal) {
	for _, name := range a.scene.Facts.Accounts[a.addon.Name] {
		proposals = append(proposals, proposal{value: name, kind: protocol.PropertyItem, detail: "ServiceAccount/" + name, nested: true})
	}
	return proposals
}

// patches is an addon's map of patches.
type patches struct{ parameter }

func (p patches) keys() []proposal {
	var proposals []proposal
	for _, target := range p.scene.Facts.Targets[p.addon.Name] {
		proposals = append(proposals, proposal{value: target.String(), kind: protocol.PropertyItem, detail: target.APIVersion, nested: true})
	}
	return proposals
}

func (p patches) enter(step data.Step) scope {
	kind, _, _ := strings.Cut(step.Key, "/")
	for _, target := range p.scene.Facts.Targets[p.addon.Name] {
		if target.String() == step.Key {
			return p.scene.object(kind, target.APIVersion)
		}
	}
	return p.scene.object(kind, "")
}

// An extraObject is an entry of extraObjects, whose own kind decides its fields.
type extraObject struct {
	objectField
	scene            *scene
	kind, apiVersion string
}

func (s *scene) extraObject(key string) extraObject {
	written := s.root.Get("extraObjects", key)
	kind, apiVersion := written.Get("kind").Value(), written.Get("apiVersion").Value()
	return extraObject{s.object(kind, apiVersion), s, kind, apiVersion}
}

func (o extraObject) keys() []proposal {
	common := []proposal{
		{value: "apiVersion", kind: protocol.PropertyItem, detail: "string"},
		{value: "kind", kind: protocol.PropertyItem, detail: "string"},
		{value: "metadata", kind: protocol.PropertyItem, detail: "map", nested: true},
	}
	return append(common, slices.DeleteFunc(o.objectField.keys(), func(p proposal) bool {
		return p.value == "status" || slices.Contains(common, p)
	})...)
}

func (o extraObject) enter(step data.Step) scope {
	switch step.Key {
	case "metadata":
		return objectField{api.Metadata(), o.version}
	case "kind":
		return o.choice(func(k api.Kind) (string, bool) { return k.Name, o.apiVersion == "" || k.APIVersion == o.apiVersion })
	case "apiVersion":
		return o.choice(func(k api.Kind) (string, bool) { return k.APIVersion, o.kind == "" || k.Name == o.kind })
	}
	return o.objectField.enter(step)
}

// choice offers what pick takes from the kinds that the cluster serves.
func (o extraObject) choice(pick func(api.Kind) (value string, fits bool)) scope {
	var names []string
	for _, name := range api.KindNames() {
		for _, kind := range o.scene.served(name) {
			if value, fits := pick(kind); fits && !slices.Contains(names, value) {
				names = append(names, value)
			}
		}
	}
	return nameChoice{objectField{&api.Type{Form: api.String}, o.version}, names}
}

// A nameChoice is a string that is likely one of some names.
type nameChoice struct {
	objectField
	names []string
}

func (c nameChoice) values() []proposal { return valueProposals(c.names...) }
