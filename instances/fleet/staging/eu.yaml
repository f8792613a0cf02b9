extends: [../staging.yaml]
cluster:
  name: staging-eu
addons:
  aws-ebs-csi-driver:
    region: eu-west-1
