package imports

_name: "metrics-server"

#Params: {
	version:             _ @kops(metricsServer.image, as=tag) @kubespray(metrics_server_version, metrics_server_image_tag) @helm(image.tag)
	replicas:            _ @kubespray(metrics_server_replicas, default=1) @helm(replicas, default=1)
	kubeletInsecureTLS:  _ @kops(metricsServer.insecure, default=true) @kubespray(metrics_server_kubelet_insecure_tls, default=true)
	kubeletAddressTypes: _ @kubespray(metrics_server_kubelet_preferred_address_types, as=list)
	metricResolution:    _ @kubespray(metrics_server_metric_resolution, default=15s)
	hostNetwork:         _ @kubespray(metrics_server_host_network, default=false) @helm(hostNetwork.enabled, default=false)
	port:                _ @kubespray(metrics_server_container_port, default=10250) @helm(containerPort, default=10250)
	caBundle:            _ @helm(apiService.caBundle)

	images: (_name): {
		repository: _ @kops(metricsServer.image, as=repository) @kubespray(metrics_server_image_repo) @helm(image.repository)
	}
	resources: {
		(_name): _ @helm(resources)
	}
	resources: (_name): {
		requests: {
			cpu:    _ @kubespray(metrics_server_requests_cpu, default=100m)
			memory: _ @kubespray(metrics_server_requests_memory, default=200Mi)
		}
		limits: {
			cpu:    _ @kubespray(metrics_server_limits_cpu, default=100m)
			memory: _ @kubespray(metrics_server_limits_memory, default=200Mi)
		}
	}
	namespace:                 _ @helm(namespaceOverride)
	imagePullSecrets:          _ @helm(imagePullSecrets, as=names)
	labels:                    _ @helm(commonLabels)
	podAnnotations:            _ @helm(podAnnotations)
	serviceAccountAnnotations: _ @helm(serviceAccount.annotations)
	nodeSelector:              _ @kubespray(metrics_server_nodeselector) @helm(nodeSelector)
	tolerations:               _ @helm(tolerations)
	affinity:                  _ @kubespray(metrics_server_extra_affinity) @helm(affinity)
	priorityClassName:         _ @helm(priorityClassName, default=system-cluster-critical)
	patches: "Deployment/\(_name)": spec: {
		revisionHistoryLimit: _ @helm(revisionHistoryLimit)
		template: spec: {
			topologySpreadConstraints: _ @helm(topologySpreadConstraints)
			dnsConfig:                 _ @helm(dnsConfig)
			volumes:                   _ @helm(extraVolumes)
			schedulerName:             _ @helm(schedulerName)
		}
	}
	patches: "Deployment/\(_name)": metadata: {
		annotations: _ @helm(deploymentAnnotations)
	}
	patches: "Service/\(_name)": metadata: {
		labels:      _ @helm(service.labels)
		annotations: _ @helm(service.annotations)
	}
	patches: (_apiService): metadata: {
		annotations: _ @helm(apiService.annotations)
	}
}

// The pods that run lack the addon's label, so with its selector the Service would drop them before new ones are ready.
_ServiceSelector: {
	labels: _
	params: patches: "Service/\(_name)": spec: selector: {"k8s-app": null, labels}
}

_apiService: "APIService/v1beta1.metrics.k8s.io"

_redundancyNote: "with two or more replicas, each needs a node of its own, and a disruption budget keeps one running"
