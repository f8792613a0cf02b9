package imports

_name: "aws-node-termination-handler"

#Params: {
	images: (_name): {
		repository: _ @helm(image.repository)
	}
	resources: {
		(_name): _ @helm(resources)
	}
	resources: (_name): {
		requests: {
			cpu: _ @kops(nodeTerminationHandler.cpuRequest, default=50m)
		}
		requests: {
			memory: _ @kops(nodeTerminationHandler.memoryRequest, default=64Mi)
		}
		limits: {
			memory: _ @kops(nodeTerminationHandler.memoryLimit)
		}
	}
	env: {
		(_name): _ @helm(extraEnv, as=map)
	}
	env: (_name): {
		JSON_LOGGING:                            _ @helm(jsonLogging, default=false)
		LOG_FORMAT_VERSION:                      _ @helm(logFormatVersion, default=1)
		EMIT_KUBERNETES_EVENTS:                  _ @helm(emitKubernetesEvents, default=false)
		KUBERNETES_EVENTS_EXTRA_ANNOTATIONS:     _ @helm(kubernetesEventsExtraAnnotations)
		DRY_RUN:                                 _ @helm(dryRun, default=false)
		CORDON_ONLY:                             _ @helm(cordonOnly, default=false)
		DELETE_LOCAL_DATA:                       _ @helm(deleteLocalData, default=true)
		IGNORE_DAEMON_SETS:                      _ @helm(ignoreDaemonSets, default=true)
		WEBHOOK_PROXY:                           _ @helm(webhookProxy)
		AWS_ENDPOINT:                            _ @helm(awsEndpoint)
		INSTANCE_METADATA_URL:                   _ @helm(instanceMetadataURL)
		METADATA_TRIES:                          _ @helm(metadataTries, default=3, unless=enableSqsTerminationDraining)
		ENABLE_PROBES_SERVER:                    _ @helm(enableProbesServer, default=false, unless=enableSqsTerminationDraining)
		USE_PROVIDER_ID:                         _ @helm(useProviderId, default=false, if=enableSqsTerminationDraining)
		WORKERS:                                 _ @helm(workers, default=10, if=enableSqsTerminationDraining)
		CHECK_TAG_BEFORE_DRAINING:               _ @helm(checkTagBeforeDraining, default=true, if=enableSqsTerminationDraining)
		CHECK_ASG_TAG_BEFORE_DRAINING:           _ @helm(checkASGTagBeforeDraining, unset=true)
		MANAGED_ASG_TAG:                         _ @helm(managedAsgTag, unset=aws-node-termination-handler/managed)
		COMPLETE_LIFECYCLE_ACTION_DELAY_SECONDS: _ @helm(completeLifecycleActionDelaySeconds, default=-1, if=enableSqsTerminationDraining)
	}
	imagePullSecrets:          _ @helm(image.pullSecrets, as=names)
	labels:                    _ @helm(customLabels)
	podAnnotations:            _ @helm(podAnnotations) @helm(linuxPodAnnotations, unless=enableSqsTerminationDraining)
	serviceAccountAnnotations: _ @helm(serviceAccount.annotations)

	nodeSelector:      _ @helm(nodeSelector, if=enableSqsTerminationDraining) @helm(daemonsetNodeSelector, nodeSelector, linuxNodeSelector, unless=enableSqsTerminationDraining)
	affinity:          _ @helm(affinity, if=enableSqsTerminationDraining)
	priorityClassName: _ @helm(priorityClassName, default=system-cluster-critical, if=enableSqsTerminationDraining) @helm(daemonsetPriorityClassName, default=system-node-critical, unless=enableSqsTerminationDraining)
	tolerations:       _ @helm(tolerations, if=enableSqsTerminationDraining)

	// The chart's placement replaces the DaemonSet's own, which only a patch can do.
	patches: "DaemonSet/\(_name)": spec: {
		updateStrategy: _ @helm(updateStrategy, unless=enableSqsTerminationDraining)
		template: metadata: {
			labels: _ @helm(linuxPodLabels, unless=enableSqsTerminationDraining)
		}
		template: spec: {
			tolerations: _ @helm(daemonsetTolerations, tolerations, linuxTolerations, unless=enableSqsTerminationDraining)
			affinity:    _ @helm(daemonsetAffinity, affinity, linuxAffinity, unless=enableSqsTerminationDraining)
			hostNetwork: _ @helm(useHostNetwork, default=true, unless=enableSqsTerminationDraining)
			dnsPolicy:   _ @helm(linuxDnsPolicy, dnsPolicy, default=ClusterFirstWithHostNet, unless=enableSqsTerminationDraining)
			dnsConfig:   _ @helm(dnsConfig, unless=enableSqsTerminationDraining)
		}
	}
	patches: "Deployment/\(_name)": spec: {
		strategy: _ @helm(strategy, if=enableSqsTerminationDraining)
		template: spec: {
			topologySpreadConstraints: _ @helm(topologySpreadConstraints, if=enableSqsTerminationDraining)
			dnsConfig:                 _ @helm(dnsConfig, if=enableSqsTerminationDraining)
		}
	}
}
