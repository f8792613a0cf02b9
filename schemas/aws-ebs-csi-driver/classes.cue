package ebs

import (
	"strconv"

	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/csi"
)

// Every class of the output that names the driver, whoever wrote it.
Rules: classes: [_]: {
	params: #Params
	cluster: {...}
	version: int
	output: {...}

	let driverVersion = version
	let modern = version >= _since.modern
	let resizing = [if params.volumeResizing != _|_ {params.volumeResizing}, modern][0]

	rules: {
		for i, object in output.StorageClass if object.provisioner != _|_ if object.provisioner == _driver
		let checked = (csi.ClassRules & {run: {
			class:     object
			at:        "output.StorageClass[\(i)]"
			takes:     _volumeParameters
			others:    "^tagSpecification"
			strict:    true
			"version": driverVersion
			given:     _
			texts:     _

			let type = [if given.type != _|_ {given.type}, if driverVersion >= _since.gp3ByDefault {"gp3"}, "gp2"][0]
			let fsType = [if texts["csi.storage.k8s.io/fstype"] != _|_ {texts["csi.storage.k8s.io/fstype"]}, if params.defaultFSType != _|_ {params.defaultFSType}, "ext4"][0]
			let limits = _volumeTypes[type]
			let number = {for key in ["iops", "iopsPerGB", "throughput"] if given[key] != _|_ if given[key] =~ csi.Count.form {(key): strconv.Atoi(given[key])}}
			let provisioned = [for key in ["iops", "iopsPerGB"] if given[key] != _|_ {key}]

			faults: [
				if limits != _|_ for fault in [
					if driverVersion < limits.since {
						blame:   "type"
						message: "\(type) volumes need the driver \(limits.release) or later, and version is \(params.version)"
					},
					if type =~ "^io" && driverVersion >= _since.gp3ByDefault && len(provisioned) == 0 {
						blame:   "type"
						message: "a volume of type \(type) needs iops or iopsPerGB"
						lacks:   true
					},
					if type =~ "^io" && driverVersion >= _since.gp3ByDefault && !modern && given.iops != _|_ {
						blame:   "iops"
						message: "the driver \(params.version) skips iops for a volume of type \(type)"
						hint:    "use iopsPerGB"
					},
					if limits.iops == _|_ for key in provisioned {
						blame:   key
						message: "a volume of type \(type) takes no \(key)"
						hint:    "remove it, or use gp3, io1 or io2"
					},
					if limits.iops != _|_ && len(provisioned) == 2 {blame: "iopsPerGB", message: "the driver takes either iops or iopsPerGB, not both"},
					if limits.iops != _|_ if number.iops != _|_ if number.iops < limits.iops.least || number.iops > limits.iops.most {
						blame:    "iops"
						severity: "warning"
						message:  "a volume of type \(type) has \(limits.iops.least) to \(limits.iops.most) iops, and cannot get \(number.iops)"
					},
					if limits.iops != _|_ if number.iopsPerGB != _|_ if number.iopsPerGB > limits.iops.perGB {
						blame:    "iopsPerGB"
						severity: "warning"
						message:  "a volume of type \(type) has at most \(limits.iops.perGB) iops for each GiB, and cannot get \(number.iopsPerGB)"
					},
					if type != "gp3" && given.throughput != _|_ {
						blame:   "throughput"
						message: "a volume of type \(type) takes no throughput"
						hint:    "remove it, or use gp3"
					},
					if type == "gp3" && given.iopsPerGB == _|_ if number.throughput != _|_
					let iops = [if number.iops != _|_ if number.iops > limits.iops.least {number.iops}, limits.iops.least][0]
					if 4*number.throughput > iops {
						blame:   "throughput"
						message: "a throughput of \(number.throughput) needs at least \(4*number.throughput) iops, and the class has \(iops)"
						hint:    "raise iops, or lower throughput"
					},
				] {fault},
				if type == "gp3" if number.throughput != _|_ if number.throughput < 125 {blame: "throughput", message: "a volume has a throughput of at least 125"},
				for key, value in texts if key =~ "^tagSpecification" && value !~ "=" {blame: key, message: "\(key) must be a tag as KEY=VALUE"},
				if modern for key, value in texts if key =~ "(?i)(^|/)fstype$" && value !~ "^(?i)(ext[34]|xfs|ntfs)?$" {
					blame:   key
					message: "the driver mounts only ext3, ext4, xfs and ntfs, not \(value)"
				},
				if _notFor[fsType] != _|_ for key in _notFor[fsType] if given[key] != _|_ {blame: key, message: "the driver takes no \(key) for the file system \(fsType)"},
				if given.ext4ClusterSize != _|_ && given.ext4BigAlloc == _|_ {blame: "ext4ClusterSize", message: "ext4ClusterSize needs ext4BigAlloc"},
				if !resizing && object.allowVolumeExpansion != _|_ if object.allowVolumeExpansion == true {
					blame:    ".allowVolumeExpansion"
					severity: "warning"
					message:  "no volume of this class would grow, since the driver's volumeResizing is false"
				},
			]
		}}).run {
			checked.rules
			if checked.given.kmsKeyId != _|_ {
				(aws.Rules & {run: {region: cluster.region, account: cluster.account, named: "\(checked.at).parameters.\(checked.spellings.kmsKeyId)": checked.given.kmsKeyId}}).run.rules
			}
		}

		for i, object in output.VolumeAttributesClass if object.driverName != _|_ if object.driverName == _driver {
			(csi.ClassRules & {run: {
				class: object
				at:    "output.VolumeAttributesClass[\(i)]"
				takes: {volumeType: _volumeParameters.type, for key in _modifiable {(key): _volumeParameters[key]}}
				others:    "^tag(Specification|Deletion)"
				strict:    true
				"version": driverVersion
			}}).run.rules
		}

		for i, object in output.VolumeSnapshotClass if object.driver != _|_ if object.driver == _driver {
			(csi.ClassRules & {run: {
				class:     object
				at:        "output.VolumeSnapshotClass[\(i)]"
				snapshots: params.volumeSnapshots
				takes:     _snapshotParameters
				others:    "^tagSpecification"
				strict:    true
				"version": driverVersion
			}}).run.rules
		}
	}
}

