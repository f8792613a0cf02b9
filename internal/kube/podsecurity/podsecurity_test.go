package podsecurity_test

import (
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/kubetest"
	"addgen.dev/addgen/internal/kube/podsecurity"
)

func TestCheck(t *testing.T) {
	const (
		confined = "securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, " +
			"containers: [{name: main, securityContext: {allowPrivilegeEscalation: false}}]"
		keepalive = "securityContext: {sysctls: [{name: net.ipv4.tcp_keepalive_time, value: '1'}]}"
		at        = "error[pod-security] spec.template.spec."
	)
	for _, test := range []struct {
		name, label, pinned, fact string
		minor                     int
		pod, want                 string
	}{
		{name: "no level", minor: 34, pod: "hostPID: true"},
		{name: "label", label: "baseline", minor: 34, pod: "hostPID: true", want: at + `hostPID: the namespace "apps" enforces the Pod Security level "baseline", ` +
			`which refuses the pods: host namespaces (hostPID=true); ...is "privileged"`},
		{name: "fact", fact: "baseline", minor: 34, pod: "volumes: [{name: a}, {name: b, hostPath: {path: /}}]", want: at + "volumes[1]: ...and say so in cluster.podSecurity"},
		{name: "label over fact", label: "privileged", fact: "restricted", minor: 34, pod: "hostPID: true"},
		{name: "before admission was on", label: "baseline", minor: 22, pod: "hostPID: true"},
		{name: "init container", label: "baseline", minor: 34, pod: "initContainers: [{name: a, securityContext: {privileged: true}}]", want: at + "initContainers[0].securityContext.privileged: ..."},
		{name: "what a container lacks", label: "restricted", minor: 34, pod: confined, want: at + `containers[0].securityContext: ...capabilities.drop...is "baseline"`},
		{name: "pinned to an older release", label: "restricted", pinned: "v1.21", minor: 34, pod: confined},
		{name: "allowed by the cluster's release", label: "baseline", minor: 29, pod: keepalive},
		{name: "pinned beyond the cluster", label: "baseline", pinned: "v1.34", minor: 28, pod: keepalive, want: at + "securityContext.sysctls: ..."},
		{name: "malformed pod", label: "restricted", minor: 34, pod: "hostPID: [1]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			labels := data.Map{podsecurity.LevelLabel: test.label, podsecurity.LevelLabel + "-version": test.pinned}
			var problems []diag.Problem
			if standard, enforced := podsecurity.StandardOf(labels, test.fact, kube.Version{Minor: test.minor}); enforced {
				if refusal := standard.Check(kubetest.Index(t, kubetest.Workload("Deployment/a", "", test.pod)).All[0]); refusal != nil {
					problems = append(problems, refusal.Problem("apps", test.label != ""))
				}
			}
			kubetest.ExpectProblems(t, problems, test.want)
		})
	}
}
