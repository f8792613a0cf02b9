package diff

import (
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// recreateSteps says how to get past the server's refusal, the gentlest way first.
func (p pair) recreateSteps(refused []Field) []string {
	if !slices.ContainsFunc(refused, func(f Field) bool { return !p.dropsStoredVersion(f) }) {
		return []string{"keep the old version with served: false until its objects are migrated and it has left status.storedVersions"}
	}
	command := deleteCommand(p.id)
	changesSelector := changes(refused, "spec", "selector")
	if p.id.Kind == "StatefulSet" && !changesSelector {
		return []string{"run `" + command + " " + p.orphanFlag() + "`, then apply; the pods keep running, and existing claims stay as they are"}
	}
	recreate := "run `" + command + "`, then apply"
	if cost := cmp.Or(p.handsOverClass(), deletionCost(p.id)); cost != "" {
		recreate += "; " + cost
	}
	if takeOver := p.takeOver(); changesSelector && takeOver != "" {
		return []string{"to keep the selector and update in place, set `" + takeOver + "`", "otherwise " + recreate}
	}
	return []string{recreate}
}

// takeOver returns the setting that gives an addon's workload its old selector, if one can.
func (p pair) takeOver() string {
	spec := data.Get[data.Map](p.before, "spec")
	labels := data.Get[data.Map](spec, "selector", "matchLabels")
	if spec["selector"] == nil {
		labels = podLabels(spec)
	}
	if p.addon == "" || p.id.Kind == "Job" || len(labels) == 0 || len(data.Get[[]any](spec, "selector", "matchExpressions")) > 0 {
		return ""
	}
	return data.Keys("addons", p.addon, "selectors", p.id.Name).String() + ": " + inline(labels)
}

func (p pair) orphanFlag() string {
	if p.version.Minor < 20 {
		return "--cascade=false"
	}
	return "--cascade=orphan"
}

// deleteCommand allows for the names of RBAC objects, which can hold nearly any character and look like a flag.
func deleteCommand(id kube.ID) string {
	command, name, namespace := "kubectl delete "+strings.ToLower(id.Kind), " "+diag.ShellWord(id.Name), ""
	if id.Namespace != "" {
		namespace = " -n " + diag.ShellWord(id.Namespace)
	}
	if strings.HasPrefix(id.Name, "-") {
		return command + namespace + " --" + name
	}
	return command + name + namespace
}

// deletionCost says what happens between deleting an object and applying it again.
func deletionCost(id kube.ID) string {
	switch id.Kind {
	case "Deployment", "DaemonSet", "ReplicaSet", "StatefulSet":
		return "all its pods stop until then"
	case "Job":
		return "the job runs again"
	case "Service":
		return "its addresses and any load balancer are released"
	case "RoleBinding", "ClusterRoleBinding":
		return "its subjects lack the role until then"
	case "StorageClass", "CSIDriver":
		return "existing volumes are not affected"
	case "ConfigMap", "Secret":
		return "restart the pods that read it"
	}
	return dataLoss(id)
}

func dataLoss(id kube.ID) string {
	switch kindOf(id) {
	case "PersistentVolumeClaim", "PersistentVolume":
		return "back up first: the volume's data is lost unless its reclaim policy is Retain"
	case "CustomResourceDefinition.apiextensions":
		return "back up first: every object of this kind is deleted with it"
	case "Namespace":
		return "back up first: everything in the namespace is deleted with it"
	}
	return ""
}

func deleteSteps(id kube.ID, object kube.Object) []string {
	if loss := cmp.Or(dataLoss(id), fateOfVolumes(id, object)); loss != "" {
		return []string{loss}
	}
	return nil
}

// updateSteps warns of updates that the server accepts and that do not take effect by themselves.
func (p pair) updateSteps(fields []Field) []string {
	var steps []string
	if reason := p.heldBack(); reason != "" && identity(p.id).Group == "apps" && changes(fields, "spec", "template") {
		steps = append(steps, reason)
	}
	switch kindOf(p.id) {
	case "Deployment.apps":
		if changes(fields, "spec", "strategy", "type") && data.Get[string](p.after, "spec", "strategy", "type") == "Recreate" {
			steps = append(steps, "server-side apply refuses this while the old rollingUpdate defaults are there; apply it once without --server-side")
		}
	case "Service":
		if _, kind := p.specs("type"); clusterIP(p.before) == "None" && clusterIP(p.after) == "" && kind != "ExternalName" {
			steps = append(steps, "the Service stays headless until you run `"+deleteCommand(p.id)+"` and apply")
		}
	case "PersistentVolumeClaim":
		if changes(fields, "spec", "resources") {
			steps = append(steps, "a claim can grow only if it is bound and its StorageClass has allowVolumeExpansion")
		}
	}
	return steps
}
