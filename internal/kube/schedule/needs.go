package schedule

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	selectors "k8s.io/apimachinery/pkg/selection"
	helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// Needs is what a workload's pods ask of a node and of their neighbours. It holds for any cluster of one version.
type Needs struct {
	// spec leads to the pods' spec.
	spec      data.Path
	selection selection
	// possible holds the terms of selection that do not contradict themselves.
	possible selection
	// tolerations start with those that are written.
	tolerations []corev1.Toleration
	ports       []hostPort
	near, apart []podTerm
	spreads     []spread
}

// A podTerm picks the pods that a pod must, or must not, share a domain with.
type podTerm struct {
	path       data.Path
	key        string
	selector   labels.Selector
	namespaces []string
	// namespaceSelector is nil if there is none.
	namespaceSelector labels.Selector
	// ownRevision is set if the term sees only the pods made from the same template.
	ownRevision bool
}

// A spread is a topology spread constraint that the scheduler must keep.
type spread struct {
	podTerm
	maxSkew, minDomains int
	// countsUnselected and countsTainted say whether nodes that cannot take the pod still make a domain.
	countsUnselected, countsTainted bool
}

// A placement holds the fields of a pod's spec that choose its nodes. Decoding a whole spec would take longer than the check.
type placement struct {
	NodeSelector              map[string]string                 `json:"nodeSelector"`
	Affinity                  *corev1.Affinity                  `json:"affinity"`
	Tolerations               []corev1.Toleration               `json:"tolerations"`
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints"`
}

// NeedsOf returns nil if the scheduler does not place the pods, or their placement
// is malformed. class is the RuntimeClass that they name, if that is at hand.
func NeedsOf(w *workload.Workload, class kube.Object, version kube.Version) *Needs {
	written := w.Spec()
	admitted := written
	if class != nil {
		added := data.Get[data.Map](class, "scheduling")
		admitted = data.Clone(written)
		admitted["nodeSelector"] = data.Merge(data.Get[data.Map](added, "nodeSelector"), data.Get[data.Map](written, "nodeSelector"))
		admitted["tolerations"] = slices.Concat(data.Get[[]any](written, "tolerations"), data.Get[[]any](added, "tolerations"))
	}
	spec, ok := workload.Decode[placement](admitted)
	if !ok || data.Get[string](written, "nodeName") != "" {
		return nil
	}
	n := &Needs{spec: w.Template.Key("spec"), tolerations: append(spec.Tolerations, givenTolerations(w)...), ports: hostPortsOf(w)}
	if n.selection, ok = selectionOf(spec, n.spec); !ok {
		return nil
	}
	n.possible = filter(n.selection, term.isPossible)
	if class == nil && written["runtimeClassName"] != nil {
		n.tolerations = append(n.tolerations, corev1.Toleration{Operator: corev1.TolerationOpExists}) // the class may add any
	}
	if affinity := spec.Affinity; affinity != nil {
		if affinity.PodAffinity != nil {
			n.near = podTermsOf(w, affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution, "podAffinity", version)
		}
		if affinity.PodAntiAffinity != nil {
			n.apart = podTermsOf(w, affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution, "podAntiAffinity", version)
		}
	}
	n.spreads = spreadsOf(w, spec.TopologySpreadConstraints, version)
	return n
}

// givenTolerations returns those that admission plugins and the DaemonSet controller add.
func givenTolerations(w *workload.Workload) []corev1.Toleration {
	var given []corev1.Toleration
	add := func(effect corev1.TaintEffect, keys ...string) {
		for _, key := range keys {
			given = append(given, corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: effect})
		}
	}
	add(corev1.TaintEffectNoExecute, corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable)
	if w.IsDaemonSet() {
		add(corev1.TaintEffectNoSchedule, corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure, corev1.TaintNodeUnschedulable)
		if w.Spec()["hostNetwork"] == true {
			add(corev1.TaintEffectNoSchedule, corev1.TaintNodeNetworkUnavailable)
		}
	}
	// Managed clusters let a pod that asks for a device tolerate the taint of its name.
	for _, container := range kube.Containers(w.Object) {
		for name := range data.Get[data.Map](container, "resources", "limits") {
			if strings.Contains(name, "/") {
				add(corev1.TaintEffectNoSchedule, name)
			}
		}
	}
	return given
}

