# Staging runs ahead of production, on fewer pods.
extends: [base.cue]
cluster:
  kubernetesVersion: 1.34
addons:
  aws-ebs-csi-driver:
    version: v1.64.0
    replicas: 1
