// Package diff says, offline, what applying a cluster's new objects would do to its old ones.
//
// A [Baseline] reads the old objects. Each is paired with a new one and
// compared field by field, as the API server would store both. The fields that
// differ decide the [Action], and a [Report] groups equal changes across clusters.
package diff

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// An Action is what a change does to an object.
type Action string

// The actions.
const (
	// Recreate is an update that the server would refuse.
	Recreate Action = "recreate"
	Delete   Action = "delete"
	// Restart is an update that replaces running pods.
	Restart Action = "restart"
	Update  Action = "update"
	Create  Action = "create"
)

// Actions lists the actions, the most disruptive first.
func Actions() []Action { return []Action{Recreate, Delete, Restart, Update, Create} }

// A Change is what happens to one object. It holds no secret value.
type Change struct {
	Action Action
	ID     kube.ID
	// Addon is empty for an extra object, and for a deleted one of unknown origin.
	Addon string
	// Fields start with the immutable ones.
	Fields []Field
	// Gained and Lost are a role's permissions, such as "get, list pods".
	Gained, Lost []string
	// Steps say what to do besides applying the object.
	Steps []string
}

// A Field is a value that differs.
type Field struct {
	// Path names list items by their keys: spec.containers[app].args[--v].
	Path string `json:"path"`
	// Before and After are nil where the field is unset and has no default.
	Before any `json:"before,omitempty"`
	After  any `json:"after,omitempty"`
	// Reordered says that Before and After are the labels of the list items that moved.
	Reordered bool `json:"reordered,omitempty"`
	// Hidden says that Before and After are placeholders for secret values.
	Hidden bool `json:"hidden,omitempty"`
	// Immutable says that the server refuses this difference.
	Immutable bool `json:"immutable,omitempty"`

	// keys is Path without the list items.
	keys []string
}

// under reports whether the field is at keys or below them.
func (f Field) under(keys ...string) bool {
	return len(f.keys) >= len(keys) && slices.Equal(f.keys[:len(keys)], keys)
}

// A pair is the old and new form of one object.
type pair struct {
	before, after kube.Object
	id            kube.ID
	addon         string
	version       kube.Version

	// live is set if the old object was read from a cluster, and status is then its status.
	live   bool
	status data.Map
}

// change returns what applying the new object does, or nil if it does nothing.
func (p pair) change() *Change {
	p.before, p.after = withSubjectNamespaces(p.before, p.after), withSubjectNamespaces(p.after, p.before)
	p.live, p.status = isLive(p.before), data.Get[data.Map](p.before, "status")
	if p.live && !api.IsBuiltinGroup(p.id.Group) {
		p.before = withoutUnapplied(p.before, p.after)
	}
	p.before, p.after = stored(p.before), stored(p.after)

	change := Change{Action: Update, ID: p.id, Addon: p.addon, Fields: changedFields(p)}
	if change.Gained, change.Lost = changedPermissions(p.id, p.before, p.after); change.Gained != nil || change.Lost != nil {
		change.Fields = append(change.Fields, Field{Path: rulesKey, keys: []string{rulesKey}})
	}
	if change.Fields == nil {
		return nil
	}
	if refused, accepted := p.judge(change.Fields); refused != nil {
		change.Action, change.Steps, change.Fields = Recreate, p.recreateSteps(refused), slices.Concat(refused, accepted)
	} else if change.Steps = p.updateSteps(accepted); p.restarts(accepted) {
		change.Action = Restart
	}
	credentials := slices.Concat(credentialsIn(p.before), credentialsIn(p.after))
	for i, field := range change.Fields {
		change.Fields[i] = withoutTexts(redacted(p.id, field), credentials)
	}
	return &change
}

func (p pair) judge(fields []Field) (refused, accepted []Field) {
	for _, field := range fields {
		if field.Immutable = p.refuses(field); field.Immutable {
			refused = append(refused, field)
		} else {
			accepted = append(accepted, field)
		}
	}
	return refused, accepted
}

func created(object Object) *Change {
	gained, _ := changedPermissions(object.ID, nil, object.Content)
	return &Change{Action: Create, ID: object.ID, Addon: object.Addon, Gained: gained}
}

func deleted(old oldObject) *Change {
	_, lost := changedPermissions(old.id, old.content, nil)
	return &Change{Action: Delete, ID: old.id, Addon: old.addon, Lost: lost, Steps: deleteSteps(old.id, old.content)}
}

// restarts reports whether the fields make a controller or the kubelet replace what runs.
func (p pair) restarts(fields []Field) bool {
	switch kindOf(p.id) {
	case "Deployment.apps", "DaemonSet.apps", "StatefulSet.apps":
		return changes(fields, "spec", "template") && p.heldBack() == ""
	case "Pod":
		return changes(fields, "spec", "containers", "image")
	}
	return false
}

// heldBack says why a workload's pods do not follow its template, if they do not.
func (p pair) heldBack() string {
	switch {
	case data.Get[string](p.after, "spec", "updateStrategy", "type") == "OnDelete":
		return "its update strategy is OnDelete, so pods change only when you delete them"
	case data.Get[bool](p.after, "spec", "paused"):
		return "it is paused, so pods change only when you resume it"
	}
	return ""
}

func changes(fields []Field, keys ...string) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return f.under(keys...) })
}
