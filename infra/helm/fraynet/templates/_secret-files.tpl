{{/*
The files that a role is given, and no others: by the variable that names each, its Secret and its entry there.
Takes a dict of the `root` context and a `role`.
*/}}
{{- define "fraynet.secretFiles" -}}
{{- $values := .root.Values }}
{{- if has .role (list "gateway" "lobby") }}
FRAYNET_KEY_FILE: {{ list $values.secretName $values.keys.first | toJson }}
{{- end }}
{{- if and (eq .role "gateway") $values.keys.second }}
FRAYNET_SECOND_KEY_FILE: {{ list $values.secretName $values.keys.second | toJson }}
{{- end }}
{{- if eq .role "lobby" }}
FRAYNET_API_SECRET_FILE: {{ list $values.secretName "api-secret" | toJson }}
{{- with $values.lobby.tlsSecret }}
FRAYNET_TLS_CERT_FILE: {{ list . "tls.crt" | toJson }}
FRAYNET_TLS_KEY_FILE: {{ list . "tls.key" | toJson }}
{{- end }}
{{- if $values.lobby.requireClientCertificate }}
{{- $secret := required "lobby.requireClientCertificate needs lobby.tlsSecret" $values.lobby.tlsSecret }}
FRAYNET_TLS_CLIENT_CA_FILE: {{ list $secret "ca.crt" | toJson }}
{{- end }}
{{- end }}
{{- with $values.nats.credentialsSecret }}
FRAYNET_NATS_CREDENTIALS_FILE: {{ list . "nats.creds" | toJson }}
{{- end }}
{{- with $values.nats.caSecret }}
FRAYNET_NATS_CA_FILE: {{ list . "ca.crt" | toJson }}
{{- end }}
{{- with $values.nats.clientTlsSecret }}
FRAYNET_NATS_CERT_FILE: {{ list . "tls.crt" | toJson }}
FRAYNET_NATS_KEY_FILE: {{ list . "tls.key" | toJson }}
{{- end }}
{{- end }}
