{{- range $role := list "zone" "aoi" "lobby" }}
{{- $context := dict "root" $ "role" $role }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "fraynet.metadata" $context | nindent 2 }}
spec:
  replicas: {{ (get $.Values $role).replicas }}
  # The new pod is ready before the old one drains, so the work has somewhere to go.
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  minReadySeconds: 5
  selector:
    matchLabels:
      {{- include "fraynet.selector" $context | nindent 6 }}
  template:
    {{- include "fraynet.pod" $context | nindent 4 }}
{{- end }}
