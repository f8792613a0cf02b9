// Package podsecurity tells whether Pod Security admission would refuse a workload's pods, by Kubernetes' own checks.
package podsecurity

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// LevelLabel is the label of a Namespace that sets the level.
const LevelLabel = api.EnforceLevelLabel

// A Standard is a level as one release defines it.
type Standard struct {
	level api.Level
	// pinned is the release that the namespace names, or "".
	pinned string
	minor  int
}

// StandardOf returns what a namespace enforces: the level in its labels, which may be nil, or else
// the given one. It reports false if that refuses nothing, or is malformed.
func StandardOf(labels data.Map, otherwise string, cluster kube.Version) (Standard, bool) {
	const onByDefault = 23
	if cluster.Minor < onByDefault && otherwise == "" {
		return Standard{}, false
	}
	level, levelErr := api.ParseLevel(cmp.Or(data.Get[string](labels, LevelLabel), otherwise))
	version, versionErr := api.ParseVersion(cmp.Or(data.Get[string](labels, api.EnforceVersionLabel), api.VersionLatest))
	standard := Standard{level: level, minor: cluster.Minor}
	if !version.Latest() && version.Minor() < cluster.Minor {
		standard.pinned, standard.minor = version.String(), version.Minor()
	}
	return standard, levelErr == nil && versionErr == nil && level != api.LevelPrivileged
}

var evaluator = sync.OnceValue(func() policy.Evaluator {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		panic(err) // the library's own checks are valid
	}
	return evaluator
})

// refusals returns the checks that a pod template fails. One that is malformed fails none.
func (s Standard) refusals(template data.Map) []policy.CheckResult {
	pod, ok := workload.Decode[corev1.PodTemplateSpec](template)
	if !ok {
		return nil
	}
	for i := range pod.Spec.Volumes {
		if source := &pod.Spec.Volumes[i].VolumeSource; *source == (corev1.VolumeSource{}) {
			source.EmptyDir = &corev1.EmptyDirVolumeSource{} // the server's default
		}
	}
	results := evaluator().EvaluatePod(api.LevelVersion{Level: s.level, Version: api.MajorMinorVersion(1, s.minor)}, &pod.ObjectMeta, &pod.Spec)
	return slices.DeleteFunc(results, func(result policy.CheckResult) bool { return result.Allowed })
}

// A Refusal is why a standard refuses a workload's pods, in whichever namespace.
type Refusal struct {
	standard Standard
	reasons  string
	// paths lead to the fields at fault.
	paths []data.Path
	// admitting is the strictest level that admits the pods.
	admitting api.Level
}

// Check returns nil if the pods are admitted.
func (s Standard) Check(w *workload.Workload) *Refusal {
	template := data.Get[data.Map](data.At(w.Object, w.Template))
	template = data.Map{"metadata": data.Map{"annotations": data.Get[any](template, "metadata", "annotations")}, "spec": template["spec"]}
	results := s.refusals(template)
	if len(results) == 0 {
		return nil
	}
	all := policy.AggregateCheckResults(results)
	refusal := &Refusal{standard: s, reasons: diag.Printable(all.ForbiddenDetail()), admitting: api.LevelPrivileged}
	refusal.paths = s.locate(w, refusal.reasons)
	if baseline := (Standard{level: api.LevelBaseline, minor: s.minor}); len(baseline.refusals(template)) == 0 {
		refusal.admitting = api.LevelBaseline
	}
	return refusal
}

// Problem words the refusal for a namespace, whose level a label or else the cluster's facts set.
func (r *Refusal) Problem(namespace string, byLabel bool) diag.Problem {
	level := fmt.Sprintf("%q", r.standard.level)
	if r.standard.pinned != "" {
		level += " of " + r.standard.pinned
	}
	problem := kube.Errorf(diag.PodSecurity, r.paths[0], "the namespace %q enforces the Pod Security level %s, which refuses the pods: %s", namespace, level, r.reasons)
	problem.Related = append(slices.Clone(r.paths[1:]), data.Keys("metadata", "namespace"))
	problem.Hint = fmt.Sprintf("change that, or run the pods in a namespace whose label %s is %q", LevelLabel, r.admitting)
	if !byLabel {
		problem.Hint += ", and say so in cluster.podSecurity"
	}
	return problem
}
