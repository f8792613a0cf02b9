package rules

import (
	"strings"

	"addgen.dev/addgen/internal/kube"
)

const maxAnnotationBytes = 256 << 10

func checkMetadata(metadata *field, id kube.ID) {
	if !metadata.has("name") && metadata.has("generateName") {
		metadata.get("name").refuse("metadata.name is required, since an object with only a generateName cannot be applied")
	}
	names := nameForm(id, metadata.review.minor)
	metadata.get("name").requiredInForm(names)
	metadata.with("generateName", func(prefix *field) { checkNamePrefix(prefix, names) })
	if !ignoresNamespace(id) {
		metadata.get("namespace").inForm(dnsLabel)
	}
	metadata.with("labels", checkLabels)
	metadata.with("annotations", checkAnnotations)
	metadata.with("ownerReferences", checkOwners)
	metadata.with("finalizers", func(finalizers *field) { checkFinalizers(finalizers, id) })
	if managed := metadata.get("managedFields"); managed.size() > 0 {
		managed.refuse("managedFields belongs to the server, and cannot be applied").hint("remove it").onKey()
	}
}

// checkNamePrefix checks the start of a name, which may end in a dash.
func checkNamePrefix(prefix *field, names form) {
	if text := prefix.text(); len(text) < 2 || !strings.HasSuffix(text, "-") || !names.accepts(text[:len(text)-2]+"a") {
		prefix.inForm(names)
	}
}

// nameForm returns the syntax of a kind's names.
func nameForm(id kube.ID, minor int) form {
	switch id.Group {
	case "rbac.authorization.k8s.io", "apiregistration.k8s.io", "certificates.k8s.io":
		return pathSegment
	}
	switch id.Group + "/" + id.Kind {
	case "policy/PodDisruptionBudget", "/Event", "networking.k8s.io/IPAddress", "coordination.k8s.io/LeaseCandidate":
		return pathSegment
	case "/Namespace":
		return dnsLabel
	case "/Service":
		return serviceNameForm(minor)
	case "apps/StatefulSet":
		if minor >= 27 {
			return dnsLabel
		}
	}
	return dnsSubdomain
}

func serviceNameForm(minor int) form {
	if minor < 36 {
		return letterLabel
	}
	return dnsLabel
}

// ignoresNamespace reports whether a built-in kind is cluster-wide, so that the server drops its namespace.
func ignoresNamespace(id kube.ID) bool {
	switch id.Group {
	case "":
		return id.Kind == "Namespace" || id.Kind == "Node" || id.Kind == "PersistentVolume"
	case "rbac.authorization.k8s.io":
		return strings.HasPrefix(id.Kind, "Cluster")
	case "storage.k8s.io":
		return id.Kind != "CSIStorageCapacity"
	case "networking.k8s.io":
		return id.Kind != "Ingress" && id.Kind != "NetworkPolicy"
	case "admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io",
		"flowcontrol.apiserver.k8s.io", "node.k8s.io", "scheduling.k8s.io":
		return true
	}
	return false
}

func checkLabels(labels *field) {
	for key, label := range labels.entries() {
		label.keyInForm(labelKey)
		switch text := label.text(); {
		case labelValue.accepts(text):
		case len(text) > labelValue.longest:
			label.refuse("the value of label %q is %d characters long, and at most %d are allowed", key, len(text), labelValue.longest).
				hint("shorten it, or make it an annotation")
		default:
			label.refuse("the value of label %q must be %s, not %s", key, labelValue.allowed, label.shown()).
				hint("an annotation can hold any text").suggest(labelValue.repair(text))
		}
	}
}

func checkAnnotations(annotations *field) {
	size := 0
	for key, annotation := range annotations.entries() {
		annotation.keyInForm(caselessKey)
		size += len(key) + len(annotation.text())
	}
	if size > maxAnnotationBytes {
		annotations.refuse("the annotations hold %d bytes, and at most %d are allowed", size, maxAnnotationBytes).onKey()
	}
}

func checkOwners(owners *field) {
	var controller *field
	for _, owner := range owners.items() {
		owner.require("apiVersion", "kind", "name", "uid")
		if version := owner.get("apiVersion"); strings.Count(version.text(), "/") > 1 || strings.HasSuffix(version.text(), "/") {
			version.mustBe(`a version such as "v1" or "apps/v1"`)
		}
		switch controls := owner.get("controller"); {
		case !controls.isTrue():
		case controller != nil:
			controls.refuse("only one owner can be the controller").because(controller)
		default:
			controller = controls
		}
	}
}

func checkFinalizers(finalizers *field, id kube.ID) {
	var policy *field
	for _, finalizer := range finalizers.items() {
		finalizer.exactlyInForm(labelKey)
		if needsFinalizerDomain(id) {
			checkFinalizerDomain(finalizer)
		}
		if !finalizer.is("orphan", "foregroundDeletion") {
			continue
		}
		if policy != nil && policy.text() != finalizer.text() {
			finalizer.refuse(`the finalizers "orphan" and "foregroundDeletion" exclude each other`).because(policy)
		}
		policy = finalizer
	}
}

func needsFinalizerDomain(id kube.ID) bool {
	switch id.Group {
	case "", "apps", "batch", "autoscaling", "rbac.authorization.k8s.io", "scheduling.k8s.io", "storage.k8s.io":
		return true
	}
	return id.Group == "networking.k8s.io" && (strings.HasPrefix(id.Kind, "Ingress") || id.Kind == "NetworkPolicy")
}

func checkFinalizerDomain(finalizer *field) {
	if text := finalizer.text(); text != "" && !strings.Contains(text, "/") && !finalizer.is("kubernetes", "orphan", "foregroundDeletion") {
		finalizer.mustBe(`a name with a domain, such as "example.com/cleanup"`)
	}
}
