# An old cluster, still on the RBD provisioner that ceph-csi-rbd replaces.
# To see what blocks its upgrade: addgen vet instances/legacy.yaml --kubernetes-version 1.31
cluster:
  name: legacy
  kubernetesVersion: 1.17
addons:
  calico-kube-controllers:
    version: v3.13.3
    datastore: etcd
    etcd:
      endpoints: [https://192.0.2.11:2379, https://192.0.2.12:2379, https://192.0.2.13:2379]
  ceph-rbd-provisioner:
    storageClass: {pool: rbd}
extraObjects:
  ceph-namespace: {apiVersion: v1, kind: Namespace, metadata: {name: ceph}}
