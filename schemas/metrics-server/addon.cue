package metricsserver

Addon: {
	summary: "Serves the CPU and memory use of nodes and pods, for autoscalers and kubectl top"
	prerequisites: [
		"The API server's aggregation layer, and a route from the control plane to the pods. Where there is none, set hostNetwork.",
		"Kubelets with webhook authentication and authorization.",
		"Kubelet certificates that the cluster's CA signed and that name the node's address. kubeadm's are self-signed unless serverTLSBootstrap is on, and then every scrape fails, which addgen cannot see. kubeletInsecureTLS skips the check.",
		"With tlsSecret, a Secret of that name in the addon's namespace, whose certificate names metrics-server.NAMESPACE.svc.",
	]
	departures: [
		"The objects follow upstream's components.yaml, or its high-availability form from two replicas, and kops has the same names. kubespray and the Helm chart have other selectors.",
	]
	workloads: main: _name
	known: [{first: "v0.7", last: "v0.9"}]
}

_name: "metrics-server"
_labels: "k8s-app": _name
