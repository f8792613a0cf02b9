extends: [../production.cue]
cluster:
  name: production-us
  region: us-east-1
addons:
  aws-ebs-csi-driver:
    # The oldest cluster keeps the account, and with it the role, that eksctl made.
    roleARN: null
    serviceAccounts:
      ebs-csi-controller-sa: {name: storage, create: false}
