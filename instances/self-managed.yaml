# A cluster on AWS with a control plane of its own. The addons take the DNS
# address, the proxy mode, the pods' range and the region from the cluster.
cluster:
  name: self-managed
  kubernetesVersion: 1.34
  controlPlaneNodes: 3
  region: eu-west-1
  serviceCIDRs: [100.64.0.0/13]
  podCIDRs: [100.96.0.0/11]
  kubeProxyMode: iptables
addons:
  aws-cloud-controller-manager:
    apiServer: {host: 127.0.0.1, port: 6443}
  cluster-autoscaler:
    cloudProvider: aws
    expanders: [least-waste]
    nodeGroups:
      nodes-a: {min: 1, max: 10}
      nodes-b: {min: 1, max: 10}
  coredns:
    stubDomains:
      corp.example.com: [192.0.2.53, 192.0.2.54]
  node-local-dns:
    forwardToClusterDNS: true # or the stub domain would never be asked
  metrics-server:
    replicas: 2
