# Staging runs ahead of production, on fewer pods, in an account of its own.
extends: [base.cue]
cluster:
  kubernetesVersion: 1.34
  labels: {env: staging}
  account: "210987654321"
addons:
  aws-ebs-csi-driver:
    version: v1.64.0
    replicas: 1
    patches:
      PodDisruptionBudget/ebs-csi-controller: {$patch: delete}
