package validate

import (
	"fmt"
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/kubetest"
)

var current = kube.Version{Minor: 34}

// object returns YAML for an object in the namespace "apps".
func object(apiVersion, kind, name, fields string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: apps}, %s}", apiVersion, kind, name, fields)
}

// pod returns YAML for a valid pod with more fields in its container and in its spec.
func pod(container, spec string) string {
	return object("v1", "Pod", "web", fmt.Sprintf("spec: {containers: [{name: main, image: web, %s}], %s}", container, spec))
}

func TestObject(t *testing.T) {
	for _, test := range []struct {
		name   string
		minor  int
		object string
		want   string
	}{
		{name: "valid", object: pod("resources: {limits: {cpu: 0.5, memory: ' 1Gi'}}, args: null, imagePullPolicy: ''", "priority: 1.0")},
		{name: "no kind", object: "{apiVersion: v1}", want: "error[invalid-object] kind: kind is required"},
		{name: "misspelled apiVersion", object: "{apiversion: v1, kind: Pod}",
			want: `error[unknown-object-field] apiversion: an object has no field "apiversion"; did you mean "apiVersion"?`},
		{name: "misspelled kind", object: object("v1", "Configmap", "a", ""),
			want: `error[unknown-api] kind: Kubernetes has no kind "Configmap" in "v1"; did you mean "ConfigMap"?`},
		{name: "wrong group", object: object("v1", "Deployment", "a", ""),
			want: `error[unknown-api] apiVersion: Kubernetes has no Deployment in "v1"; use "apps/v1"`},
		{name: "group without version", object: object("example.com", "Widget", "a", ""),
			want: `error[unknown-api] apiVersion: "example.com" is not an API version; write a group and a version, such as "apps/v1" or "example.com/v1"`},
		{name: "removed", minor: 16, object: object("extensions/v1beta1", "Deployment", "a", ""),
			want: `error[removed-api] apiVersion: extensions/v1beta1 Deployment was removed in Kubernetes 1.16, and the cluster runs 1.16; use "apps/v1"`},
		{name: "not yet served", minor: 17, object: object("storage.k8s.io/v1", "CSIDriver", "a", "spec: {}"),
			want: `error[unknown-api] apiVersion: storage.k8s.io/v1 CSIDriver needs Kubernetes 1.18, and the cluster runs 1.17; use "storage.k8s.io/v1beta1"`},
		{name: "not yet deprecated", minor: 20, object: object("policy/v1beta1", "PodDisruptionBudget", "a", "")},
		{name: "deprecated", minor: 21, object: object("policy/v1beta1", "PodDisruptionBudget", "a", ""),
			want: `warning[deprecated-api] apiVersion: policy/v1beta1 PodDisruptionBudget is deprecated, and Kubernetes 1.25 removes it; use "policy/v1"`},
		{name: "field in time", minor: 25, object: pod("", "hostUsers: true")},
		{name: "field too new", minor: 24, object: pod("", "hostUsers: true"),
			want: "error[field-too-new] spec.hostUsers: spec.hostUsers needs Kubernetes 1.25, and the cluster runs 1.24; remove it until the cluster is upgraded"},
		{name: "newer than the tables", minor: 99, object: pod("", "hostUsers: true")},
		{name: "removed field", object: "{apiVersion: v1, kind: Namespace, metadata: {name: a, clusterName: b}}",
			want: `error[unknown-object-field] metadata.clusterName: metadata has no field "clusterName"; Kubernetes 1.25 removed clusterName`},
		{name: "misspelled required field", object: object("v1", "Pod", "a", "spec: {container: [{name: a, image: b}]}"),
			want: `error[unknown-object-field] spec.container: spec has no field "container"; did you mean "containers"?`},
		{name: "misspelled field that others refer to", object: pod("volumeMounts: [{name: a, mountPath: /a}]", "volumez: [{name: a}]"),
			want: `error[unknown-object-field] spec.volumez: spec has no field "volumez"; did you mean "volumes"?`},
		{name: "misspelled list key", object: pod("env: [{nam: A}, {nam: B}]", ""), want: `
			error[unknown-object-field] spec.containers[0].env[0].nam: containers[].env[] has no field "nam"; did you mean "name"?
			error[unknown-object-field] spec.containers[0].env[1].nam: containers[].env[] has no field "nam"; did you mean "name"?`},
		{name: "unexplained field", object: pod("livenessProbe: {exec: {run: [ls]}}", ""),
			want: `error[unknown-object-field] spec.containers[0].livenessProbe.exec.run: livenessProbe.exec has no field "run"; it takes command`},
		{name: "too deep", object: pod("volumeMounts: [{name: a, mountPath: /a}], volumes: [{name: a}]", ""),
			want: `error[unknown-object-field] spec.containers[0].volumes: spec.containers[] has no field "volumes"; volumes belongs under spec`},
		{name: "too shallow", object: pod("privileged: true", ""),
			want: `error[unknown-object-field] spec.containers[0].privileged: spec.containers[] has no field "privileged"; privileged belongs under spec.containers[].securityContext`},
		{name: "misplaced beside the real one", object: pod("", "image: other"),
			want: `error[unknown-object-field] spec.image: spec has no field "image"; image belongs under spec.containers[]`},
		{name: "label without matchLabels", object: object("policy/v1", "PodDisruptionBudget", "a", "spec: {selector: {app: a}}"),
			want: `error[unknown-object-field] spec.selector.app: spec.selector has no field "app"; labels belong under spec.selector.matchLabels`},
		{name: "a level too many", object: "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, spec: {provisioner: a.io/b}}",
			want: `error[unknown-object-field] spec: StorageClass has no field "spec"; remove this level: its fields belong at the top of the object`},
		{name: "types", object: pod("args: -v, tty: 'true', env: [{name: A, value: 1}]", "priority: 3000000000, nodeSelector: []"), want: `
			error[invalid-object] spec.containers[0].args: containers[].args must be a list, not "-v"; a list is needed even for one item
			error[invalid-object] spec.containers[0].env[0].value: env[].value must be a string, not 1; quote it
			error[invalid-object] spec.containers[0].tty: containers[].tty must be true or false, not "true"; remove the quotes
			error[invalid-object] spec.nodeSelector: spec.nodeSelector must be a map, not a list
			error[invalid-object] spec.priority: spec.priority must be a whole number between -2147483648 and 2147483647, not 3000000000`},
		{name: "quantities", object: pod("resources: {limits: {cpu: '1e-999999999', memory: 2 GB}}", ""), want: `
			error[invalid-object] spec.containers[0].resources.limits.cpu: limits.cpu must be a quantity such as "500m" or "128Mi", not "1e-999999999"
			error[invalid-object] spec.containers[0].resources.limits.memory: limits.memory must be a quantity such as "500m" or "128Mi", not "2 GB"; did you mean "2Gi"?`},
		{name: "time", object: object("coordination.k8s.io/v1", "Lease", "a", "spec: {renewTime: '2030-01-01T00:00:00Z'}"),
			want: `error[invalid-object] spec.renewTime: spec.renewTime must be a time such as "2006-01-02T15:04:05.000000Z", not "2030-01-01T00:00:00Z"`},
		{name: "enum", object: object("networking.k8s.io/v1", "NetworkPolicy", "a", "spec: {policyTypes: [ingress]}"),
			want: `error[invalid-object] spec.policyTypes[0]: ...; did you mean "Ingress"?`},
		{name: "status has fields but no enums", object: object("v1", "Namespace", "a", "status: {phase: Odd, faze: 1}"),
			want: `error[unknown-object-field] status.faze: status has no field "faze"; ...`},
		{name: "one port for two protocols", object: pod("ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]", "")},
		{name: "duplicate by default", object: pod("ports: [{containerPort: 53}, {containerPort: 53, protocol: TCP}]", ""),
			want: `error[invalid-object] spec.containers[0].ports[1].containerPort: ports has two items with containerPort 53 and protocol "TCP"; change or remove one of them`},
		{name: "duplicate in a set", object: "{apiVersion: v1, kind: Namespace, metadata: {name: a, finalizers: [a.io/b, a.io/b]}}",
			want: `error[invalid-object] metadata.finalizers[1]: finalizers has "a.io/b" twice; remove one of them`},
		{name: "key with a default", object: pod("", "imagePullSecrets: [{}]"), want: "warning[suspicious-object] ..."},
		{name: "key without a default", minor: 29, object: pod("", "imagePullSecrets: [{}]"),
			want: "error[invalid-object] spec.imagePullSecrets[0].name: imagePullSecrets[].name is required"},
		{name: "secret values stay hidden", object: object("v1", "Secret", "a", "data: {a: hunter2}, stringData: {b: 31337}"), want: `
			error[invalid-object] data.a: data.a is not valid base64; encode it with base64, or move it to stringData
			error[invalid-object] stringData.b: stringData.b must be a string, not a number; quote it`},
		{name: "copied from a cluster", object: "{apiVersion: v1, kind: Namespace, metadata: {name: a, uid: b, resourceVersion: '7', managedFields: [{}], creationTimestamp: null}}", want: `
			error[invalid-object] metadata.managedFields: metadata.managedFields belongs to the server, and cannot be applied; remove it
			warning[suspicious-object] metadata.resourceVersion: metadata.resourceVersion makes the server refuse the object once it has changed there; remove it
			error[invalid-object] metadata.uid: metadata.uid belongs to the server, and cannot be applied; remove it`},
		{name: "custom metadata", object: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, label: {a: b}}, any: 1}",
			want: `error[unknown-object-field] metadata.label: metadata has no field "label"; did you mean "labels"?`},
		{name: "rules still apply", object: pod("imagePulPolicy: Never, readinessProbe: {tcpSocket: {port: web}}", "activeDeadlineSeconds: -1"), want: `
			error[invalid-object] spec.activeDeadlineSeconds: ...
			error[unknown-object-field] spec.containers[0].imagePulPolicy: ...
			warning[missing-reference] spec.containers[0].readinessProbe.tcpSocket.port: container "main" has no port named "web"; ...`},
	} {
		t.Run(test.name, func(t *testing.T) {
			version, input := current, kubetest.Parse(t, test.object)
			if test.minor != 0 {
				version.Minor = test.minor
			}
			var got []string
			for _, problem := range Object(input, version).Problems {
				got = append(got, kubetest.Format(problem))
			}
			kubetest.ExpectLines(t, got, test.want)
			if !reflect.DeepEqual(input, kubetest.Parse(t, test.object)) {
				t.Error("the object was changed")
			}
		})
	}
}

func FuzzObject(f *testing.F) {
	f.Add(pod("env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: b}}}], port: 1", "volumes: [{name: a, configMap: {name: b}}]"))
	f.Add(object("apps/v1", "Deployment", "a", "spec: {containers: [1], spec: {replicas: []}, template: [{}]}"))
	f.Add(object("example.com/v1", "Widget", "a", "spec: {size: 1, ports: [{name: a}], target: {host: a}}"))
	f.Add(widgetCRD)
	crd, widget := Object(kubetest.Parse(f, widgetCRD), current), Object(kubetest.Parse(f, object("example.com/v1", "Widget", "a", "spec: {size: 1}")), current)
	f.Fuzz(func(t *testing.T, text string) {
		var input kube.Object
		if yaml.Unmarshal([]byte(text), &input) != nil {
			t.Skip()
		}
		report := Object(input, current)
		if again := Object(input, current); !reflect.DeepEqual(report.Problems, again.Problems) {
			t.Errorf("two runs differ:\n%v\n%v", report.Problems, again.Problems)
		}
		Set([]Member{{Report: crd}, {Report: widget}, {Report: report, Owner: "addon"}}, Cluster{Version: current})
	})
}
