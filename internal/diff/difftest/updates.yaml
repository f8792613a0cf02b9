# A row sets fields by path: `with` on both sides, `from` before the update, `to` after it.
- object:
    apiVersion: apps/v1
    kind: Deployment
    spec:
      selector: &selector {matchLabels: {app: a}}
      template: &template
        metadata: {labels: {app: a, tier: b}}
        spec: {containers: [{name: c, image: "c:1"}]}
  updates:
  - {want: recreate, to: {spec.selector.matchLabels.tier: b}}
  - {want: recreate, to: {spec.selector.matchExpressions: [{key: tier, operator: Exists}]}}
  - {want: update, to: {spec.replicas: 0}}
  - {want: update, to: {metadata.labels.empty: ""}}
  - {want: update, to: {spec.strategy.rollingUpdate.maxSurge: 1}}
  - {want: restart, to: {"spec.template.spec.containers[0].image": "c:2"}}
  - {want: restart, to: {spec.template.metadata.annotations.a: b}}
  - {want: restart, to: {spec.template.spec.automountServiceAccountToken: false}}
  - {want: restart, to: {spec.template.spec.affinity: {}}}
  - {want: restart, to: {"spec.template.spec.containers[0].securityContext.runAsUser": 0}}
  - {want: restart, since: 20, from: {"spec.template.spec.containers[0].imagePullPolicy": Always}}
  - want: restart
    from: {"spec.template.spec.containers[0].args": [--a, --b]}
    to: {"spec.template.spec.containers[0].args": [--b, --a]}
  - want: restart
    from: {"spec.template.spec.containers[0].env": [{name: A, value: "1000m"}]}
    to: {"spec.template.spec.containers[0].env": [{name: A, value: "1"}]}
  - want: none
    to:
      spec.replicas: 1
      spec.paused: false
      spec.minReadySeconds: 0
      spec.strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%}}
      spec.template.spec.hostNetwork: false
      spec.template.spec.securityContext: {}
      spec.template.spec.nodeSelector: {}
      spec.template.spec.tolerations: []
      spec.template.spec.priorityClassName: ""
      spec.template.spec.containers[0].resources: {limits: {}}
      spec.template.spec.containers[0].imagePullPolicy: IfNotPresent
  - want: none
    from: {"spec.template.spec.containers[0].resources.limits": {cpu: "0.5", memory: 1024Mi}, spec.template.spec.serviceAccount: a}
    to: {"spec.template.spec.containers[0].resources.limits": {cpu: 500m, memory: 1Gi}, spec.template.spec.serviceAccountName: a}
  - want: none
    since: 20
    with:
      spec.template.spec:
        hostNetwork: true
        tolerations: [{operator: Exists}]
        initContainers: [{name: i, image: "example.com:5000/i"}]
        containers:
        - name: c
          image: c@sha256:0123456789012345678901234567890123456789012345678901234567890123
          ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53}, {name: web, containerPort: 80}]
          livenessProbe: {httpGet: {port: web}, initialDelaySeconds: 0}
          readinessProbe: {tcpSocket: {port: 80}}
          lifecycle: {preStop: {httpGet: {port: 80}}}
          volumeMounts: [{name: a, mountPath: /a, readOnly: false}]
          env:
          - {name: A, value: ""}
          - {name: B, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        volumes:
        - {name: a, hostPath: {path: /a}}
        - {name: b, secret: {secretName: b}}
        - {name: c, configMap: {name: c}}
        - {name: d, emptyDir: {sizeLimit: 1024Ki}}
        - {name: e, projected: {sources: [{serviceAccountToken: {path: t}}]}}
        - {name: f, downwardAPI: {items: [{path: f, fieldRef: {fieldPath: metadata.name}}]}}
        - {name: g, rbd: {monitors: [m], image: i}}
        - {name: h}

- object: {apiVersion: apps/v1, kind: DaemonSet, spec: {selector: *selector, template: *template}}
  updates:
  - {want: recreate, to: {spec.selector.matchLabels.tier: b}}
  - {want: restart, to: {spec.template.spec.hostPID: true}}
  - {want: update, with: {spec.updateStrategy.type: OnDelete}, to: {spec.template.spec.hostPID: true}}
  - {want: none, to: {spec.updateStrategy.rollingUpdate.maxUnavailable: 1}}

- object: {apiVersion: apps/v1, kind: ReplicaSet, spec: {selector: *selector, template: *template}}
  updates:
  - {want: recreate, to: {spec.selector.matchLabels.tier: b}}
  - {want: update, to: {spec.template.spec.hostPID: true}}

- object: {apiVersion: v1, kind: ReplicationController, spec: {template: *template}}
  updates:
  - {want: update, to: {spec.selector: {app: a}}}

- object:
    apiVersion: apps/v1
    kind: StatefulSet
    spec:
      serviceName: a
      selector: *selector
      template: *template
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  updates:
  - {want: recreate, to: {spec.selector.matchLabels.tier: b}}
  - {want: recreate, to: {spec.serviceName: b}}
  - {want: recreate, to: {spec.podManagementPolicy: Parallel}}
  - {want: recreate, to: {"spec.volumeClaimTemplates[0].spec.resources.requests.storage": 2Gi}}
  - {want: recreate, to: {"spec.volumeClaimTemplates[0].metadata.labels.a": b}}
  - {want: recreate, to: {"spec.volumeClaimTemplates[0].spec.storageClassName": ""}}
  - {want: update, to: {spec.revisionHistoryLimit: 3}}
  - {want: update, to: {spec.replicas: 3, spec.updateStrategy.rollingUpdate.partition: 1}}
  - {want: update, since: 27, to: {spec.minReadySeconds: 1, spec.ordinals.start: 1, spec.persistentVolumeClaimRetentionPolicy.whenScaled: Delete}}
  - {want: restart, to: {spec.template.spec.hostPID: true}}
  - want: none
    to:
      spec.podManagementPolicy: OrderedReady
      spec.volumeClaimTemplates[0].spec.volumeMode: Filesystem
      spec.volumeClaimTemplates[0].spec.resources.requests.storage: 1024Mi

- object:
    apiVersion: batch/v1
    kind: Job
    spec: &job
      template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: c, image: "c:1"}]}}
  updates:
  - {want: recreate, to: {"spec.template.spec.containers[0].image": "c:2"}}
  - {want: recreate, to: {spec.template.metadata.labels.b: c}}
  - {want: recreate, to: {spec.template.spec.nodeSelector.a: b}}
  - {want: recreate, to: {spec.completions: 2}}
  - {want: recreate, with: {spec.manualSelector: true, spec.template.metadata.labels.b: c}, from: {spec.selector: *selector}, to: {spec.selector.matchLabels.b: c}}
  - {want: recreate, since: 22, to: {spec.completionMode: Indexed}}
  - {want: recreate, since: 26, to: {spec.podFailurePolicy.rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}]}}
  - {want: recreate, since: 29, with: {spec.completionMode: Indexed}, to: {spec.backoffLimitPerIndex: 1}}
  - {want: recreate, since: 31, with: {spec.completionMode: Indexed}, to: {spec.successPolicy.rules: [{succeededCount: 1}]}}
  - {want: recreate, since: 32, to: {spec.managedBy: example.com/queue}}
  - {want: recreate, since: 22, with: {spec.completionMode: Indexed}, to: {spec.completions: 2}}
  - {want: update, since: 22, with: {spec.completionMode: Indexed}, to: {spec.completions: 2, spec.parallelism: 2}}
  - {want: update, since: 22, with: {spec.suspend: true}, to: {spec.template.spec.nodeSelector.a: b, spec.template.metadata.labels.b: c}}
  - {want: recreate, since: 22, with: {spec.suspend: true}, to: {"spec.template.spec.containers[0].image": "c:2"}}
  - {want: update, with: {spec.completions: 4}, to: {spec.parallelism: 2, spec.backoffLimit: 1, spec.activeDeadlineSeconds: 9}}
  - {want: update, to: {spec.parallelism: 2}}
  - {want: none, to: {spec.completions: 1, spec.backoffLimit: 6, spec.template.spec.dnsPolicy: ClusterFirst}}

