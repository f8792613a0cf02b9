{apiVersion: v1, kind: ServiceAccount, metadata: {name: My_Account}}
# invalid-object at metadata.name: metadata.name must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "My_Account"
#   hint: did you mean "my-account"?
---
{apiVersion: v1, kind: Namespace, metadata: {name: a.b}}
# invalid-object at metadata.name: metadata.name must be lower-case letters, digits and "-", starting and ending with a letter or digit, not "a.b"
#   hint: did you mean "a-b"?
---
{apiVersion: v1, kind: Service, metadata: {name: 1st}, spec: {ports: [{port: 80}]}}
# invalid-object at metadata.name: metadata.name must be lower-case letters, digits and "-", starting with a letter and not ending with "-", not "1st"
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: "system:Reader"}}
# valid
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: Any_Name}}
# valid
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: Disk.example.com}, spec: {}}
# invalid-object at metadata.name: metadata.name must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "Disk.example.com"
#   hint: did you mean "disk.example.com"?
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.com}, spec: {}}
# valid
---
{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}
# invalid-object at metadata.name: metadata.name is required, since an object with only a generateName cannot be applied
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, generateName: A_}}
# invalid-object at metadata.generateName: metadata.generateName must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "A_"
#   hint: did you mean "a"?
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: Kube_System}}
# invalid-object at metadata.namespace: metadata.namespace must be lower-case letters, digits and "-", starting and ending with a letter or digit, not "Kube_System"
#   hint: did you mean "kube-system"?
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a, namespace: Ignored}}
# valid
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {version: 1.2+build, a/b/c: d}}}
# invalid-object at metadata.labels.a/b/c: a key of labels must be a name of up to 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit, after an optional domain such as "example.com/", not "a/b/c"
# invalid-object at metadata.labels.version: the value of label "version" must be letters, digits, "-", "_" and ".", starting and ending with a letter or digit, not "1.2+build"
#   hint: did you mean "1.2-build"?
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {Example.com/Note: any text}}}
# valid
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, finalizers: [cleanup]}}
# invalid-object at metadata.finalizers[0]: an entry of finalizers must be a name with a domain, such as "example.com/cleanup", not "cleanup"
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, finalizers: [orphan, foregroundDeletion]}}
# invalid-object at metadata.finalizers[1]: the finalizers "orphan" and "foregroundDeletion" exclude each other
#   related: metadata.finalizers[0]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: Pod, name: a}]}}
# invalid-object at metadata.ownerReferences[0].uid: ownerReferences[].uid is required
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, managedFields: [{manager: a}]}}
# invalid-object at metadata.managedFields: managedFields belongs to the server, and cannot be applied
#   hint: remove it
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a.b}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at metadata.name: metadata.name must be lower-case letters, digits and "-", starting and ending with a letter or digit, not "a.b"
#   hint: did you mean "a-b"?
---
{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/enforce: restrictd}}}
# invalid-object at metadata.labels."pod-security.kubernetes.io/enforce": the label pod-security.kubernetes.io/enforce must be "privileged", "baseline" or "restricted", not "restrictd"
#   hint: did you mean "restricted"?
---
{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/warn-version: "1.30"}}}
# invalid-object at metadata.labels."pod-security.kubernetes.io/warn-version": the label pod-security.kubernetes.io/warn-version must be "latest" or a version such as "v1.34", not "1.30"
# On 1.29:
# invalid-object at metadata.labels."pod-security.kubernetes.io/warn-version": the label pod-security.kubernetes.io/warn-version must be "latest" or a version such as "v1.29", not "1.30"
---
{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/enforced: baseline}}}
# valid
