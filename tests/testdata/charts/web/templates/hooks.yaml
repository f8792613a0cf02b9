{{- range list "post-upgrade" "pre-delete" "test" }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $.Release.Name }}-{{ . }}
  annotations: {helm.sh/hook: {{ . }}}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: job, image: "{{ $.Values.global.registry }}/job:v1"}]
{{- end }}
