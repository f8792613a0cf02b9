{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 2}, limits: {cpu: 500m}}}]}}
# invalid-object at spec.containers[0].resources.requests.cpu: requests.cpu is 2, which is more than limits.cpu of "500m"
#   hint: lower requests.cpu, or raise limits.cpu
#   related: spec.containers[0].resources.limits.cpu
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {requests: {memory: 1024Mi}, limits: {memory: 1Gi}}}]}}
# valid
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {requests: {memory: 64m}}}]}}
# suspicious-object at spec.containers[0].resources.requests.memory: requests.memory is "64m", and "m" means thousandths of a byte
#   hint: did you mean "64Mi"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {limits: {memory: 0.1Gi}}}]}}
# suspicious-object at spec.containers[0].resources.limits.memory: limits.memory is "0.1Gi", which is not a whole number of bytes
#   hint: use a whole number of a smaller unit
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {limits: {memroy: 1Gi}}}]}}
# invalid-object at spec.containers[0].resources.limits.memroy: a resource must be cpu, memory, ephemeral-storage, hugepages-SIZE or a name with a domain such as "nvidia.com/gpu", not "memroy"
#   hint: did you mean "memory"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {requests: {example.com/gpu: 1}}}]}}
# invalid-object at spec.containers[0].resources.requests."example.com/gpu": example.com/gpu is requested without a limit, and cannot be overcommitted
#   hint: set limits.example.com/gpu to 1 too
#   related: spec.containers[0].resources.limits."example.com/gpu"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {limits: {example.com/gpu: 0.5}}}]}}
# invalid-object at spec.containers[0].resources.limits."example.com/gpu": limits.example.com/gpu must be a whole number, not 0.5
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {limits: {hugepages-2Mi: 2Mi}}}]}}
# invalid-object at spec.containers[0].resources.limits.hugepages-2Mi: hugepages-2Mi needs a request or limit for cpu or memory beside it
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}}]}}
# invalid-object at spec.containers[0].resources.limits.hugepages-2Mi: limits.hugepages-2Mi must be a multiple of the page size 2Mi, not "3Mi"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {resources: {requests: {cpu: 1}}, containers: [{name: a, image: a, resources: {requests: {cpu: 2}}}]}}
# invalid-object at spec.resources.requests.cpu: requests.cpu must be at least the 2 that the containers request, not 1
# On 1.29:
# suspicious-object at spec.resources: resources has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {resources: {limits: {cpu: 1}}, containers: [{name: a, image: a, resources: {requests: {cpu: 2}}}]}}
# invalid-object at spec.resources.limits.cpu: limits.cpu must be at least the 2 that the containers request, not 1
# On 1.29:
# suspicious-object at spec.resources: resources has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resources: {claims: [{name: gpu}]}}]}}
# invalid-object at spec.containers[0].resources.claims[0].name: the pod has no resource claim named "gpu"
# On 1.29:
# valid
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, readinessProbe: {tcpSocket: {port: "80"}}}]}}
# invalid-object at spec.containers[0].readinessProbe.tcpSocket.port: tcpSocket.port must be a number or the name of a port, not "80"
#   hint: remove the quotes: a string is taken for a name
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, livenessProbe: {periodSeconds: 5}}]}}
# invalid-object at spec.containers[0].livenessProbe: livenessProbe needs one of exec, httpGet, tcpSocket or grpc
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, startupProbe: {exec: {command: [a]}, successThreshold: 2}}]}}
# invalid-object at spec.containers[0].startupProbe.successThreshold: startupProbe.successThreshold must be 1, not 2
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, lifecycle: {preStop: {sleep: {seconds: 60}}}}]}}
# invalid-object at spec.containers[0].lifecycle.preStop.sleep.seconds: sleep.seconds must be at most the pod's terminationGracePeriodSeconds of 30, not 60
#   related: spec.terminationGracePeriodSeconds
# On 1.29:
# invalid-object at spec.containers[0].lifecycle.preStop.sleep: Kubernetes 1.29 refuses sleep, unless the cluster turns on its feature gate
#   hint: use exec, httpGet or tcpSocket
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, lifecycle: {preStop: {sleep: {seconds: 0}}}}]}}
# valid
# On 1.29:
# invalid-object at spec.containers[0].lifecycle.preStop.sleep: Kubernetes 1.29 refuses sleep, unless the cluster turns on its feature gate
#   hint: use exec, httpGet or tcpSocket
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, lifecycle: {preStop: {exec: {command: [a]}, sleep: {seconds: 1}}}}]}}
# invalid-object at spec.containers[0].lifecycle.preStop.sleep: preStop cannot have both exec and sleep
#   hint: keep one of them
#   related: spec.containers[0].lifecycle.preStop.exec
# On 1.29:
# suspicious-object at spec.containers[0].lifecycle.preStop.sleep: sleep has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, lifecycle: {stopSignal: SIGUSR1}}]}}
# suspicious-object at spec.containers[0].lifecycle.stopSignal: stopSignal has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# suspicious-object at spec.containers[0].lifecycle.stopSignal: stopSignal has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {initContainers: [{name: b, image: b, readinessProbe: {exec: {command: [a]}}}], containers: [{name: a, image: a}]}}
# invalid-object at spec.initContainers[0].readinessProbe: an init container cannot have a readinessProbe
#   hint: remove it, or make the container a sidecar with restartPolicy "Always"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {initContainers: [{name: a, image: b}], containers: [{name: a, image: a}]}}
# invalid-object at spec.containers[0].name: containers[].name "a" is used twice
#   hint: rename or remove one of them
#   related: spec.initContainers[0].name
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {initContainers: [{name: b, image: b, restartPolicy: Never}], containers: [{name: a, image: a}]}}
# suspicious-object at spec.initContainers[0].restartPolicy: restartPolicy has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# invalid-object at spec.initContainers[0].restartPolicy: initContainers[].restartPolicy must be "Always", not "Never"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, restartPolicy: Never}]}}
# suspicious-object at spec.containers[0].restartPolicy: restartPolicy has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# invalid-object at spec.containers[0].restartPolicy: before Kubernetes 1.35, only an init container can have its own restartPolicy
#   hint: set it in the pod's spec
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, restartPolicyRules: [{action: Restart}]}]}}
# suspicious-object at spec.containers[0].restartPolicyRules: restartPolicyRules has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# suspicious-object at spec.containers[0].restartPolicyRules: restartPolicyRules has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {initContainers: [{name: b, image: b, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}], containers: [{name: a, image: a}]}}
# valid
# On 1.29:
# suspicious-object at spec.initContainers[0].resizePolicy: resizePolicy has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, resizePolicy: [{resourceName: cpu}]}]}}
# invalid-object at spec.containers[0].resizePolicy[0].restartPolicy: resizePolicy[].restartPolicy is required, and must be "NotRequired" or "RestartContainer"
# On 1.29:
# suspicious-object at spec.containers[0].resizePolicy: resizePolicy has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: 1st, value: a}]}]}}
# valid
# On 1.29:
# invalid-object at spec.containers[0].env[0].name: env[].name must be letters, digits, "_", "-" and ".", not starting with a digit, not "1st"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: A=B}]}]}}
# invalid-object at spec.containers[0].env[0].name: env[].name must be printable ASCII characters other than "=", not "A=B"
# On 1.29:
# invalid-object at spec.containers[0].env[0].name: env[].name must be letters, digits, "_", "-" and ".", not starting with a digit, not "A=B"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}
# invalid-object at spec.containers[0].env[0].valueFrom: the variable "A" cannot have both value and valueFrom
#   hint: keep one of them
#   related: spec.containers[0].env[0].value
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.nodename}}}]}]}}
# invalid-object at spec.containers[0].env[0].valueFrom.fieldRef.fieldPath: fieldRef.fieldPath must be "metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP" or "status.podIPs", not "spec.nodename"
#   hint: did you mean "spec.nodeName"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.hostIPs}}}]}]}}
# valid
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: a, key: A}}}]}]}}
# invalid-object at spec.containers[0].env[0].valueFrom.fileKeyRef: Kubernetes 1.34 refuses fileKeyRef, unless the cluster turns on its feature gate
#   hint: use fieldRef, resourceFieldRef, configMapKeyRef or secretKeyRef
# On 1.29:
# invalid-object at spec.containers[0].env[0].valueFrom.fileKeyRef: Kubernetes 1.29 refuses fileKeyRef, unless the cluster turns on its feature gate
#   hint: use fieldRef, resourceFieldRef, configMapKeyRef or secretKeyRef
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}}]}]}}
# invalid-object at spec.containers[0].env[0].valueFrom.resourceFieldRef.divisor: resourceFieldRef.divisor must be "1" or "1m" for limits.cpu, not "1Mi"
#   related: spec.containers[0].env[0].valueFrom.resourceFieldRef.resource
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, envFrom: [{secretRef: {name: a-}}]}]}}
# suspicious-object at spec.containers[0].envFrom[0].secretRef.name: secretRef.name must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "a-"
#   hint: did you mean "a"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, envFrom: [{prefix: A}]}]}}
# invalid-object at spec.containers[0].envFrom[0]: an entry of envFrom needs one of configMapRef or secretRef
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostNetwork: true, containers: [{name: a, image: a, ports: [{containerPort: 80, hostPort: 8080}]}]}}
# invalid-object at spec.containers[0].ports[0].hostPort: ports[].hostPort must be the same as containerPort, 80, when hostNetwork is true, not 8080
#   related: spec.containers[0].ports[0].containerPort
#   related: spec.hostNetwork
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]}]}}
# invalid-object at spec.containers[0].ports[1].hostPort: the pod takes TCP port 80 of its node twice
#   related: spec.containers[0].ports[0].hostPort
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {hostNetwork: true, containers: [{name: a, image: a, ports: [{containerPort: 80}]}, {name: b, image: b, ports: [{containerPort: 80}]}]}}
# suspicious-object at spec.template.spec.containers[1].ports[0].containerPort: the pod takes TCP port 80 of its node twice
#   hint: the server stores the object, and the mistake shows only when it is put to use
#   related: spec.template.spec.containers[0].ports[0].containerPort
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, ports: [{name: prometheus-metrics, containerPort: 80}]}]}}
# invalid-object at spec.containers[0].ports[0].name: ports[].name "prometheus-metrics" is 18 characters long, and at most 15 are allowed
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a "}]}}
# suspicious-object at spec.template.spec.containers[0].image: containers[].image must be free of leading and trailing spaces, not "a "
#   hint: did you mean "a"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a "}]}}
# invalid-object at spec.containers[0].image: containers[].image must be free of leading and trailing spaces, not "a "
#   hint: did you mean "a"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, imagePullPolicy: "", terminationMessagePolicy: "", ports: [{containerPort: 80, protocol: ""}]}]}}
# valid
