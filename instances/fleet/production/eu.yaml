extends: [../production.cue]
cluster:
  name: production-eu
addons:
  aws-ebs-csi-driver:
    region: eu-west-1
    replicas: 3
