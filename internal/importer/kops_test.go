package importer

import (
	"strings"
	"testing"
)

const kopsCluster = `apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata: {name: prod.example.com}
spec:
  kubernetesVersion: 1.34.1
  certManager: {enabled: true}
  awsLoadBalancerController: {enabled: false}
  iam: {useServiceAccountExternalPermissions: true}
  networking: {amazonvpc: {}}
  nonMasqueradeCIDR: 10.0.0.0/16
  subnets: [{name: a, zone: eu-west-1a, cidr: 10.0.0.0/24}, {name: b, zone: eu-west-1b, cidr: 10.0.128.0/24}]
---
kind: InstanceGroup
metadata: {name: masters}
spec: {role: Master, minSize: 3, maxSize: 3, subnets: [a]}
---
kind: InstanceGroup
metadata: {name: bastions}
spec: {role: Bastion}
---
kind: InstanceGroup
metadata: {name: arm}
spec: {role: Node, machineType: m7g.large, maxSize: 9, subnets: [a, b], nodeLabels: {team: web}, taints: ["spot=yes:PreferNoSchedule"]}
`

func fromKops(t *testing.T, text string, facts map[string]string) outcome {
	t.Helper()
	inProject(t, "")
	return imported(t, Request{From: Kops, Paths: []string{"-"}, Stdin: strings.NewReader(text), Facts: facts})
}

func TestKopsCluster(t *testing.T) {
	o := fromKops(t, kopsCluster, map[string]string{"account": "123456789012"}).passes()
	for path, want := range map[string]string{
		"account": `"123456789012"`, "region": `"eu-west-1"`, "controlPlaneNodes": "3",
		"nodeCIDRs": `["10.0.0.0/24","10.0.128.0/24"]`, "podCIDRs": "null", "nodePools.bastions": "null",
		"nodePools.arm.nodes":                                "9",
		"nodePools.arm.taints":                               `[{"effect":"PreferNoSchedule","key":"spot","value":"yes"}]`,
		"nodePools.arm.labels.team":                          `"web"`,
		`nodePools.arm.labels."kubernetes.io/arch"`:          `"arm64"`,
		`nodePools.arm.labels."topology.kubernetes.io/zone"`: `["eu-west-1a","eu-west-1b"]`,
	} {
		o.has("", "cluster."+path, want)
	}
	if !o.says(NotImported, "addgen new cert-manager --chart") || !o.says(NotImported, "aws-vpc-cni") || o.says(NotImported, "load-balancer") {
		t.Errorf("want what is on named, and nothing else: %v", o.Notes)
	}
	if !strings.Contains(string(o.Text), "AWS_WEB_IDENTITY_TOKEN_FILE") {
		t.Errorf("without the webhook, the pods get no token:\n%s", o.Text)
	}
}

func TestKarpenterMakesThePoolsUnknown(t *testing.T) {
	text := strings.Replace(kopsCluster, "spec:\n", "spec:\n  karpenter: {enabled: true}\n", 1)
	fromKops(t, text, map[string]string{"account": "123456789012"}).passes().has("", "cluster.nodePools", "null")
}

func TestAPlaceholderStopsVet(t *testing.T) {
	if o := fromKops(t, kopsCluster, nil); o.errors() == nil || !o.says(ToDo, "--fact account=") {
		t.Errorf("the missing account passes: %v", o.Notes)
	}
}
