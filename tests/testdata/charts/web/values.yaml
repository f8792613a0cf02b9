global:
  # Where all images come from.
  registry: registry.example.com

# How many pods serve pages.
replicaCount: 1

image:
  # Default: the chart's appVersion.
  tag: ""

logLevel: info
extraEnv: []

resources:
  limits:
    memory: 64Mi

service:
  # The port that clients use.
  port: 80

auth:
  # Ask visitors to log in.
  enabled: false
  # The phrase that they must give. Without one, the chart makes one up.
  phrase: ""

metrics:
  enabled: false

budget: false

cache:
  enabled: false

tags:
  sessions: false
