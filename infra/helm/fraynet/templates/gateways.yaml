{{- $context := dict "root" . "role" "gateway" }}
{{- $name := include "fraynet.name" $context }}
{{- $gateway := .Values.gateway }}
# A StatefulSet replaces one pod at a time, and never runs two behind one address.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "fraynet.metadata" $context | nindent 2 }}
spec:
  serviceName: {{ $name }}
  replicas: {{ len $gateway.addresses | default $gateway.replicas }}
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "fraynet.selector" $context | nindent 6 }}
  template:
    {{- include "fraynet.pod" $context | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "fraynet.metadata" $context | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "fraynet.selector" $context | nindent 4 }}
  ports:
    - { name: http, port: 9100, targetPort: http }
{{- if $gateway.addresses }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "fraynet.metadata" $context | nindent 2 }}
data:
  {{- range $index, $address := $gateway.addresses }}
  {{ $name }}-{{ $index }}.yaml: |
    advertise: "{{ ternary (printf "[%s]" $address.ip) $address.ip (contains ":" $address.ip) }}:{{ $gateway.port }}"
  {{- end }}
{{- end }}
{{- range $index, $address := $gateway.addresses }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "fraynet.metadata" (dict "root" $ "role" "gateway" "suffix" (printf "-%d" $index)) | nindent 2 }}
  annotations: {{ $address.annotations | default dict | toJson }}
spec:
  type: {{ $gateway.serviceType }}
  {{- if eq $gateway.serviceType "LoadBalancer" }}
  loadBalancerIP: {{ quote $address.ip }}
  {{- else }}
  externalIPs: [{{ quote $address.ip }}]
  {{- end }}
  # The gateway limits handshakes by source address, so it must see the real one.
  externalTrafficPolicy: Local
  # A gateway that drains is not ready, and its clients must still reach it.
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: {{ $name }}-{{ $index }}
  ports:
    - { name: game, protocol: UDP, port: {{ $gateway.port }}, targetPort: game }
    {{- if $gateway.websocket }}
    - { name: websocket, protocol: TCP, port: {{ $gateway.port }}, targetPort: websocket }
    {{- end }}
{{- end }}
