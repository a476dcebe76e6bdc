{{/* The pod of any service. Takes a dict of the `root` context and a `role`. */}}
{{- define "fraynet.pod" -}}
{{- $values := .root.Values }}
{{- $own := get $values .role }}
{{- $files := include "fraynet.secretFiles" . | fromYaml }}
{{- $isGateway := eq .role "gateway" }}
{{- $hasOwnAddress := and $isGateway (not (empty $values.gateway.addresses)) }}
{{- $hasWeights := and (eq .role "lobby") (not (empty $values.lobby.matchmaking)) }}
{{- $scheme := ternary "HTTPS" "HTTP" (hasKey $files "FRAYNET_TLS_CERT_FILE") -}}
metadata:
  labels:
    {{- include "fraynet.selector" . | nindent 4 }}
  annotations:
    prometheus.io/scrape: "true"
    prometheus.io/port: "9100"
    prometheus.io/scheme: {{ lower $scheme }}
    {{- if $hasOwnAddress }}
    checksum/addresses: {{ toJson $values.gateway.addresses | sha256sum | quote }}
    {{- end }}
spec:
  terminationGracePeriodSeconds: {{ $values.terminationGracePeriodSeconds }}
  automountServiceAccountToken: false
  # A Service called fraynet would otherwise set FRAYNET_PORT.
  enableServiceLinks: false
  imagePullSecrets: {{ toJson $values.image.pullSecrets }}
  nodeSelector: {{ toJson $own.nodeSelector }}
  tolerations: {{ toJson $own.tolerations }}
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "fraynet.selector" . | nindent 10 }}
  securityContext:
    runAsNonRoot: true
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
    seccompProfile: { type: RuntimeDefault }
  containers:
    - name: {{ .role }}
      image: "{{ $values.image.repository }}:{{ $values.image.tag | default .root.Chart.AppVersion }}"
      imagePullPolicy: {{ $values.image.pullPolicy }}
      args: [{{ .role }}]
      env:
        - { name: FRAYNET_NATS, value: {{ quote $values.nats.url }} }
        {{- with $values.nats.namespace }}
        - { name: FRAYNET_NAMESPACE, value: {{ quote . }} }
        {{- end }}
        - { name: FRAYNET_CONNECT_TIMEOUT, value: forever }
        - { name: FRAYNET_HOST, value: {{ quote $values.host }} }
        - { name: FRAYNET_HTTP_PORT, value: "9100" }
        {{- with $values.traceEndpoint }}
        - { name: FRAYNET_TRACE_ENDPOINT, value: {{ quote . }} }
        {{- end }}
        {{- if has .role (list "gateway" "lobby") }}
        {{- $id := $values.protocolId }}
        - { name: FRAYNET_PROTOCOL_ID, value: {{ ternary $id (int64 $id) (kindIs "string" $id) | quote }} }
        {{- end }}
        {{- if and $values.game (or (not $isGateway) $values.gateway.ownAoi) }}
        - { name: FRAYNET_GAME, value: {{ quote $values.game }} }
        {{- end }}
        {{- if $isGateway }}
        - { name: FRAYNET_PORT, value: {{ quote $own.port }} }
        - { name: FRAYNET_WEBSOCKET, value: {{ ternary "on" "off" $own.websocket | quote }} }
        {{- if $own.ownAoi }}
        - { name: FRAYNET_OWN_AOI, value: "on" }
        {{- end }}
        {{- if $hasOwnAddress }}
        - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
        - { name: FRAYNET_CONFIG, value: "/etc/fraynet/$(POD_NAME).yaml" }
        {{- else }}
        - { name: NODE_IP, valueFrom: { fieldRef: { fieldPath: status.hostIP } } }
        - { name: FRAYNET_ADVERTISE, value: "$(NODE_IP):{{ $own.port }}" }
        {{- end }}
        {{- else if eq .role "lobby" }}
        - { name: FRAYNET_GRPC_PORT, value: "50051" }
        {{- end }}
        {{- if $hasWeights }}
        - { name: FRAYNET_MATCHMAKING, value: /etc/fraynet/matchmaking.yaml }
        {{- end }}
        {{- range $variable, $_ := $files }}
        - { name: {{ $variable }}, value: /run/secrets/fraynet/{{ $variable }} }
        {{- end }}
        {{- range $values.env }}
        - {{ toJson . }}
        {{- end }}
      ports:
        - { name: http, containerPort: 9100 }
        {{- if $isGateway }}
        - name: game
          protocol: UDP
          containerPort: {{ $own.port }}
          {{- if not $hasOwnAddress }}
          hostPort: {{ $own.port }}
          {{- end }}
        {{- if $own.websocket }}
        - name: websocket
          protocol: TCP
          containerPort: {{ $own.port }}
          {{- if not $hasOwnAddress }}
          hostPort: {{ $own.port }}
          {{- end }}
        {{- end }}
        {{- else if eq .role "lobby" }}
        - { name: grpc, containerPort: 50051 }
        {{- end }}
      startupProbe:
        httpGet: { path: /healthz, port: http, scheme: {{ $scheme }} }
        periodSeconds: 2
        failureThreshold: 60
      livenessProbe:
        httpGet: { path: /healthz, port: http, scheme: {{ $scheme }} }
        periodSeconds: 10
        timeoutSeconds: 5
      readinessProbe:
        httpGet: { path: /readyz, port: http, scheme: {{ $scheme }} }
        periodSeconds: 2
        timeoutSeconds: 2
      {{- if eq .role "lobby" }}
      # A lobby stops within a second, so it first waits to be taken out of its Service.
      lifecycle:
        preStop:
          exec: { command: [sleep, "5"] }
      {{- end }}
      resources: {{ toJson $own.resources }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      volumeMounts:
        # A game in TypeScript is compiled through a cache there.
        - { name: tmp, mountPath: /tmp }
        {{- if $files }}
        - { name: secrets, mountPath: /run/secrets/fraynet, readOnly: true }
        {{- end }}
        {{- if or $hasOwnAddress $hasWeights }}
        - { name: config, mountPath: /etc/fraynet, readOnly: true }
        {{- end }}
  volumes:
    - { name: tmp, emptyDir: { sizeLimit: 256Mi } }
    {{- if $files }}
    - name: secrets
      projected:
        defaultMode: 0440
        sources:
          {{- range $variable, $source := $files }}
          - secret:
              name: {{ first $source | quote }}
              items: [{ key: {{ last $source | quote }}, path: {{ $variable }} }]
          {{- end }}
    {{- end }}
    {{- if or $hasOwnAddress $hasWeights }}
    - { name: config, configMap: { name: {{ include "fraynet.name" . }} } }
    {{- end }}
{{- end }}
