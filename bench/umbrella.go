package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/data"
)

// The same three addons, as an instance and as the values of an umbrella over upstream's charts.
const (
	umbrellaInstance = `cluster: {name: "prod", kubernetesVersion: "1.34", controlPlaneNodes: 3, installedAPIs: ["snapshot.storage.k8s.io"]}
addons: "aws-ebs-csi-driver": volumeSnapshots: true
addons: "aws-node-termination-handler": {mode: "queue", queueURL: "https://sqs.eu-west-1.amazonaws.com/123456789012/prod"}
addons: "ceph-csi-rbd": {
	clusterID: "5f1c9d2e-7a43-4b8e-9c60-2d8e4f7a1b35"
	monitors: ["192.0.2.21:6789", "192.0.2.22:6789", "192.0.2.23:6789"]
	storageClass: pool: "kubernetes"
}
`
	umbrellaValues = `aws-ebs-csi-driver:
  node: {enableWindows: false}
aws-node-termination-handler:
  fullnameOverride: aws-node-termination-handler
  enableSqsTerminationDraining: true
  queueURL: https://sqs.eu-west-1.amazonaws.com/123456789012/prod
  replicas: 2
  podDisruptionBudget: {maxUnavailable: 1}
ceph-csi-rbd:
  provisioner: {fullnameOverride: ceph-csi-rbd-provisioner}
  nodeplugin: {fullnameOverride: ceph-csi-rbd-nodeplugin}
  csiConfig:
    - clusterID: 5f1c9d2e-7a43-4b8e-9c60-2d8e4f7a1b35
      monitors: ["192.0.2.21:6789", "192.0.2.22:6789", "192.0.2.23:6789"]
  storageClass: {create: true, clusterID: 5f1c9d2e-7a43-4b8e-9c60-2d8e4f7a1b35, pool: kubernetes}
`
)

// compareUmbrella times three built-in addons beside upstream's charts of them. The two
// are written apart, so their objects can be compared only by kind and name.
func (b bench) compareUmbrella() {
	b.write("umbrella.cue", umbrellaInstance)
	b.write("umbrella/Chart.yaml", "{apiVersion: v2, name: addons, version: 1.0.0}\n")
	b.write("umbrella/values.yaml", umbrellaValues)
	for _, name := range []string{"aws-ebs-csi-driver", "aws-node-termination-handler", "ceph-csi-rbd"} {
		check(os.CopyFS(filepath.Join(b.dir, "umbrella/charts", name), os.DirFS(filepath.Join(b.charts, name))))
	}
	export, helm := b.export("umbrella.cue"), b.helm("addons", "umbrella", "kube-system")
	names := data.SortedKeys(objectsOf(b.output(export)))
	if difference := cmp.Diff(names, data.SortedKeys(objectsOf(b.output(helm)))); difference != "" {
		log.Fatalf("upstream's charts give other objects (-addgen +Helm):\n%s", difference)
	}
	b.table(fmt.Sprintf("Three built-in addons, %d objects", len(names)), b.runs, export, helm)
}
