package csi

import (
	"encoding/json"
	"strconv"
	"strings"
)

// ClassRules checks a StorageClass, VolumeSnapshotClass or VolumeAttributesClass of the
// output that names a driver. Give it inputs under any name, and embed the rules of that.
ClassRules: [_]: {
	// The object, and its path, such as "output.StorageClass[0]".
	class: _
	at:    string

	// The parameters that the driver reads: each with the pattern of its values and
	// the words for that, with isJSON if they are, and with the first release that has it.
	takes: _

	// A pattern for further keys that it reads.
	others?: string

	// Whether the driver takes keys in any case, and refuses unknown ones. If not, it skips those.
	strict: bool

	// The driver's version.
	version: int

	// For a VolumeSnapshotClass, whether csi-snapshotter runs.
	snapshots?: bool

	// The class's parameters, under the driver's spelling. faults may read them.
	given: [string]: string
	given: {
		if !strict for key, value in texts {(key): value}
		if strict for key, spelling in spellings {(key): texts[spelling]}
	}

	// What else is wrong with it: each with a message, perhaps a hint and a severity, and
	// in blame either the key of a parameter or, after a dot, a field of the class.
	// One with the field lacks is about a missing parameter.
	faults: [...]

	// The same, as the class spells them.
	texts: [string]: string
	texts: {if (class.parameters & {...}) != _|_ for key, value in class.parameters if "\(value)" != _|_ {(key): "\(value)"}}

	// How the class spells each key of given, where that may differ.
	spellings: {
		if strict for key, _ in takes
		let found = [for written, _ in texts if strings.ToLower(written) == strings.ToLower(key) {written}]
		if len(found) > 0 {(key): found[0]}
	}
	let sidecarKeys = _sidecarKeys[class.kind]
	let known = [for key, _ in takes {key}]
	let unknown = [
		for key, _ in texts if takes[key] == _|_ if key !~ sidecarKeys
		if [if others != _|_ {key !~ others}, true][0]
		if !strict || len([for name in known if strings.ToLower(name) == strings.ToLower(key) {}]) == 0 {key},
	]

	// A missing parameter is probably the unknown one, misspelled, which is then the one error.
	let misspelled = len(unknown) > 0 && len([for fault in faults if fault.lacks != _|_ {}]) > 0

	let common = [
		for key, value in given if takes[key] != _|_ let taken = takes[key] for fault in [
			if taken.form != _|_ if value !~ taken.form || taken.isJSON != _|_ && value != "" && !json.Valid(value) {blame: key, message: "\(key) must be \(taken.expected), not \(strconv.Quote(value))"},
			if taken.since != _|_ if version < taken.since {blame: key, message: "the driver takes \(key) only from v\(div(taken.since, 1_000_000)).\(mod(div(taken.since, 1_000), 1_000)).0"},
		] {fault},
		for key, _ in texts if strings.HasSuffix(key, "-secret-name") if key =~ sidecarKeys if texts["\(key)space"] == _|_ {
			blame:   key
			message: "\(key) needs \(key)space beside it"
		},
	]

	rules: {
		if snapshots != _|_ if !snapshots {
			"\(at) without a snapshotter": {
				when: true
				code: "invalid-config"
				blame: [if class.metadata.name != _|_ {"volumeSnapshotClasses.\(strconv.Quote(class.metadata.name))"}, "\(at).driver"]
				message: "a VolumeSnapshotClass takes no snapshots while its driver's volumeSnapshots is false"
				hint:    "set volumeSnapshots to true"
			}
		}
		for fault in [for fault in common {fault}, for fault in faults if !misspelled || fault.lacks == _|_ {fault}] {
			let key = [if spellings[fault.blame] != _|_ {spellings[fault.blame]}, fault.blame][0]
			"\(at) \(fault.message)": {
				when: true
				code: [if fault.severity != _|_ {"risky-setting"}, "invalid-config"][0]
				blame: [if key =~ "^\\." {at + key}, if key !~ "^\\." {"\(at).parameters.\(strconv.Quote(key))"}]
				message: fault.message
				if fault.hint != _|_ {hint: fault.hint}
				if fault.severity != _|_ {severity: fault.severity}
			}
		}
		for key in unknown {
			let ofSidecar = strings.HasPrefix(key, _prefix)
			"\(at) unknown \(key)": {
				when: true
				blame: ["\(at).parameters.\(strconv.Quote(key))"]
				if ofSidecar {keys: [for name in _sidecarExamples[class.kind] {_prefix + name}], message: "the sidecar refuses the parameter \(strconv.Quote(key))"}
				if !ofSidecar {keys: known, message: "the driver has no parameter \(strconv.Quote(key))\([if !strict {", and skips it"}, ""][0])"}
				if strict || ofSidecar || misspelled {code: "invalid-config"}
				if !strict && !ofSidecar && !misspelled {code: "risky-setting", severity: "warning"}
			}
		}
	}
}

// Forms of values, for takes.
Boolean: {form: "^(true|false)$", expected: "\"true\" or \"false\""}
Count: {form: "^[0-9]{1,10}$", expected: "a whole number"}

// The sidecars keep the parameters with this prefix to themselves.
_prefix: "csi.storage.k8s.io/"

_sidecarKeys: {
	StorageClass:          "^csi\\.storage\\.k8s\\.io/(fstype|((provisioner|controller-(publish|expand|modify)|node-(stage|publish|expand))-)?secret-name(space)?)$|^(?i:fstype)$|^csi\\w+SecretName(space)?$"
	VolumeSnapshotClass:   "^csi\\.storage\\.k8s\\.io/snapshotter-(list-)?secret-name(space)?$"
	VolumeAttributesClass: "^$"
}

_sidecarExamples: {
	StorageClass: ["fstype", for step in ["provisioner", "controller-publish", "controller-expand", "node-stage", "node-publish", "node-expand"] for part in ["name", "namespace"] {"\(step)-secret-\(part)"}]
	VolumeSnapshotClass: ["snapshotter-secret-name", "snapshotter-secret-namespace"]
	VolumeAttributesClass: []
}
