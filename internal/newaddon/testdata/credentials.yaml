# secrets: {login: {data: {password: hunter2-hunter2}}}, credentials: {COPY: hunter2-hunter2, PASSWORD: «hunter2|changed», APIKEY: hunter2, URL: "db://a:hunter2@$(HOST)/"}, namespace: «demo|moved»
apiVersion: v1
kind: ConfigMap
metadata:
  name: demo
  namespace: «demo|moved»
  annotations: {checksum/secret: 0f343b0931126a20f133d67c2b018a3b0f343b0931126a20f133d67c2b018a3b}
data:
  apiKey: hunter2
  copy: hunter2-hunter2
  config.yaml: |
    namespace: «demo|moved»
    database:
      password: "«hunter2|changed»"
      passwordFile: /etc/password
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: «demo|moved»}, stringData: {password: hunter2-hunter2}}
---
apiVersion: v1
kind: Pod
metadata: {name: demo, namespace: «demo|moved»}
spec:
  containers:
    - {name: app, image: app, env: [{name: URL, value: "db://a:hunter2@$(HOST)/"}]}
