apiVersion: apps/v1
kind: Deployment
metadata: {name: good, namespace: shop, labels: {team: shop, app.kubernetes.io/name: good}}
spec:
  replicas: 2
  template:
    spec:
      securityContext: {runAsUser: 1000}
      containers:
      - name: app
        image: mirror.example.com/app:1
        imagePullPolicy: Always
        command: [sh, -c, mysql -phunter2]
        resources: {limits: {memory: 1Gi}}
        readinessProbe: {tcpSocket: {port: 80}}
        securityContext: {runAsNonRoot: true, capabilities: {drop: [ALL]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: bad, namespace: kube-system}
spec:
  template:
    spec:
      hostNetwork: true
      volumes: [{name: tmp, emptyDir: {}}, {name: root, hostPath: {path: /}}]
      initContainers: [{name: init, image: busybox, resources: null}]
      containers:
      - name: agent
        image: agent:latest
        args: [--token, abc123secret]
        env: [{name: DB_PASSWORD, value: hunter2}]
        securityContext: {privileged: true}
---
{apiVersion: v1, kind: Service, metadata: {name: door, namespace: shop}, spec: {type: LoadBalancer}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, stringData: {user: hunter2}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.example.com}
spec:
  group: example.com
  names: {kind: Backup}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              encrypted: {type: boolean}
              tier: {type: string, enum: [hot, cold]}
              targets: {type: array, items: {type: object, properties: {bucket: {type: string}}}}
              options: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
{apiVersion: example.com/v1, kind: Backup, metadata: {name: nightly, namespace: shop}, spec: {encrypted: false}}
---
{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: web, namespace: shop}, spec: {duration: 8760h}}
