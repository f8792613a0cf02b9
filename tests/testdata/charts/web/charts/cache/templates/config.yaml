apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}-{{ .Chart.Name }}}
data: {size: {{ .Values.size | quote }}, registry: {{ .Values.global.registry }}}
