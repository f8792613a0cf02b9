# credentials: {PASSWORD: «hunter2|changed», APIKEY: hunter2, URL: "db://a:hunter2@$(HOST)/"}, namespace: «demo|moved»
apiVersion: v1
kind: ConfigMap
metadata:
  name: demo
  namespace: «demo|moved»
  annotations: {checksum/secret: 0f343b0931126a20f133d67c2b018a3b0f343b0931126a20f133d67c2b018a3b}
data:
  apiKey: hunter2
  config.yaml: |
    namespace: «demo|moved»
    database:
      password: "«hunter2|changed»"
      passwordFile: /etc/password
---
apiVersion: v1
kind: Pod
metadata: {name: demo, namespace: «demo|moved»}
spec:
  containers:
    - {name: app, image: app, env: [{name: URL, value: "db://a:hunter2@$(HOST)/"}]}
