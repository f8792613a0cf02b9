package diff

import (
	"strings"

	"addgen.dev/addgen/internal/kube"
)

// identity returns the ID under which the server stores an object, which is
// the same for a kind's old and new API groups.
func identity(id kube.ID) kube.ID {
	if id.Group != "extensions" {
		return id
	}
	switch id.Kind {
	case "Ingress", "NetworkPolicy":
		id.Group = "networking.k8s.io"
	case "PodSecurityPolicy":
		id.Group = "policy"
	default:
		id.Group = "apps"
	}
	return id
}

// kindOf names a kind with its group, less the usual ending: Pod, Job.batch, CSIDriver.storage.
func kindOf(id kube.ID) string {
	if id = identity(id); id.Group == "" {
		return id.Kind
	}
	return id.Kind + "." + strings.TrimSuffix(id.Group, ".k8s.io")
}
