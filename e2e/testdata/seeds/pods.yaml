# Valid pods that between them use most of a pod's fields.
apiVersion: v1
kind: Pod
metadata:
  name: probes
  namespace: default
  labels: {app.kubernetes.io/name: probes}
  annotations: {example.com/note: text, controller.kubernetes.io/pod-deletion-cost: "10"}
  finalizers: [example.com/cleanup]
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: owner, uid: 0b1c2d3e-0000-4000-8000-000000000000, controller: true}]
spec:
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  serviceAccountName: probes
  imagePullSecrets: [{name: registry}]
  readinessGates: [{conditionType: example.com/ready}]
  initContainers:
    - {name: setup, image: "example.com/setup:1", command: [setup], terminationMessagePolicy: FallbackToLogsOnError}
    - name: proxy
      image: example.com/proxy:1
      restartPolicy: Always
      ports: [{name: admin, containerPort: 15000, hostPort: 15000}]
      startupProbe: {tcpSocket: {port: admin}, failureThreshold: 30}
  containers:
    - name: main
      image: example.com/main:1
      imagePullPolicy: Always
      ports:
        - {name: http, containerPort: 8080, hostPort: 80, hostIP: 10.0.0.1}
        - {name: dns, containerPort: 53, protocol: UDP}
      livenessProbe:
        httpGet: {path: /healthz, port: http, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: "1"}]}
        initialDelaySeconds: 5
        successThreshold: 1
        terminationGracePeriodSeconds: 5
      readinessProbe: {grpc: {port: 9000}, periodSeconds: 5, timeoutSeconds: 2, successThreshold: 2}
      lifecycle: {postStart: {exec: {command: [warm]}}, preStop: {httpGet: {port: 8080}}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: environment}
template:
  spec:
    overhead: {cpu: 10m}
    containers:
      - name: main
        image: example.com/main:1
        resources:
          requests: {cpu: 100m, memory: 64Mi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
          limits: {cpu: 1, memory: 128Mi, ephemeral-storage: 1Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
        resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
        envFrom: [{prefix: APP_, configMapRef: {name: settings}}, {secretRef: {name: login, optional: true}}]
        env:
          - {name: PLAIN, value: text}
          - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
          - {name: TEAM, valueFrom: {fieldRef: {fieldPath: "metadata.labels['team']"}}}
          - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
          - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: log.level}}}
          - {name: TOKEN, valueFrom: {secretKeyRef: {name: login, key: token}}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: placement}
spec:
  replicas: 2
  selector:
    matchLabels: {app: placement}
    matchExpressions: [{key: tier, operator: In, values: [web, api]}, {key: canary, operator: DoesNotExist}]
  template:
    metadata: {labels: {app: placement, tier: web}}
    spec:
      containers: [{name: main, image: "example.com/main:1"}]
      nodeSelector: {kubernetes.io/os: linux}
      priorityClassName: system-cluster-critical
      preemptionPolicy: Never
      runtimeClassName: sandbox
      schedulingGates: [{name: example.com/quota}]
      tolerations:
        - {operator: Exists}
        - {key: dedicated, operator: Equal, value: infra, effect: NoSchedule}
        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          minDomains: 2
          nodeTaintsPolicy: Honor
          labelSelector: {matchLabels: {app: placement}}
          matchLabelKeys: [pod-template-hash]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{key: pool, operator: NotIn, values: [spot]}, {key: cores, operator: Gt, values: ["4"]}]
                matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 10, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {app: cache}}
              namespaces: [default]
              matchLabelKeys: [tier]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector: {matchExpressions: [{key: app, operator: Exists}]}
                namespaceSelector: {matchLabels: {team: web}}
                mismatchLabelKeys: [tier]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: host-access, namespace: kube-system}
