extends: [_team.yaml]
cluster: {name: staging, kubernetesVersion: 1.33}
addons:
  widgets:
    replicas: 2
    env: {operator: {LOG_LEVEL: debug}}
    extraArgs: {operator: [--workers=4]}
    secrets: {widgets: {existingSecret: widgets}}
