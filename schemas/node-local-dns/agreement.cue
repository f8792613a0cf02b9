package nodelocaldns

import (
	"list"
	"net"
	"strings"

	"addgen.dev/addgen/cue/dns"
)

// The cache must find the DNS Service that the output has, whichever addon makes it.
Rules: service: [_]: {
	params: #Params
	cluster: {...}
	output: _

	let expected = (dns.Address & {run: {given: params.clusterDNS, ranges: cluster.serviceCIDRs}}).run.ip
	let services = [
		for i, service in output.Service let spec = service.spec
		if spec.selector."k8s-app" != _|_ if spec.selector."k8s-app" == "kube-dns" if net.IP(spec.clusterIP) != _|_ {
			index: i
			name:  service.metadata.name
			namespace: [if service.metadata.namespace != _|_ {service.metadata.namespace}, ""][0]
			ips: [spec.clusterIP, if spec.clusterIPs != _|_ for ip in spec.clusterIPs {ip}]
		},
	]
	let isFound = len([for service in services for ip in service.ips if net.CompareIP(ip, expected) == 0 {}]) > 0

	// A cache that answers on that Service's address reaches the servers through a Service of its own.
	let intercepts = (_network & {run: {setupIptables: params.setupIptables, kubeProxyMode: cluster.kubeProxyMode}}).run.intercepts
	let needsUpstream = [if params.corefile != _|_ {strings.Contains(params.corefile, "__PILLAR__CLUSTER__DNS__")}, intercepts][0]

	rules: {
		for u, upstream in output.Service if upstream.metadata.name == _upstreamService
		for i, service in services if i == 0 if service.namespace != "" {
			"otherNamespace \(u)": {
				when: needsUpstream && upstream.spec.selector != _|_ && len([for other in services if other.namespace == upstream.metadata.namespace {}]) == 0
				code: "conflicting-parameters"
				blame: ["namespace", "output.Service[\(service.index)].metadata.namespace"]
				message: "node-local-dns looks for the DNS pods in its own namespace, \(upstream.metadata.namespace), and they are in \(service.namespace), so no name in the cluster would resolve"
				hint:    "give both the same namespace"
			}
		}
		for i, service in services if i == 0 {
			// An address outside the ranges has an error of its own.
			let outside = [
				if cluster.serviceCIDRs != _|_ if len(cluster.serviceCIDRs) > 0 for ip in [expected, service.ips[0]]
				if len([for range in cluster.serviceCIDRs if net.InCIDR(ip, range) {}]) == 0 {ip},
			]
			otherAddress: {
				when: !isFound && len(outside) == 0
				code: "conflicting-parameters"
				blame: ["clusterDNS", "output.Service[\(service.index)].spec.clusterIP"]
				message: "node-local-dns expects cluster DNS at \(expected), and the Service \(service.name) has \(service.ips[0])"
				hint:    "set node-local-dns's clusterDNS to \(service.ips[0])"
			}
		}
	}
}

// Names outside the cluster reach CoreDNS only if the cache forwards them there.
Rules: coredns: [_]: {
	params: #Params
	cluster: {...}
	paramsOf: _

	rules: {}
	if paramsOf.coredns != _|_ if paramsOf.coredns.corefile == _|_ && params.corefile == _|_ {
		let server = paramsOf.coredns
		let names = {
			if server.hosts != _|_ {hosts: [for name, _ in server.hosts {name}]}
			if server.stubDomains != _|_ {stubDomains: [for zone, _ in server.stubDomains {zone}]}
			if server.extraDomains != _|_ {extraDomains: server.extraDomains}
		}

		// The zones for which the cache asks cluster DNS, or servers that the user chose.
		let handled = [cluster.domain, "in-addr.arpa", "ip6.arpa", if params.stubDomains != _|_ for zone, _ in params.stubDomains {zone}]
		let bypassed = [
			for parameter, all in names for name in all
			if len([for zone in handled if strings.HasSuffix(strings.ToLower("."+strings.TrimSuffix(name, ".")), strings.ToLower("."+strings.TrimSuffix(zone, "."))) {}]) == 0 {
				{"parameter": parameter, example: name}
			},
			if server.upstreams != _|_ && params.upstreams == _|_ {parameter: "upstreams", example: "names outside the cluster"},
			if server.extraConfig != _|_ if server.extraConfig =~ #"(?m)^\s*(hosts|forward)\s"# {parameter: "extraConfig", example: "names outside the cluster"},
		]

		for i, first in bypassed if i == 0 {
			rules: bypass: {
				when:     !params.forwardToClusterDNS
				code:     "risky-setting"
				severity: "warning"
				blame: ["paramsOf.coredns.\(first.parameter)"]
				message: "node-local-dns does not ask CoreDNS for \(first.example), so coredns's \(first.parameter) would not apply to pods"
				hint:    "set node-local-dns's forwardToClusterDNS to true"
			}
		}
		rules: loop: {
			when: params.forwardToClusterDNS && len([for address in [params.localIP, net.JoinHostPort(params.localIP, 53)] if list.Contains(server.upstreams, address) {}]) > 0
			code: "conflicting-parameters"
			blame: ["paramsOf.coredns.upstreams"]
			message: "CoreDNS would forward to node-local-dns at \(params.localIP), which forwards back to it, and both exit on such a loop"
			hint:    "name servers outside the cluster"
		}
	}
}

// The pods do not declare their health port, so the check of host ports cannot see it.
Rules: healthPort: [_]: {
	params: #Params
	output: _

	// In queue mode, the termination handler holds port 8080 of control-plane nodes.
	let candidates = {DaemonSet: output.DaemonSet, "Deployment/aws-node-termination-handler": output."Deployment/aws-node-termination-handler"}

	rules: {
		for kind, workloads in candidates for i, workload in workloads if workload.metadata.name != _name let pod = workload.spec.template.spec {
			let onHost = [if pod.hostNetwork != _|_ {pod.hostNetwork}, false][0]
			let onLinux = [if pod.nodeSelector."kubernetes.io/os" != _|_ {pod.nodeSelector."kubernetes.io/os" == "linux"}, true][0]
			let key = [if onHost {"containerPort"}, "hostPort"][0]

			for c, container in pod.containers if container.ports != _|_ for p, port in container.ports
			if port[key] != _|_ if port[key] == params.healthPort && port.hostIP == _|_ {
				"\(kind) \(i) \(c) \(p)": {
					when: onLinux && [if port.protocol != _|_ {port.protocol == "TCP"}, true][0]
					code:     "host-port-conflict"
					severity: "warning"
					blame: ["healthPort", "output.\(kind)[\(i)].spec.template.spec.containers[\(c)].ports[\(p)].\(key)"]
					message: "node-local-dns answers its liveness probe on the host port \(params.healthPort), which \(workload.kind)/\(workload.metadata.name) also needs"
					hint:    "give node-local-dns another healthPort"
				}
			}
		}
	}
}
