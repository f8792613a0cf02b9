extends: [../production.cue]
cluster:
  name: production-ap
  region: ap-south-1
  registryMirrors:
    public.ecr.aws: mirror.example.com/ecr
