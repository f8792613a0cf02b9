package diff

import "addgen.dev/addgen/internal/kube/api"

// An owner names the sort of map that a field is in. Mostly it is the key of
// that map or of its list; an object is its kind, and its spec is KINDSpec.
// These owners are special.
const (
	// opaque is content whose type is unknown, so that only equal values are equal.
	opaque = "(opaque)"
	// schema is any part of a definition's OpenAPI schema.
	schema = "(schema)"
	// stringMap has keys of the user's choice, for which "" is a value like any other.
	stringMap = "(strings)"
)

// ownerOf returns the owner of the fields of the value at key.
func (c *comparer) ownerOf(owner, key string) string {
	isTop := len(c.path) == 0
	switch {
	case isTop && key == "metadata":
		return key
	case owner == opaque, isTop && !api.IsBuiltinGroup(c.id.Group):
		return opaque
	case owner == schema:
		return schema
	}
	switch key {
	case "spec":
		return specOf(owner)
	case "initContainers":
		return "containers"
	case "livenessProbe", "readinessProbe", "startupProbe":
		return "probe"
	case "openAPIV3Schema":
		return schema
	case "labels", "annotations", "matchLabels", "nodeSelector", "data", "binaryData", "volumeAttributes":
		return stringMap
	case "selector", "parameters":
		if owner == "ServiceSpec" || owner == "ReplicationControllerSpec" || isTop {
			return stringMap
		}
	}
	return key
}

func specOf(owner string) string {
	switch owner {
	case "template":
		return "PodSpec"
	case "jobTemplate":
		return "JobSpec"
	case "volumeClaimTemplates", "volumeClaimTemplate":
		return "PersistentVolumeClaimSpec"
	}
	return owner + "Spec"
}