spec:
  minReadySeconds: 5
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 10%}}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      hostPID: true
      hostIPC: true
      dnsPolicy: None
      dnsConfig: {nameservers: [10.0.0.10], searches: [svc.cluster.local], options: [{name: ndots, value: "2"}]}
      hostAliases: [{ip: 10.0.0.2, hostnames: [registry.example.com]}]
      volumes:
        - {name: plugins, hostPath: {path: /var/lib/kubelet, type: Directory}}
        - {name: scratch, emptyDir: {sizeLimit: 1Gi, medium: Memory}}
      containers:
        - name: agent
          image: example.com/agent:1
          securityContext: {privileged: true, runAsUser: 0}
          ports: [{name: metrics, containerPort: 9100, hostPort: 9100}]
          volumeMounts:
            - {name: plugins, mountPath: /plugins, mountPropagation: Bidirectional}
            - {name: scratch, mountPath: /tmp, subPath: agent}
        - name: logs
          image: example.com/logs:1
          ports: [{containerPort: 9101}]
          volumeMounts: [{name: scratch, mountPath: /logs, subPathExpr: $(POD), readOnly: true, recursiveReadOnly: Enabled}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: confined}
spec:
  replicas: 3
  minReadySeconds: 10
  progressDeadlineSeconds: 300
  revisionHistoryLimit: 2
  strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}}
  selector: {matchLabels: {app: confined}}
  template:
    metadata:
      labels: {app: confined}
      annotations:
        container.apparmor.security.beta.kubernetes.io/main: runtime/default
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
    spec:
      os: {name: linux}
      hostname: confined
      subdomain: workers
      shareProcessNamespace: true
      hostUsers: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        supplementalGroups: [5]
        supplementalGroupsPolicy: Strict
        seLinuxChangePolicy: Recursive
        seccompProfile: {type: RuntimeDefault}
        sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel.shmmax, value: "1"}]
      containers:
        - name: main
          image: example.com/main:1
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            runAsGroup: 1000
            procMount: Unmasked
            capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
            seccompProfile: {type: Localhost, localhostProfile: profiles/main.json}
            appArmorProfile: {type: RuntimeDefault}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: files}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: files}}
  template:
    metadata: {labels: {app: files}}
    spec:
      containers:
        - name: main
          image: example.com/main:1
          volumeMounts: [{name: settings, mountPath: /etc/app}]
          volumeDevices: [{name: data, devicePath: /dev/data}]
      volumes:
        - {name: settings, configMap: {name: settings, defaultMode: 420, items: [{key: app.conf, path: conf/app.conf, mode: 256}]}}
        - {name: login, secret: {secretName: login, items: [{key: token, path: token}]}}
        - {name: data, persistentVolumeClaim: {claimName: data}}
        - {name: share, nfs: {server: nfs.example.com, path: /exports}}
        - {name: store, csi: {driver: secrets.example.com, nodePublishSecretRef: {name: login}}}
        - name: facts
          downwardAPI:
            items:
              - {path: labels, fieldRef: {fieldPath: metadata.labels}}
              - {path: cpu, resourceFieldRef: {containerName: main, resource: requests.cpu, divisor: 1m}}
        - name: identity
          projected:
            defaultMode: 288
            sources:
              - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 3600}
              - configMap: {name: roots, items: [{key: ca.crt, path: ca.crt}]}
              - secret: {name: login, items: [{key: token, path: login}]}
              - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
        - name: cache
          ephemeral:
            volumeClaimTemplate:
              metadata: {labels: {use: cache}}
              spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: windows}
spec:
  replicas: 1
  selector: {app: windows}
  template:
    metadata: {labels: {app: windows}}
    spec:
      os: {name: windows}
      hostNetwork: true
      securityContext: {windowsOptions: {hostProcess: true, runAsUserName: NT AUTHORITY\SYSTEM}}
      containers:
        - {name: main, image: "example.com/main:1", securityContext: {windowsOptions: {gmsaCredentialSpecName: account}}}
---
apiVersion: v1
kind: Pod
metadata: {name: recent}
spec:
  nodeName: node-1
  resources: {requests: {cpu: 500m}, limits: {cpu: 2, memory: 1Gi}}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
  containers:
    - name: main
      image: example.com/main:1
      resources: {requests: {cpu: 250m}, limits: {memory: 512Mi}, claims: [{name: gpu}]}
      lifecycle: {preStop: {sleep: {seconds: 5}}}
