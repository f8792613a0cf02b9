# secrets: {database: {data: {password: «hunter2|changed», "user.name": hunter2}}, pull: {data: {.dockerconfigjson: '{"auths":{"hunter2":{}}}'}}}
apiVersion: v1
kind: Secret
metadata: {name: database, namespace: demo}
data: {password: «aHVudGVyMg==|Y2hhbmdlZA==», empty: ""}
stringData: {user.name: hunter2}
---
apiVersion: v1
kind: Secret
metadata: {name: pull, namespace: demo}
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: '{"auths":{"hunter2":{}}}'
---
apiVersion: v1
kind: Secret
metadata: {name: filled-later, namespace: demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo, namespace: demo}
spec:
  imagePullSecrets: [{name: pull}]
  containers:
    - {name: app, image: app, envFrom: [{secretRef: {name: database}}]}
