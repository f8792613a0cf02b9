{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a, operator: Exists, value: b}], containers: [{name: a, image: a}]}}
# invalid-object at spec.tolerations[0].value: tolerations[].value cannot be set when operator is "Exists"
#   hint: remove value, or change operator
#   related: spec.tolerations[0].operator
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{effect: NoSchedule}], containers: [{name: a, image: a}]}}
# invalid-object at spec.tolerations[0].operator: tolerations[].operator is required, and must be "Exists" in a toleration without a key, which matches every taint
#   related: spec.tolerations[0].key
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a, tolerationSeconds: 5}], containers: [{name: a, image: a}]}}
# invalid-object at spec.tolerations[0].tolerationSeconds: tolerationSeconds can be set only when effect is "NoExecute", but effect is not set
#   related: spec.tolerations[0].effect
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {nodeSelector: {beta.kubernetes.io/os: linux}, containers: [{name: a, image: a}]}}
# deprecated-field at spec.nodeSelector."beta.kubernetes.io/os": the node label "beta.kubernetes.io/os" is deprecated since Kubernetes 1.14
#   hint: use "kubernetes.io/os"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: []}}}, containers: [{name: a, image: a}]}}
# invalid-object at spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms must not be empty
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In}]}]}}}, containers: [{name: a, image: a}]}}
# invalid-object at spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values: matchExpressions[].values is required when operator is "In"
#   related: spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].operator
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: [a b]}]}]}}}, containers: [{name: a, image: a}]}}
# invalid-object at spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values[0]: an entry of values must be letters, digits, "-", "_" and ".", starting and ending with a letter or digit, not "a b"
#   hint: did you mean "a-b"?
# On 1.29:
# suspicious-object at spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values[0]: an entry of values must be letters, digits, "-", "_" and ".", starting and ending with a letter or digit, not "a b"
#   hint: did you mean "a-b"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt, values: [many]}]}]}}}, containers: [{name: a, image: a}]}}
# suspicious-object at spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values[0]: the operator "Gt" compares whole numbers, so "many" matches no node
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}], containers: [{name: a, image: a}]}}
# suspicious-object at spec.template.spec.topologySpreadConstraints[0].labelSelector: an entry of topologySpreadConstraints has no labelSelector, so it matches no pod
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}, minDomains: 2}], containers: [{name: a, image: a}]}}
# invalid-object at spec.template.spec.topologySpreadConstraints[0].minDomains: topologySpreadConstraints[].minDomains cannot be set when whenUnsatisfiable is "ScheduleAnyway"
#   hint: remove minDomains, or change whenUnsatisfiable
#   related: spec.template.spec.topologySpreadConstraints[0].whenUnsatisfiable
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [a]}], containers: [{name: a, image: a}]}}
# suspicious-object at spec.template.spec.topologySpreadConstraints[0].matchLabelKeys[0]: "a" cannot be in both matchLabelKeys and labelSelector
#   hint: the server stores the object, and the mistake shows only when it is put to use
#   related: spec.template.spec.topologySpreadConstraints[0].labelSelector
# On 1.29:
# invalid-object at spec.template.spec.topologySpreadConstraints[0].matchLabelKeys[0]: "a" cannot be in both matchLabelKeys and labelSelector
#   related: spec.template.spec.topologySpreadConstraints[0].labelSelector
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {dnsPolicy: None, containers: [{name: a, image: a}]}}
# invalid-object at spec.dnsConfig.nameservers: dnsConfig.nameservers is required when dnsPolicy is "None"
#   related: spec.dnsPolicy
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {dnsConfig: {nameservers: [dns.example.com]}, containers: [{name: a, image: a}]}}
# invalid-object at spec.dnsConfig.nameservers[0]: an entry of nameservers must be an IP address, not "dns.example.com"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {dnsConfig: {searches: [_tcp.example.com., .]}, containers: [{name: a, image: a}]}}
# valid
# On 1.29:
# invalid-object at spec.dnsConfig.searches[0]: an entry of searches must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "_tcp.example.com."
#   hint: did you mean "tcp.example.com"?
# invalid-object at spec.dnsConfig.searches[1]: an entry of searches must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "."
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostAliases: [{ip: 010.0.0.1}], containers: [{name: a, image: a}]}}
# suspicious-object at spec.hostAliases[0].ip: hostAliases[].ip is "010.0.0.1", which not all programs read the same way
#   hint: write "10.0.0.1"
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostnameOverride: Not_Checked, containers: [{name: a, image: a}]}}
# suspicious-object at spec.hostnameOverride: hostnameOverride has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# suspicious-object at spec.hostnameOverride: hostnameOverride has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {terminationGracePeriodSeconds: -5, containers: [{name: a, image: a}]}}
# suspicious-object at spec.terminationGracePeriodSeconds: terminationGracePeriodSeconds is -5, which counts as 1
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {serviceAccount: Old_Name, containers: [{name: a, image: a}]}}
# invalid-object at spec.serviceAccount: spec.serviceAccount must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "Old_Name"
#   hint: did you mean "old-name"?
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {imagePullSecrets: [{name: ""}], containers: [{name: a, image: a}]}}
# suspicious-object at spec.imagePullSecrets[0].name: imagePullSecrets[].name must not be empty
#   hint: the server stores the object, and the mistake shows only when it is put to use
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {ephemeralContainers: [{name: b, image: b}], containers: [{name: a, image: a}]}}
# invalid-object at spec.ephemeralContainers: ephemeralContainers can only be added to a running pod
#   hint: use kubectl debug
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {nodeName: a, schedulingGates: [{name: a}], containers: [{name: a, image: a}]}}
# invalid-object at spec.nodeName: spec.nodeName cannot be set when schedulingGates is set
#   hint: remove nodeName, or change schedulingGates
#   related: spec.schedulingGates
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, securityContext: {privileged: true, allowPrivilegeEscalation: false}}]}}
# invalid-object at spec.containers[0].securityContext.privileged: a container cannot be privileged when allowPrivilegeEscalation is false
#   hint: remove one of the two
#   related: spec.containers[0].securityContext.allowPrivilegeEscalation
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, securityContext: {capabilities: {add: [SYS_ADMIN]}, allowPrivilegeEscalation: false}}]}}
# valid
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {securityContext: {runAsNonRoot: true, runAsUser: 0}, containers: [{name: a, image: a}]}}
# suspicious-object at spec.securityContext.runAsUser: runAsUser is 0 and runAsNonRoot is true, so the container never starts
#   related: spec.securityContext.runAsNonRoot
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {securityContext: {runAsUser: 2147483648}, containers: [{name: a, image: a}]}}
# invalid-object at spec.securityContext.runAsUser: securityContext.runAsUser must be between 0 and 2147483647, not 2147483648
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {securityContext: {seccompProfile: {type: Localhost}}, containers: [{name: a, image: a}]}}
# invalid-object at spec.securityContext.seccompProfile.localhostProfile: seccompProfile.localhostProfile is required when type is "Localhost"
#   related: spec.securityContext.seccompProfile.type
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {securityContext: {seLinuxChangePolicy: MountOption}, containers: [{name: a, image: a}]}}
# invalid-object at spec.securityContext.seLinuxChangePolicy: Kubernetes 1.34 refuses seLinuxChangePolicy "MountOption", unless the cluster turns on its feature gate
#   hint: use "Recursive" until the cluster runs 1.37
# On 1.29:
# suspicious-object at spec.securityContext.seLinuxChangePolicy: seLinuxChangePolicy has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostNetwork: true, securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}, containers: [{name: a, image: a}]}}
# invalid-object at spec.securityContext.sysctls[0].name: the pod cannot set "net.core.somaxconn" when hostNetwork is true, since that would change the whole node
#   related: spec.hostNetwork
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostPID: true, shareProcessNamespace: true, containers: [{name: a, image: a}]}}
# invalid-object at spec.shareProcessNamespace: spec.shareProcessNamespace cannot be set when hostPID is true
#   hint: remove shareProcessNamespace, or change hostPID
#   related: spec.hostPID
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostNetwork: true, hostUsers: false, containers: [{name: a, image: a}]}}
# invalid-object at spec.hostNetwork: spec.hostNetwork cannot be set when hostUsers is false
#   hint: remove hostNetwork, or change hostUsers
#   related: spec.hostUsers
# On 1.29:
# suspicious-object at spec.hostUsers: hostUsers has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, securityContext: {procMount: Unmasked}}]}}
# invalid-object at spec.containers[0].securityContext.procMount: procMount "Unmasked" needs a pod with hostUsers set to false
#   related: spec.hostUsers
# On 1.29:
# suspicious-object at spec.containers[0].securityContext.procMount: procMount has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {os: {name: windows}, containers: [{name: a, image: a, securityContext: {runAsUser: 1}}]}}
# invalid-object at spec.containers[0].securityContext.runAsUser: runAsUser cannot be set in a pod whose os is "windows"
#   related: spec.os.name
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {securityContext: {windowsOptions: {hostProcess: true}}, containers: [{name: a, image: a}]}}
# invalid-object at spec.securityContext.windowsOptions.hostProcess: hostProcess needs a pod with hostNetwork set to true
#   related: spec.hostNetwork
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/b: unconfined}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at metadata.annotations."container.apparmor.security.beta.kubernetes.io/b": the AppArmor annotation is for the container "b", which the pod does not have
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/a: unconfined}}, spec: {containers: [{name: a, image: a, securityContext: {appArmorProfile: {type: RuntimeDefault}}}]}}
# invalid-object at metadata.annotations."container.apparmor.security.beta.kubernetes.io/a": the annotation says "unconfined", but appArmorProfile says "runtime/default"
#   hint: remove the annotation
#   related: spec.containers[0].securityContext.appArmorProfile
# On 1.29:
# suspicious-object at spec.containers[0].securityContext.appArmorProfile: appArmorProfile has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}}, spec: {containers: [{name: a, image: a}]}}
# deprecated-field at metadata.annotations."seccomp.security.alpha.kubernetes.io/pod": seccomp annotations have no effect from Kubernetes 1.27
#   hint: use securityContext.seccompProfile
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}}, spec: {containers: [{name: a, image: a}]}}
# deprecated-field at metadata.annotations."scheduler.alpha.kubernetes.io/critical-pod": the annotation scheduler.alpha.kubernetes.io/critical-pod has no effect since Kubernetes 1.16
#   hint: use priorityClassName
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {scheduler.alpha.kubernetes.io/tolerations: all}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at metadata.annotations."scheduler.alpha.kubernetes.io/tolerations": the annotation scheduler.alpha.kubernetes.io/tolerations must be a JSON list of tolerations, not "all"
