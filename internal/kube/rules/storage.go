package rules

import (
	"fmt"
	"path"
	"slices"

	"addgen.dev/addgen/internal/data"
)

func checkStorageClass(class *field) {
	class.get("provisioner").requiredInForm(caselessKey)
	class.get("reclaimPolicy").oneOf("Delete", "Retain")
	class.get("volumeBindingMode").exactlyOneOf("Immediate", "WaitForFirstConsumer")
	class.with("parameters", checkStorageParameters)
	terms := distinct{}
	class.each("allowedTopologies", func(term *field) {
		keys, meaning := distinct{}, map[string][]string{}
		term.require("matchLabelExpressions")
		term.each("matchLabelExpressions", func(expression *field) {
			key := expression.get("key").requiredInForm(labelKey)
			keys.add(key)
			checkNodeLabelIsCurrent(key, key.text())
			values := expression.get("values").required().withoutRepeats()
			meaning[key.text()] = slices.Sorted(slices.Values(data.Items[string](values.value)))
		})
		if first := terms.earlier(fmt.Sprintf("%q", meaning), term); first != nil {
			term.refuse("allowedTopologies has the same entry twice").because(first)
		}
	})
}

func checkStorageParameters(parameters *field) {
	const mostBytes = 256 << 10
	size := 0
	for key, value := range parameters.atMostItems(512).entries() {
		size += len(key) + len(value.text())
		if key == "" {
			value.refuse("a parameter needs a name").onKey()
		}
	}
	if size > mostBytes {
		parameters.refuse("the parameters take %d bytes, and at most %d are allowed", size, mostBytes).onKey()
	}
}

func checkCSIDriver(object *field) {
	spec := object.get("spec")
	spec.get("volumeLifecycleModes").eachOneOf("Persistent", "Ephemeral")
	spec.get("fsGroupPolicy").exactlyOneOf("ReadWriteOnceWithFSType", "File", "None")
	if spec.since(35) { // drivers set it for clusters that may have its gate on, and it does no harm on the others
		spec.get("nodeAllocatableUpdatePeriodSeconds").atLeast(10)
	}
	audiences := distinct{}
	spec.each("tokenRequests", func(request *field) {
		audience := request.get("audience")
		if first := audiences.earlier(audience.text(), audience); first != nil {
			audience.refuse("two tokens are requested for the audience %q", audience.text()).because(first)
		}
		checkTokenLifetime(request.get("expirationSeconds"))
	})
}

func checkAccessModes(modes *field) {
	modes.required().eachOneOf("ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod")
	items := modes.items()
	for _, mode := range items {
		if mode.is("ReadWriteOncePod") && slices.ContainsFunc(items, func(other *field) bool { return other.text() != mode.text() }) {
			mode.refuse(`"ReadWriteOncePod" cannot be combined with other access modes`)
			return
		}
	}
}

func checkCapacity(storage *field) {
	checkPositiveAmount(storage.required())
	checkAmount(storage)
}

// checkVolumeSpec checks what claims and volumes have in common.
func checkVolumeSpec(spec *field) {
	checkAccessModes(spec.get("accessModes"))
	spec.get("storageClassName").inForm(dnsSubdomain)
	spec.get("volumeMode").exactlyOneOf("Filesystem", "Block")
}

// checkClaim checks a PersistentVolumeClaim or a template for one.
func checkClaim(claim *field) {
	spec := claim.get("spec").required()
	if !spec.isSet() {
		return
	}
	checkVolumeSpec(spec)
	checkClassAnnotation(claim)
	checkCapacity(spec.get("resources").get("requests").get("storage"))
	spec.with("selector", checkLabelSelector)
	spec.gated("volumeAttributesClassName", 34).inForm(dnsSubdomain)

	source, reference := spec.get("dataSource"), spec.get("dataSourceRef")
	// From a claim of its own, the server drops a lone dataSource that is neither a claim nor a snapshot.
	known := source.get("kind").is("PersistentVolumeClaim") && source.get("apiGroup").isEmpty() ||
		source.get("kind").is("VolumeSnapshot") && source.get("apiGroup").is("snapshot.storage.k8s.io")
	spec.refusedOnlyIf(known || reference.isSet() || claim.parent != nil, func() { source.ifSet(checkDataSource) })
	reference.ifSet(checkDataSource)
	for _, key := range []string{"apiGroup", "kind", "name"} {
		if a, b := source.get(key), reference.get(key); source.isSet() && reference.isSet() && a.text() != b.text() {
			a.refuse("dataSource and dataSourceRef must agree, but their %s is %s and %s", key, a.shown(), b.shown()).because(b)
		}
	}
}

