package ocicsi

import (
	"strings"

	"addgen.dev/addgen/cue/csi"
)

// Every class of the output that names one of the drivers, whoever wrote it.
Rules: classes: [_]: {
	params:  #Params
	version: int
	output: {...}

	let driverVersion = version
	let provisionsLustre = (version & #ProvisionsLustre) != _|_ && [if params.lustre != _|_ {params.lustre}, true][0]

	rules: {
		for i, object in output.StorageClass if object.provisioner != _|_
		for kind, driver in _drivers if object.provisioner == driver.name {
			(csi.ClassRules & {run: {
				class:     object
				at:        "output.StorageClass[\(i)]"
				takes:     _volumeParameters[kind]
				strict:    false
				"version": driverVersion
				given:     _

				faults: [
					for keys in _neededParameters[kind] if len([for key in keys if given[key] != _|_ {}]) == 0 {
						blame:   ".parameters"
						lacks:   true
						message: "the driver needs the parameter \(strings.Join(keys, " or "))"
					},
					if kind == "block" if given[_classFields.fsType] != _|_ if given[_classFields.fsType] !~ "^(ext[34]|xfs)?$" {
						blame:    _classFields.fsType
						severity: "warning"
						message:  "the driver formats volumes as ext4 in place of \(given[_classFields.fsType])"
						hint:     "use ext3, ext4 or xfs"
					},
					if kind == "lustre" && !provisionsLustre {
						blame:    ".provisioner"
						severity: "warning"
						message:  "no volume of this class would be created, since the controller runs no Lustre driver"
						hint:     "that needs lustre, and version v1.32.2 or later, other than v1.33.0"
					},
				]
			}}).run.rules
		}

		for i, object in output.VolumeSnapshotClass if object.driver != _|_ if object.driver == _drivers.block.name {
			(csi.ClassRules & {run: {
				class:     object
				at:        "output.VolumeSnapshotClass[\(i)]"
				snapshots: params.volumeSnapshots
				takes:     _snapshotParameters
				strict:    false
				"version": driverVersion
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
		fields: {backuptype: "backupType", for field, key in _classFields {(strings.ToLower(key)): field}}
	}}).run

	rules: own.rules
}

_tags: {form: "(?s)^(\\s*\\{.*\\}\\s*)?$", expected: "a JSON object", isJSON: true}
_initialTags: {"oci.oraclecloud.com/initial-freeform-tags-override": _tags, "oci.oraclecloud.com/initial-defined-tags-override": _tags}

_volumeParameters: {
	block: {
		_initialTags
		"attachment-type": {form: "^(?i:iscsi|paravirtualized)$", expected: "iscsi or paravirtualized"}
		vpusPerGB: {form: "^([0-9]{1,2}|1[01][0-9]|120)$", expected: "a number from 0 to 120"}
		"kms-key-id": {}
	}
	fss: {
		_initialTags
		for key in [
			"availabilityDomain", "compartmentOcid", "mountTargetOcid", "mountTargetSubnetOcid", "nsgOcids", "exportPath", "exportOptions", "encryptInTransit", "kmsKeyOcid",
		] {(key): {}}
	}
	lustre: {
		_initialTags
		for key in [
			"availabilityDomain", "compartmentId", "subnetId", "nsgIds", "performanceTier", "kmsKeyId", "fileSystemName", "setupLnet", "lustreSubnetCidr",
			"lustrePostMountParameters", "rootSquashEnabled", "rootSquashUid", "rootSquashGid", "rootSquashClientExceptions",
		] {(key): {}}
	}
}

// A class needs one key of each list.
_neededParameters: {
	block: []
	fss: [["availabilityDomain"], ["mountTargetOcid", "mountTargetSubnetOcid"]]
	lustre: [["subnetId"], ["performanceTier"]]
}

_snapshotParameters: {
	backupType: {form: "^(?i:incremental|full)$", expected: "incremental or full"}
	"oci.oraclecloud.com/freeform-tags": _tags
	"oci.oraclecloud.com/defined-tags":  _tags
}
