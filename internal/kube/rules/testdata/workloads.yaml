apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {app: b}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.selector.matchLabels.app: the selector asks for the label app to be "b", but in the pod template app is "a"
#   hint: the selector must match the labels of the pod template
#   related: spec.template.metadata.labels.app
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchExpressions: [{key: tier, operator: Exists}]}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.selector.matchExpressions[0]: the selector does not match the pod template, where the label tier is not set
#   related: spec.template.metadata.labels.tier
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: a}
spec:
  selector: {}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.selector: the selector is empty, and would select every pod
#   hint: put the pod template's labels under matchLabels
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at spec.template.spec.restartPolicy: spec.restartPolicy must be "Always" in a workload that keeps its pods running, not "Never"
#   hint: use a Job for pods that finish
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {activeDeadlineSeconds: 5, containers: [{name: a, image: a}]}}
# invalid-object at spec.template.spec.activeDeadlineSeconds: a workload that keeps its pods running cannot have activeDeadlineSeconds
#   hint: use a Job for pods that finish
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.strategy.rollingUpdate.maxUnavailable: maxUnavailable and maxSurge cannot both be 0, since no pod could ever be replaced
#   related: spec.strategy.rollingUpdate.maxSurge
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  strategy: {type: Recreate, rollingUpdate: {}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.strategy.rollingUpdate: strategy.rollingUpdate cannot be set when type is "Recreate"
#   hint: remove rollingUpdate, or change type
#   related: spec.strategy.type
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  strategy: {rollingUpdate: {maxSurge: 200%}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# valid
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  minReadySeconds: 600
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.minReadySeconds: spec.minReadySeconds must be less than the progressDeadlineSeconds of 600, not 600
#   related: spec.progressDeadlineSeconds
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: a}
spec:
  updateStrategy: {rollingUpdate: {maxSurge: 1}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.updateStrategy.rollingUpdate.maxSurge: a DaemonSet can surge only if maxUnavailable, which is 1 by default, is 0
#   hint: set maxUnavailable to 0
#   related: spec.updateStrategy.rollingUpdate.maxUnavailable
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: a}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: 0}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# valid
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {partition: 1}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.updateStrategy.rollingUpdate: updateStrategy.rollingUpdate cannot be set when type is "OnDelete"
#   hint: remove rollingUpdate, or change type
#   related: spec.updateStrategy.type
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  updateStrategy: {rollingUpdate: {maxUnavailable: 0}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# suspicious-object at spec.updateStrategy.rollingUpdate.maxUnavailable: maxUnavailable has no effect on Kubernetes 1.34, unless the cluster turns on its feature gate
# On 1.29:
# suspicious-object at spec.updateStrategy.rollingUpdate.maxUnavailable: maxUnavailable has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  revisionHistoryLimit: -1
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# valid
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  serviceName: a.b
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.serviceName: spec.serviceName must be lower-case letters, digits and "-", starting and ending with a letter or digit, not "a.b"
#   hint: did you mean "a-b"?
# On 1.29:
# suspicious-object at spec.serviceName: spec.serviceName must be lower-case letters, digits and "-", starting and ending with a letter or digit, not "a.b"
#   hint: did you mean "a-b"?
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a, volumeMounts: [{name: data, mountPath: /a}]}]}}
# invalid-object at spec.template.spec.containers[0].volumeMounts[0].name: the pod has no volume named "data"
# On 1.29:
# suspicious-object at spec.template.spec.containers[0].volumeMounts[0].name: the pod has no volume named "data"
#   hint: the server stores the object, and the mistake shows only when it is put to use
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  volumeClaimTemplates: [{metadata: {name: data}, spec: {}}]
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.volumeClaimTemplates[0].spec.accessModes: spec.accessModes is required
# invalid-object at spec.volumeClaimTemplates[0].spec.resources.requests.storage: requests.storage is required
# On 1.29:
# suspicious-object at spec.volumeClaimTemplates[0].spec.accessModes: spec.accessModes is required
#   hint: the server stores the object, and the mistake shows only when it is put to use
# suspicious-object at spec.volumeClaimTemplates[0].spec.resources.requests.storage: requests.storage is required
#   hint: the server stores the object, and the mistake shows only when it is put to use
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  template: {spec: {containers: [{name: a, image: a}]}}
# invalid-object at spec.template.spec.restartPolicy: spec.restartPolicy is required, and must be "OnFailure" or "Never"
---
apiVersion: batch/v1
kind: Job
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at metadata.name: metadata.name is 64 characters long, and at most 63 are allowed
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at spec.selector: the server makes a Job's selector itself
#   hint: remove selector
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  selector: {matchLabels: {job-name: a}}
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# valid
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  template: {metadata: {labels: {job-name: b}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at spec.template.metadata.labels.job-name: the server sets the label job-name of a Job's pods itself
#   hint: remove it
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  completionMode: Indexed
  parallelism: 2
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at spec.completions: spec.completions is required when completionMode is "Indexed"
#   related: spec.completionMode
---
apiVersion: batch/v1
kind: Job
metadata: {name: a.b}
spec:
  completionMode: Indexed
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at metadata.name: the name of an indexed Job must make host names of at most 63 characters without dots, unlike "a.b-0"
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  backoffLimitPerIndex: 1
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at spec.backoffLimitPerIndex: backoffLimitPerIndex can be set only when completionMode is "Indexed", but completionMode is not set
#   related: spec.completionMode
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [2, 1]}}]}
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at spec.podFailurePolicy.rules[0].onExitCodes.values[1]: exit codes must be listed in rising order, but 1 follows 2
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# valid
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec:
  completionMode: Indexed
  completions: 2
  successPolicy: {rules: [{succeededIndexes: 0-2}]}
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
# invalid-object at spec.successPolicy.rules[0].succeededIndexes: rules[].succeededIndexes must be rising indexes below 2, such as "0,2-4", not "0-2"
# On 1.29:
# suspicious-object at spec.successPolicy: successPolicy has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "0 0 * * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.schedule: spec.schedule must be a cron schedule such as "30 4 * * 1-5" or "@daily", not "0 0 * * * *"
#   hint: the five fields are minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-6)
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "0 0 * * 7"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.schedule: spec.schedule must be a cron schedule such as "30 4 * * 1-5" or "@daily", not "0 0 * * 7"
#   hint: the five fields are minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-6)
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@every 90m"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# valid
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "TZ=UTC 0 0 * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.schedule: spec.schedule must be free of TZ and CRON_TZ, not "TZ=UTC 0 0 * * *"
#   hint: put the time zone in timeZone
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  timeZone: Europe/Pariss
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.timeZone: spec.timeZone must be a name from the tz database, such as "Europe/Paris" or "Etc/UTC", not "Europe/Pariss"
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  timeZone: Local
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.timeZone: spec.timeZone must be a name from the tz database, such as "Europe/Paris" or "Etc/UTC", not "Local"
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at metadata.name: metadata.name is 53 characters long, and at most 52 are allowed
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {manualSelector: true, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.jobTemplate.spec.manualSelector: the server makes a Job's selector itself
#   hint: remove manualSelector
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {completionMode: Indexed, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.jobTemplate.spec.completions: spec.completions is required when completionMode is "Indexed"
#   related: spec.jobTemplate.spec.completionMode
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# valid
# On 1.29:
# invalid-object at spec.jobTemplate.spec.podFailurePolicy.rules[0].onPodConditions[0].status: onPodConditions[].status is required
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {managedBy: nobody, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
# invalid-object at spec.jobTemplate.spec.managedBy: spec.managedBy must be a domain and a path, such as "example.com/controller", not "nobody"
# On 1.29:
# suspicious-object at spec.jobTemplate.spec.managedBy: managedBy has no effect on Kubernetes 1.29, unless the cluster turns on its feature gate
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {minAvailable: 1, maxUnavailable: 1}}
# invalid-object at spec.maxUnavailable: spec cannot have both minAvailable and maxUnavailable
#   hint: keep one of them
#   related: spec.minAvailable
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {minAvailable: "1"}}
# invalid-object at spec.minAvailable: spec.minAvailable must be a number or a percentage such as "25%", not "1"
#   hint: remove the quotes
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {maxUnavailable: 101%}}
# invalid-object at spec.maxUnavailable: spec.maxUnavailable must be at most 100%, not "101%"
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2, minReplicas: 3}}
# invalid-object at spec.maxReplicas: spec.maxReplicas must be at least minReplicas, 3, not 2
#   related: spec.minReplicas
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2, minReplicas: 0}}
# invalid-object at spec.minReplicas: spec.minReplicas must be at least 1, not 0
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: {kind: Deployment, name: a}, maxReplicas: 2}}
# invalid-object at spec.scaleTargetRef.apiVersion: scaleTargetRef.apiVersion is required, and must be a group and version such as "apps/v1"
# On 1.29:
# suspicious-object at spec.scaleTargetRef.apiVersion: scaleTargetRef.apiVersion is required, and must be a group and version such as "apps/v1"
#   hint: the server stores the object, and the mistake shows only when it is put to use
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2, metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization}}}]}}
# invalid-object at spec.metrics[0].resource.target: target needs one of averageUtilization or averageValue
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2, behavior: {scaleUp: {policies: []}}}}
# invalid-object at spec.behavior.scaleUp.policies: scaleUp.policies must not be empty
