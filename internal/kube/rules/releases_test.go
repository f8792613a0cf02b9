package rules_test

import (
	"fmt"
	"testing"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/kubetest"
	"addgen.dev/addgen/internal/kube/rules"
)

// TestLaterReleases covers what changes in releases that the end-to-end tests have no server of.
func TestLaterReleases(t *testing.T) {
	pod := func(container, spec string) string {
		return fmt.Sprintf("apiVersion: v1, kind: Pod, spec: {containers: [{name: a, image: a, %s}], %s}", container, spec)
	}
	projected := func(source string) string {
		return pod("", "volumes: [{name: a, projected: {sources: [{"+source+"}]}}]")
	}
	restarts := func(action string) string {
		return pod("restartPolicy: Never, restartPolicyRules: [{action: "+action+", exitCodes: {operator: In, values: [1]}}]", "")
	}
	statefulSet := func(strategy string) string {
		return `apiVersion: apps/v1, kind: StatefulSet, spec: {updateStrategy: {` + strategy + `}, selector: {matchLabels: {a: b}},
			template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}`
	}
	scalesToZero := func(metrics string) string {
		return `apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,
			spec: {minReplicas: 0, maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, metrics: [` + metrics + `]}`
	}
	service := func(spec string) string {
		return "apiVersion: v1, kind: Service, spec: {ports: [{port: 1}], " + spec + "}"
	}

	const valid, refused, dropped, deprecated = diag.Code(""), diag.InvalidObject, diag.SuspiciousObject, diag.DeprecatedField
	for _, test := range []struct {
		fields        string
		minor         int
		before, since diag.Code
	}{
		{scalesToZero("{type: External, external: {metric: {name: a}, target: {type: Value, value: 1}}}"), 37, refused, valid},
		{scalesToZero(""), 37, refused, refused},
		{statefulSet("type: Recreate"), 38, refused, valid},
		{statefulSet("type: Recreate, rollingUpdate: {partition: 1}"), 38, refused, refused},
		{statefulSet("rollingUpdate: {maxUnavailable: 2}"), 37, dropped, valid},
		{pod("", "securityContext: {seLinuxChangePolicy: MountOption}"), 37, refused, valid},
		{restarts("RestartAllContainers"), 36, refused, valid},
		{restarts("Reboot"), 36, refused, refused},
		{restarts("Restart"), 36, valid, valid},
		{projected("clusterTrustBundle: {name: a, path: a}"), 37, dropped, valid},
		{projected("podCertificate: {signerName: a.io/b, keyType: ED25519, credentialBundlePath: a}"), 37, dropped, valid},
		{pod("lifecycle: {stopSignal: SIGINT}", "os: {name: linux}"), 38, dropped, valid},
		{pod("lifecycle: {stopSignal: SIGINT}", ""), 38, dropped, refused},
		{service("trafficDistribution: PreferClose"), 35, valid, deprecated},
		{service("externalIPs: [192.0.2.1]"), 36, valid, deprecated},
	} {
		object := kubetest.Parse(t, "{metadata: {name: a}, "+test.fields+"}")
		for minor, want := range map[int]diag.Code{test.minor - 1: test.before, test.minor: test.since} {
			var got diag.Code
			problems := rules.Check(object, kube.Version{Minor: minor})
			for _, problem := range problems {
				got += problem.Code
			}
			if got != want {
				t.Errorf("on 1.%d, want %q for %s\n%s", minor, want, test.fields, comments(problems))
			}
		}
	}
}