- since: 21
  object: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "@daily", jobTemplate: {spec: *job}}}
  updates:
  - {want: update, to: {"spec.jobTemplate.spec.template.spec.containers[0].image": "c:2"}}

- object: {apiVersion: v1, kind: Pod, spec: {containers: [{name: c, image: "c:1", resources: {limits: {cpu: "1"}}}]}}
  since: 21
  updates:
  - {want: restart, to: {"spec.containers[0].image": "c:2"}}
  - {want: update, to: {spec.activeDeadlineSeconds: 9, metadata.labels.a: b}}
  - {want: recreate, from: {spec.activeDeadlineSeconds: 9}, to: {spec.activeDeadlineSeconds: 10}}
  - {want: update, to: {spec.tolerations: [{key: a, operator: Exists}]}}
  - {want: recreate, from: {spec.tolerations: [{key: a, operator: Exists}]}}
  - {want: recreate, to: {"spec.containers[0].args": [--a]}}
  - {want: recreate, to: {"spec.containers[0].resources.limits.cpu": "2"}}
  - {want: update, since: 27, from: {spec.schedulingGates: [{name: a}]}}

- object: {apiVersion: v1, kind: Service, spec: {selector: {app: a}, ports: [{port: 80, protocol: TCP}]}}
  updates:
  - {want: recreate, from: {spec.clusterIP: 10.96.0.10}, to: {spec.clusterIP: 10.96.0.11}}
  - {want: recreate, to: {spec.clusterIP: None}}
  - {want: recreate, to: {spec.clusterIP: 10.96.0.12}}
  - {want: recreate, from: {spec.clusterIP: None}, to: {spec.clusterIP: 10.96.0.13}}
  - {want: recreate, since: 21, from: {spec.ipFamilies: [IPv4]}, to: {spec.ipFamilies: [IPv6]}}
  - {want: recreate, since: 22, with: {spec.type: LoadBalancer}, to: {spec.loadBalancerClass: example.com/a}}
  - {want: update, since: 22, to: {spec.type: LoadBalancer, spec.loadBalancerClass: example.com/a}}
  - want: recreate
    with: {spec.type: LoadBalancer, spec.externalTrafficPolicy: Local}
    from: {spec.healthCheckNodePort: 30001}
    to: {spec.healthCheckNodePort: 30002}
  - {want: update, since: 23, from: {spec.clusterIP: None}}
  - {want: update, to: {spec.type: NodePort, spec.selector.tier: b}}
  - {want: update, with: {spec.type: NodePort}, to: {"spec.ports[0].nodePort": 30003}}
  - {want: update, since: 20, from: {spec.type: ExternalName, spec.externalName: example.com}, to: {spec.clusterIP: None}}
  - {want: none, to: {spec.type: ClusterIP, "spec.ports[0].targetPort": 80, spec.sessionAffinity: None}}
  - {want: none, with: {spec.type: LoadBalancer, spec.externalTrafficPolicy: Local, spec.sessionAffinity: ClientIP}}
  - {want: none, with: {spec.clusterIP: None, spec.selector: {}}}

