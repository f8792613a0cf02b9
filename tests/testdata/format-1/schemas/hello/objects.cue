package hello

// Each group of objects is a template that names the inputs it reads: params,
// cluster, kubernetes, version or tags. addgen fills in each object's namespace
// and each container's image, and applies the common settings.
Objects: server: [_]: {
	params: _

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata: {name: _name, labels: _labels}
		spec: {
			replicas: 1
			selector: matchLabels: _labels
			template: metadata: labels: _labels
			template: spec: {
				automountServiceAccountToken: false
				securityContext: {runAsNonRoot: true, runAsUser: 65534}
				containers: [{
					name: "server"
					command: ["httpd", "-f", "-p", "\(params.port)", "-h", "/www"]
					ports: [{name: "http", containerPort: params.port}]
					resources: requests: {cpu: "10m", memory: "16Mi"}
					volumeMounts: [{name: "pages", mountPath: "/www"}]
				}]
				volumes: [{name: "pages", configMap: name: _name}]
			}
		}
	}, {
		apiVersion: "v1"
		kind:       "ConfigMap"
		metadata: {name: _name, labels: _labels}
		data: "index.html": params.greeting
	}, {
		apiVersion: "v1"
		kind:       "Service"
		metadata: {name: _name, labels: _labels}
		spec: {
			type:     params.serviceType
			selector: _labels
			ports: [{
				port:       80
				targetPort: "http"

				// An optional parameter that is not set equals _|_.
				if params.nodePort != _|_ {nodePort: params.nodePort}
			}]
		}
	}]
}
