package diff

import (
	"path"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// fateOfVolumes says what deleting a part of a storage system means for the volumes that exist.
func fateOfVolumes(id kube.ID, object kube.Object) string {
	switch {
	case kindOf(id) == "CSIDriver.storage":
		return "existing volumes of " + id.Name + " keep their data, but without the driver they cannot be attached, mounted, resized or deleted; migrate them first"
	case kindOf(id) == "StorageClass.storage":
		return "existing volumes of this class stay, but cannot be resized, and new claims that name it stay Pending"
	case id.Kind == "DaemonSet" && runs(object, "driver-registrar"):
		return "this is a CSI node plugin: unless another takes over, existing volumes cannot be mounted or unmounted, so pods that use them neither start nor stop"
	case identity(id).Group == "apps" && runs(object, "provisioner"):
		return "this is a volume provisioner: unless another takes over, existing volumes keep their data but are no longer resized or deleted, and new claims stay Pending"
	}
	return ""
}

// runs reports whether the name of a container, or of its image, ends in program.
func runs(workload kube.Object, program string) bool {
	for _, container := range kube.Containers(workload) {
		image := path.Base(kube.ParseImage(data.Get[string](container, "image")).Repository)
		if slices.ContainsFunc([]string{data.Get[string](container, "name"), image}, func(name string) bool { return strings.HasSuffix(name, program) }) {
			return true
		}
	}
	return false
}

// handsOverClass says what a new provisioner in a StorageClass means for the volumes that exist.
func (p pair) handsOverClass() string {
	before, after := data.Get[string](p.before, "provisioner"), data.Get[string](p.after, "provisioner")
	if kindOf(p.id) != "StorageClass.storage" || before == after {
		return ""
	}
	return "existing volumes do not move to " + after + ": they need " + before + " to be resized or deleted and, if it is a CSI driver, to be mounted, so keep it until they are migrated"
}
