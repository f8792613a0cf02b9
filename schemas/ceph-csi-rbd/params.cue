package cephcsi

import (
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// The ID by which storage classes name the Ceph cluster, usually the output of
	// `ceph fsid`. It is part of every volume's handle, so it cannot change later.
	clusterID!: #ClusterID @helm(csiConfig[0].clusterID)

	// The addresses of the cluster's monitors.
	monitors!: #Monitors @helm(csiConfig[0].monitors)

	// The RADOS namespace that holds the images. Default: the pool's own.
	radosNamespace?: #CephName @helm(csiConfig[0].rbd.radosNamespace)

	// Further Ceph clusters, by the ID that a class gives as its clusterID.
	extraClusters?: [#ClusterID]: {
		// The addresses of the cluster's monitors.
		monitors!: #Monitors

		// The RADOS namespace that holds the images. Default: the pool's own.
		radosNamespace?: #CephName

		// The Secret with a user of this cluster. Default: the addon's secretName.
		secretName?: kit.#DNSSubdomain
	}

	// Key management services, by the ID that a class gives as its encryptionKMSID. Each
	// has ceph-csi's own keys, such as vaultAddress. Credentials stay in the Secrets that those name.
	kms?: [#CephName]: {
		// The kind of service.
		encryptionKMSType!: "vault" | "vaulttokens" | "vaulttenantsa" | "metadata" | "aws-metadata" | "aws-sts-metadata" | "azure-kv" | "ibmkeyprotect" | "kmip"

		// For vaulttokens and vaulttenantsa, the keys that differ in a namespace.
		tenants?: [string]: [string]: string

		// For kmip, the seconds that a read may take.
		READ_TIMEOUT?: int & >=1

		// For kmip, the seconds that a write may take.
		WRITE_TIMEOUT?: int & >=1

		[!~"^(tenants|READ_TIMEOUT|WRITE_TIMEOUT)$"]: string
	}

	// How many provisioner pods run. Each needs a node of its own.
	replicas: *3 | int & >=1 @helm(provisioner.replicaCount)

	// The name under which the driver registers, and the provisioner of its classes.
	driverName: *"rbd.csi.ceph.com" | #DriverName @helm(driverName)

	// Tells this installation's volumes from those of another that uses the same
	// pool. It cannot change once volumes exist. Default: "default".
	instanceID?: #CephName @helm(instanceID)

	// A name for this Kubernetes cluster, recorded in each image's metadata.
	clusterName?: #CephName @helm(provisioner.clustername)

	// Whether to run csi-snapshotter, which takes VolumeSnapshots. It needs
	// the snapshot CRDs: in the output, or as "snapshot.storage.k8s.io" in cluster.installedAPIs.
	volumeSnapshots: *false | bool

	// The file system of volumes whose class names none.
	defaultFSType: *"ext4" | "xfs" @helm(provisioner.defaultFSType)

	// Node labels that the driver reports as its topology. Every node must have them.
	topologyLabels?: [kit.#LabelKey, ...kit.#LabelKey] @helm(topology.domainLabels)

	// Node labels that give a node's place in the CRUSH map, so that it reads from
	// the nearest OSD. Without them it reads from the primary.
	readAffinityLabels?: [kit.#LabelKey, ...kit.#LabelKey] @helm(readAffinity.crushLocationLabels, if=readAffinity.enabled)

	// Whether to blocklist the Ceph clients of a node that is out of service, from v3.15.
	fencing: *false | bool @helm(provisioner.fencing)

	// Whether the provisioner uses its node's network, for a Ceph that pods cannot reach.
	hostNetwork: *false | bool @helm(provisioner.enableHostNetwork)

	// The kubelet's root directory on the nodes.
	kubeletDir: *"/var/lib/kubelet" | csi.#KubeletDir @helm(kubeletDir)

	// Whether the node plugin mounts /etc/selinux. Turn it off where the nodes have
	// no such directory and /etc is read-only.
	mountSELinuxConfig: *true | bool @helm(selinuxMount)

	// The content of ceph.conf. Default: one that requires cephx authentication.
	cephConf?: kit.#Text @helm(cephconf)

	// How much the driver logs.
	logLevel: *5 | csi.#LogLevel @helm(logLevel)

	// How much the provisioner's sidecars log.
	sidecarLogLevel: *1 | csi.#LogLevel @helm(sidecarLogLevel)

	// The driver's liveness, for Prometheus.
	metrics: {
		// Whether each pod has a container that serves it, behind a Service.
		enabled: *true | bool @helm(nodeplugin.httpMetrics.enabled)

		// The node plugin's port, which must be free on every node.
		nodePluginPort: *8080 | int & >=1 & <=65535 @helm(nodeplugin.httpMetrics.containerPort)

		// The provisioner's port.
		provisionerPort: *8080 | int & >=1 & <=65535 @helm(provisioner.httpMetrics.containerPort)
	}

	// The Secret, in the addon's namespace, with the userID and userKey that
	// classes use. You create it.
	secretName: *"csi-rbd-secret" | kit.#DNSSubdomain @helm(storageClass.provisionerSecret)

	// The driver's StorageClasses, by name.
	storageClasses?: [kit.#DNSSubdomain]: #StorageClass

	// One more StorageClass, for a cluster that needs no others.
	storageClass?: {
		// The class's name.
		name: *"csi-rbd-sc" | kit.#DNSSubdomain @helm(storageClass.name)

		#StorageClass
		pool:          _ @helm(storageClass.pool)
		dataPool?:     _ @helm(storageClass.dataPool)
		fsType:        _ @helm(storageClass.fstype)
		imageFeatures: _ @helm(storageClass.imageFeatures)
		mounter?:      _ @helm(storageClass.mounter)
		mountOptions?: _ @helm(storageClass.mountOptions)
		reclaimPolicy: _ @helm(storageClass.reclaimPolicy)
	} @helm(storageClass.create, as=switch)

	// The driver's VolumeSnapshotClasses, by name. They need volumeSnapshots.
	volumeSnapshotClasses?: [kit.#DNSSubdomain]: {
		csi.#VolumeSnapshotClass
		#Access
	}
}

#StorageClass: {
	csi.#StorageClass
	#Access

	// The replicated pool that holds the images.
	pool: *"replicapool" | #CephName

	// An erasure-coded pool for their data.
	dataPool?: #CephName

	// The volumes' file system.
	fsType: *"ext4" | "xfs"

	// The images' RBD features, separated by commas; "" for those that Ceph gives by default.
	imageFeatures: *"layering" | "" | #ImageFeatures

	// What maps an image on the node. Default: rbd, the kernel's client.
	mounter?: "rbd" | "rbd-nbd"

	// Whether the nodes encrypt the volumes.
	encrypted: *false | bool

	// The entry of kms that keeps the passphrases. Default: none; all volumes have the
	// one that the class's Secret holds as encryptionPassphrase.
	encryptionKMSID?: #CephName

	// What is encrypted: the device, with LUKS, or the files, with fscrypt on ext4. Default: block.
	encryptionType?: "block" | "file"
}

#Access: {
	// The Ceph cluster: a key of extraClusters. Default: the addon's clusterID.
	clusterID?: #ClusterID

	// The Secret with the class's Ceph user. Default: that of its cluster.
	secretName?: kit.#DNSSubdomain
}

#ClusterID: =~"^\\w[\\w.-]{0,63}$" @expect("an ID of at most 64 letters, digits, dots, hyphens and underscores, such as the output of `ceph fsid`")

#Monitors: [#Monitor, ...#Monitor] @expect("a list of addresses, such as [\"192.0.2.11:6789\"]")

#Monitor: =~"^([A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?|\\[[0-9A-Fa-f:.]+\\])(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?$" @expect("host or host:port, such as 192.0.2.11:6789 or [2001:db8::1]:3300")

#CephName: =~"^[\\w.][\\w.-]*$" @expect("letters, digits, dots, hyphens and underscores")

#DriverName: =~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$" & !~"^.{64}" @expect("a name of at most 63 lower-case letters, digits, inner hyphens and dots")

#ImageFeatures: =~_imageFeatures & !~",$" @expect("some of layering, exclusive-lock, object-map, fast-diff, journaling and deep-flatten, separated by commas")

_imageFeatures: "^((layering|exclusive-lock|object-map|fast-diff|journaling|deep-flatten)(,|$))+$"