// What only the addon's own classes can get wrong.
Rules: classFields: [_]: {
	params: #Params
	cluster: {...}

	let own = (csi.OwnClasses & {run: {
		single:    params.storageClass
		named:     params.storageClasses
		snapshots: params.volumeSnapshotClasses
		fields: {type: "type", iops: "iops", iopspergb: "iopsPerGB", throughput: "throughput", encrypted: "encrypted", kmskeyid: "kmsKeyARN"}
	}}).run

	rules: own.rules
	rules: {
		for path, class in own.all if path =~ "^storageClass" {
			"\(path) key unused": {
				when: !class.encrypted
				unused: ["\(path).kmsKeyARN"]
				message: "the class's encrypted is false"
			}
			if cluster.region != _|_ if class.zones != _|_ for i, zone in class.zones if zone !~ "^\(cluster.region)[a-z-]" {
				"\(path) zone \(i)": {
					when:     true
					code:     "risky-setting"
					severity: "warning"
					blame: ["\(path).zones[\(i)]"]
					message: "the zone \(zone) is not in cluster.region, \(cluster.region)"
					hint:    "check that it was not copied from another cluster"
				}
			}
		}
	}
}

// The first driver that makes each type, and what EC2 allows it.
_volumeTypes: {
	gp2: since: 0
	sc1: since: 0
	st1: since: 0
	standard: {since: 5_000, release: "v0.5.0"}
	io1: {since: 0, iops: {least: 100, most: 64000, perGB: 50}}
	io2: {since: 7_000, release: "v0.7.0", iops: {least: 100, most: 256000, perGB: 1000}}
	gp3: {since: 8_000, release: "v0.8.0", iops: {least: 3000, most: 80000, perGB: 500}}
}

_volumeParameters: {
	type: {form: "^(gp[23]|io[12]|sc1|st1|standard|sb[gp]1)$", expected: "gp2, gp3, io1, io2, sc1, st1 or standard"}
	iopsPerGB: csi.Count
	encrypted: csi.Boolean
	kmsKeyId: {}
	iops: {csi.Count, since: 8_000}
	throughput: {csi.Count, since: 8_000}
	allowAutoIOPSPerGBIncrease: {csi.Boolean, since: _since.modern}
	ext4BigAlloc: {csi.Boolean, since: _since.modern}
	for key in ["blockExpress", "blockSize", "inodeSize", "bytesPerInode", "numberOfInodes", "ext4ClusterSize"] {(key): since: _since.modern}
	volumeInitializationRate: {csi.Count, since: 1_043_000}
	blockAttachUntilInitialized: {csi.Boolean, since: 1_046_000}
	allowAutoIOPSIncreaseOnModify: {csi.Boolean, since: 1_052_000}
	ext4EncryptionSupport: {csi.Boolean, since: 1_055_000}
}

// Those that a VolumeAttributesClass can change.
_modifiable: ["type", "iops", "iopsPerGB", "throughput", "allowAutoIOPSIncreaseOnModify"]

// Those that the driver refuses for a file system.
_notFor: {
	ext3: ["ext4BigAlloc", "ext4ClusterSize", "ext4EncryptionSupport"]
	xfs: ["bytesPerInode", "numberOfInodes", for key in ext3 {key}]
	ntfs: ["blockSize", "inodeSize", for key in xfs {key}]
}

_snapshotParameters: {
	fastSnapshotRestoreAvailabilityZones: {}
	outpostArn: {form: "^arn:", expected: "an ARN"}
	lockMode: {form: "^(compliance|governance)$", expected: "compliance or governance", since: 1_055_000}
	lockDuration: {csi.Count, since: 1_055_000}
	lockCoolOffPeriod: {csi.Count, since: 1_055_000}
	lockExpirationDate: since: 1_055_000
}
