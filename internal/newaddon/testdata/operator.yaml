# «|namespace: moved, version: v2.1.0, replicas: 3, workloads: {demo-webhook: {replicas: 0}, demo-cleaner: {replicas: 4}}»
apiVersion: v1
kind: Namespace
metadata:
  name: «demo|moved»
  labels: {kubernetes.io/metadata.name: «demo|moved», app: demo, team: a}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: things.demo.example.com
  annotations: {cert-manager.io/inject-ca-from: «demo|moved»/serving}
  labels: {app.kubernetes.io/version: v1.2.3}
spec:
  group: demo.example.com
  scope: Namespaced
  names: {kind: Thing, plural: things}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: hooks, namespace: «demo|moved»}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true, description: Reaches hooks.demo.svc}
---
apiVersion: demo.example.com/v1
kind: Thing
metadata: {name: own, namespace: «demo|moved»}
spec:
  hosts: [hooks.«demo|moved», hooks.«demo|moved».svc.cluster.local, other.«demo|moved».svc, demo]
  watchNamespaces: [«demo|moved»]
  query: up{namespace="«demo|moved»", job="demo"}
  params: {version: 1, _hidden: 'a \(b)', "#c": "https://hooks.«demo|moved».svc:443/\\d"}
---
apiVersion: demo.example.com/v1
kind: Thing
metadata: {name: foreign, namespace: elsewhere}
---
apiVersion: v1
kind: Service
metadata: {name: hooks, namespace: «demo|moved», labels: &labels {app: demo, team: a}}
spec: {selector: *labels, ports: [{port: 443}]}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: demo, namespace: «demo|moved»}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: election, namespace: kube-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: demo, namespace: «demo|moved»}
  - {kind: ServiceAccount, name: prometheus, namespace: monitoring}
  - {kind: User, apiGroup: rbac.authorization.k8s.io, name: "system:serviceaccount:«demo|moved»:demo"}
  - {kind: Group, apiGroup: rbac.authorization.k8s.io, name: "system:serviceaccounts:«demo|moved»"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: demo-webhook
  namespace: «demo|moved»
spec:
  replicas: «2|0»
  selector: {matchLabels: {app: webhook}}
  template:
    metadata: {labels: {app: webhook}}
    spec:
      containers:
        - {name: manager, image: "example.com/demo/webhook:«v1.2.3|v2.1.0»", imagePullPolicy: Always}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo-cleaner, namespace: «demo|moved»}
spec:
  «|replicas: 4»
  selector: {matchLabels: {app: cleaner}}
  template:
    metadata: {labels: {app: cleaner}}
    spec:
      containers:
        - {name: manager, image: "other.example.com/cleaner:v1.2.3"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: demo
  namespace: «demo|moved»
  labels: {app: demo, team: a, app.kubernetes.io/version: «v1.2.3|v2.1.0»}
spec:
  replicas: «1|3»
  selector: {matchLabels: {app: demo}}
  template:
    metadata: {labels: {app: demo, team: a}}
    spec:
      serviceAccountName: demo
      initContainers:
        - {name: wait, image: busybox}
      containers:
        - name: manager
          image: example.com/demo/manager:«v1.2.3|v2.1.0»
          imagePullPolicy: IfNotPresent
          args:
            - --leader-election-namespace=«demo|moved»
            - --namespace
            - «demo|moved»
            - --name=demo
            - --publish-service=«demo|moved»/hooks
            - --helper=example.com/demo/helper:«v1.2.3|v2.1.0»
          env:
            - {name: POD_NAMESPACE, value: «demo|moved»}
            - {name: CLASS, value: demo}
            - name: SCRIPT
              value: |
                grep '\(a\)' "$1"
                kubectl get pods -n «demo|moved» -l demo
                curl hooks.«demo|moved».svc
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: things.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {name: hooks, namespace: «demo|moved»}
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, «demo|moved»]}
