package main

import (
	"fmt"
	"strings"
)

// variables are what differs between the clusters of the fleet, by name.
type variables map[string]string

func variablesOf(index int) variables {
	return variables{
		"name":         clusterName(index),
		"ebsReplicas":  fmt.Sprint(2 + index%3),
		"cephReplicas": fmt.Sprint(2 + index%4),
		"ebsCPU":       fmt.Sprintf("%dm", 10+index%7*10),
		"nthMemory":    fmt.Sprintf("%dMi", 64+index%11*16),
		"calicoMemory": fmt.Sprintf("%dMi", 256+index%5*64),
		"cephWorkers":  fmt.Sprint(10 + index%13),
	}
}

// markers are valid values that occur nowhere else in the manifests, so they show where each variable goes.
var markers = variables{
	"name": "marker-name", "ebsReplicas": "77701", "cephReplicas": "77702", "ebsCPU": "77703m",
	"nthMemory": "77704Mi", "calicoMemory": "77705Mi", "cephWorkers": "77706",
}

func clusterName(index int) string { return fmt.Sprintf("cluster-%d", index) }

// expand replaces each <name> in text.
func (v variables) expand(text string) string {
	for name, value := range v {
		text = strings.ReplaceAll(text, "<"+name+">", value)
	}
	return text
}

// parameters is the part of an instance that the addons' own schemas evaluate.
const parameters = `cluster: {
	name:              "<name>"
	kubernetesVersion: "1.34"
	controlPlaneNodes: 3
	installedAPIs: ["snapshot.storage.k8s.io"]
}
addons: "aws-ebs-csi-driver": {replicas: <ebsReplicas>, volumeSnapshots: true}
addons: "aws-node-termination-handler": {
	mode:     "queue"
	queueURL: "https://sqs.eu-west-1.amazonaws.com/123456789012/<name>-nth"
}
addons: "calico-kube-controllers": datastore: "kdd"
addons: "ceph-csi-rbd": {
	replicas:  <cephReplicas>
	clusterID: "5f1c9d2e-7a43-4b8e-9c60-2d8e4f7a1b35"
	monitors: ["192.0.2.21:6789", "192.0.2.22:6789", "192.0.2.23:6789"]
	storageClass: pool: "kubernetes"
}
`

// settings is the part that Go applies.
const settings = `addons: "aws-ebs-csi-driver": {
	extraArgs: "ebs-plugin": ["--k8s-tag-cluster-id=<name>"]
	resources: "ebs-plugin": requests: cpu: "<ebsCPU>"
}
addons: "aws-node-termination-handler": resources: "aws-node-termination-handler": requests: memory: "<nthMemory>"
addons: "calico-kube-controllers": resources: "calico-kube-controllers": limits: memory: "<calicoMemory>"
addons: "ceph-csi-rbd": extraArgs: "csi-provisioner": ["--worker-threads=<cephWorkers>"]
`

// ownIdentity gives a cluster its own cloud role and storage, which templates read.
const ownIdentity = `addons: "aws-ebs-csi-driver": {roleARN: "arn:aws:iam::123456789012:role/<name>", clusterID: "<name>"}
addons: "ceph-csi-rbd": clusterName: "<name>"
`

// ownLabels makes every object new in every cluster.
const ownLabels = `addons: "aws-ebs-csi-driver": labels: cluster: "<name>"
addons: "aws-node-termination-handler": labels: cluster: "<name>"
addons: "calico-kube-controllers": labels: cluster: "<name>"
addons: "ceph-csi-rbd": labels: cluster: "<name>"
`

func (b bench) writeFleet(dir string, size int, suffix string) {
	for i := range size {
		b.write(dir+"/"+clusterName(i)+".cue", variablesOf(i).expand(parameters+settings+suffix))
	}
}

// writeLayeredFleet writes the same clusters as YAML over a CUE base layer that
// refers to each cluster's name and constrains its replicas.
func (b bench) writeLayeredFleet(dir, baseSuffix string) {
	base := variablesOf(0)
	base["name"] = `\(cluster.name)`
	text := strings.Replace(parameters+settings, "\tname:              \"<name>\"\n", "", 1)
	b.write(dir+"/base.cue", base.expand(text)+"addons: \"aws-ebs-csi-driver\": replicas: >=2\n"+baseSuffix)
	for i := range b.fleetSize {
		b.write(dir+"/"+clusterName(i)+".yaml", variablesOf(i).expand(`extends: [base.cue]
cluster: {name: <name>}
addons:
  aws-ebs-csi-driver:
    replicas: <ebsReplicas>
    resources: {ebs-plugin: {requests: {cpu: <ebsCPU>}}}
  aws-node-termination-handler:
    resources: {aws-node-termination-handler: {requests: {memory: <nthMemory>}}}
  calico-kube-controllers:
    resources: {calico-kube-controllers: {limits: {memory: <calicoMemory>}}}
  ceph-csi-rbd:
    replicas: <cephReplicas>
    extraArgs: {csi-provisioner: [--worker-threads=<cephWorkers>]}
`))
	}
}

// extraObjects returns an instance with many workloads.
func extraObjects(count int) string {
	var text strings.Builder
	text.WriteString("cluster: {name: large, kubernetesVersion: 1.34}\nextraObjects:\n")
	for i := range count {
		fmt.Fprintf(&text, `  app-%[1]d:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: app-%[1]d, namespace: default}
    spec:
      selector: {matchLabels: {app: app-%[1]d}}
      template:
        metadata: {labels: {app: app-%[1]d}}
        spec:
          containers:
            - {name: app, image: "example.com/app:v%[1]d", ports: [{containerPort: 8080}]}
`, i)
	}
	return text.String()
}

// definitions returns manifests of CRDs, about 50 KB each.
func definitions(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things%[1]d.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: things%[1]d, kind: Thing%[1]d}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
`, i)
		for field := range 250 {
			fmt.Fprintf(&text, "            field%d:\n              type: string\n              description: %s\n", field, strings.Repeat("Words about it. ", 8))
		}
	}
	return text.String()
}
