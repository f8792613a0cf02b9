package imports

#Params: {
	version: _ @kubespray(aws_ebs_csi_plugin_version, aws_ebs_csi_plugin_image_tag) @kops(cloudConfig.awsEBSCSIDriver.version) @helm(image.tag)
	images: {
		"ebs-plugin": {
			repository: _ @kubespray(aws_ebs_csi_plugin_image_repo) @helm(image.repository)
		}
		"csi-provisioner": {
			repository: _ @kubespray(csi_provisioner_image_repo) @helm(sidecars.provisioner.image.repository)
			tag:        _ @kubespray(csi_provisioner_image_tag) @helm(sidecars.provisioner.image.tag)
		}
		"csi-attacher": {
			repository: _ @kubespray(csi_attacher_image_repo) @helm(sidecars.attacher.image.repository)
			tag:        _ @kubespray(csi_attacher_image_tag) @helm(sidecars.attacher.image.tag)
		}
		"csi-snapshotter": {
			repository: _ @kubespray(csi_snapshotter_image_repo, if=aws_ebs_csi_enable_volume_snapshot) @helm(sidecars.snapshotter.image.repository)
			tag:        _ @kubespray(csi_snapshotter_image_tag, if=aws_ebs_csi_enable_volume_snapshot) @helm(sidecars.snapshotter.image.tag)
		}
		"csi-resizer": {
			repository: _ @kubespray(csi_resizer_image_repo, if=aws_ebs_csi_enable_volume_resizing) @helm(sidecars.resizer.image.repository)
			tag:        _ @kubespray(csi_resizer_image_tag, if=aws_ebs_csi_enable_volume_resizing) @helm(sidecars.resizer.image.tag)
		}
		"liveness-probe": {
			repository: _ @kubespray(csi_livenessprobe_image_repo) @helm(sidecars.livenessProbe.image.repository)
			tag:        _ @kubespray(csi_livenessprobe_image_tag) @helm(sidecars.livenessProbe.image.tag)
		}
		"node-driver-registrar": {
			repository: _ @kubespray(csi_node_driver_registrar_image_repo) @helm(sidecars.nodeDriverRegistrar.image.repository)
			tag:        _ @kubespray(csi_node_driver_registrar_image_tag) @helm(sidecars.nodeDriverRegistrar.image.tag)
		}
	}
	resources: {
		"csi-provisioner":       _ @helm(controller.resources, sidecars.provisioner.resources)
		"csi-attacher":          _ @helm(controller.resources, sidecars.attacher.resources)
		"csi-snapshotter":       _ @helm(sidecars.snapshotter.resources)
		"csi-resizer":           _ @helm(controller.resources, sidecars.resizer.resources)
		"liveness-probe":        _ @helm(sidecars.livenessProbe.resources)
		"node-driver-registrar": _ @helm(sidecars.nodeDriverRegistrar.resources)
	}
	env: {
		"csi-provisioner":       _ @helm(sidecars.provisioner.env, as=map)
		"csi-attacher":          _ @helm(sidecars.attacher.env, as=map)
		"csi-snapshotter":       _ @helm(sidecars.snapshotter.env, as=map)
		"csi-resizer":           _ @helm(sidecars.resizer.env, as=map)
		"node-driver-registrar": _ @helm(sidecars.nodeDriverRegistrar.env, as=map)
	}
	imagePullSecrets:  _ @helm(imagePullSecrets, as=names)
	labels:            _ @helm(customLabels)
	podAnnotations:    _ @kops(cloudConfig.awsEBSCSIDriver.podAnnotations)
	nodeSelector:      _ @helm(controller.nodeSelector)
	tolerations:       _ @helm(controller.tolerations)
	affinity:          _ @helm(controller.affinity)
	priorityClassName: _ @helm(controller.priorityClassName)
	node: {
		nodeSelector:      _ @helm(node.nodeSelector)
		priorityClassName: _ @helm(node.priorityClassName)
	}

	serviceAccounts: {
		"ebs-csi-controller-sa": {
			annotations: _ @helm(controller.serviceAccount.annotations)
		}
		"ebs-csi-node-sa": {
			annotations: _ @helm(node.serviceAccount.annotations)
		}
	}
	workloads: {
		"ebs-csi-controller": {
			podAnnotations: _ @helm(controller.podAnnotations) @kubespray(aws_ebs_csi_annotations, as=map)
			env: {
				"ebs-plugin": _ @helm(controller.env, as=map)
			}
		}
		"ebs-csi-node": {
			podAnnotations: _ @helm(node.podAnnotations)
			env: {
				"ebs-plugin": _ @helm(node.env, as=map)
			}
		}
	}

	// What no setting has.
	patches: {
		"Deployment/ebs-csi-controller": {
			metadata: {
				annotations: _ @helm(controller.deploymentAnnotations)
			}
			spec: {
				revisionHistoryLimit: _ @helm(controller.revisionHistoryLimit, unset=10)
			}
			spec: template: metadata: {
				labels: _ @helm(controller.podLabels)
			}
			spec: template: spec: {
				topologySpreadConstraints: _ @helm(controller.topologySpreadConstraints)
				dnsConfig:                 _ @helm(controller.dnsConfig)
				volumes:                   _ @helm(controller.volumes)
			}
		}
		"DaemonSet/ebs-csi-node": {
			metadata: {
				annotations: _ @helm(node.daemonSetAnnotations)
			}
			spec: {
				revisionHistoryLimit: _ @helm(node.revisionHistoryLimit, unset=10)
			}
			spec: template: metadata: {
				labels: _ @helm(node.podLabels)
			}
			spec: template: spec: {
				hostNetwork:                   _ @helm(node.hostNetwork, unset=false) @kops(cloudConfig.awsEBSCSIDriver.hostNetwork, unset=false)
				terminationGracePeriodSeconds: _ @helm(node.terminationGracePeriodSeconds, unset=30)
				dnsConfig:                     _ @helm(node.dnsConfig)
				volumes:                       _ @helm(node.volumes)
			}
		}
	}
}

// The selectors of upstream's chart, for a release.
_selectors: {
	release: string
	all: {
		for name in ["ebs-csi-controller", "ebs-csi-node"] {
			(name): {app: name, "app.kubernetes.io/name": "aws-ebs-csi-driver", "app.kubernetes.io/instance": release}
		}
	}
}
