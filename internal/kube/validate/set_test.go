package validate

import (
	"fmt"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/kube/kubetest"
)

const widgetCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, required: [phase], properties: {phase: {type: string}, ready: {type: boolean}}}
          spec:
            type: object
            required: [size, mode]
            properties:
              size: {type: integer, minimum: 1, maximum: 9}
              mode: {type: string, enum: [Fast, Safe], default: Safe}
              id: {type: string, pattern: '^[a-z]+$', maxLength: 5}
              network: {type: string, format: cidr}
              limit: {x-kubernetes-int-or-string: true}
              tags: {type: object, additionalProperties: {type: string}}
              opaque: {type: object}
              free: {type: object, x-kubernetes-preserve-unknown-fields: true}
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              target:
                type: object
                properties: {host: {type: string}, path: {type: string}}
                oneOf: [{required: [host]}, {required: [path]}]
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items: {type: object, required: [name], properties: {name: {type: string}}}
`

// members checks objects given as YAML. Those that start with "addon:" belong to an addon.
func members(t testing.TB, objects ...string) []Member {
	t.Helper()
	var all []Member
	for _, text := range objects {
		text, owned := strings.CutPrefix(text, "addon:")
		member := Member{Report: Object(kubetest.Parse(t, text), current)}
		if owned {
			member.Owner = "dns"
		}
		all = append(all, member)
	}
	return all
}

func findings(members []Member, installed ...string) []string {
	var lines []string
	for _, finding := range Set(members, Cluster{Version: current, InstalledAPIs: installed}) {
		lines = append(lines, fmt.Sprintf("%d,%d %s", finding.Member, finding.Other, kubetest.Format(finding.Problem)))
	}
	return lines
}

func binding(role, account string) string {
	return object("rbac.authorization.k8s.io/v1", "RoleBinding", "b", fmt.Sprintf("roleRef: %s, subjects: [{kind: ServiceAccount, name: %s}]", role, account))
}

func TestSet(t *testing.T) {
	account, settings := object("v1", "ServiceAccount", "resolver", ""), object("v1", "ConfigMap", "settings", "data: {level: debug}")
	class := "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a%s}, provisioner: a.io/b}"
	reads := func(source string) string { return pod("env: [{name: A, valueFrom: {"+source+"}}]", "") }
	server := "{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: apps, labels: {app: a}}, spec: {containers: [{name: a, image: a, ports: [{name: metrics, containerPort: 1}]}]}}"
	service := func(app, port string) string {
		return object("v1", "Service", port, fmt.Sprintf("spec: {selector: {app: %s}, ports: [{port: 1, targetPort: %s}]}", app, port))
	}
	webhook := func(service string) string {
		return `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a},
			webhooks: [{name: a.example.com, clientConfig: {service: {namespace: apps, ` + service + `}}}]}`
	}
	hooks, web := object("v1", "Service", "hooks", "spec: {ports: [{port: 8443}]}"), kubetest.Workload("Deployment/frontend", "", "")
	budget := object("policy/v1", "PodDisruptionBudget", "a", "spec: {minAvailable: 1, selector: {matchLabels: {app: frontend}}}")
	for _, test := range []struct {
		name      string
		objects   []string
		installed []string
		want      string
	}{
		{name: "duplicate", objects: []string{"addon:" + account, account},
			want: `1,0 error[duplicate-object] metadata.name: ServiceAccount/resolver in namespace "apps" is already made by dns; rename one of them, or change that object with addons.dns.patches.ServiceAccount/resolver`},
		{name: "same name elsewhere", objects: []string{account, strings.Replace(account, "apps", "other", 1)}},
		{name: "a namespace does not part cluster-wide objects", objects: []string{fmt.Sprintf(class, ""), fmt.Sprintf(class, ", namespace: b")}, want: `
			1,-1 warning[suspicious-object] metadata.namespace: StorageClass/a is cluster-wide, so the server ignores its namespace; ...
			1,0 error[duplicate-object] metadata.name: StorageClass/a is already made by another entry of extraObjects; ...`},
		{name: "no namespace", objects: []string{"{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"},
			want: "0,-1 warning[suspicious-object] metadata.namespace: ConfigMap/a has no namespace, ..."},
		{name: "unknown group", objects: []string{object("example.com/v1", "Widget", "a", "")},
			want: `0,-1 error[unknown-api] apiVersion: the API group "example.com" is neither built in nor in cluster.installedAPIs; ...`},
		{name: "installed group", objects: []string{object("example.com/v1", "Widget", "a", "")}, installed: []string{"example.com"}},
		{name: "misspelled built-in group", objects: []string{object("storage.k8.io/v1", "StorageClass", "a", "")},
			want: `0,-1 error[unknown-api] apiVersion: ...; use "storage.k8s.io/v1"`},
		{name: "beta that is off", objects: []string{object("resource.k8s.io/v1beta2", "ResourceClaim", "a", "")},
			want: `0,-1 error[unknown-api] apiVersion: Kubernetes 1.34 does not serve resource.k8s.io/v1beta2 ResourceClaim by default; use "resource.k8s.io/v1"`},
		{name: "beta that is on", objects: []string{object("resource.k8s.io/v1beta2", "ResourceClaim", "a", "")}, installed: []string{"resource.k8s.io"}},
		{name: "misspelled custom kind", objects: []string{widgetCRD, object("example.com/v1", "Widgit", "a", "")},
			want: `1,-1 error[unknown-api] kind: no CRD in the output defines "Widgit" in example.com, only Widget; did you mean "Widget"?`},
		{name: "version not served", objects: []string{object("example.com/v0", "Widget", "a", ""), widgetCRD},
			want: `0,1 error[unknown-api] apiVersion: the CRD of Widget does not serve version "v0"; use "example.com/v1"`},
		{name: "a faulty CRD is the only mistake", objects: []string{
			strings.Replace(widgetCRD, "k8s.io/v1", "k8s.io/v1beta1", 1), object("example.com/v1", "Widget", "a", "spec: {}")}},

		{name: "addon lacks its account", objects: []string{"addon:" + pod("", "serviceAccountName: web")},
			want: `0,-1 warning[missing-reference] spec.serviceAccountName: the output has no ServiceAccount/web in namespace "apps"; ...`},
		{name: "extra object may use the cluster's", objects: []string{pod("", "serviceAccountName: web"), binding("{kind: Role, name: a}", "web")}},
		{name: "misspelled account", objects: []string{account, binding("{kind: ClusterRole, name: view}", "resolvr")},
			want: `1,0 warning[missing-reference] subjects[0].name: ...; did you mean "resolver"?`},
		{name: "account elsewhere", objects: []string{strings.Replace(account, "apps", "other", 1), pod("", "serviceAccountName: resolver")},
			want: `1,0 warning[missing-reference] spec.serviceAccountName: ...; it has one in namespace "other"`},
		{name: "built-in role", objects: []string{"addon:" + binding("{kind: ClusterRole, name: 'system:auth-delegator'}", "default")}},
		{name: "role of the other kind", objects: []string{object("rbac.authorization.k8s.io/v1", "Role", "a", ""), binding("{kind: ClusterRole, name: a}", "default")},
			want: "1,0 warning[missing-reference] roleRef.name: ...; it has a Role of this name"},
		{name: "missing ConfigMap, once", objects: []string{"addon:" + pod("envFrom: [{configMapRef: {name: a}}]", "volumes: [{name: a, configMap: {name: a, items: [{key: a, path: a}]}}]")},
			want: "0,-1 warning[missing-reference] spec.volumes[0].configMap.name: ..."},
		{name: "key", objects: []string{settings, reads("configMapKeyRef: {name: settings, key: level}")}},
		{name: "missing key", objects: []string{settings, reads("configMapKeyRef: {name: settings, key: levels}")},
			want: `1,0 warning[missing-reference] spec.containers[0].env[0].valueFrom.configMapKeyRef.key: ConfigMap/settings has no key "levels"; did you mean "level"?`},
		{name: "optional key", objects: []string{settings, reads("configMapKeyRef: {name: settings, key: a, optional: true}")}},
		{name: "user's own Secret", objects: []string{"addon:" + reads("secretKeyRef: {name: a, key: b}")}},
		{name: "missing Secret key", objects: []string{object("v1", "Secret", "a", "stringData: {token: hunter2}"), reads("secretKeyRef: {name: a, key: b}")},
			want: `1,0 warning[missing-reference] ...: Secret/a has no key "b"; it has token`},
		{name: "misspelled priority class", objects: []string{"{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: critical}}", pod("", "priorityClassName: critcal")},
			want: `1,0 warning[missing-reference] spec.priorityClassName: ...; did you mean "critical"?`},
		{name: "misspelled webhook Service", objects: []string{hooks, webhook("name: hook")},
			want: `1,0 warning[missing-reference] webhooks[0].clientConfig.service.name: ...; did you mean "hooks"?`},
		{name: "webhook's default port", objects: []string{hooks, webhook("name: hooks")},
			want: "1,0 warning[missing-reference] ...: Service/hooks has no port 443, which is the default; set the port to 8443"},
		{name: "webhook's port is UDP", objects: []string{object("v1", "Service", "hooks", "spec: {ports: [{port: 443, protocol: UDP}]}"), webhook("name: hooks")},
			want: "1,0 warning[missing-reference] ...: Service/hooks has no TCP port 443, which is the default; give the Service one"},
		{name: "webhook's port is TCP too", objects: []string{
			object("v1", "Service", "hooks", "spec: {ports: [{name: a, port: 443, protocol: UDP}, {name: b, port: 443}]}"), webhook("name: hooks")}},
		{name: "webhook of the cluster's Service", objects: []string{hooks, webhook("name: gatekeeper")}},
		{name: "misspelled selector", objects: []string{web, service("frontnd", "web")},
			want: `1,0 warning[missing-reference] spec.selector.app: Service/web selects no pods; the pods of Deployment/frontend have app "frontend"`},
		{name: "budget elsewhere", objects: []string{web, strings.Replace(budget, "apps", "other", 1)},
			want: `1,0 warning[missing-reference] metadata.namespace: ...those of Deployment/frontend match, but are in namespace "apps"`},
		{name: "budget over one replica", objects: []string{web, budget}, want: "1,0 warning[blocks-drain] ..."},
		{name: "an autoscaler adds a replica", objects: []string{web, budget,
			object("autoscaling/v2", "HorizontalPodAutoscaler", "a", "spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: frontend}}")}},
		{name: "the namespace's level", objects: []string{"{apiVersion: v1, kind: Namespace, metadata: {name: apps, labels: {pod-security.kubernetes.io/enforce: baseline}}}", pod("", "hostPID: true")},
			want: "1,0 error[pod-security] spec.hostPID: ..."},
		{name: "named ports", objects: []string{server, service("a", "metrics"), service("a", "metric"), service("elsewhere", "web")},
			want: `2,0 warning[missing-reference] spec.ports[0].targetPort: the selected pods of Pod/a have no port named "metric"; did you mean "metrics"?`},
	} {
		t.Run(test.name, func(t *testing.T) {
			kubetest.ExpectLines(t, findings(members(t, test.objects...), test.installed...), test.want)
		})
	}
}

func TestCustomResource(t *testing.T) {
	crd := members(t, widgetCRD)
	if problems := crd[0].Report.Problems; len(problems) > 0 {
		t.Fatal(problems)
	}
	for fields, want := range map[string]string{
		"spec: {size: 1, limit: 5%, tags: {a: b}, free: {a: [1]}, target: {host: a}, network: 10.0.0.0/8}": "",
		"spec: {size: 1}, status: {ready: true}":                                                           "",
		"spec: {size: 1}, status: {ready: 1}":                                                              "error... status.ready must be true or false, not 1",
		"spec: {}":                                                                                         "error... spec.size is required",
		"spec: {sise: 1}":                                                                                  `error... spec has no field "sise"; did you mean "size"?`,
		"size: 1":                                                                                          "error... size belongs under spec",
		"spec: {size: 10}":                                                                                 "error... spec.size must be at most 9, not 10",
		"spec: {size: 1.5}":                                                                                "error... spec.size must be a whole number, not 1.5",
		"spec: {size: 1, mode: fast}":                                                                      `error... spec.mode must be "Fast" or "Safe", not "fast"; did you mean "Fast"?`,
		"spec: {size: 1, id: A}":                                                                           `error... spec.id must be text that matches ^[a-z]+$, not "A"`,
		"spec: {size: 1, id: abcdef}":                                                                      "error... the number of characters in spec.id must be at most 5, not 6",
		"spec: {size: 1, network: 10.0.0.0}":                                                               `error... spec.network is not in the format "cidr"`,
		"spec: {size: 1, tags: {a: 1}}":                                                                    "error... tags.a must be a string, not 1; quote it",
		"spec: {size: 1, opaque: {a: 1}}":                                                                  `warning... spec.opaque has no field "a", so the server drops it`,
		"spec: {size: 1, template: {kind: A}}":                                                             "error... template.apiVersion is required",
		"spec: {size: 1, target: {}}":                                                                      "error...; either target.host is required or target.path is required",
		"spec: {size: 1, ports: [{}]}":                                                                     "error... ports[].name is required",
		"spec: {size: 1, ports: [{name: a}, {name: a}]}":                                                   `error... ports has two items with name "a"; ...`,
		"spec: {size: 1, target: {host: a, path: b}}":                                                      "error... spec.target has 2 of the forms that its CRD allows, and must have exactly one",
	} {
		t.Run(fields, func(t *testing.T) {
			if want != "" {
				want = "0,1 " + want
			}
			all := append(members(t, object("example.com/v1", "Widget", "a", fields)), crd...)
			kubetest.ExpectLines(t, findings(all), want)
			kubetest.ExpectLines(t, findings(all), want) // now from the cache
		})
	}
}

func TestDefinition(t *testing.T) {
	for size, want := range map[string]string{
		"type: integer, default: 1, x-kubernetes-validations: [{rule: self > 0}]": "",
		"type: object, additionalProperties: {type: string, default: 1, typo: 1}": "",

		"type: string, default: 1": "error... size.default must be a string, not 1...",
		"type: integer, default: 0, x-kubernetes-validations: [{rule: self > 0}]": "error... size.default breaks this rule of its CRD: self > 0",
		"type: object, default: {b: 1}, properties: {a: {type: integer}}":         `error... size.default has no field "b"...`,
		"type: array, items: {type: string, maxLength: one}":                      `error... items.maxLength must be a whole number, not "one"...`,
		"type: integr, x-kubernetes-validations: [{rule: self > 0}]":              `error... size.type must be ...`,
		"type: integer, x-kubernetes-validations: [{rule: self >}]": `error[invalid-object] spec.versions[1].schema.openAPIV3Schema.properties.spec.properties.size.` +
			"x-kubernetes-validations[0].rule: the rule does not compile: Syntax error...",
	} {
		t.Run(size, func(t *testing.T) {
			definition := strings.Replace(widgetCRD, "type: integer, minimum: 1, maximum: 9", size, 1)
			kubetest.ExpectProblems(t, members(t, definition)[0].Report.Problems, want)
		})
	}
}

// install returns 44 objects, as many as a cluster with a few addons has.
func install() []string {
	var objects []string
	for name := range strings.FieldsSeq("a b c d e f g h i j k") {
		objects = append(objects,
			object("v1", "ServiceAccount", name, ""),
			object("rbac.authorization.k8s.io/v1", "Role", name, "rules: [{apiGroups: [''], resources: [pods, nodes], verbs: [get, list]}]"),
			object("rbac.authorization.k8s.io/v1", "RoleBinding", name, fmt.Sprintf("roleRef: {kind: Role, name: %s}, subjects: [{kind: ServiceAccount, name: %[1]s}]", name)),
			object("apps/v1", "Deployment", name, fmt.Sprintf(`spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {
				serviceAccountName: %s, tolerations: [{operator: Exists}], volumes: [{name: run, emptyDir: {}}],
				containers: [{name: main, image: web, args: [-v], env: [{name: A, value: a}, {name: B, value: b}], resources: {limits: {memory: 1Gi}},
					ports: [{name: web, containerPort: 80}], livenessProbe: {httpGet: {port: web}}, volumeMounts: [{name: run, mountPath: /run}]}]}}}`, name)))
	}
	return objects
}

// With -benchtime=1x, this includes decoding the tables.
func BenchmarkObjects(b *testing.B) {
	var objects []map[string]any
	for _, text := range install() {
		objects = append(objects, kubetest.Parse(b, text))
	}
	for b.Loop() {
		for _, object := range objects {
			if problems := Object(object, current).Problems; len(problems) > 0 {
				b.Fatal(problems)
			}
		}
	}
}

func BenchmarkSet(b *testing.B) {
	all := members(b, install()...)
	for i := range all {
		all[i].Owner = "dns"
	}
	for b.Loop() {
		if found := Set(all, Cluster{Version: current}); len(found) > 0 {
			b.Fatal(found)
		}
	}
}
