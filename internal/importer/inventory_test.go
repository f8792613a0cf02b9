package importer

import (
	"strings"
	"testing"
)

const groupFiles = `
-- prod/group_vars/all.yml --
metrics_server_enabled: true
metrics_server_metric_resolution: 20s
metallb_enabled: "{{ on_premises | default(false) }}"
argocd_enabled: "yes"
-- prod/group_vars/k8s_cluster/dns.yml --
dns_mode: coredns
kube_service_addresses: 10.96.0.0/16
skydns_server: "{{ kube_service_subnets.split(',') | first | ansible.utils.ipaddr('net') | ansible.utils.ipaddr(10) | ansible.utils.ipaddr('address') }}"
metrics_server_metric_resolution: 30s
-- prod/group_vars/aaa.yml --
metrics_server_metric_resolution: 40s
-- prod/group_vars/kube_node.yml --
metrics_server_metric_resolution: 50s
-- prod/host_vars/gpu.example.com --
node_taints: ["gpu:NoSchedule"]
-- prod/site.yml --
- hosts: all
`

func TestInventoriesAgree(t *testing.T) {
	for name, hosts := range map[string]string{
		"hosts.ini": `; comment
master1 ansible_host=192.0.2.1 ansible_password=hunter2  # metrics_server_enabled=false
[aaa]
master[1:3]:2222
[kube-master:children]
aaa
[kube_node]
web[08:11]
gpu.example.com node_labels="{'accelerator': 'a100'}"
[etcd]
etcd1
[all:vars]
metrics_server_container_port = 4443
metrics_server_metric_resolution=10s
`,
		"hosts.yaml": `all:
  vars: {metrics_server_container_port: 4443, metrics_server_metric_resolution: 10s}
  hosts:
    master1: {ansible_password: hunter2}
  children:
    kube_control_plane:
      children:
        aaa:
          hosts:
            master[1:3]:
    kube_node:
      hosts:
        web[08:11]:
        gpu.example.com: {node_labels: {accelerator: a100}}
    calico_rr:
`,
	} {
		for _, path := range []string{"prod", "prod/" + name} {
			t.Run(name+" as "+path, func(t *testing.T) {
				inProject(t, groupFiles+"-- prod/"+name+" --\n"+hosts)
				o := imported(t, Request{From: Kubespray, Paths: []string{path}}).passes()
				for path, want := range map[string]string{
					"cluster.controlPlaneNodes":               "3",
					"cluster.serviceCIDRs":                    `["10.96.0.0/16"]`,
					"cluster.nodePools.master1.taints[0].key": `"node-role.kubernetes.io/control-plane"`,
					"cluster.nodePools.web08":                 `{"nodes":4}`,
					`cluster.nodePools."gpu.example.com"`:     `{"labels":{"accelerator":"a100"},"nodes":1,"taints":[{"effect":"NoSchedule","key":"gpu"}]}`,
					"addons.metrics-server.metricResolution":  `"40s"`,
					"addons.metrics-server.port":              "4443",
				} {
					o.has("", path, want)
				}
				o.has("Service/coredns", "spec.clusterIP", `"10.96.0.10"`)
				if !o.says(NotImported, "argo-cd is on") || !o.says(NotImported, "metallb may be on") || strings.Contains(string(o.Text), "hunter2") {
					t.Errorf("wrong notes:\n%s", o.Text)
				}
			})
		}
	}
}

func TestBadInventories(t *testing.T) {
	for text, want := range map[string]string{
		"[all]\n[kube_node password=hunter2\n": "not an INI inventory",
		"[all:var]\na=1\n":                     "a heading must be",
		"[all]\nnode[9:1]\n":                   "the range [9:1]",
		"[all]\nn[1:999][1:999]\n":             "the range [1:999]",
	} {
		result, err := Import(Request{From: Kubespray, Paths: []string{"-"}, Stdin: strings.NewReader(text)})
		if err != nil || len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, want) {
			t.Errorf("%q gives %v, %v; want %q", text, err, result.Diagnostics, want)
		}
	}
}

func TestGroupsInACircle(t *testing.T) {
	inProject(t, "-- hosts --\n[a:children]\nkube_control_plane\n[kube_control_plane:children]\na\n[a]\nb\n[a:vars]\ndns_mode=coredns\n")
	imported(t, Request{From: Kubespray, Paths: []string{"hosts"}}).has("", "cluster.controlPlaneNodes", "1")
}

func TestHostsNamed(t *testing.T) {
	for pattern, want := range map[string]string{
		"a:22": "a", "fd00::1": "fd00::1", "n[08:10].b": "n08.b n09.b n10.b", "[a:b][:1]": "a0 a1 b0 b1", "n[1:5:2]:22": "n1 n3 n5",
	} {
		if got, err := hostsNamed(pattern); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, %v; want %s", pattern, got, err, want)
		}
	}
}

func TestAnInvalidLabelCostsNoPool(t *testing.T) {
	inProject(t, `
-- hosts.yaml --
all:
  vars: {metrics_server_enabled: true}
  children:
    kube_control_plane: {hosts: {first: {}}}
    kube_node: {hosts: {web: {node_labels: {role: web tier, zone: a}}, db: {node_labels: {role: db}}}}
`)
	o := imported(t, Request{From: Kubespray, Paths: []string{"hosts.yaml"}})
	o.stopsAt("cluster.nodePools.web.labels.role must be")
	o.has("", "cluster.nodePools.web.labels.zone", `"a"`)
	o.has("", "cluster.nodePools.db.labels.role", `"db"`)
}
