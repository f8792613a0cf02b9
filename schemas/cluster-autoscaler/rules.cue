package autoscaler

import (
	"list"
	"regexp"
	"strconv"
	"strings"

	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/flags"
)

// How many minor releases the autoscaler may be from the cluster before that is an error.
_mostSkew: 2

// From this release it always watches resource.k8s.io/v1, which that Kubernetes is the first to serve.
_alwaysWatchesDevices: {since: 1_035_000, kubernetes: 1_034_000}

// The releases that have the least-nodes expander: the first range, and all from the second.
_leastNodes: [{since: 1_029_005, before: 1_030_000}, {since: 1_030_003}]

Rules: version: [_]: {
	params:     #Params
	version:    int
	kubernetes: int

	let minor = mod(div(kubernetes, 1_000), 1_000)
	let ahead = mod(div(version, 1_000), 1_000) - minor
	let lacksDevices = version >= _alwaysWatchesDevices.since && kubernetes < _alwaysWatchesDevices.kubernetes
	let hasLeastNodes = version >= _leastNodes[0].since && version < _leastNodes[0].before || version >= _leastNodes[1].since

	rules: {
		otherMinor: {
			when: ahead != 0 && !lacksDevices
			code: "unsupported-kubernetes"
			severity: [if ahead > _mostSkew || ahead < -_mostSkew {"error"}, "warning"][0]
			blame: ["version"]
			message: "cluster-autoscaler \(params.version) predicts the scheduler of another minor release than the cluster's, Kubernetes 1.\(minor)"
			hint:    "use a v1.\(minor) release"
		}
		kubernetesTooOld: {
			when: lacksDevices
			code: "unsupported-kubernetes"
			blame: ["version"]
			message: "cluster-autoscaler \(params.version) needs Kubernetes 1.34 or later, which serves resource.k8s.io/v1"
			hint:    "use a v1.\(minor) release"
		}
		leastNodesTooEarly: {
			when: !hasLeastNodes && list.Contains(params.expanders, "least-nodes")
			code: "conflicting-parameters"
			blame: ["expanders"]
			message: "cluster-autoscaler \(params.version) lacks the expander least-nodes"
			hint:    "use v1.29.5, or v1.30.3 or later"
		}
	}
}

Rules: cloud: [_]: {
	params: #Params
	cluster: {...}

	let onAWS = params.cloudProvider == "aws"
	let onOCI = params.cloudProvider == "oci"
	let pinned = onAWS && !params.externalPermissions
	let given = (flags.Given & {run: {args: params.extraArgs[_name], path: "extraArgs.\(_name)"}}).run.flags
	let hasGroups = [if params.nodeGroups != _|_ {len(params.nodeGroups) > 0}, false][0]
	let discovers = [if params.autoDiscovery != _|_ {params.autoDiscovery}, !hasGroups][0]
	let groupsByFlag = given.nodes != _|_ || given."node-group-auto-discovery" != _|_

	rules: {
		awsUnused: {
			when: onOCI
			unused: ["autoDiscovery", "autoDiscoveryTags", "region", "externalPermissions", "roleARN"]
			message: "it applies only on AWS, and cloudProvider is oci"
		}
		ociUnused: {
			when: onAWS
			unused: ["compartment"]
			message: "it applies only on Oracle Cloud, and cloudProvider is aws"
		}
		needsRegion: {
			when: onAWS && params.region == _|_ && cluster.region == _|_
			code: "missing-field"
			blame: ["cluster.region", "region"]
			message: "on AWS, cluster-autoscaler needs cluster.region, or a region of its own"
			hint:    "set it to the region of the Auto Scaling groups, such as eu-west-1"
		}
		nothingToScale: {
			when: !hasGroups && !groupsByFlag && (onOCI || !discovers)
			code: "missing-field"
			blame: [if onAWS {"autoDiscovery"}, "nodeGroups"]
			message: "cluster-autoscaler has nothing to scale without nodeGroups\([if onAWS {" or autoDiscovery"}, ""][0])"
			hint:    "give each group's min and max in nodeGroups"
		}
		tagsUnused: {
			when: onAWS && !discovers
			unused: ["autoDiscoveryTags"]
			message: "autoDiscovery is off"
			hint:    "remove it, or set autoDiscovery to true"
		}
		roleUnused: {
			when: pinned
			unused: ["roleARN"]
			message: "without externalPermissions the pods use the control-plane nodes' instance profile"
			hint:    "set externalPermissions to true"
		}
		needsNodeCount: {
			when: pinned && params.roleARN == _|_ && cluster.controlPlaneNodes == _|_
			code: "missing-field"
			blame: ["cluster.controlPlaneNodes"]
			message: "without externalPermissions, cluster-autoscaler runs on control-plane nodes, and needs cluster.controlPlaneNodes"
			hint:    "set it; on a managed control plane such as EKS, set the addon's externalPermissions to true"
		}
		managedControlPlane: {
			when: pinned && params.roleARN == _|_ && cluster.controlPlaneNodes == 0
			code: "needs-control-plane"
			blame: ["externalPermissions"]
			message: "without externalPermissions, cluster-autoscaler runs on control-plane nodes, and cluster.controlPlaneNodes is 0"
			hint:    "set externalPermissions to true, and give the pods an IAM role with roleARN"
		}
	}
}

Rules: identity: [_]: {
	params: #Params
	cluster: {...}

	rules: {}
	if params.cloudProvider != _|_ if params.cloudProvider == "aws" {
		rules: (aws.Rules & {run: {
			region:      cluster.region
			account:     cluster.account
			annotations: params.serviceAccountAnnotations
			accounts:    params.serviceAccounts
			named: {"region": params.region, roleARN: params.roleARN}
		}}).run.rules
	}
}

