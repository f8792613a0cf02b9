package imports

import (
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

// The parameter for each flag, and the program's default, which holds where the values leave the flag out.
_parameterOf: {
	"allow-untagged-cloud": {name: "allowUntaggedCloud", fallback: "false"}
	"cluster-name": {name: "clusterName", fallback: "kubernetes"}
	"configure-cloud-routes": {name: "configureCloudRoutes", fallback: "true"}
	"use-service-account-credentials": {name: "useServiceAccountCredentials", fallback: "false"}
	v: {name: "logLevel", fallback: "0"}
}

helm: {
	values: _

	let workload = "DaemonSet/\(_name)"
	let given = shared.Arguments & {
		args: *values.args | []
		taken: ["cloud-provider", "cluster-cidr", "controllers", for flag, _ in _parameterOf {flag}]
	}

	marks: [
		"image.repository=*provider-aws/cloud-controller-manager", "args*=--cloud-provider=aws", "nameOverride=\(_name)",
	]
	// Those of chart 0.0.11, where they are not empty.
	defaults: {
		args: ["--v=2", "--cloud-provider=aws"]
		nameOverride: _name
		resources: requests: cpu: "200m"
		nodeSelector: "node-role.kubernetes.io/control-plane": ""
		tolerations: [
			{key: "node.cloudprovider.kubernetes.io/uninitialized", value: "true", effect: "NoSchedule"},
			for role in ["master", "control-plane"] {key: "node-role.kubernetes.io/\(role)", effect: "NoSchedule"},
		]
		dnsPolicy:          "Default"
		serviceAccountName: "cloud-controller-manager"
		clusterRoleName:    "system:cloud-controller-manager"
		roleName:           "extension-apiserver-authentication-reader"
		roleBindingName:    "cloud-controller-manager:apiserver-authentication-reader"
	}

	convert: {
		account: {from: ["serviceAccountName"], params: serviceAccounts: (_name): name: values.serviceAccountName}
		priority: params: priorityClassName: "system-node-critical"
		network: {from: ["hostNetworking"], params: patches: (workload): spec: template: spec: hostNetwork: *values.hostNetworking | false}
		anyNode: {
			when: values.nodeSelector["node-role.kubernetes.io/control-plane"] == _|_
			params: patches: (workload): spec: template: spec: affinity: null
		}
		mounts: {from: ["extraVolumeMounts"], params: patches: (workload): spec: template: spec: containers: [{name: _name, volumeMounts: values.extraVolumeMounts}]}
		(shared.Replaced & {
			"workload": workload
			container:  _name
			set:        values
			usual:      defaults
			pod: {tolerations: "tolerations", securityContext: "podSecurityContext"}
			main: securityContext: "securityContext"
		}).convert
		arguments: {
			from: ["args"]
			params: {
				for flag, parameter in _parameterOf {(parameter.name): *given.value[flag] | parameter.fallback}
				if given.value.controllers != _|_ {controllers: strings.Split(given.value.controllers, ",")}
				extraArgs: (_name): given.rest
			}
			if given.value."cluster-cidr" != _|_ {instance: cluster: podCIDRs: strings.Split(given.value."cluster-cidr", ",")}
		}
	}
}
