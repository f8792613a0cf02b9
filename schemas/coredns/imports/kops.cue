package imports

kops: {
	values: _

	let newest = "registry.k8s.io/coredns/coredns:v1.14.2"
	let generated = values.kubeDNS.externalCoreFile == _|_

	owns: ["kubeDNS.*"]
	ignores: ["kubeDNS.nodeLocalDNS", "kubeDNS.cacheMax*", "kubeDNS.cpaImage", "kubeDNS.image", "kubeDNS.replicas"]
	defaults: kubeDNS: {provider: "CoreDNS", coreDNSImage: newest}
	enabled: {from: ["kubeDNS.provider"], when: values.kubeDNS.provider != "KubeDNS"}
	convert: {
		version: {when: values.kubeDNS.coreDNSImage == newest, note: "version is that of kops in August 2026; older releases install others"}
		autoscaler: {params: autoscaled: true, note: _autoscalerNote}
		placement: {
			note: "the pods prefer to keep apart, where kops spreads them over nodes and zones, and the budget lets one go at a time"
			params: patches: "Deployment/coredns": spec: template: spec: tolerations: *values.kubeDNS.tolerations | [{key: "CriticalAddonsOnly", operator: "Exists"}]
		}
		ipv6: {
			when: generated && values.nonMasqueradeCIDR =~ ":"
			params: extraConfig: "dns64"
			if (*values.cloudProvider | "aws") == "aws" && values.kubeDNS.upstreamNameservers == _|_ {params: upstreams: ["fd00:ec2::253"]}
		}
		address: {
			when: values.serviceClusterIPRange == _|_ && values.kubeDNS.serverIP == _|_ && values.nonMasqueradeCIDR !~ "^100\\.64\\.0\\.0/10$|:"
			note: "older releases of kops took the Services' range from nonMasqueradeCIDR; check cluster.serviceCIDRs against the Service kube-dns"
		}
		nodeHosts: {
			from: ["topology.dns.type"]
			when: generated && (values.metadata.name =~ "\\.k8s\\.local$" || (*values.topology.dns.type | "") == "None")
			note: "kops also serves the cluster's own names from the nodes' /etc/hosts; list in hosts those that pods need"
		}
	}
}
