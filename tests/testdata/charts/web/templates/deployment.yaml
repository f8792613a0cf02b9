apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels: {{- include "web.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "web.labels" . | nindent 8 }}
      {{- if .Values.auth.enabled }}
      annotations:
        checksum/auth: {{ include (print .Template.BasePath "/secret.yaml") . | sha256sum }}
      {{- end }}
    spec:
      containers:
        - name: web
          image: {{ .Values.global.registry }}/web:{{ .Values.image.tag | default .Chart.AppVersion }}
          args: [--log={{ .Values.logLevel }}]
          resources: {{- toYaml .Values.resources | nindent 12 }}
          env:
            {{- range .Values.extraEnv }}
            - {name: {{ .name }}, value: {{ tpl .value $ | quote }}}
            {{- end }}
