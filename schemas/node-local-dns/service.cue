package nodelocaldns

Objects: services: [_]: {
	params: #Params

	objects: [
		{
			apiVersion: "v1"
			kind:       "Service"
			metadata: {name: _upstreamService, labels: {"k8s-app": "kube-dns", "kubernetes.io/name": "KubeDNSUpstream"}}
			spec: {
				selector: "k8s-app": "kube-dns"
				ports: [
					{name: "dns", port: 53, targetPort: 53, protocol: "UDP"},
					{name: "dns-tcp", port: 53, targetPort: 53, protocol: "TCP"},
				]
			}
		},
		{
			apiVersion: "v1"
			kind:       "Service"
			metadata: {
				name:   _name
				labels: _labels
				annotations: {"prometheus.io/port": "\(params.metricsPort)", "prometheus.io/scrape": "true"}
			}
			spec: {
				clusterIP: "None"
				selector:  _labels
				ports: [{name: "metrics", port: params.metricsPort, targetPort: params.metricsPort}]
			}
		},
	]
}
