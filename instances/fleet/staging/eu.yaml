extends: [../staging.yaml]
cluster:
  name: staging-eu
  region: eu-west-1
