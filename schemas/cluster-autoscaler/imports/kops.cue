package imports

import shared "addgen.dev/addgen/cue/imports"

// The settings that no parameter has, with their flags and defaults.
_kopsFlags: {
	awsUseStaticInstanceList: {flag: "aws-use-static-instance-list", fallback: false}
	cordonNodeBeforeTerminating: {flag: "cordon-node-before-terminating", fallback: true}
	emitPerNodegroupMetrics: {flag: "emit-per-nodegroup-metrics", fallback: false}
	ignoreDaemonSetsUtilization: {flag: "ignore-daemonsets-utilization", fallback: false}
	newPodScaleUpDelay: {flag: "new-pod-scale-up-delay", fallback: "0s"}
	scaleDownUnreadyTime: {flag: "scale-down-unready-time", fallback: "20m0s"}
	skipNodesWithCustomControllerPods: {flag: "skip-nodes-with-custom-controller-pods", fallback: true}
}

kops: {
	shared.Account
	values: _
	facts:  _

	let autoscaler = values.clusterAutoscaler
	let onAWS = (*values.cloudProvider | "aws") == "aws"
	let workers = {
		for name, group in *values.instanceGroups | {} if (*group.role | "Node") =~ "^(?i)node$" {"\(name).\(values.metadata.name)": group}
	}

	owns: ["clusterAutoscaler"]
	defaults: clusterAutoscaler: {
		enabled: false
		for name, setting in _kopsFlags {(name): setting.fallback}
	}
	enabled: {
		from: ["cloudProvider", "clusterAutoscaler.enabled"]
		when: autoscaler.enabled && onAWS
	}
	convert: {
		version: {when: autoscaler.image == _|_, note: "the Cluster does not name the autoscaler's version; set version to the one that runs"}

		// kops never discovers groups, so without its InstanceGroups vet asks for nodeGroups.
		groups: params: {
			cloudProvider: "aws"
			autoDiscovery: false
			nodeGroups: {for name, group in workers if *group.autoscale | true {(name): {min: *group.minSize | 2, max: *group.maxSize | min}}}
		}
		priorities: {
			from: ["clusterAutoscaler.createPriorityExpanderConfig"]
			when: autoscaler.expander == "priority"
			let ranked = [for name, group in workers if group.autoscale != _|_ {pattern: name, priority: "\(*group.autoscalePriority | 0)"}]
			if autoscaler.customPriorityExpanderConfig == _|_ {
				params: priorities: {for one in ranked {(one.priority): [for other in ranked if other.priority == one.priority {other.pattern}]}}
			}
		}
		arguments: {
			from: [for name, _ in _kopsFlags {"clusterAutoscaler.\(name)"}]
			params: extraArgs: (_name): [for name, setting in _kopsFlags if autoscaler[name] != setting.fallback {"--\(setting.flag)=\(autoscaler[name])"}]
		}
		(shared.KopsRole & {spec: values, "facts": facts, account: _name, workload: "Deployment/\(_name)"}).convert
	}
}