func checkDataSource(source *field) {
	source.require("name", "kind")
	if group := source.get("apiGroup").inForm(dnsSubdomain); group.isEmpty() && !source.get("kind").is("", "PersistentVolumeClaim") {
		group.requiredWhen(source.get("kind"))
	}
}

func checkPersistentVolume(object *field) {
	spec := object.get("spec").required()
	if !spec.isSet() {
		return
	}
	checkVolumeSpec(spec)
	checkCapacity(spec.get("capacity").get("storage"))
	for name, amount := range spec.get("capacity").entries() {
		if name != "storage" {
			amount.refuse("the capacity of a volume can only be storage, not %q", name).onKey()
		}
	}
	spec.with("nodeAffinity", func(affinity *field) { affinity.get("required").required().ifSet(checkNodeSelector) })
	spec.gated("volumeAttributesClassName", 34).exactlyInForm(dnsSubdomain).ifSet(func(class *field) { spec.get("csi").requiredWhen(class) })
	reclaim := spec.get("persistentVolumeReclaimPolicy").oneOf("Retain", "Delete", "Recycle")
	if root := spec.get("hostPath").get("path"); reclaim.is("Recycle") && path.Clean(root.text()) == "/" {
		reclaim.refuse(`"Recycle" would empty the node's root directory`).because(root)
	}
	if reclaim.is("Recycle") && reclaim.since(33) {
		reclaim.deprecate(`the reclaim policy "Recycle" is deprecated`).hint("use dynamic provisioning")
	}
	checkClassAnnotation(object)
	checkPersistentSource(spec)
}

func checkClassAnnotation(object *field) {
	if class := object.get("metadata").get("annotations").get("volume.beta.kubernetes.io/storage-class"); class.isText() && class.since(27) {
		class.deprecate("%s is deprecated since Kubernetes 1.8", class.fullName()).hint("use spec.storageClassName").onKey()
	}
}

func checkPersistentSource(spec *field) {
	var sources []string
	for key, source := range spec.entries() {
		switch {
		case key == "csi":
			checkCSIVolume(source)
		case key == "local":
			checkNoParentSteps(source.get("path").required())
			spec.get("nodeAffinity").requiredWhen(source)
		case isStorageSource(key):
			checkStorageSource(source)
			checkSecretOfVolume(source)
		default:
			continue
		}
		sources = append(sources, key)
	}
	if spec.atMostOneKey(sources...) == 0 && spec.isMap() {
		spec.refuse("a PersistentVolume needs a source, such as csi, nfs or local").onKey()
	}
}

// checkSecretOfVolume checks the references that, unlike a pod's, can lead into any namespace.
func checkSecretOfVolume(source *field) {
	source.with("secretRef", func(secret *field) {
		switch source.step.Key {
		case "iscsi":
			secret.require("name")
		case "cinder", "storageos":
			secret.require("namespace")
		}
	})
}

func checkCSIVolume(volume *field) {
	volume.get("driver").requiredInForm(driverName)
	volume.require("volumeHandle")
	for _, key := range []string{"controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef", "nodeExpandSecretRef"} {
		volume.with(key, func(secret *field) {
			secret.get("name").requiredInForm(dnsSubdomain)
			secret.get("namespace").requiredInForm(dnsLabel)
		})
	}
}
