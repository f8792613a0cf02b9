package imports

import (
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

// The releases of kops that turn it on by themselves need this Kubernetes.
_onByDefaultSince: 1_022_000

kops: {
	shared.Account
	values:     _
	kubernetes: _
	facts:      _

	let aws = shared.KopsAWS & {spec: values}
	let handler = values.nodeTerminationHandler
	let newest = "v1.25.5"
	let queueName = shared.KopsName & {full: strings.Replace(values.metadata.name, ".", "-", -1), limit: 75}

	owns: ["nodeTerminationHandler"]
	defaults: nodeTerminationHandler: {
		enabled: (values.nodeTerminationHandler != _|_ || kubernetes >= _onByDefaultSince) && !(*values.karpenter.enabled | false)
		version: newest
	}
	enabled: {
		from: ["cloudProvider", "nodeTerminationHandler.enabled"]
		when: (*values.cloudProvider | "aws") == "aws" && handler.enabled
	}
	convert: {
		version: {when: handler.version == newest, note: "version is that of kops in August 2026; older releases install others"}
		queue: {
			when: handler.enableSQSTerminationDraining
			uses: ["account"]
			let domain = [if aws.partition == "aws-cn" {"amazonaws.com.cn"}, "amazonaws.com"][0]
			params: queueURL: "https://sqs.\(aws.region).\(domain)/\(facts.account)/\(queueName.short)-nth"
		}
		(shared.KopsRole & {spec: values, "facts": facts, account: _name, workload: "Deployment/\(_name)", needed: handler.enableSQSTerminationDraining}).convert
	}
}
