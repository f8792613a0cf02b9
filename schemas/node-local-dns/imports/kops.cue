package imports

kops: {
	values: _

	let cache = values.kubeDNS.nodeLocalDNS
	let newest = "registry.k8s.io/dns/k8s-dns-node-cache:1.26.0"

	owns: ["kubeDNS.nodeLocalDNS"]
	defaults: kubeDNS: nodeLocalDNS: {
		enabled: false
		image:   newest
		if (*values.nonMasqueradeCIDR | "") =~ ":" {localIP: "fd00:90de:d95::1"}
	}
	enabled: {from: ["kubeDNS.nodeLocalDNS.enabled"], when: cache.enabled}
	convert: {
		version: {when: cache.image == newest, note: "version is that of kops in August 2026; older releases install others"}
		fixed: params: {
			healthPort:    3989
			setupIptables: false
			patches: "DaemonSet/\(_name)": spec: updateStrategy: {type: "OnDelete", rollingUpdate: null}
		}
		corefile: {from: ["kubeDNS.nodeLocalDNS.externalCoreFile"], params: corefile: cache.externalCoreFile}
		additionalConfig: {from: ["kubeDNS.nodeLocalDNS.additionalConfig"], lost: "put its zones in stubDomains, or write the whole corefile"}
		ipv6: {when: values.nonMasqueradeCIDR =~ ":" && cache.externalCoreFile == _|_, note: "kops' Corefile also has dns64; set forwardToClusterDNS to get that of CoreDNS"}
	}
}
