extends: [../production.cue]
cluster:
  name: production-eu
  region: eu-west-1
  labels: {canary: "true"}
addons:
  aws-ebs-csi-driver:
    replicas: 3
    # Its nodes mount many volumes.
    workloads:
      ebs-csi-node:
        resources: {ebs-plugin: {limits: {memory: 512Mi}}}
