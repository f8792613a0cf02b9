{{- if .Values.budget }}
{{- if lt (int .Values.replicaCount) 2 }}{{ fail "a budget needs two pods" }}{{ end }}
apiVersion: policy/{{ .Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget" | ternary "v1" "v1beta1" }}
kind: PodDisruptionBudget
metadata: {name: {{ .Release.Name }}}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "web.labels" . | nindent 6 }}
{{- end }}
