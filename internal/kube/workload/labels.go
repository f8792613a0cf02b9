package workload

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"addgen.dev/addgen/internal/data"
)

// Labels lets Kubernetes' selectors read labels in place.
type Labels data.Map

// Has implements [labels.Labels].
func (l Labels) Has(key string) bool { return l[key] != nil }

// Get implements [labels.Labels].
func (l Labels) Get(key string) string { return data.Get[string](l[key]) }

// Lookup implements [labels.Labels].
func (l Labels) Lookup(key string) (string, bool) { return l.Get(key), l.Has(key) }

// Selector reads matchLabels and matchExpressions. It returns nil if they are malformed, or if fields is nil, which selects nothing.
func Selector(fields data.Map) labels.Selector {
	written, ok := Decode[metav1.LabelSelector](fields)
	if !ok || fields == nil {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return nil
	}
	return selector
}

// IsRevisionLabel reports whether a label tells a workload's old pods from its new ones.
func IsRevisionLabel(key string) bool {
	return key == "pod-template-hash" || key == "controller-revision-hash"
}

// IsControllerLabel reports whether Kubernetes itself puts a label on pods, so that no template shows it.
func IsControllerLabel(key string) bool {
	switch key {
	case "statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index", "pod-template-generation", "job-name", "controller-uid",
		"batch.kubernetes.io/job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-completion-index":
		return true
	}
	return IsRevisionLabel(key)
}
