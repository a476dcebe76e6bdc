{{- $context := dict "root" . "role" "lobby" }}
apiVersion: v1
kind: Service
metadata:
  {{- include "fraynet.metadata" $context | nindent 2 }}
spec:
  selector:
    {{- include "fraynet.selector" $context | nindent 4 }}
  ports:
    - { name: grpc, port: 50051, targetPort: grpc }
    - { name: http, port: 8080, targetPort: http }
{{- with .Values.lobby.matchmaking }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "fraynet.metadata" $context | nindent 2 }}
data:
  matchmaking.yaml: {{ toYaml . | quote }}
{{- end }}
