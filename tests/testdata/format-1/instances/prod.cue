extends: ["_base.cue", "_team.yaml"]
cluster: {name: "prod", kubernetesVersion: "1.34"}
addons: hello: {
	replicas: 3
	patches: "Deployment/hello": spec: minReadySeconds: 5
}
