package diff

import (
	"encoding/base64"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// stored returns an object in the one form that the server gives to its
// several spellings, and without what only identifies it or records its history.
func stored(object kube.Object) kube.Object {
	id := kube.Identify(object)
	object = data.Without(object, "status")
	metadata := data.Without(data.Get[data.Map](object, "metadata"),
		"name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink")
	metadata["annotations"] = data.Without(data.Get[data.Map](metadata, "annotations"), lastApplied)
	object["metadata"] = metadata

	if id.IsSecret() {
		object["data"] = secretData(object)
		delete(object, "stringData")
	}
	if template, hasPods := kube.PodTemplatePath(id); hasPods {
		return withOneAccountField(object, template.Key("spec"))
	}
	return object
}

// secretData merges stringData into data, which it writes without line breaks.
func secretData(secret kube.Object) data.Map {
	merged := data.Clone(data.Get[data.Map](secret, "stringData"))
	for key, value := range merged {
		if text, ok := value.(string); ok {
			merged[key] = base64.StdEncoding.EncodeToString([]byte(text))
		}
	}
	for key, value := range data.Get[data.Map](secret, "data") {
		if text, ok := value.(string); ok {
			value = strings.Join(strings.Fields(text), "")
		}
		if merged[key] == nil {
			merged[key] = value
		}
	}
	return merged
}

// withOneAccountField folds serviceAccount, which the server mirrors, into serviceAccountName.
func withOneAccountField(object kube.Object, podSpec data.Path) kube.Object {
	spec := data.Get[data.Map](data.At(object, podSpec))
	alias, hasAlias := spec["serviceAccount"]
	if !hasAlias {
		return object
	}
	if spec = data.Without(spec, "serviceAccount"); data.Get[string](spec, "serviceAccountName") == "" {
		spec["serviceAccountName"] = alias
	}
	return data.With(object, podSpec, spec).(kube.Object)
}

// isOmitted reports whether the server stores the field as unset. It does so
// with the zero value of any field that is not a pointer in its Go type.
func isOmitted(owner, key string, value any) bool {
	switch owner {
	case opaque, stringMap:
		return false
	case schema:
		return isOmittedFromSchema(key, value)
	}
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case string:
		return value == "" && (key != "storageClassName" || owner != "PersistentVolumeClaimSpec")
	}
	switch key {
	case "hostNetwork", "hostPID", "hostIPC", "readOnly", "stdin", "stdinOnce", "tty", "paused", "publishNotReadyAddresses",
		"globalDefault", "preserveUnknownFields", "deprecated", "insecureSkipTLSVerify":
		return value == false
	case "privileged", "readOnlyRootFilesystem":
		return value == false && owner == "PodSecurityPolicySpec"
	case "initialDelaySeconds", "periodSeconds", "successThreshold", "failureThreshold", "minReadySeconds",
		"hostPort", "nodePort", "targetPort", "healthCheckNodePort", "priority":
		return value == int64(0)
	case "status":
		return owner == "volumeClaimTemplates"
	}
	return false
}

func isOmittedFromSchema(key string, value any) bool {
	switch key {
	case "nullable", "uniqueItems", "exclusiveMinimum", "exclusiveMaximum", "x-kubernetes-int-or-string", "x-kubernetes-embedded-resource":
		return value == false
	case "description", "format", "pattern", "type":
		return value == ""
	case "required":
		return identical(value, []any{})
	case "properties":
		return identical(value, data.Map{})
	}
	return false
}
