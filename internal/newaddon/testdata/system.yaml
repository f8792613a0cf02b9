# «|namespace: moved, version: 2.0.0, images: {plain: {tag: "3"}, pinned: {repository: example.com/pinned}}»
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: auth-reader, namespace: kube-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader}
subjects:
  - {kind: ServiceAccount, name: demo, namespace: «kube-system|moved»}
  - {kind: ServiceAccount, name: namespace-controller, namespace: kube-system}
---
apiVersion: v1
kind: Service
metadata: {name: demo, namespace: «kube-system|moved»}
spec: {ports: [{port: 443}]}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.demo.example.com}
spec:
  group: demo.example.com
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: {name: demo, namespace: «kube-system|moved»}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: «kube-system|moved», labels: {app.kubernetes.io/version: 1.0.0}}
spec:
  selector: {matchLabels: {app.kubernetes.io/version: 1.0.0}}
  template:
    metadata: {labels: {app.kubernetes.io/version: 1.0.0}}
    spec:
      serviceAccountName: demo
      containers:
        - {name: floating, image: "busybox:latest", args: [--dns=kube-dns.kube-system.svc]}
        - {name: agent, image: "localhost:5000/demo:«1.0.0@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa|2.0.0»"}
        - {name: plain, image: "localhost:5000/plain«|:3»"}
        - {name: pinned, image: "«pinned|example.com/pinned»@sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}