// barringTaint returns a taint that keeps the pods off a group's nodes, if there is one.
func (n *Needs) barringTaint(group *nodeGroup) (corev1.Taint, bool) {
	const comparesNumbers = true // a cluster that does not know Gt and Lt refuses the object
	return helpers.FindMatchingUntoleratedTaint(klog.Logger{}, group.node.Spec.Taints, n.tolerations, nil, comparesNumbers)
}

func (n *Needs) tolerates(group *nodeGroup) bool {
	_, barred := n.barringTaint(group)
	return !barred
}

func podTermsOf(w *workload.Workload, written []corev1.PodAffinityTerm, kind string, version kube.Version) []podTerm {
	var terms []podTerm
	for i, from := range written {
		t := podTerm{path: w.Template.Key("spec", "affinity", kind, requiredTerms).Index(i), key: from.TopologyKey, namespaces: from.Namespaces}
		if from.NamespaceSelector != nil {
			t.namespaceSelector = selectorOf(from.NamespaceSelector)
		}
		t.selector = selectorOf(from.LabelSelector)
		if version.Minor >= 31 {
			t.narrow(w, from.MatchLabelKeys, selectors.In)
			t.narrow(w, from.MismatchLabelKeys, selectors.NotIn)
		}
		terms = append(terms, t)
	}
	return terms
}

func spreadsOf(w *workload.Workload, written []corev1.TopologySpreadConstraint, version kube.Version) []spread {
	var spreads []spread
	for i, from := range written {
		if from.WhenUnsatisfiable != corev1.DoNotSchedule || from.MaxSkew < 1 {
			continue
		}
		s := spread{maxSkew: int(from.MaxSkew), countsTainted: true}
		s.podTerm = podTerm{path: w.Template.Key("spec", "topologySpreadConstraints").Index(i), key: from.TopologyKey, selector: selectorOf(from.LabelSelector)}
		if s.selector.Empty() {
			s.selector = labels.Nothing() // here the scheduler counts no pod for an empty selector
		}
		if version.Minor >= 26 {
			s.countsUnselected = *cmp.Or(from.NodeAffinityPolicy, new(corev1.NodeInclusionPolicyHonor)) == corev1.NodeInclusionPolicyIgnore
			s.countsTainted = *cmp.Or(from.NodeTaintsPolicy, new(corev1.NodeInclusionPolicyIgnore)) == corev1.NodeInclusionPolicyIgnore
		}
		if version.Minor >= 27 {
			s.minDomains = int(*cmp.Or(from.MinDomains, new(int32)))
			s.narrow(w, from.MatchLabelKeys, selectors.In)
		}
		spreads = append(spreads, s)
	}
	return spreads
}

// selectorOf takes a malformed selector for one that matches nothing, and so demands nothing.
func selectorOf(written *metav1.LabelSelector) labels.Selector {
	if selector, err := metav1.LabelSelectorAsSelector(written); err == nil {
		return selector
	}
	return labels.Nothing()
}

// narrow adds the pods' own values of some labels to the selector, as the server does.
func (t *podTerm) narrow(w *workload.Workload, keys []string, operator selectors.Operator) {
	for _, key := range keys {
		requirement, err := labels.NewRequirement(key, operator, []string{w.Labels.Get(key)})
		switch {
		case workload.IsRevisionLabel(key) && operator == selectors.In:
			t.ownRevision = true
		case workload.IsControllerLabel(key) || err != nil:
			t.selector = labels.Nothing()
		case w.Labels.Has(key):
			t.selector = t.selector.Add(*requirement)
		}
	}
}

// covers reports whether a term of a pod in the namespace own surely looks at another namespace.
func (t podTerm) covers(own, namespace string) bool {
	if t.namespaceSelector == nil {
		return slices.Contains(t.namespaces, namespace) || len(t.namespaces) == 0 && namespace == own
	}
	requirements, _ := t.namespaceSelector.Requirements()
	byNameAlone := !slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() != corev1.LabelMetadataName })
	return slices.Contains(t.namespaces, namespace) || byNameAlone && t.namespaceSelector.Matches(labels.Set{corev1.LabelMetadataName: namespace})
}

func (t podTerm) matchesOwn(w *workload.Workload) bool {
	return t.covers(w.ID.Namespace, w.ID.Namespace) && t.selector.Matches(w.Labels)
}
