{{- range $role := list "gateway" "zone" "aoi" "lobby" }}
{{- $context := dict "root" $ "role" $role }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "fraynet.metadata" $context | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "fraynet.selector" $context | nindent 6 }}
{{- end }}
