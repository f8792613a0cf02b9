package addgen

import "addgen.dev/addgen/cue/kit"

// Kubernetes would take "$patch" as a name, though it is meant as it is in a list or a patch.
#VariableName: !~"^\\$patch$" @expect("a variable's name (null removes an inherited one)")

// A variable's text, or one source of it as under Kubernetes' valueFrom.
#Variable: string | #VariableSource @expect("a string, or a map with a source such as secretKeyRef")

#VariableSource: {
	// An entry of a Secret in the addon's namespace.
	secretKeyRef?: #KeyReference

	// An entry of a ConfigMap in the addon's namespace.
	configMapKeyRef?: #KeyReference

	// A field of the pod.
	fieldRef?: {
		// The field, such as spec.nodeName or metadata.labels['KEY'].
		fieldPath!: kit.#Text

		// The version that fieldPath is written for.
		apiVersion?: "v1"
	}

	// A request or limit of a container.
	resourceFieldRef?: {
		// The amount, such as limits.memory.
		resource!: kit.#Text

		// The container, if not the variable's own.
		containerName?: kit.#DNSLabel

		// The unit of the value.
		divisor?: #Quantity
	}

	// An entry of a file of KEY=VALUE lines, in an emptyDir volume.
	fileKeyRef?: {
		// The volume.
		volumeName!: kit.#DNSLabel

		// The file, relative to the volume.
		path!: kit.#Text

		// The entry's key.
		key!: kit.#Text

		// True lets the pod start without the entry.
		optional?: bool
	}
}

#KeyReference: {
	// The object's name.
	name!: kit.#DNSSubdomain

	// The entry's key.
	key!: kit.#Text

	// True lets the pod start without the entry.
	optional?: bool
}
