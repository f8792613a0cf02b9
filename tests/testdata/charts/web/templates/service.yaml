apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Service
    metadata: {name: {{ .Release.Name }}}
    spec:
      selector: {{- include "web.labels" . | nindent 8 }}
      ports: [{port: {{ .Values.service.port }}}]
  - apiVersion: web.example.com/v1
    kind: Page
    metadata: {name: {{ .Release.Name }}-index}
