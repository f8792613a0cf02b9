package imports

_name: "coredns"

#Params: {
	version:     _ @kops(kubeDNS.coreDNSImage, as=tag) @kubespray(coredns_version, coredns_image_tag)
	replicas:    _ @kubespray(coredns_replicas, default=2, unless=enable_dns_autoscaler) @helm(replicaCount, default=1, unless=autoscaler.enabled, unless=hpa.enabled)
	autoscaled:  _ @kubespray(enable_dns_autoscaler, default=true)
	clusterIP:   _ @kops(kubeDNS.serverIP) @kubespray(skydns_server) @helm(service.clusterIP)
	serviceName: _ @kubespray(coredns_svc_name, default=coredns)
	upstreams:   _ @kops(kubeDNS.upstreamNameservers)
	corefile:    _ @kops(kubeDNS.externalCoreFile)

	images: coredns: {
		repository: _ @kops(kubeDNS.coreDNSImage, as=repository) @kubespray(coredns_image_repo)
	}
	resources: {
		coredns: _ @helm(resources)
	}
	resources: coredns: {
		requests: {
			cpu:    _ @kops(kubeDNS.cpuRequest, default=100m) @kubespray(dns_cpu_requests, default=100m)
			memory: _ @kops(kubeDNS.memoryRequest, default=70Mi) @kubespray(dns_memory_requests, default=70Mi)
		}
		limits: {
			cpu:    _ @kubespray(dns_cpu_limit)
			memory: _ @kops(kubeDNS.memoryLimit, default=170Mi) @kubespray(dns_memory_limit, default=300Mi)
		}
	}
	env: {
		coredns: _ @helm(env, as=map)
	}
	imagePullSecrets:          _ @helm(image.pullSecrets, as=names)
	labels:                    _ @helm(customLabels)
	podAnnotations:            _ @kops(kubeDNS.podAnnotations) @helm(podAnnotations)
	serviceAccountAnnotations: _ @helm(serviceAccount.annotations)
	nodeSelector:              _ @kubespray(coredns_deployment_nodeselector, as=map) @helm(nodeSelector)
	tolerations:               _ @kops(kubeDNS.tolerations) @kubespray(dns_extra_tolerations) @helm(tolerations)
	affinity:                  _ @kops(kubeDNS.affinity) @kubespray(coredns_affinity) @helm(affinity)
	priorityClassName:         _ @helm(priorityClassName)
	patches: "Deployment/coredns": spec: template: spec: {
		topologySpreadConstraints:     _ @helm(topologySpreadConstraints)
		terminationGracePeriodSeconds: _ @helm(terminationGracePeriodSeconds, unset=30)
	}
}

_autoscalerNote: "the autoscaler that decides the number of pods is not part of the addon; keep it, or remove autoscaled"
