package metricsserver

import (
	"list"
	"strings"
	"time"

	"addgen.dev/addgen/cue/flags"
)

// The oldest minor release of Kubernetes that upstream supports each release on, newest first.
_supported: [
	{since: 9_000, kubernetes: 1_034_000, name: "1.34"},
	{since: 8_000, kubernetes: 1_031_000, name: "1.31"},
	{since: 0, kubernetes: 1_019_000, name: "1.19"},
]

Rules: general: [_]: {
	params:     #Params
	version:    int
	kubernetes: int

	let oldest = [for row in _supported if version >= row.since {row}][0]

	rules: {
		kubernetesTooOld: {
			when:     kubernetes < oldest.kubernetes
			code:     "unsupported-kubernetes"
			severity: "warning"
			blame: ["version"]
			message: "upstream supports metrics-server \(params.version) only from Kubernetes \(oldest.name)"
			hint:    "leave version out to get the release for this cluster"
		}
		kubeletPort: {
			when: params.hostNetwork && params.port == _defaultPorts.pod
			code: "conflicting-parameters"
			blame: ["port", "hostNetwork"]
			message: "with hostNetwork, port cannot be \(_defaultPorts.pod), which the kubelet holds"
			hint:    "leave port out to get \(_defaultPorts.host)"
		}
		privilegedPort: {
			when:     params.port < 1024
			code:     "risky-setting"
			severity: "warning"
			blame: ["port"]
			message: "the server does not run as root, so most nodes will refuse it port \(params.port)"
			hint:    "use a port from 1024; the Service's stays 443"
		}
		repeatedAddressType: {
			when: len({for type in params.kubeletAddressTypes {(type): true}}) < len(params.kubeletAddressTypes)
			code: "invalid-value"
			blame: ["kubeletAddressTypes"]
			message: "kubeletAddressTypes names a type twice"
		}
		caBundleAlone: {
			when: params.caBundle != _|_ && params.tlsSecret == _|_
			code: "missing-field"
			blame: ["caBundle"]
			message: "caBundle needs tlsSecret, since it cannot verify a certificate that the server signs itself"
			hint:    "name the Secret that holds the certificate in tlsSecret"
		}
	}
}

// What the server checks when it starts. A flag in extraArgs takes the place of its parameter.
Rules: arguments: [_]: {
	params: #Params

	let given = (flags.Given & {run: {args: params.extraArgs[_name], path: "extraArgs.\(_name)"}}).run.flags
	let resolution = [if given."metric-resolution" != _|_ {given."metric-resolution"}, {value: params.metricResolution, blame: "metricResolution"}][0]
	let timeout = [
		if given."kubelet-request-timeout" != _|_ {given."kubelet-request-timeout"},
		{value: [if params.kubeletRequestTimeout != _|_ {params.kubeletRequestTimeout}, "10s"][0], blame: "kubeletRequestTimeout"},
	][0]
	let malformed = [for setting in [resolution, timeout] if setting.value != _|_ if time.ParseDuration(setting.value) == _|_ {setting}]
	let insecure = [if given."kubelet-insecure-tls" != _|_ {given."kubelet-insecure-tls".value != "false"}, params.kubeletInsecureTLS][0]

	rules: {
		for setting in malformed {
			"\(setting.blame) is no duration": {
				when: true
				code: "invalid-value"
				blame: [setting.blame]
				message: "this flag takes a duration such as 30s, not \"\(setting.value)\""
			}
		}
		if len(malformed) == 0 {
			let between = time.ParseDuration(resolution.value)
			let allowed = time.ParseDuration(timeout.value)

			resolutionTooShort: {
				when: between < 10*time.Second
				code: "invalid-value"
				blame: [resolution.blame]
				message: "the time between scrapes must be at least 10s, not \(resolution.value)"
				hint:    "use 12s or more; below that, also lower kubeletRequestTimeout"
			}
			noTimeout: {
				when: allowed <= 0
				code: "invalid-value"
				blame: [timeout.blame]
				message: "the timeout of a scrape must be positive, not \(timeout.value)"
			}
			timeoutTooLong: {
				when: between >= 10*time.Second && between*9 < allowed*10
				code: "conflicting-parameters"
				blame: [resolution.blame, timeout.blame]
				message: "the server exits unless nine tenths of the time between scrapes, \(resolution.value), is at least the timeout of a scrape, \(timeout.value)"
				hint:    "raise metricResolution, or lower kubeletRequestTimeout"
			}
		}
		if given."kubelet-preferred-address-types" != _|_ {
			unknownAddressType: {
				when: len([for type in strings.Split(given."kubelet-preferred-address-types".value, ",") if (type & #AddressType) == _|_ {}]) > 0
				code: "invalid-value"
				blame: [given."kubelet-preferred-address-types".blame]
				message: "this flag takes InternalIP, ExternalIP, Hostname, InternalDNS and ExternalDNS, joined by commas; no node has an address of another type"
			}
		}
		if given."secure-port" != _|_ {
			otherPort: {
				when: given."secure-port".value != "\([if params.port != _|_ {params.port}, if params.hostNetwork {_defaultPorts.host}, _defaultPorts.pod][0])"
				code: "conflicting-parameters"
				blame: [given."secure-port".blame]
				message: "with --secure-port in extraArgs, the Service and the probes would still ask the old port"
				hint:    "set port instead"
			}
		}
		if given."kubelet-certificate-authority" != _|_ {
			checkedAndNot: {
				when: insecure
				code: "conflicting-parameters"
				blame: [given."kubelet-certificate-authority".blame]
				message: "--kubelet-certificate-authority cannot be combined with kubeletInsecureTLS or its flag"
				hint:    "remove one of the two"
			}
		}
	}
}

// A patch can put the pods on the host's network without the port that hostNetwork picks.
Rules: patched: [_]: {
	params: #Params
	output: _

	rules: {
		for i, workload in output."Deployment/metrics-server" let pod = workload.spec.template.spec {
			let ports = [for container in pod.containers if container.ports != _|_ for port in container.ports {port.containerPort}]

			"\(i) has the kubelet's port": {
				when: !params.hostNetwork && pod.hostNetwork && list.Contains(ports, _defaultPorts.pod)
				code: "conflicting-parameters"
				blame: ["output.Deployment/\(_name)[\(i)].spec.template.spec.hostNetwork"]
				message: "on the host's network the server cannot have port \(_defaultPorts.pod), which the kubelet holds"
				hint:    "set the addon's hostNetwork in place of this patch"
			}
		}
	}
}