- object: {apiVersion: v1, kind: ConfigMap, data: {a: b}}
  updates:
  - {want: update, to: {data.a: c}}
  - {want: update, since: 19, to: {data.a: c, immutable: true}}
  - {want: update, since: 19, with: {immutable: true}, to: {metadata.labels.a: b}}
  - {want: recreate, since: 19, with: {immutable: true}, to: {data.empty: ""}}
  - {want: recreate, since: 19, with: {immutable: true}, to: {binaryData.b: Yg==}}
  - {want: recreate, since: 19, from: {immutable: true}}

- object: {apiVersion: v1, kind: Secret}
  updates:
  - {want: recreate, to: {type: example.com/a}}
  - {want: recreate, since: 19, with: {immutable: true}, from: {stringData.a: b}, to: {stringData.a: c}}
  - {want: update, from: {data.a: Yg==}, to: {data.a: Yw==}}
  - {want: none, since: 19, with: {immutable: true}, from: {stringData.a: b}, to: {data.a: Yg==, type: Opaque}}

- object: {apiVersion: v1, kind: PersistentVolumeClaim, spec: *claim}
  bound: true
  updates:
  - {want: recreate, to: {spec.accessModes: [ReadWriteMany]}}
  - {want: recreate, to: {spec.volumeMode: Block}}
  - {want: recreate, to: {spec.selector: *selector}}
  - {want: recreate, to: {spec.resources.requests.storage: 500Mi}}
  - {want: recreate, from: {spec.storageClassName: a}, to: {spec.storageClassName: b}}
  - {want: recreate, from: {spec.volumeName: a}, to: {spec.volumeName: b}}
  - {want: update, with: {spec.storageClassName: expandable}, to: {spec.resources.requests.storage: 2Gi}}
  - {want: update, to: {spec.volumeName: a}}
  - {want: update, to: {spec.storageClassName: a}}
  - {want: update, since: 34, to: {spec.volumeAttributesClassName: a}}

