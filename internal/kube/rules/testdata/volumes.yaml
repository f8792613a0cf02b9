{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: config}], containers: [{name: a, image: a, volumeMounts: [{name: confg, mountPath: /a}]}]}}
# invalid-object at spec.containers[0].volumeMounts[0].name: the pod has no volume named "confg"
#   hint: did you mean "config"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /a, subPath: /b}]}]}}
# invalid-object at spec.containers[0].volumeMounts[0].subPath: volumeMounts[].subPath must be a relative path, not "/b"
#   hint: did you mean "b"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /a, mountPropagation: Bidirectional}]}]}}
# invalid-object at spec.containers[0].volumeMounts[0].mountPropagation: mountPropagation "Bidirectional" needs a privileged container
#   hint: set securityContext.privileged, or use "HostToContainer"
#   related: spec.containers[0].securityContext.privileged
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /a, recursiveReadOnly: Enabled}]}]}}
# invalid-object at spec.containers[0].volumeMounts[0].recursiveReadOnly: recursiveReadOnly can be set only when readOnly is true, but readOnly is not set
#   related: spec.containers[0].volumeMounts[0].readOnly
# On 1.29:
# suspicious-object at spec.containers[0].volumeMounts[0].recursiveReadOnly: recursiveReadOnly has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, volumeDevices: [{name: v, devicePath: /dev/a}]}]}}
# invalid-object at spec.containers[0].volumeDevices[0].name: the volume "v" cannot be a device, since it is no persistent volume claim
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, emptyDir: {}, hostPath: {path: /a}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].hostPath: an entry of volumes cannot have both emptyDir and hostPath
#   hint: keep one of them
#   related: spec.volumes[0].emptyDir
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, secret: {secretName: a, defaultMode: 644}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].secret.defaultMode: secret.defaultMode must be between 0 and 511, which is 0777 in octal, not 644
#   hint: the mode 0644 is 420 in decimal
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, configMap: {name: a, items: [{key: a, path: ../a}]}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].configMap.items[0].path: items[].path must be a path without "..", not "../a"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, hostPath: {path: /a/../b}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].hostPath.path: hostPath.path must be a path without "..", not "/a/../b"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, image: {reference: a}}], containers: [{name: a, image: a}]}}
# suspicious-object at spec.volumes[0].image: image has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# suspicious-object at spec.volumes[0].image: image has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {serviceAccountName: a, volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: a, expirationSeconds: 60}}]}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].projected.sources[0].serviceAccountToken.expirationSeconds: serviceAccountToken.expirationSeconds must be between 600 and 4294967296, not 60
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: a}}]}}], containers: [{name: a, image: a}]}}
# valid
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, projected: {sources: [{secret: {name: a, items: [{key: a, path: a}]}}, {configMap: {name: a, items: [{key: a, path: a}]}}]}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].projected.sources[1].configMap.items[0].path: items[].path "a" is used twice
#   hint: rename or remove one of them
#   related: spec.volumes[0].projected.sources[0].secret.items[0].path
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, projected: {sources: [{clusterTrustBundle: {path: a}}]}}], containers: [{name: a, image: a}]}}
# suspicious-object at spec.volumes[0].projected.sources[0].clusterTrustBundle: clusterTrustBundle has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# suspicious-object at spec.volumes[0].projected.sources[0].clusterTrustBundle: clusterTrustBundle has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, rbd: {monitors: [a], image: a}}], containers: [{name: a, image: a}]}}
# deprecated-field at spec.volumes[0].rbd: rbd volumes are deprecated, and do not work from Kubernetes 1.31
#   hint: use a CSI driver
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, gitRepo: {repository: a}}], containers: [{name: a, image: a}]}}
# deprecated-field at spec.volumes[0].gitRepo: gitRepo volumes are deprecated since Kubernetes 1.11
#   hint: clone into an emptyDir from an init container
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, fc: {targetWWNs: [a]}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].fc.lun: fc.lun is required when targetWWNs is set
#   related: spec.volumes[0].fc.targetWWNs
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, azureDisk: {diskName: a, diskURI: a, kind: Managed}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].azureDisk.diskURI: azureDisk.diskURI must be an address that starts with "/subscriptions/" when kind is "Managed", not "a"
#   related: spec.volumes[0].azureDisk.kind
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, flexVolume: {driver: a, options: {kubernetes.io/a: b}}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].flexVolume.options."kubernetes.io/a": the option "kubernetes.io/a" is in a domain that Kubernetes keeps for itself
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, ephemeral: {volumeClaimTemplate: {metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.volumes[0].ephemeral.volumeClaimTemplate.metadata.name: the metadata of a volumeClaimTemplate can hold only labels and annotations
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}}
# invalid-object at spec: a PersistentVolume needs a source, such as csi, nfs or local
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: /a}}}
# invalid-object at spec.nodeAffinity: spec.nodeAffinity is required when local is set
#   related: spec.local
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /}, persistentVolumeReclaimPolicy: Recycle}}
# invalid-object at spec.persistentVolumeReclaimPolicy: "Recycle" would empty the node's root directory
#   related: spec.hostPath.path
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: a, volumeHandle: a, nodePublishSecretRef: {name: a}}}}
# invalid-object at spec.csi.nodePublishSecretRef.namespace: nodePublishSecretRef.namespace is required
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: a, volumeHandle: a, nodeStageSecretRef: {name: a}}}}
# valid
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOncePod, ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
# invalid-object at spec.accessModes[0]: "ReadWriteOncePod" cannot be combined with other access modes
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 0}}}}
# invalid-object at spec.resources.requests.storage: requests.storage must be more than 0, not 0
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: VolumeSnapshot, name: a}}}
# suspicious-object at spec.dataSource.apiGroup: dataSource.apiGroup is required when kind is "VolumeSnapshot"
#   hint: the server stores the object, and the mistake shows only when it is put to use
#   related: spec.dataSource.kind
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {kind: VolumeSnapshot, name: a}}}
# invalid-object at spec.dataSourceRef.apiGroup: dataSourceRef.apiGroup is required when kind is "VolumeSnapshot"
#   related: spec.dataSourceRef.kind
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: a, reclaimPolicy: Recycle}
# invalid-object at reclaimPolicy: reclaimPolicy must be "Delete" or "Retain", not "Recycle"
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: a, allowedTopologies: [{}]}
# invalid-object at allowedTopologies[0].matchLabelExpressions: allowedTopologies[].matchLabelExpressions is required
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a}, spec: {tokenRequests: [{audience: a}, {audience: a}]}}
# invalid-object at spec.tokenRequests[1].audience: two tokens are requested for the audience "a"
#   related: spec.tokenRequests[0].audience
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a}}
# valid
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a}, spec: {nodeAllocatableUpdatePeriodSeconds: 5}}
# valid
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v, image: {}}], containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /a}]}]}}
# suspicious-object at spec.volumes[0].image: image has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# suspicious-object at spec.volumes[0].image: image has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a, annotations: {volume.beta.kubernetes.io/storage-class: a}}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}, persistentVolumeReclaimPolicy: Recycle}}
# deprecated-field at spec.persistentVolumeReclaimPolicy: the reclaim policy "Recycle" is deprecated
#   hint: use dynamic provisioning
# deprecated-field at metadata.annotations."volume.beta.kubernetes.io/storage-class": the annotation volume.beta.kubernetes.io/storage-class is deprecated since Kubernetes 1.8
#   hint: use spec.storageClassName
# On 1.29:
# deprecated-field at metadata.annotations."volume.beta.kubernetes.io/storage-class": the annotation volume.beta.kubernetes.io/storage-class is deprecated since Kubernetes 1.8
#   hint: use spec.storageClassName
