package cephcsi

Objects: metrics: [_]: {
	params: #Params

	objects: [
		if params.metrics.enabled for pod in [
			{name: _provisioner, labels: _provisionerLabels, port: params.metrics.provisionerPort},
			{name: _nodePlugin, labels: _nodeLabels, port: params.metrics.nodePluginPort},
		] {
			apiVersion: "v1"
			kind:       "Service"
			metadata: {name: "\(pod.name)-http-metrics", labels: pod.labels}
			spec: {
				type:     "ClusterIP"
				selector: pod.labels
				ports: [{name: "http-metrics", port: 8080, targetPort: pod.port}]
			}
		},
	]
}
