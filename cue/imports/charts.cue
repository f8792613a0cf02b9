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

	// The chart's default securityContext, which is also the addon's.
	security: _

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
		renamed: {when: fullName != name, note: "the release's objects are named \(fullName) and addgen's \(name), so they are replaced and not taken over"}
		pullPolicy: {from: ["image.pullPolicy"], instance: cluster: imagePullPolicy: values.image.pullPolicy}
		podLabels: {from: ["podLabels"], when: len(values.podLabels) > 0, params: patches: (workload): spec: template: metadata: labels: values.podLabels}
		podSecurity: {
			from: ["podSecurityContext"]
			when: len(values.podSecurityContext) > 0
			params: patches: (workload): spec: template: spec: securityContext: values.podSecurityContext
		}
		containerSecurity: {
			from: ["securityContext"]
			when: values.securityContext != security
			params: patches: (workload): spec: template: spec: containers: [{"name": container, securityContext: values.securityContext}]
		}
		account: {
			from: ["serviceAccount.name", "serviceAccount.create"]
			when: (*values.serviceAccount.name | "") != ""
			params: serviceAccounts: (name): {"name": values.serviceAccount.name, create: values.serviceAccount.create}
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
