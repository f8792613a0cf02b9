// Package assist answers completion and hover requests from the schemas of
// addons and the tables of Kubernetes. It evaluates no instance, and repeats no
// value of one, so it cannot show a secret.
package assist

import (
	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/lsp/outline"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/schema"
)

// A Document is an instance that is being edited.
type Document struct {
	Path    string
	Text    *protocol.Text
	Catalog *addon.Catalog
	Facts   Facts
}

// Facts are what the last evaluation of a document's cluster found out.
type Facts struct {
	// Kubernetes is zero if it is not known.
	Kubernetes kube.Version
	// Targets holds the objects that each addon renders.
	Targets map[string][]Target
	// Accounts holds each addon's own names for its service accounts, be they renamed or left out.
	Accounts map[string][]string
}

// A Target is an object that a patch can name.
type Target struct {
	kube.ID
	APIVersion string
	Containers []string
}

// A scope is a spot in an instance, with what is known to fit there.
type scope interface {
	// enter returns the scope one step further in, or nil.
	enter(data.Step) scope
	keys() []proposal
	values() []proposal
	describe() description
}

// A proposal is a key or a value that fits a scope.
type proposal struct {
	value       any
	kind        protocol.ItemKind
	detail, doc string
	// nested is set for the key of a map or a list.
	nested bool
}

func valueProposals[T any](values ...T) []proposal {
	proposals := make([]proposal, len(values))
	for i, value := range values {
		proposals[i] = proposal{value: value, kind: protocol.ValueItem}
	}
	return proposals
}

// A scene is a document at the time of one request.
type scene struct {
	Document
	root *outline.Node
	// typed is the part of a word before the cursor.
	typed string
}

// find returns the place that a path leads to, or nil.
func (s *scene) find(path data.Path) scope {
	var at scope = parameter{Field: schema.Field{Type: s.Catalog.Instance()}, scene: s}
	for _, step := range path {
		if at = at.enter(step); at == nil {
			break
		}
	}
	return at
}

// kubernetes returns the cluster's version, or else the newest known.
func (s *scene) kubernetes() kube.Version {
	if version, valid := kube.ParseVersion(s.root.Get("cluster", "kubernetesVersion").Value()); valid {
		return version
	}
	if s.Facts.Kubernetes != (kube.Version{}) {
		return s.Facts.Kubernetes
	}
	return api.Newest
}
