{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/tls, stringData: {tls.crt: hunter2}}
# invalid-object at stringData."tls.key": a Secret of type "kubernetes.io/tls" needs the key "tls.key"
#   related: type
---
{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: hunter2}}
# invalid-object at stringData.".dockerconfigjson": .dockerconfigjson must hold a JSON object
---
{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/ssh-auth, data: {ssh-privatekey: ""}}
# invalid-object at data.ssh-privatekey: ssh-privatekey must not be empty
---
{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/service-account-token}
# invalid-object at metadata.annotations."kubernetes.io/service-account.name": the annotation kubernetes.io/service-account.name is required when type is "kubernetes.io/service-account-token"
#   related: type
---
{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a/b: hunter2}}
# invalid-object at stringData.a/b: a key of stringData must be letters, digits, "-", "_" and ".", other than "." and not starting with "..", not "a/b"
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}, binaryData: {a: Yg==}}
# invalid-object at data.a: the key "a" cannot be in both data and binaryData
#   related: binaryData.a
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{resources: [pods], verbs: [get]}]}
# invalid-object at rules[0].apiGroups: a rule needs apiGroups, unless it is for nonResourceURLs
#   hint: the core group is ""
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{nonResourceURLs: [/metrics], verbs: [get]}]}
# invalid-object at rules[0].nonResourceURLs: only a ClusterRole can have nonResourceURLs
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{apiGroups: [apps/v1], resources: [Deployment], verbs: [get]}]}
# ineffective-rule at rules[0].apiGroups[0]: the API group "apps/v1" has a version, so the rule grants nothing in it
#   hint: did you mean "apps"?
# ineffective-rule at rules[0].resources[0]: no resource is named "Deployment"
#   hint: resources are plural and in lower case, such as "configmaps"
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{apiGroups: [""], resources: [pvc, pods/*, "*/scale"], verbs: [get]}]}
# ineffective-rule at rules[0].resources[0]: Kubernetes has no resource "pvc"
#   hint: did you mean "persistentvolumeclaims"?
# ineffective-rule at rules[0].resources[1]: "pods/*" matches no request, since * cannot stand for a subresource
#   hint: name each subresource that is needed
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: a}, roleRef: {kind: Role, name: a}}
# invalid-object at roleRef.kind: roleRef.kind must be "ClusterRole", not "Role"
#   hint: did you mean "ClusterRole"?
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: a}, roleRef: {kind: ClusterRole, name: a}, subjects: [{kind: ServiceAccount, name: a}]}
# invalid-object at subjects[0].namespace: a ClusterRoleBinding needs the namespace of the ServiceAccount "a"
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-addon}, value: 1}
# invalid-object at metadata.name: the name "system-addon" starts with "system-", which is kept for the built-in priority classes
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}, value: 2000000000}
# invalid-object at value: value must be at most 1000000000, not 2000000000
#   hint: higher priorities are kept for the built-in classes
---
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: a}}
# invalid-object at handler: handler is required
---
{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: a}, spec: {leaseDurationSeconds: 0}}
# invalid-object at spec.leaseDurationSeconds: spec.leaseDurationSeconds must be at least 1, not 0
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {request.cpu: 1}}}
# invalid-object at spec.hard."request.cpu": a quota must be for a standard resource such as "requests.cpu" or "pods", or one like "count/jobs.batch", not "request.cpu"
#   hint: did you mean "requests.cpu"?
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {cpu: 1}, scopes: [BestEffort]}}
# invalid-object at spec.scopes[0]: the scope "BestEffort" does not apply to a quota on cpu
#   related: spec.hard.cpu
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {scopes: [Terminating, NotTerminating]}}
# invalid-object at spec.scopes[1]: the scopes "Terminating" and "NotTerminating" exclude each other
#   related: spec.scopes[0]
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container, default: {cpu: 2}, max: {cpu: 1}}]}}
# invalid-object at spec.limits[0].default.cpu: default.cpu is 2, which is more than max.cpu of 1
#   hint: lower default.cpu, or raise max.cpu
#   related: spec.limits[0].max.cpu
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Pod, default: {cpu: 2}}]}}
# invalid-object at spec.limits[0].default: limits[].default cannot be set when type is "Pod"
#   hint: remove default, or change type
#   related: spec.limits[0].type
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: injector, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"}}]}
# invalid-object at webhooks[0].name: webhooks[].name must be a domain of at least three parts, such as "pods.example.com", not "injector"
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "http://example.com"}}]}
# invalid-object at webhooks[0].clientConfig.url: url must start with "https://" and a host
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://user:hunter2@example.com"}}]}
# invalid-object at webhooks[0].clientConfig.url: url cannot have a user, a query or a fragment
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {namespace: a, name: a, path: /Validate_Pods}}}]}
# invalid-object at webhooks[0].clientConfig.service.path: service.path must be a path whose parts are lower-case letters, digits, "-" and ".", starting and ending with a letter or digit, not "/Validate_Pods"
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {}}]}
# invalid-object at webhooks[0].clientConfig: clientConfig needs one of url or service
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"}, matchConditions: [{name: a}]}]}
# invalid-object at webhooks[0].matchConditions[0].expression: matchConditions[].expression is required
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*", pods]}]}]}
# invalid-object at webhooks[0].rules[0].resources[1]: "pods" is already covered by "*"
#   related: webhooks[0].rules[0].resources[0]
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods, "*"]}]}]}
# valid
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods/*, pods/log]}]}]}
# invalid-object at webhooks[0].rules[0].resources[1]: "pods/log" is already covered by "pods/*"
#   related: webhooks[0].rules[0].resources[0]
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://example.com"}, rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["*/*", pods]}]}]}
# invalid-object at webhooks[0].rules[0].resources[0]: resources cannot have other entries beside "*/*"
---
{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: a}, spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1}}
# invalid-object at metadata.name: metadata.name must be "v1.example.com", which is spec.version and spec.group, not "a"
#   hint: did you mean "v1.example.com"?
#   related: spec.version
#   related: spec.group
---
{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.example.com}, spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, insecureSkipTLSVerify: true}}
# invalid-object at spec.insecureSkipTLSVerify: insecureSkipTLSVerify can be set only when service is set, but service is not set
#   related: spec.service
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example}
spec:
  group: example
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
# invalid-object at spec.group: spec.group must be a domain with a dot, such as "example.com", not "example"
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.k8s.io}
spec:
  group: example.k8s.io
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
# invalid-object at metadata.annotations."api-approved.kubernetes.io": the annotation api-approved.kubernetes.io is required when group is "example.k8s.io"
#   related: spec.group
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}]
# invalid-object at spec.versions: one version must have storage set to true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  conversion: {strategy: Webhook}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
# invalid-object at spec.conversion.webhook: conversion.webhook is required when strategy is "Webhook"
#   related: spec.conversion.strategy
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  conversion: {}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
# invalid-object at spec.conversion.strategy: conversion.strategy is required, and must be "None" or "Webhook"
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  preserveUnknownFields: true
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
# invalid-object at spec.preserveUnknownFields: spec.preserveUnknownFields must be false, not true
#   hint: set x-kubernetes-preserve-unknown-fields in the schema
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {x-kubernetes-preserve-unknown-fields: true}}}]
# valid
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, additionalProperties: {type: string}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.additionalProperties: the top of a schema cannot have additionalProperties
#   hint: use x-kubernetes-preserve-unknown-fields
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {description: a}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.type: the schema of a needs a type
#   hint: for a value of any type, set x-kubernetes-preserve-unknown-fields to true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.items: a.items is required when type is "array"
#   related: spec.versions[0].schema.openAPIV3Schema.properties.a.type
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: string, pattern: "(?=a)"}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.pattern: a.pattern must be a regular expression in Go's syntax, not "(?=a)"
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, items: {type: string}, uniqueItems: true}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.uniqueItems: a.uniqueItems must be false, not true
#   hint: set x-kubernetes-list-type to "set"
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, items: {type: object}, x-kubernetes-list-type: map}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.x-kubernetes-list-map-keys: a.x-kubernetes-list-map-keys is required when x-kubernetes-list-type is "map"
#   related: spec.versions[0].schema.openAPIV3Schema.properties.a.x-kubernetes-list-type
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}}}}}]
# valid
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: object, properties: {a: {type: string}}, additionalProperties: false}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.additionalProperties: a.additionalProperties cannot be set when properties is set
#   hint: remove additionalProperties, or change properties
#   related: spec.versions[0].schema.openAPIV3Schema.properties.a.properties
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, oneOf: [{required: [a]}, {type: object}]}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.oneOf[1].type: type cannot be set within allOf, anyOf, oneOf or not
#   hint: set it in the schema around them
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, items: true}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.items: a.items must be one schema, not true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: object, x-kubernetes-embedded-resource: true}}}}}]
# invalid-object at spec.versions[0].schema.openAPIV3Schema.properties.a.x-kubernetes-embedded-resource: an embedded resource needs properties, or x-kubernetes-preserve-unknown-fields
