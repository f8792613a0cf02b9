package cephcsi

import (
	"math/bits"
	"strconv"
	"strings"

	"addgen.dev/addgen/cue/csi"
)

// Every class of the output that names the driver, whoever wrote it.
Rules: classes: [_]: {
	params:  #Params
	version: int
	output: {...}

	let driverVersion = version
	let clusterIDs = [params.clusterID, if params.extraClusters != _|_ for id, _ in params.extraClusters {id}]

	// The faults of either kind of class in reaching Ceph. A patch may add clusters that the parameters lack.
	let reaching = {
		given: _
		steps: _

		let unnamed = [for step in steps let key = "csi.storage.k8s.io/\(step)-secret-name" if given[key] == _|_ {key}]
		list: [
			if given.clusterID == _|_ {blame: ".parameters", lacks: true, message: "the driver needs the parameter clusterID", hint: "set it to \(params.clusterID)"},
			if given.clusterID != _|_ if given.clusterID != params.clusterID
			if params.extraClusters[given.clusterID] == _|_ if params.patches."ConfigMap/ceph-csi-config" == _|_ {
				blame:   "clusterID"
				message: "the driver knows no Ceph cluster \(given.clusterID), only \(strings.Join(clusterIDs, ", "))"
				hint:    "correct it, or add it to extraClusters"
			},
			if len(unnamed) > 0 if len([for key, _ in given if key =~ _anySecret {}]) == 0 {
				blame:   ".parameters"
				lacks:   true
				message: "the driver needs the Secret of a Ceph user, in \(strings.Join(unnamed, " and "))"
				hint:    "give each with its namespace, or make the class with the addon's own parameters"
			},
		]
	}

	rules: {
		for i, object in output.StorageClass if object.provisioner != _|_ if object.provisioner == params.driverName {
			(csi.ClassRules & {run: reaching & {
				class:     object
				at:        "output.StorageClass[\(i)]"
				takes:     _volumeParameters
				others:    _laterParameters
				strict:    false
				"version": driverVersion
				given:     _
				list:      _
				steps: ["provisioner", "node-stage"]

				let features = [if given.imageFeatures != _|_ {given.imageFeatures}, ""][0]
				let encrypted = [if given.encrypted != _|_ {given.encrypted =~ "^(1|t|T|true|True|TRUE)$"}, false][0]

				faults: [
					for fault in list {fault},
					if given.pool == _|_ if given.topologyConstrainedPools == _|_ {blame: ".parameters", lacks: true, message: "the driver needs the parameter pool"},
					if features != "layering" for feature, needed in _featureNeeds if features =~ feature && features !~ needed {
						blame:   "imageFeatures"
						message: "the image feature \(feature) needs \(needed)"
						hint:    "add \(needed) to imageFeatures"
					},
					if features =~ "journaling" if [if given.mounter != _|_ {given.mounter}, "rbd"][0] != "rbd-nbd" if given.tryOtherMounters == _|_ {
						blame:   "imageFeatures"
						message: "the kernel cannot map images with the feature journaling"
						hint:    "set mounter to rbd-nbd"
					},
					if !encrypted for key in ["encryptionKMSID", "encryptionType"] if given[key] != _|_ {
						blame:   key
						message: "\(key) encrypts nothing while encrypted is not true"
						hint:    "set encrypted, or remove \(key)"
					},
					if encrypted if given.encryptionKMSID != _|_ if given.encryptionKMSID !~ "^(default)?$"
					if params.kms[given.encryptionKMSID] == _|_ if params.patches."ConfigMap/ceph-csi-encryption-kms-config" == _|_ {
						blame:   "encryptionKMSID"
						message: "the addon's kms has no entry \(given.encryptionKMSID)"
					},
					if encrypted if given.encryptionType != _|_ if given.encryptionType == "file"
					if [if given[_fsType] != _|_ {given[_fsType]}, params.defaultFSType][0] != "ext4" {
						blame:   "encryptionType"
						message: "the encryptionType file needs the file system ext4"
					},
					if given.topologyConstrainedPools != _|_ if params.topologyLabels == _|_ {
						blame:    "topologyConstrainedPools"
						severity: "warning"
						message:  "topologyConstrainedPools needs the addon's topologyLabels"
					},
					if given.objectSize != _|_ if given.objectSize =~ csi.Count.form if bits.OnesCount(strconv.Atoi(given.objectSize)) != 1 {
						blame:   "objectSize"
						message: "objectSize must be a power of two, such as 4194304"
					},
					if (given.stripeUnit == _|_) != (given.stripeCount == _|_) {blame: ".parameters", lacks: true, message: "the driver takes stripeUnit and stripeCount only together"},
				]
			}}).run.rules
		}

		for i, object in output.VolumeSnapshotClass if object.driver != _|_ if object.driver == params.driverName {
			(csi.ClassRules & {run: reaching & {
				class:     object
				at:        "output.VolumeSnapshotClass[\(i)]"
				snapshots: params.volumeSnapshots
				takes: {clusterID: {}, pool: {}, snapshotNamePrefix: {}}
				strict:    false
				"version": driverVersion
				steps: ["snapshotter"]
				list:   _
				faults: list
			}}).run.rules
		}
	}
}

// What only the addon's own classes can get wrong.
Rules: classFields: [_]: {
	params: #Params

	let own = (csi.OwnClasses & {run: {
		single:    params.storageClass
		named:     params.storageClasses
		snapshots: params.volumeSnapshotClasses
		fields: {clusterid: "clusterID", pool: "pool", datapool: "dataPool", imagefeatures: "imageFeatures", mounter: "mounter", encrypted: "encrypted", encryptionkmsid: "encryptionKMSID", encryptiontype: "encryptionType"}
	}}).run

	rules: own.rules
	rules: secretUnused: {
		when: len([for class in own.all if class.secretName == _|_ if params.extraClusters[class.clusterID].secretName == _|_ {}]) == 0
		unused: ["secretName"]
		message: "none of the addon's classes uses it"
	}
}

_fsType: "csi.storage.k8s.io/fstype"

// The keys that name one Secret for every step, or do so in the oldest spelling.
_anySecret: "^csi\\.storage\\.k8s\\.io/secret-name$|^csi\\w+SecretName$"

_featureNeeds: {"object-map": "exclusive-lock", "fast-diff": "object-map", journaling: "exclusive-lock"}

_volumeParameters: {
	imageFeatures: {form: "^$|\(_imageFeatures)", expected: "some of layering, exclusive-lock, object-map, fast-diff, journaling and deep-flatten, separated by commas"}
	mounter: {form: "^rbd(-nbd)?$", expected: "rbd or rbd-nbd"}
	encrypted: {form: "^([01tTfF]|true|True|TRUE|false|False|FALSE)$", expected: csi.Boolean.expected}
	encryptionType: {form: "^(block|file)$", expected: "block or file"}
	topologyConstrainedPools: {form: "^\\s*\\[|^$", expected: "a JSON list", isJSON: true}
	stripeUnit:  csi.Count
	stripeCount: csi.Count
	objectSize:  csi.Count
	for key in [
		"clusterID", "pool", "dataPool", "journalPool", "radosNamespace", "encryptionKMSID", "volumeNamePrefix",
		"snapshotNamePrefix", "mkfsOptions", "tryOtherMounters", "mapOptions", "unmapOptions", "cephLogDir", "cephLogStrategy",
	] {(key): {}}
}

// Releases after v3.12 add limits on I/O and choices of cipher, which are not checked.
_laterParameters: "(?i:iops|bps|BytesPerSecond|VolSizeBytes)|^(encryption(Cipher|KeySize|SectorSize)|integrityMode)$"
