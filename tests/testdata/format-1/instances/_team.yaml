addons:
  hello:
    namespace: team
    tolerations: [{key: system, operator: Exists}]
extraObjects:
  team: {apiVersion: v1, kind: Namespace, metadata: {name: team}}
