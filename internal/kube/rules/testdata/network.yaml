{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: a}}}
# invalid-object at spec.ports: spec.ports is required
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: None}}
# valid
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort, clusterIP: None, ports: [{port: 80}]}}
# invalid-object at spec.clusterIP: a Service of type "NodePort" cannot be headless, with clusterIP "None"
#   related: spec.type
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{name: a, port: 80}, {port: 81}]}}
# invalid-object at spec.ports[1].name: each port needs a name when a Service has several
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80, targetPort: "8080"}]}}
# invalid-object at spec.ports[0].targetPort: ports[].targetPort must be a number or the name of a port, not "8080"
#   hint: remove the quotes: a string is taken for a name
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80, nodePort: 30080}]}}
# invalid-object at spec.ports[0].nodePort: nodePort can be set only when type is "NodePort" or "LoadBalancer", but type is not set
#   related: spec.type
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort, ports: [{port: 80, nodePort: 8080}]}}
# suspicious-object at spec.ports[0].nodePort: nodePort is 8080, outside the default range of 30000 to 32767
#   hint: the server refuses it, unless its --service-node-port-range is wider
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort, ports: [{name: a, port: 80, nodePort: 30080}, {name: b, port: 81, nodePort: 30080}]}}
# invalid-object at spec.ports[1].nodePort: the node port 30080 is used twice
#   related: spec.ports[0].nodePort
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: ExternalName}}
# invalid-object at spec.externalName: spec.externalName is required when type is "ExternalName"
#   related: spec.type
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: ExternalName, externalName: "https://example.com"}}
# invalid-object at spec.externalName: spec.externalName must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "https://example.com"
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {externalName: example.com, ports: [{port: 80}]}}
# suspicious-object at spec.externalName: externalName has no effect unless type is "ExternalName"
#   related: spec.type
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {externalTrafficPolicy: Local, ports: [{port: 80}]}}
# invalid-object at spec.externalTrafficPolicy: externalTrafficPolicy can be set only when type is "NodePort" or "LoadBalancer", but type is not set
#   related: spec.type
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {externalTrafficPolicy: Local, externalIPs: [192.0.2.1], ports: [{port: 80}]}}
# valid
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {externalIPs: [127.0.0.1], ports: [{port: 80}]}}
# invalid-object at spec.externalIPs[0]: an entry of externalIPs must be an address that other machines can reach, not "127.0.0.1"
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.1], ports: [{port: 80}]}}
# invalid-object at spec.loadBalancerSourceRanges[0]: an entry of loadBalancerSourceRanges must be a range of addresses such as "10.0.0.0/8", not "10.0.0.1"
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: LoadBalancer, healthCheckNodePort: 30000, ports: [{port: 80}]}}
# invalid-object at spec.healthCheckNodePort: healthCheckNodePort can be set only when externalTrafficPolicy is "Local", but externalTrafficPolicy is not set
#   related: spec.externalTrafficPolicy
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: none, ports: [{port: 80}]}}
# invalid-object at spec.clusterIP: spec.clusterIP must be an IP address, not "none"
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIPs: [10.96.0.5], ports: [{port: 80}]}}
# invalid-object at spec.clusterIP: spec.clusterIP is required when clusterIPs is set
#   related: spec.clusterIPs
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ipFamilies: [IPv4, IPv6], clusterIP: None}}
# valid
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}, ports: [{port: 80}]}}
# valid
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {trafficDistribution: PreferSameZone, ports: [{port: 80}]}}
# valid
# On 1.29:
# suspicious-object at spec.trafficDistribution: trafficDistribution has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Service, metadata: {name: a, annotations: {service.kubernetes.io/topology-aware-hints: auto}}, spec: {ports: [{port: 80}]}}
# deprecated-field at metadata.annotations."service.kubernetes.io/topology-aware-hints": the annotation service.kubernetes.io/topology-aware-hints is deprecated since Kubernetes 1.27
#   hint: use "service.kubernetes.io/topology-mode"
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {ingress: [{from: [{}]}]}}
# invalid-object at spec.ingress[0].from[0]: an entry of from needs one of ipBlock, podSelector or namespaceSelector
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {egress: [{to: [{ipBlock: {cidr: 10.0.0.0/16, except: [10.1.0.0/24]}}]}]}}
# invalid-object at spec.egress[0].to[0].ipBlock.except[0]: an entry of except must be a smaller range within "10.0.0.0/16", not "10.1.0.0/24"
#   related: spec.egress[0].to[0].ipBlock.cidr
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {egress: [{to: [{ipBlock: {cidr: 10.0.0.1/16}}]}]}}
# suspicious-object at spec.egress[0].to[0].ipBlock.cidr: ipBlock.cidr is "10.0.0.1/16", which not all programs read the same way
#   hint: write "10.0.0.0/16"
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {ingress: [{ports: [{port: http, endPort: 90}]}]}}
# invalid-object at spec.ingress[0].ports[0].endPort: endPort needs a port that is a number, not the name "http"
#   related: spec.ingress[0].ports[0].port
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {policyTypes: [Ingress], egress: [{ports: [{port: 0}]}]}}
# invalid-object at spec.egress[0].ports[0].port: ports[].port must be between 1 and 65535, not 0
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{host: a.example.com, http: {paths: [{path: /, backend: {service: {name: a, port: {number: 80}}}}]}}]}}
# invalid-object at spec.rules[0].http.paths[0].pathType: paths[].pathType is required, and must be "Exact", "Prefix" or "ImplementationSpecific"
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{host: a.example.com, http: {paths: [{path: api, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}}
# invalid-object at spec.rules[0].http.paths[0].path: paths[].path must be a path that starts with "/", not "api"
#   hint: did you mean "/api"?
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{host: a.example.com, http: {paths: [{path: /a//b, pathType: Exact, backend: {service: {name: a, port: {number: 80}}}}]}}]}}
# invalid-object at spec.rules[0].http.paths[0].path: paths[].path must be a path without "//", "%2F" or a "." or ".." part, not "/a//b"
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{host: 10.0.0.1, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}}
# invalid-object at spec.rules[0].host: rules[].host must be a DNS name, not "10.0.0.1"
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{host: "a.*.com", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}}
# invalid-object at spec.rules[0].host: rules[].host must be a DNS name with "*" only as its first part, such as "*.example.com", not "a.*.com"
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {}}
# invalid-object at spec.rules: spec.rules is required when defaultBackend is not set
#   related: spec.defaultBackend
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: b}}, spec: {ingressClassName: a, rules: [{}]}}
# invalid-object at metadata.annotations."kubernetes.io/ingress.class": the annotation names the class "b", and ingressClassName "a"
#   hint: remove the annotation
#   related: spec.ingressClassName
---
{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: a}, spec: {controller: nginx}}
# invalid-object at spec.controller: spec.controller must be a domain and a path, such as "example.com/controller", not "nginx"
