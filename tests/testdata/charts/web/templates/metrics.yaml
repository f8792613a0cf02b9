{{- if .Values.metrics.enabled }}
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}-metrics}
data:
  sink: {{ required "metrics.sink must name a collector" .Values.metrics.sink | quote }}
  kubernetes: {{ .Capabilities.KubeVersion.Version }}
  existing: {{ lookup "v1" "ConfigMap" .Release.Namespace "metrics" | len | quote }}
{{- end }}
{{- if .Capabilities.APIVersions.Has "monitoring.example.com/v1" }}
---
apiVersion: monitoring.example.com/v1
kind: Monitor
metadata: {name: {{ .Release.Name }}}
{{- end }}
