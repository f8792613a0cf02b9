package coredns

import "addgen.dev/addgen/cue/dns"

Objects: service: [_]: {
	params: #Params
	cluster: {...}

	let address = (dns.Address & {run: {given: params.clusterIP, ranges: cluster.serviceCIDRs}}).run

	objects: [{
		apiVersion: "v1"
		kind:       "Service"
		metadata: {
			name: params.serviceName
			labels: {_labels, "kubernetes.io/cluster-service": "true", "kubernetes.io/name": "CoreDNS"}
			annotations: {"prometheus.io/port": "\(_ports.metrics)", "prometheus.io/scrape": "true"}
		}
		spec: {
			if address.ip != _|_ {clusterIP: address.ip}
			selector: _labels
			ports: [
				{name: "dns", port: 53, targetPort: 53, protocol: "UDP"},
				{name: "dns-tcp", port: 53, targetPort: 53, protocol: "TCP"},
				{name: "metrics", port: _ports.metrics, targetPort: _ports.metrics, protocol: "TCP"},
			]
		}
	}]
}
