package rbdprovisioner

import "addgen.dev/addgen/cue/kit"

#Params: {
	// The image's dated tag, such as "ubuntu_bionic-20200521". Its date decides
	// permissions and tolerations. Default: the newest known one that fits the cluster.
	version?: string @helm(images.tags.ceph_rbd_provisioner, as=tag)

	// The namespace of the addon's objects. It must exist, or be in extraObjects.
	namespace: *"ceph" | kit.#DNSLabel

	// How many pods run.
	replicas: *2 | _ @helm(pod.replicas.rbd_provisioner)

	// Labels that a node must have.
	nodeSelector: *{"openstack-control-plane": "enabled"} | _

	// What the names of the account, roles and ConfigMap start with. To take over
	// from Helm, give the release's name.
	releaseName: *"ceph-provisioners" | kit.#DNSLabel

	// The pods' release_group label, which is part of the selector. Default: releaseName.
	releaseGroup?: kit.#LabelValue & !="" @helm(release_group)

	// An annotation on the Deployment and its pods. Changing it restarts them.
	releaseUUID: *"" | string @helm(release_uuid)

	// The name by which a StorageClass asks for this provisioner.
	provisionerName: *"ceph.com/rbd" | #QualifiedName @helm(storageclass.rbd.provisioner)

	// How pods are replaced.
	strategy: {
		// "Recreate" stops the old pods first; "RollingUpdate" replaces a few at a time.
		type: *"Recreate" | "RollingUpdate" @helm(pod.lifecycle.upgrades.deployments.pod_replacement_strategy)

		// How many pods may be missing during a rolling update. Default: "25%".
		maxUnavailable?: #Pods @helm(pod.lifecycle.upgrades.deployments.rolling_update.max_unavailable)

		// How many more pods may run during a rolling update. Default: "25%".
		maxSurge?: #Pods @helm(pod.lifecycle.upgrades.deployments.rolling_update.max_surge)
	}

	// How many old ReplicaSets to keep. Default: 10.
	revisionHistoryLimit?: int & >=0 & <=2147483647 @helm(pod.lifecycle.upgrades.deployments.revision_history)

	// How the pods keep apart from each other.
	antiAffinity: {
		// Whether keeping apart is "preferred", "required" or not asked for ("none").
		type: *"preferred" | "required" | "none" @helm(pod.affinity.anti.type.default, pod.affinity.anti.type.provisioner, map="preferredDuringSchedulingIgnoredDuringExecution:preferred requiredDuringSchedulingIgnoredDuringExecution:required")

		// The node label in whose value they should differ.
		topologyKey: *"kubernetes.io/hostname" | #QualifiedName @helm(pod.affinity.anti.topologyKey.default, pod.affinity.anti.topologyKey.provisioner)

		// How much the preference counts.
		weight: *10 | int & >=1 & <=100 @helm(pod.affinity.anti.weight.default, pod.affinity.anti.weight.provisioner)
	}

	// The pods' security context. It also takes Kubernetes' other fields.
	podSecurityContext: {
		// The user that containers run as, unless they name another.
		runAsUser: *0 | #ID

		// True refuses to start a container as user 0.
		runAsNonRoot?: bool
		...
	} @helm(pod.security_context.provisioner.pod)

	// The containers' security contexts. They also take Kubernetes' other fields.
	securityContexts: {
		// The provisioner's.
		"ceph-rbd-provisioner": {
			// The user that it runs as. Default: the pod's.
			runAsUser?: #ID

			// True refuses to start it as user 0. Default: the pod's.
			runAsNonRoot?: bool

			// Whether a process may gain more privileges than its parent.
			allowPrivilegeEscalation: *false | bool

			// Whether the image's files are read-only.
			readOnlyRootFilesystem: *true | bool
			...
		} @helm(pod.security_context.provisioner.container.ceph_rbd_provisioner)

		// That of the container that waits.
		init: {
			// The user that it runs as.
			runAsUser: *65534 | #ID

			// True refuses to start it as user 0. Default: the pod's.
			runAsNonRoot?: bool

			// Whether a process may gain more privileges than its parent.
			allowPrivilegeEscalation: *false | bool

			// Whether the image's files are read-only.
			readOnlyRootFilesystem: *true | bool
			...
		} @helm(pod.security_context.kubernetes_entrypoint.container.kubernetes_entrypoint)
	}

	// What must be ready before the provisioner starts. Set a list to [] to drop
	// its default.
	waitFor: {
		// Jobs in the addon's namespace that must have succeeded.
		jobs: *["ceph-rbd-pool"] | [...kit.#DNSSubdomain] @helm(dependencies.static.rbd_provisioner.jobs)

		// Services that must have an endpoint.
		services: *[{name: "ceph-mon"}] | [...#Service]

		// DaemonSets in the addon's namespace whose pod on the same node must be ready.
		daemonSets: *[] | [...kit.#DNSSubdomain] @helm(dependencies.static.rbd_provisioner.daemonset)

		// Containers of the same pod that must be ready. None can be while an init
		// container waits, so any name here draws a warning.
		containers: *[] | [...kit.#DNSLabel] @helm(dependencies.static.rbd_provisioner.container)

		// Sets of pods, in each of which one must be ready.
		pods: *[] | [...#PodSet] @helm(dependencies.static.rbd_provisioner.pod)

		// Custom resources in the addon's namespace that must exist.
		customResources: *[] | [...#CustomResource] @helm(dependencies.static.rbd_provisioner.custom_resources)
	}

	// A StorageClass for the provisioner; {} gives one with these defaults.
	storageClass?: {
		// The class's name.
		name: *"general" | kit.#DNSSubdomain @helm(storageclass.rbd.metadata.name)

		// Whether claims that name no class get this one.
		default: *true | bool @helm(storageclass.rbd.metadata.default_storage_class)

		// Ceph's monitors. Default: the Service ceph-mon in the addon's namespace.
		monitors?: [#Monitor, ...#Monitor] @helm(conf.ceph.global.mon_host, as=list)

		// The Ceph pool that holds the images.
		pool: *"rbd" | #CephName @helm(storageclass.rbd.parameters.pool)

		// The file system of new volumes. Default: ext4.
		fsType?: "ext2" | "ext3" | "ext4" | "xfs" @helm(storageclass.rbd.parameters.fsType)

		// The format of new images. Format 1 is deprecated, and has no features.
		imageFormat: *"2" | "1" @helm(storageclass.rbd.parameters.imageFormat)

		// The features of new images: "layering", the only one supported, or "" for none.
		imageFeatures: *"layering" | "" @helm(storageclass.rbd.parameters.imageFeatures)

		// What happens to an image when its claim is deleted. Default: "Delete".
		reclaimPolicy?: "Delete" | "Retain"

		// Options for mounting a volume. From the image of 20200217.
		mountOptions?: [...kit.#Text]

		// The Ceph user that creates and deletes images.
		adminID: *"admin" | #CephName @helm(storageclass.rbd.parameters.adminId)

		// The Secret with that user's key.
		adminSecretName: *"pvc-ceph-conf-combined-storageclass" | kit.#DNSSubdomain @helm(storageclass.rbd.parameters.adminSecretName)

		// That Secret's namespace. Default: the addon's.
		adminSecretNamespace?: kit.#DNSLabel @helm(storageclass.rbd.parameters.adminSecretNamespace, default=ceph)

		// The Ceph user with which nodes map images.
		userID: *"admin" | #CephName @helm(storageclass.rbd.parameters.userId)

		// The Secret with that user's key.
		userSecretName: *"pvc-ceph-client-key" | kit.#DNSSubdomain @helm(storageclass.rbd.parameters.userSecretName)

		// That Secret's namespace. Default: each claim's.
		userSecretNamespace?: kit.#DNSLabel @helm(storageclass.rbd.parameters.userSecretNamespace)
	} @helm(storageclass.rbd.provision_storage_class, as=switch, default=true, if=manifests.storageclass)
}

#Service: {
	// The Service's name.
	name!: kit.#DNSLabel

	// Its namespace. Default: the addon's.
	namespace?: kit.#DNSLabel
}

#PodSet: {
	// The labels that the pods have.
	labels!: [#QualifiedName]: kit.#LabelValue

	// Their namespace. Default: the addon's.
	namespace?: kit.#DNSLabel

	// True counts only pods on the same node.
	requireSameNode?: bool
}

#CustomResource: {
	// The resource's API group and version.
	apiVersion!: =~"^[a-z0-9][-a-z0-9.]*/[a-z][a-z0-9]*$" @expect("a group and a version, such as ceph.rook.io/v1")

	// Its kind.
	kind!: =~"^[A-Za-z][-A-Za-z0-9]*$" @expect("a kind, such as CephCluster")

	// Its name.
	name!: kit.#DNSSubdomain

	// Values that it must have.
	fields?: [...#Field]
}

#Field: {
	// The field's path, such as "status.state".
	key!: kit.#Text

	// The string that it must hold.
	value!: string
}

#ID: int & >=0 & <=2147483647

#Pods: int & >=0 & <=2147483647 | =~"^[0-9]{1,4}%$" @expect("a number of pods, or a percentage such as 25%")

#QualifiedName: =~"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?$" @expect("a name of at most 63 characters after an optional domain, such as example.com/name")

#CephName: =~"^[\\w.][\\w.-]*$" @expect("a name of letters, digits, dots, hyphens and underscores")

#Monitor: =~"^([A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?|\\[[0-9A-Fa-f:.]+\\])(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?$" @expect("one host and an optional port, such as 192.0.2.11:6789")
