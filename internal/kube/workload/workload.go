// Package workload describes the pods that a cluster's objects make, and finds them by their labels.
package workload

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// Unknown is a number of pods that the objects do not tell.
const Unknown = -1

// A Workload is an object that makes pods, or is one.
type Workload struct {
	// Member is the object's index among those that are checked together.
	Member int
	// ID has the namespace that the object lands in.
	ID     kube.ID
	Object kube.Object
	// Template leads to the metadata and spec of the pods.
	Template data.Path
	// Labels are those of the pods.
	Labels Labels
	// Replicas is how many pods must run at once, or Unknown. A Job's can run in turn, and so count as one.
	Replicas int
}

// Of returns nil for an object that makes no pods.
func Of(member int, id kube.ID, object kube.Object) *Workload {
	template, hasPods := kube.PodTemplatePath(id)
	if !hasPods || id.Kind == "PodTemplate" {
		return nil
	}
	w := &Workload{Member: member, ID: id, Object: object, Template: template, Replicas: 1}
	w.Labels = data.Get[data.Map](data.At(object, template), "metadata", "labels")
	if w.IsDaemonSet() {
		w.Replicas = Unknown
	} else if w.Scales() {
		w.Replicas = Count(data.Get[any](object, "spec", "replicas"), 1)
	}
	return w
}

// IsDaemonSet reports whether the workload runs a pod on each node that suits it.
func (w *Workload) IsDaemonSet() bool { return w.ID.Kind == "DaemonSet" }

// Finishes reports whether the pods end by themselves.
func (w *Workload) Finishes() bool {
	policy := w.Spec()["restartPolicy"]
	return policy == "Never" || policy == "OnFailure"
}

// Scales reports whether the workload has replicas.
func (w *Workload) Scales() bool {
	return w.ID.Group != "batch" && w.ID.Kind != "Pod" && !w.IsDaemonSet()
}

// Spec returns the spec of the pods.
func (w *Workload) Spec() data.Map { return data.Get[data.Map](data.At(w.Object, w.Template), "spec") }

// ScaleBy lets an autoscaler's spec decide the replicas. Those of a custom kind of autoscaler are unknown.
func (w *Workload) ScaleBy(spec data.Map, builtIn bool) {
	least, most := Count(spec["minReplicas"], 1), Count(spec["maxReplicas"], Unknown)
	switch {
	case !builtIn || least < 1 || most < least:
		w.Replicas = Unknown
	case w.Replicas > 0: // an autoscaler leaves a workload at zero alone
		w.Replicas = min(max(w.Replicas, least), most)
	}
}

// Count reads a number of pods. It is Unknown if the value is none.
func Count(value any, unset int) int {
	switch value := value.(type) {
	case nil:
		return unset
	case int64:
		return max(int(value), Unknown)
	case float64:
		return max(int(value), Unknown)
	}
	return Unknown
}

// Share reads a number of pods, or a percentage of total. It is Unknown if the value is neither.
func Share(value any, total int, roundUp bool) int {
	percent, isText := value.(string)
	if !isText {
		return Count(value, Unknown)
	}
	pods, err := intstr.GetScaledValueFromIntOrPercent(new(intstr.FromString(percent)), total, roundUp)
	if err != nil {
		return Unknown
	}
	return max(pods, Unknown)
}

// Decode converts plain data to one of Kubernetes' Go types, and reports whether it fits.
func Decode[T any](fields data.Map) (typed *T, ok bool) {
	typed = new(T)
	return typed, runtime.DefaultUnstructuredConverter.FromUnstructured(fields, typed) == nil
}
