{{- if .Values.auth.enabled }}
apiVersion: v1
kind: Secret
metadata: {name: {{ .Release.Name }}}
data:
  phrase: {{ .Values.auth.phrase | default (randAlphaNum 20) | b64enc }}
{{- end }}
