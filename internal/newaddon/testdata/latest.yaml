# «|version: v1.0.0»
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo, namespace: tools}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - {name: job, image: "tool:«latest|v1.0.0»"}
            - {name: helper, image: "busybox:latest"}
