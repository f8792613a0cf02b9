package imports

import (
	"list"
	"regexp"
	"strings"

	"addgen.dev/addgen/cue/flags"
)

// The conversions for a chart that is laid out as `helm create` does, with one workload.
// Embed its `convert` in the addon's.
UsualChart: {
	// The inputs of #Import.
	values: _
	facts:  _

	// The name of the addon's workload and account, the workload's kind, and its container.
	name:      string
	kind:      string
	container: *name | string

	// The chart's defaults.
	defaults: _

	// The names that the chart gives, and its selector.
	chartName: [if (*values.nameOverride | "") != "" {values.nameOverride}, name][0]
	fullName: [
		if (*values.fullnameOverride | "") != "" {values.fullnameOverride},
		if strings.Contains(facts.release, chartName) {facts.release},
		"\(facts.release)-\(chartName)",
	][0]
	selector: {"app.kubernetes.io/name": chartName, "app.kubernetes.io/instance": facts.release}

	let workload = "\(kind)/\(name)"

	convert: {
		selectors: {from: ["nameOverride", "fullnameOverride"], when: fullName == name, uses: ["release"], params: selectors: (name): selector}
		(Renamed & {ours: name, theirs: fullName}).convert
		(PullPolicy & {"workload": workload, "container": container, key: "image", image: values.image}).convert
		podLabels: {from: ["podLabels"], when: len(values.podLabels) > 0, params: patches: (workload): spec: template: metadata: labels: values.podLabels}
		(Replaced & {
			"workload":  workload
			"container": container
			set:         values
			usual:       defaults
			pod: {tolerations: "tolerations", affinity: "affinity", securityContext: "podSecurityContext"}
			main: securityContext: "securityContext"
		}).convert
		(ChartAccount & {key: "serviceAccount", given: values.serviceAccount, ours: name, theirs: fullName}).convert
	}
}

// The conversion for a release whose objects have another name than the addon's.
Renamed: {
	ours:   string
	theirs: string

	convert: renamed: {
		from: ["nameOverride", "fullnameOverride"]
		when: ours != theirs
		note: "the release's objects are named \(theirs) and addgen's \(ours), so they are replaced and not taken over"
		lost: "addgen's objects keep their names; delete the release's once they run"
	}
}

// The conversion for one container's pull policy, which the cluster's would set for every addon.
PullPolicy: {
	workload:  string
	container: string

	// The path of the image's values, and those values.
	key:   string
	image: _

	convert: "\(workload) \(container) pull policy": {
		from: ["\(key).pullPolicy"]
		when: (*image.pullPolicy | "IfNotPresent") != "IfNotPresent"
		params: patches: (workload): spec: template: spec: containers: [{name: container, imagePullPolicy: image.pullPolicy}]
	}
}

// The conversion that keeps the name of a release's service account, which cloud roles trust.
ChartAccount: {
	// The path of the values `create` and `name`, and those values.
	key:   string
	given: _

	// The addon's name for the account, and the chart's where the values give none.
	ours:   string
	theirs: string

	let named = (*given.name | "") != ""
	convert: (key): {
		from: ["\(key).name", "\(key).create"]

		// Pods that ran as the namespace's default account get one of the addon's.
		when: named || given.create
		params: serviceAccounts: (ours): {
			name: [if named {given.name}, theirs][0]
			if !given.create {create: false}
		}
	}
}

// The conversions for values that replace a field of a chart's pods, where addgen's settings add
// to it. Each gives a patch, which import drops if the setting alone has the same result.
Replaced: {
	workload:  string
	container: string

	// A map of values, the chart's defaults for it, and its path with a final dot.
	set:    _
	usual:  _
	prefix: *"" | string

	// The keys in it, by field of the pod and of the container. That for resources is "resources".
	pod: [string]:  string
	main: [string]: string

	let exact = {
		for fields in [pod, main] for key in fields {
			let value = *set[key] | {}
			(key): {
				changed: len(value)+len(*usual[key] | {}) > 0 && value != (*usual[key] | {})
				patch: [if len(value) == 0 {null}, if (value & [...]) != _|_ {value}, {"$patch": "replace", value}][0]
			}
		}
	}
	convert: {
		for field, key in pod {
			(prefix + key): {from: [prefix + key], when: exact[key].changed, params: patches: (workload): spec: template: spec: (field): exact[key].patch}
		}
		for field, key in main {
			(prefix + key): {from: [prefix + key], when: exact[key].changed, params: patches: (workload): spec: template: spec: containers: [{name: container, (field): exact[key].patch}]}
		}
		(OnlyResources & {"workload": workload, "container": container, key: prefix + "resources", given: *set.resources | {}, "usual": *usual.resources | {}}).convert
	}
}

// The conversions that take from a container the requests and limits that changed values lack.
OnlyResources: {
	workload:  string
	container: string

	// The path of the values, the values, and the chart's default.
	key:   string
	given: _
	usual: _

	for side in ["requests", "limits"] {
		let lacking = [for name in ["cpu", "memory"] if given[side][name] == _|_ {name}]
		convert: "\(workload) \(container) \(side)": {
			from: ["\(key).\(side)", if len(given) == 0 {key}]
			when: given != usual && len(lacking) > 0
			params: patches: (workload): spec: template: spec: containers: [{
				name: container
				resources: (side): [if len(*given[side] | {}) == 0 {null}, {for name in lacking {(name): null}}][0]
			}]
		}
	}
}

// Arguments parts a container's arguments into the flags that parameters take over, and the rest.
Arguments: {
	args: [...string]

	// The names of the flags that are taken over.
	taken: [...string]

	// Every flag's value, by its name without dashes.
	value: {for name, flag in (flags.Given & {run: {"args": args, path: ""}}).run.flags {(name): flag.value}}

	// An argument without dashes is the value of the flag before it.
	let names = [for arg in args {regexp.ReplaceAll("(?s)^(?:--?([^=]*))?.*$", arg, "$1")}]
	rest: [for i, arg in args if !list.Contains(taken, [if names[i] == "" && i > 0 {names[i-1]}, names[i]][0]) {arg}]
}
