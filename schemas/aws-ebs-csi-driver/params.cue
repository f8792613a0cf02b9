package ebs

import (
	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// How many controller pods run. One leads, and the others stand by.
	replicas: *2 | int & >=1 @kubespray(aws_ebs_csi_controller_replicas, default=1) @helm(controller.replicaCount)

	// Whether a volume is created in the zone where its pod is scheduled. It can be
	// turned off only up to v0.8.
	volumeScheduling: *true | bool @kubespray(aws_ebs_csi_enable_volume_scheduling)

	// Whether to run csi-snapshotter, which takes VolumeSnapshots. It needs
	// the snapshot CRDs: in the output, or as "snapshot.storage.k8s.io" in cluster.installedAPIs.
	volumeSnapshots: *false | bool @kubespray(aws_ebs_csi_enable_volume_snapshot) @helm(sidecars.snapshotter.forceEnable)

	// Whether to run csi-resizer, which grows volumes. Default: true, but false up to v0.8.
	volumeResizing?: bool @kubespray(aws_ebs_csi_enable_volume_resizing, default=false)

	// The IAM role that the controller assumes through IRSA. The node plugin needs none.
	roleARN?: aws.#RoleARN @helm(controller.serviceAccount.annotations."eks.amazonaws.com/role-arn")

	// The Secret whose keys key_id and access_key hold the controller's AWS
	// credentials. It need not exist.
	credentialsSecret: *"aws-secret" | kit.#DNSSubdomain @helm(awsAccessSecret.name)

	// The AWS region, from v0.5. Default: cluster.region, or else that of the controller's node.
	region?: aws.#Region @helm(controller.region)

	// Tags every volume and snapshot as owned by the cluster with this ID, from v0.6.
	clusterID?: =~"^\\w[\\w.-]*$" & !~"^.{101}" @expect("at most 100 letters, digits, dots, hyphens and underscores") @helm(controller.k8sTagClusterId) @kops(metadata.name)

	// Further AWS tags for every volume, from v0.5.
	extraVolumeTags?: {[string]: #TagValue} @kubespray(aws_ebs_csi_extra_volume_tags, as=map) @helm(controller.extraVolumeTags)

	// The file system of volumes whose class names none. Default: ext4. It needs
	// csi-provisioner v2.0.0 or later.
	defaultFSType?: #FSType @helm(controller.defaultFsType)

	// How many volumes a node can attach, from v0.6. Default: what its instance type allows.
	volumeAttachLimit?: int & >=1 @helm(node.volumeAttachLimit, unset=-1) @kops(cloudConfig.awsEBSCSIDriver.volumeAttachLimit)

	// How many of a node's attachments to keep for other disks, from v1.45. Default:
	// as many as the instance had when it started.
	reservedVolumeAttachments?: int & >=0 @helm(node.reservedVolumeAttachments, unset=-1)

	// The kubelet's root directory on the nodes.
	kubeletDir: *"/var/lib/kubelet" | csi.#KubeletDir @helm(node.kubeletPath)

	// How much the driver and its sidecars log. Default: 2, but 5 up to v0.8.
	logLevel?: csi.#LogLevel @helm(controller.logLevel)

	// The driver's StorageClasses, by name.
	storageClasses?: [kit.#DNSSubdomain]: #StorageClass

	// One more StorageClass, for a cluster that needs no others.
	storageClass?: {
		// The class's name.
		name: *"ebs-sc" | kit.#DNSSubdomain

		#StorageClass
	}

	// The driver's VolumeSnapshotClasses, by name. They need volumeSnapshots.
	volumeSnapshotClasses?: [kit.#DNSSubdomain]: csi.#VolumeSnapshotClass
}

#StorageClass: {
	csi.#StorageClass

	// The EBS volume type. Default: gp3, but gp2 before v0.8. io1 and io2 need iops or iopsPerGB.
	type?: "gp2" | "gp3" | "io1" | "io2" | "sc1" | "st1" | "standard"

	// The operations a second of each volume, for gp3, io1 and io2.
	iops?: int & >=100 & <=256000

	// In place of iops, the operations a second for each GiB of a volume.
	iopsPerGB?: int & >=1 & <=1000

	// The MiB a second of each gp3 volume. Default: 125.
	throughput?: int & >=125 & <=2000

	// The volumes' file system. Default: defaultFSType.
	fsType?: #FSType

	// Whether volumes are encrypted, even if the account does not do so by default.
	encrypted: *false | bool

	// The KMS key that encrypts them. Default: the account's key for EBS.
	kmsKeyARN?: =~"^arn:aws[a-z-]*:kms:[a-z0-9-]+:[0-9]{12}:(key|alias)/[\\w/-]+$" @expect("a key's ARN, such as arn:aws:kms:eu-west-1:123456789012:key/ID")

	// The availability zones that volumes may be made in. Default: any with a node.
	zones?: [#Zone, ...#Zone]
}

#Zone: =~"^[a-z]{2,4}(-[a-z]+)+-[0-9]+([a-z]|-[a-z0-9-]+)$" @expect("an availability zone such as eu-west-1a")

#FSType: "ext3" | "ext4" | "xfs"

// The driver takes all tags in one argument, which it splits at commas.
#TagValue: =~"^[^,$\\n]*$" & !~"^.{257}" @expect("at most 256 characters, with no comma or dollar sign")
