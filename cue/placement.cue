package addgen

import "addgen.dev/addgen/cue/kit"

#Placement: {
	// Labels that a node must have. They replace the addon's default ones; those
	// that it needs in order to run, such as the operating system, stay.
	nodeSelector?: [string]: kit.#LabelValue

	// Taints that the pods tolerate, besides those that the addon needs. Layers add up.
	tolerations?: [...#Toleration] @merge()

	// Kubernetes affinity rules. Required node terms narrow the addon's own; any
	// other list replaces the addon's list of the same name.
	affinity?: {
		// Which nodes the pods require or prefer.
		nodeAffinity?: {...}

		// Which pods they should run beside.
		podAffinity?: {...}

		// Which pods they should keep away from.
		podAntiAffinity?: {...}
	}

	// The pods' priority class; "" for none.
	priorityClassName?: "" | kit.#DNSSubdomain
}

#Toleration: {
	// The taint's key. Leave it out, with operator "Exists", to match all.
	key?: string

	// "Equal" compares the taint's value and is Kubernetes' default; "Exists" takes any.
	operator?: "Equal" | "Exists"

	// The taint's value, with operator "Equal".
	value?: kit.#LabelValue

	// The taint's effect. Leave it out to match all.
	effect?: "NoSchedule" | "PreferNoSchedule" | "NoExecute"

	// How long a pod stays on a node that gets a matching NoExecute taint. With
	// that effect, your toleration goes over the addon's own for the same taint.
	tolerationSeconds?: int
}
