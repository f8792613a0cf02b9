package widgets

Objects: workloads: [_]: {
	params: _

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata: name: "widgets"
		spec: {
			replicas: 1
			selector: matchLabels: app: "widgets"
			template: {
				metadata: labels: app: "widgets"
				spec: containers: [{
					name:            "operator"
					imagePullPolicy: ""
					args: ["--workers=1"]
					env: [{
						name: "TOKEN"
						valueFrom: secretKeyRef: {
							name: *params.secrets.widgets.existingSecret | "widgets"
							key:  "token"
						}
					}]
				}]
			}
		}
	}]
}
