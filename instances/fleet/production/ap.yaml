extends: [../production.cue]
cluster:
  name: production-ap
  registryMirrors:
    public.ecr.aws: mirror.example.com/ecr
addons:
  aws-ebs-csi-driver:
    region: ap-south-1