Rules: groups: [_]: {
	params: #Params

	let names = [if params.nodeGroups != _|_ for name, _ in params.nodeGroups {name}]
	let pools = [for name in names if name =~ _pool {name}]

	rules: {
		for name in names let group = params.nodeGroups[name] let path = "nodeGroups.\(strconv.Quote(name))" {
			"\(name) too small": {
				when: group.max < group.min
				code: "conflicting-parameters"
				blame: ["\(path).max"]
				message: "max (\(group.max)) must be at least min (\(group.min))"
			}
			"\(name) is no pool": {
				when: params.cloudProvider == "oci" && name !~ _pool
				code: "invalid-value"
				blame: [path]
				message: "on Oracle Cloud a node group is the OCID of an instance pool or a node pool, not \(strconv.Quote(name))"
				hint:    "it starts with ocid1.instancepool. or ocid1.nodepool."
			}
		}
		let others = [for name in pools if regexp.Find(_pool, name) != regexp.Find(_pool, pools[0]) {name}]
		mixedPools: {
			when: params.cloudProvider == "oci" && len(others) > 0
			code: "conflicting-parameters"
			blame: ["nodeGroups.\(strconv.Quote(others[0]))"]
			message: "nodeGroups has both instance pools and node pools, and one autoscaler takes only one kind"
		}
	}
}

_pool: #"^ocid1\.(instancepool|nodepool)\."#

Rules: expanders: [_]: {
	params:  #Params
	version: int

	let chosen = [if params.expanders != _|_ {params.expanders}, []][0]
	let given = (flags.Given & {run: {args: params.extraArgs[_name], path: "extraArgs.\(_name)"}}).run.flags
	let byPriority = list.Contains(chosen, "priority")

	rules: {
		for i, expander in chosen {
			"\(i) repeated": {
				when: list.Contains(chosen[:i], expander)
				code: "invalid-value"
				blame: ["expanders[\(i)]"]
				message: "expanders has \(expander) twice"
			}
			if i > 0 {
				"\(i) after random": {
					when: chosen[i-1] == "random" && !list.Contains(chosen[:i], expander)
					code: "invalid-value"
					blame: ["expanders[\(i)]"]
					message: "\(expander) comes after random, which leaves no tie to break"
					hint:    "put random last, or leave it out"
				}
			}
		}
		prioritiesUnused: {
			when: !byPriority && given.expander == _|_
			unused: ["priorities"]
			message: "only the priority expander reads it"
			hint:    "add priority to expanders"
		}
		if params.priorities != _|_ for priority, patterns in params.priorities for i, pattern in patterns if regexp.Valid(pattern) == _|_ {
			"pattern \(priority) \(i)": {
				when: true
				code: "invalid-value"
				blame: ["priorities.\(strconv.Quote(priority))[\(i)]"]
				message: "\(strconv.Quote(pattern)) is not a regular expression of Go's"
				hint:    "write .* for any text"
			}
		}
		if given.expander != _|_ for name in strings.Split(given.expander.value, ",") if name != "grpc" if (name & #Expander) == _|_ {
			"flag names \(name)": {
				when: true
				code: "invalid-value"
				blame: [given.expander.blame]
				message: "on AWS and Oracle Cloud the autoscaler has no expander \(strconv.Quote(name)), and would exit"
				hint:    "use random, most-pods, least-waste, least-nodes, priority or grpc"
			}
		}
		if given.address != _|_ {
			otherPort: {
				when: given.address.value !~ ":\(_port)$" && params.patches."Deployment/cluster-autoscaler" == _|_
				code: "conflicting-parameters"
				blame: [given.address.blame]
				message: "with this --address, the liveness probe would still ask port \(_port), and fail"
				hint:    "remove it, or change the container's port http with a patch"
			}
		}
		if given."enable-dynamic-resource-allocation" != _|_ {
			devicesOff: {
				when: version >= _alwaysWatchesDevices.since && given."enable-dynamic-resource-allocation".value == "false"
				code: "unsupported-flag"
				blame: [given."enable-dynamic-resource-allocation".blame]
				message: "from v1.35 the autoscaler exits if --enable-dynamic-resource-allocation is false"
				hint:    "remove it"
			}
		}

		// The program takes this flag many times, but one in extraArgs replaces all of the addon's.
		groupsReplaced: {
			when: given.nodes != _|_
			unused: ["nodeGroups"]
			message: "--nodes in extraArgs replaces it"
			hint:    "put all the groups in nodeGroups"
		}
	}
}

Rules: priorities: [_]: {
	params: #Params
	output: _

	let maps = [for map in output."ConfigMap/cluster-autoscaler-priority-expander" if map.metadata.namespace == params.namespace {map}]

	rules: missing: {
		when:     list.Contains(params.expanders, "priority") && len(maps) == 0
		code:     "risky-setting"
		severity: "warning"
		blame: ["expanders"]
		message: "the priority expander does nothing without priorities, unless something else provides the ConfigMap \(_prioritiesName)"
		hint:    "set priorities"
	}
}

// The addon serves two clouds, so it cannot leave this to Addon.cloud.
Rules: otherClouds: [_]: {
	params: #Params
	addons: _

	let others = [for name, addon in addons if addon.cloud != _|_ if addon.cloud != params.cloudProvider {name}]
	let alike = [for name, addon in addons if addon.cloud != _|_ if addon.cloud == params.cloudProvider {name}]

	rules: mixed: {
		// With addons of both clouds, the mix is reported already.
		when: len(others) > 0 && len(alike) == 0
		code: "mixed-clouds"
		blame: ["cloudProvider"]
		message: "cloudProvider is \(params.cloudProvider), but \(others[0]) is for the cloud \(addons[others[0]].cloud)"
		hint:    "name the cloud that the cluster runs on"
	}
}