- object:
    apiVersion: v1
    kind: PersistentVolume
    spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a}}
  updates:
  - {want: recreate, to: {spec.csi.volumeHandle: b}}
  - {want: recreate, to: {spec.volumeMode: Block}}
  - want: recreate
    from: {spec.nodeAffinity.required.nodeSelectorTerms: &terms [{matchExpressions: [{key: a, operator: Exists}]}]}
    to: {spec.nodeAffinity.required.nodeSelectorTerms: [{matchExpressions: [{key: b, operator: Exists}]}]}
  - {want: update, to: {spec.nodeAffinity.required.nodeSelectorTerms: *terms}}
  - {want: update, to: {spec.csi.controllerExpandSecretRef: {name: a, namespace: a}}}
  - {want: update, to: {spec.capacity.storage: 2Gi, spec.persistentVolumeReclaimPolicy: Delete, spec.storageClassName: a, spec.mountOptions: [ro]}}

- object: {apiVersion: v1, kind: ResourceQuota, metadata: {namespace: kube-public}, spec: {hard: {pods: "10"}}}
  updates:
  - {want: recreate, to: {spec.scopes: [BestEffort]}}
  - {want: update, from: {spec.scopes: [BestEffort, Terminating]}, to: {spec.scopes: [Terminating, BestEffort]}}
  - {want: update, to: {spec.hard.pods: "20"}}

- object:
    apiVersion: v1
    kind: LimitRange
    metadata: {namespace: kube-public}
    spec: {limits: [{type: Container, max: {cpu: 2000m}, min: {memory: 1Mi}, default: {memory: 1Gi}}]}
  updates: [{want: none}]

- {object: {apiVersion: v1, kind: Namespace}, updates: [{want: update, to: {metadata.labels.a: b}}]}
- {object: {apiVersion: v1, kind: ServiceAccount}, updates: [{want: update, to: {automountServiceAccountToken: false}}]}

- object: &binding
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: a}
    subjects: [{kind: Group, name: a}, {kind: ServiceAccount, name: a, namespace: a}]
  updates:
  - {want: recreate, to: {roleRef.name: b}}
  - {want: update, to: {"subjects[0].name": b}}
- object: {<<: *binding, kind: RoleBinding}
  updates:
  - {want: recreate, to: {roleRef.kind: Role}}
- object: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
  updates:
  - {want: update, to: {"rules[0].verbs": [list]}}

- object: {apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: a}
  updates:
  - {want: recreate, to: {provisioner: b}}
  - {want: recreate, to: {parameters.a: b}}
  - {want: recreate, to: {reclaimPolicy: Retain}}
  - {want: recreate, since: 20, from: {volumeBindingMode: WaitForFirstConsumer}}
  - {want: update, to: {allowVolumeExpansion: true, mountOptions: [ro], allowedTopologies: [{matchLabelExpressions: [{key: a, values: [b]}]}]}}
  - {want: none, to: {reclaimPolicy: Delete, volumeBindingMode: Immediate}}

