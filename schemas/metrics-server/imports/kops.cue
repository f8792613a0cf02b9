package imports

kops: {
	values: _

	let newest = "registry.k8s.io/metrics-server/metrics-server:v0.8.0"
	let byName = (*values.cloudProvider | "aws") == "aws" && (*values.nonMasqueradeCIDR | "") !~ ":"

	owns: ["metricsServer"]
	defaults: metricsServer: {enabled: false, image: newest}
	enabled: {from: ["metricsServer.enabled"], when: values.metricsServer.enabled}
	convert: {
		version: {when: values.metricsServer.image == newest, note: "version is that of kops in August 2026; older releases install others"}
		fixed: params: {replicas: 2, kubeletAddressTypes: [[if byName {"Hostname"}, "InternalIP"][0]]}
		certificate: {
			when: !values.metricsServer.insecure
			note: "tlsSecret and the APIService's CA come from kops' Certificate metrics-server and its Issuer, which must stay"
			params: tlsSecret: "metrics-server-tls"
			params: patches: (_apiService): {
				metadata: annotations: "cert-manager.io/inject-ca-from": "kube-system/metrics-server"
				spec: insecureSkipTLSVerify: false
			}
		}
	}
}
