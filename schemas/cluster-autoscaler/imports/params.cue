package imports

_name: "cluster-autoscaler"

#Params: {
	version:                       _ @kops(clusterAutoscaler.image, as=tag) @helm(image.tag, default=v1.35.0)
	replicas:                      _ @helm(replicaCount, default=1)
	cloudProvider:                 _ @helm(cloudProvider, default=aws)
	externalPermissions:           _ @kops(iam.useServiceAccountExternalPermissions)
	roleARN:                       _ @helm(rbac.serviceAccount.annotations."eks.amazonaws.com/role-arn")
	expanders:                     _ @kops(clusterAutoscaler.expander, default=random, as=list)
	priorities:                    _ @kops(clusterAutoscaler.customPriorityExpanderConfig)
	balanceSimilarNodeGroups:      _ @kops(clusterAutoscaler.balanceSimilarNodeGroups, default=false)
	skipNodesWithLocalStorage:     _ @kops(clusterAutoscaler.skipNodesWithLocalStorage, default=true)
	skipNodesWithSystemPods:       _ @kops(clusterAutoscaler.skipNodesWithSystemPods, default=true)
	scaleDownUtilizationThreshold: _ @kops(clusterAutoscaler.scaleDownUtilizationThreshold)
	scaleDownDelayAfterAdd:        _ @kops(clusterAutoscaler.scaleDownDelayAfterAdd)
	scaleDownUnneededTime:         _ @kops(clusterAutoscaler.scaleDownUnneededTime)
	maxNodeProvisionTime:          _ @kops(clusterAutoscaler.maxNodeProvisionTime)

	images: (_name): {
		repository: _ @kops(clusterAutoscaler.image, as=repository) @helm(image.repository)
	}
	resources: {
		(_name): _ @helm(resources)
	}
	resources: (_name): requests: {
		cpu:    _ @kops(clusterAutoscaler.cpuRequest, default=100m)
		memory: _ @kops(clusterAutoscaler.memoryRequest, default=300Mi)
	}
	env: {
		(_name): _ @helm(extraEnv)
	}
	imagePullSecrets:          _ @helm(image.pullSecrets, as=names)
	labels:                    _ @helm(additionalLabels)
	podAnnotations:            _ @kops(clusterAutoscaler.podAnnotations) @helm(podAnnotations)
	serviceAccountAnnotations: _ @helm(rbac.serviceAccount.annotations)
	nodeSelector:              _ @helm(nodeSelector)
	tolerations:               _ @helm(tolerations)
	affinity:                  _ @helm(affinity)
	priorityClassName:         _ @helm(priorityClassName, default=system-cluster-critical)
	patches: "Deployment/\(_name)": spec: {
		strategy: _ @helm(updateStrategy)
		template: metadata: {
			labels: _ @helm(podLabels)
		}
		template: spec: {
			hostNetwork:               _ @helm(hostNetwork, unset=false)
			dnsPolicy:                 _ @helm(dnsPolicy, unset=ClusterFirst)
			dnsConfig:                 _ @helm(dnsConfig)
			volumes:                   _ @helm(extraVolumes)
			topologySpreadConstraints: _ @helm(topologySpreadConstraints)
		}
	}
}