- since: 20
  object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, spec: {}}
  updates:
  - {want: recreate, to: {spec.attachRequired: false}}
  - {want: recreate, to: {spec.volumeLifecycleModes: [Persistent, Ephemeral]}}
  - {want: update, to: {spec.podInfoOnMount: true}}
  - {want: update, to: {spec.fsGroupPolicy: File}}
  - {want: update, since: 21, to: {spec.storageCapacity: true}}
  - {want: update, since: 27, to: {spec.seLinuxMount: true, spec.requiresRepublish: true, spec.tokenRequests: [{audience: a}]}}
  - {want: none, to: {spec.attachRequired: true, spec.volumeLifecycleModes: [Persistent]}}

- since: 34
  object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, driverName: a, parameters: {a: b}}
  updates: [{want: recreate, to: {driverName: b}}, {want: recreate, to: {parameters.a: c}}]

- since: 24
  object: {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, storageClassName: a}
  updates:
  - {want: recreate, to: {storageClassName: b}}
  - {want: recreate, to: {nodeTopology: *selector}}
  - {want: update, to: {capacity: 1Gi}}

- object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, spec: {attacher: a, nodeName: a, source: {persistentVolumeName: a}}}
  updates: [{want: recreate, to: {spec.nodeName: b}}]

- since: 34
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, spec: &devices {devices: {requests: [{name: a, exactly: {deviceClassName: a}}]}}}
  updates: [{want: recreate, to: {"spec.devices.requests[0].name": b}}]
- since: 34
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, spec: {spec: *devices}}
  updates: [{want: recreate, to: {"spec.spec.devices.requests[0].name": b}}]

- object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1}
  updates:
  - {want: recreate, to: {value: 2}}
  - {want: recreate, since: 19, to: {preemptionPolicy: Never}}
  - {want: update, to: {description: a}}
  - {want: none, to: {globalDefault: false}}

- since: 20
  object: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: a}
  updates: [{want: recreate, to: {handler: b}}, {want: update, to: {overhead.podFixed.cpu: "1"}}]

- since: 21
  object: {apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: example.com/a}}
  updates:
  - {want: recreate, to: {spec.controller: example.com/b}}
  - {want: update, with: {spec.parameters.kind: A}, from: {spec.parameters.name: a}, to: {spec.parameters.name: b}}

- object: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {}, egress: [{ports: [{port: 53}], to: [{podSelector: {}}]}]}}
  updates:
  - {want: update, to: {"spec.egress[0].to[0].namespaceSelector": {}}}
  - {want: update, to: {spec.ingress: [{}]}}

- since: 21
  object: {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, endpoints: []}
  updates: [{want: recreate, to: {addressType: IPv6}}]

- since: 21
  object: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {maxUnavailable: 1}}
  updates: [{want: update, to: {spec.selector: {}}}, {want: update, to: {spec.maxUnavailable: 0}}]

- since: 23
  object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}
  updates:
  - {want: update, to: {spec.maxReplicas: 3}}
  - {want: none, with: {spec.behavior.scaleDown.stabilizationWindowSeconds: 60}}

- object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    webhooks:
    - name: a.example.com
      admissionReviewVersions: [v1, v1beta1]
      sideEffects: None
      clientConfig: {service: {name: a, namespace: a}}
      rules: [{apiGroups: [unused.example.com], apiVersions: [v1], operations: [CREATE], resources: [things]}]
  updates: [{want: update, to: {"webhooks[0].failurePolicy": Ignore}}]

- object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec:
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions: [&v1 {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, nullable: false}}}]
  updates:
  - {want: recreate, to: {spec.scope: Cluster}}
  - {want: recreate, to: {spec.names.kind: Gadget}}
  - {want: recreate, to: {"spec.versions[0].name": v2}}
  - {want: update, to: {spec.versions: [{<<: *v1, storage: false}, {<<: *v1, name: v2}]}}
  - {want: update, from: {spec.versions: [*v1, {<<: *v1, name: v2, storage: false}]}}
  - {want: update, to: {spec.names.shortNames: [w], "spec.versions[0].subresources.status": {}}}
