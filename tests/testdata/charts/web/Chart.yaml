apiVersion: v2
name: web
description: Serves pages
version: 1.0.0
appVersion: v1.0.0
kubeVersion: ">=1.29.0-0"
dependencies:
  - {name: cache, version: 0.1.0, condition: cache.enabled}
  - {name: cache, version: 0.1.0, alias: sessions, tags: [sessions]}
