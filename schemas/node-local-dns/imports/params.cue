package imports

_name: "node-local-dns"

#Params: {
	version:             _ @kops(kubeDNS.nodeLocalDNS.image, as=tag) @kubespray(nodelocaldns_version, nodelocaldns_image_tag) @helm(image.tag)
	localIP:             _ @kops(kubeDNS.nodeLocalDNS.localIP) @kubespray(nodelocaldns_ip, default=169.254.25.10) @helm(config.localDns, default=169.254.20.25)
	clusterDNS:          _ @kops(kubeDNS.serverIP) @kubespray(skydns_server) @helm(config.dnsServer, default=172.20.0.10)
	kubeletDNS:          _ @kops(kubelet.clusterDNS)
	healthPort:          _ @kubespray(nodelocaldns_health_port, default=9254) @helm(config.healthPort, default=8080)
	metricsPort:         _ @kubespray(nodelocaldns_prometheus_port, default=9253)
	upstreams:           _ @kubespray(upstream_dns_servers)
	forwardToClusterDNS: _ @kops(kubeDNS.nodeLocalDNS.forwardToKubeDNS, default=false)

	images: "node-cache": {
		repository: _ @kops(kubeDNS.nodeLocalDNS.image, as=repository) @kubespray(nodelocaldns_image_repo) @helm(image.repository)
	}
	resources: {
		"node-cache": _ @helm(resources)
	}
	resources: "node-cache": {
		requests: {
			cpu:    _ @kops(kubeDNS.nodeLocalDNS.cpuRequest, default=25m) @kubespray(nodelocaldns_cpu_requests, default=100m)
			memory: _ @kops(kubeDNS.nodeLocalDNS.memoryRequest, default=5Mi) @kubespray(nodelocaldns_memory_requests, default=70Mi)
		}
		limits: {
			memory: _ @kubespray(nodelocaldns_memory_limit, default=200Mi)
		}
	}
	imagePullSecrets:          _ @helm(imagePullSecrets, as=names)
	podAnnotations:            _ @kops(kubeDNS.nodeLocalDNS.podAnnotations) @helm(podAnnotations)
	serviceAccountAnnotations: _ @helm(serviceAccount.annotations)
	nodeSelector:              _ @kubespray(nodelocaldns_ds_nodeselector, as=map)
	affinity:                  _ @helm(affinity)
	tolerations:               _ @helm(tolerations)
}
