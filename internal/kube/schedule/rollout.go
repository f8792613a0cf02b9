package schedule

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

func (t *tenant) strategyPath() data.Path {
	if t.IsDaemonSet() {
		return data.Keys("spec", "updateStrategy")
	}
	return data.Keys("spec", "strategy")
}

// surges reports whether an update stops no old pod until a new one is ready.
func (t *tenant) surges() bool {
	strategy := data.At(t.Object, t.strategyPath())
	if t.ID.Group != "apps" || cmp.Or(data.Get[string](strategy, "type"), "RollingUpdate") != "RollingUpdate" {
		return false
	}
	share := func(key string, unset any, roundUp bool) int {
		value := data.Get[any](strategy, "rollingUpdate", key)
		if value == nil {
			value = unset
		}
		return workload.Share(value, t.wanted, roundUp)
	}
	if t.IsDaemonSet() {
		return share("maxSurge", int64(0), true) > 0 && share("maxUnavailable", int64(1), true) == 0
	}
	// If both come to 0, the controller lets one pod be unavailable.
	return t.ID.Kind == "Deployment" && t.Replicas > 0 && share("maxUnavailable", "25%", false) == 0 && share("maxSurge", "25%", true) > 0
}

// checkRollout warns of an update whose new pod has no place beside the workload's old ones.
func (c *checker) checkRollout(t *tenant) {
	if t.troubled || len(t.ports)+len(t.apart)+len(t.spreads) == 0 || !t.surges() {
		return
	}
	if !t.IsDaemonSet() {
		if l := c.capacity(t, true); l.pods <= t.wanted {
			c.report(t, t.stalled(l.path, l.reason), l.facts...)
		}
		return
	}
	exclusions := t.exclusions(true)
	if i := slices.IndexFunc(exclusions, func(e exclusion) bool { return e.key == corev1.LabelHostname }); i >= 0 {
		c.report(t, t.stalled(exclusions[i].path, "the two cannot share a node for "+exclusions[i].cause))
	}
}

// stalled blames the strategy if it is written, and else the cause.
func (t *tenant) stalled(cause data.Path, reason string) diag.Problem {
	problem := kube.Warnf(diag.StalledRollout, cause, "an update would never finish, since it starts a new pod before it stops an old one: %s", reason)
	rolling := t.strategyPath().Key("rollingUpdate")
	problem.Hint = "set " + rolling.Key("maxUnavailable").String() + " to 1"
	problem.Related = append([]data.Path{replicasPath, cause}, t.placementPaths()...)
	blamed := rolling.Key("maxUnavailable")
	if t.IsDaemonSet() {
		blamed, problem.Hint = rolling.Key("maxSurge"), problem.Hint+", and maxSurge to 0"
	}
	if data.At(t.Object, blamed) != nil {
		problem.Path = blamed
	}
	return problem
}
