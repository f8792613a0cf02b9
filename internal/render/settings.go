package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/manifest"
)

var (
	namespacePath   = data.Keys("metadata", "namespace")
	annotationsPath = data.Keys("metadata", "annotations")
)

// apply gives a draft the common settings.
func (r *renderer) apply(draft manifest.Object) *Object {
	o := &Object{Data: draft.Data, draft: draft.Data, source: r.path(), origin: draft.Origin}
	id := kube.Identify(o.Data)
	r.applyNamespace(o, id)
	r.mergeInto(o, data.Keys("metadata", "labels"), "labels")
	r.mergeInto(o, annotationsPath, "annotations")
	r.followRenames(o)
	if isAccount(id) {
		r.applyToAccount(o, id.Name)
	}
	if pod, hasPods := kube.PodTemplatePath(id); hasPods {
		r.applyToPods(o, id, pod)
	}
	return o
}

// applyNamespace leaves a custom resource's namespace to its template, which knows its scope.
func (r *renderer) applyNamespace(o *Object, id kube.ID) {
	namespace := r.Params["namespace"]
	if namespaced, _ := api.Namespaced(id); namespaced && id.Namespace == "" {
		o.set(namespacePath, namespace)
		o.record(namespacePath, r.path("namespace"))
	}
	if o.FromChart() != "" {
		r.applyChartNamespace(o, id)
		return
	}
	if id.Group != "rbac.authorization.k8s.io" {
		return
	}
	for i, subject := range data.Get[[]any](o.Data, "subjects") {
		if data.Get[string](subject, "kind") == "ServiceAccount" && data.Get[string](subject, "namespace") == "" {
			o.set(data.Keys("subjects").Index(i).Key("namespace"), namespace)
		}
	}
}

// mergeInto puts the entries of a setting over those of a map in the object.
func (r *renderer) mergeInto(o *Object, at data.Path, setting ...string) {
	entries := data.Get[data.Map](r.settings, setting...)
	if len(entries) == 0 {
		return
	}
	own := data.Get[data.Map](data.At(o.Data, at))
	o.set(at, data.Merge(own, entries))
	for _, key := range data.SortedKeys(entries) {
		o.displace(key, own[key], entries[key], r.path(setting...).Key(key))
		o.record(at.Key(key), r.path(setting...).Key(key))
	}
}

func (r *renderer) applyToPods(o *Object, id kube.ID, pod data.Path) {
	r.applySelector(o, id, pod)
	r.applyPodLabels(o, id, pod)
	for _, s := range r.scopesOf(id.Name) {
		r.mergeInto(o, pod.Join(annotationsPath), s.keys("podAnnotations")...)
	}
	r.addPullSecrets(o, pod.Key("spec", "imagePullSecrets"))
	for path, container := range kube.Containers(o.Data) {
		o.set(path, r.container(o, path, container))
	}
	r.applyPlacement(o, id, pod.Key("spec"))
	for _, s := range r.scopesOf(id.Name) {
		replicas := data.Get[any](r.settings, s.keys("replicas")...)
		if replicas != nil && hasReplicas(id) && (s != nil || id.Name == r.main) {
			o.displace("replicas", data.Get[any](o.Data, "spec", "replicas"), replicas, r.path(s.keys("replicas")...))
			o.set(data.Keys("spec", "replicas"), replicas)
			o.record(data.Keys("spec", "replicas"), r.path(s.keys("replicas")...))
		}
	}
}

func hasReplicas(id kube.ID) bool {
	return id.Kind == "Deployment" || id.Kind == "StatefulSet" || id.Kind == "ReplicaSet" || id.Kind == "ReplicationController"
}

// addPullSecrets adds those of the setting that the pod does not have.
func (r *renderer) addPullSecrets(o *Object, at data.Path) {
	for i, name := range data.Get[[]any](r.settings, "imagePullSecrets") {
		list, secret := data.Get[[]any](data.At(o.Data, at)), data.Map{"name": name}
		if !slices.ContainsFunc(list, func(has any) bool { return data.Equal(has, secret) }) {
			o.record(at.Index(len(list)), r.path("imagePullSecrets").Index(i))
			o.set(at, append(slices.Clip(list), secret))
		}
	}
}

func (r *renderer) applyPodLabels(o *Object, id kube.ID, pod data.Path) {
	if r.Params["labels"] == nil {
		return
	}
	selector := data.Get[data.Map](data.At(o.Data, selectorPath))
	r.refuseChanges(selector, id.String()+" selects its pods by", "labels")
	at := pod.Key("metadata", "labels")
	r.mergeInto(o, at, "labels")
	// The conflict is reported, and must not come back as a selector that matches nothing.
	o.set(at, data.Merge(data.Get[data.Map](data.At(o.Data, at)), selector))
}

// refuseChanges reports the entries of a setting that contradict ones the addon needs.
func (r *renderer) refuseChanges(needed data.Map, reason string, setting ...string) {
	entries := data.Get[data.Map](r.settings, setting...)
	for _, key := range data.SortedKeys(entries) {
		path := r.path(setting...).Key(key)
		reported := slices.ContainsFunc(r.Problems, func(p diag.Problem) bool { return slices.Equal(p.Path, path) })
		if value, has := needed[key]; has && value != entries[key] && !reported {
			r.report(diag.Problem{
				Code: diag.ConflictingParameters, Path: path, Hint: "remove it",
				Message: fmt.Sprintf("%s cannot be %s: %s the value %s", key, diag.Value(entries[key]), reason, diag.Value(value)),
			})
		}
	}
}
