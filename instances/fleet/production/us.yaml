extends: [../production.cue]
cluster:
  name: production-us
addons:
  aws-ebs-csi-driver:
    region: us-east-1
    patches:
      Deployment/ebs-csi-controller:
        spec: {minReadySeconds: 10}
