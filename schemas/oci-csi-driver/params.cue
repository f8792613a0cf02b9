package ocicsi

import (
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// The cloud config, with Oracle's own keys. It becomes the file config.yaml in the
	// Secret oci-volume-provisioner. Required, unless existingSecret is set.
	config?: {
		// Act as the instance that the controller runs on, with no API key.
		useInstancePrincipals: *false | bool

		// The region, and the API key of the user to act as.
		auth?: {
			// The region's name, such as "us-phoenix-1". Default: cluster.region, or else the instance's.
			region?: kit.#Text

			// The tenancy's OCID.
			tenancy?: kit.#Text

			// The user's OCID.
			user?: kit.#Text

			// The user's private API key, in PEM form.
			key?: kit.#Text @secret()

			// The passphrase of that key, if it is encrypted.
			passphrase?: string @secret()

			// The key's fingerprint: 16 pairs of hexadecimal digits, joined by colons.
			fingerprint?: kit.#Text
		}

		// The OCID of the compartment that holds the volumes. Default: the instance's.
		compartment?: kit.#Text

		// Limits on the controller's calls to the OCI API.
		rateLimiter?: {
			// Reads a second. Default: 20.
			rateLimitQPSRead?: number & >0 & <=1000000

			// Reads in a burst. Default: 5.
			rateLimitBucketRead?: int & >=1 & <=2147483647

			// Writes a second. Default: 20.
			rateLimitQPSWrite?: number & >0 & <=1000000

			// Writes in a burst. Default: 5.
			rateLimitBucketWrite?: int & >=1 & <=2147483647

			// True lifts all four limits.
			disableRateLimiter?: bool
		}
	}

	// The name of a Secret to use in place of config. It holds the cloud config as config.yaml.
	existingSecret?: kit.#DNSSubdomain

	// Whether to run csi-snapshotter, which backs up block volumes for VolumeSnapshots. It needs
	// the snapshot CRDs: in the output, or as "snapshot.storage.k8s.io" in cluster.installedAPIs.
	volumeSnapshots: *false | bool

	// Whether to run snapshot-controller too, for a cluster that has none.
	snapshotController: *false | bool

	// Whether to run the Lustre driver. Default: true where the release has it. v1.31.2 and
	// releases from v1.32.1 mount Lustre, and from v1.32.2 all but v1.33.0 also create it.
	lustre?: bool

	// The kubelet's root directory on the nodes.
	kubeletDir: *"/var/lib/kubelet" | csi.#KubeletDir

	// The least severe messages that the node driver logs.
	logLevel: *"debug" | "info" | "warn" | "error"

	// StorageClasses of block volumes, by name.
	storageClasses?: [kit.#DNSSubdomain]: #StorageClass

	// One more StorageClass, for a cluster that needs no others.
	storageClass?: {
		// The class's name.
		name: *"oci-bv" | kit.#DNSSubdomain

		#StorageClass
	}

	// VolumeSnapshotClasses of block volumes, by name. They need volumeSnapshots.
	volumeSnapshotClasses?: [kit.#DNSSubdomain]: {
		csi.#VolumeSnapshotClass

		// Whether a backup holds all data, or what changed since the last. Default: incremental.
		backupType?: "incremental" | "full"
	}
}

#StorageClass: {
	csi.#StorageClass

	// The volumes' file system. Default: ext4.
	fsType?: "ext3" | "ext4" | "xfs"

	// How a volume is attached to its node. Default: iscsi.
	attachmentType?: "iscsi" | "paravirtualized"

	// The volumes' performance units for each GB: 0 is the cheapest, and 20 or more is fast. Default: 10.
	vpusPerGB?: int & >=0 & <=120

	// The Vault key that encrypts the volumes. Default: one that Oracle manages.
	kmsKeyID?: =~"^ocid1\\.key\\.\\S+$" @expect("a key's OCID, which starts with ocid1.key.")
}
