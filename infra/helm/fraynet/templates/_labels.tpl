{{/* Each of these takes a dict of the `root` context and a `role`. */}}

{{/* A StatefulSet's name has at most 52 characters. */}}
{{- define "fraynet.name" -}}
{{ .root.Release.Name | trunc 44 | trimSuffix "-" }}-{{ .role }}
{{- end }}

{{- define "fraynet.selector" -}}
app.kubernetes.io/name: fraynet
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .role }}
{{- end }}

{{- define "fraynet.metadata" -}}
name: {{ include "fraynet.name" . }}{{ .suffix }}
labels:
  {{- include "fraynet.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}
