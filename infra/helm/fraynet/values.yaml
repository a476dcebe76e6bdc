image:
  # Built from infra/Dockerfile, with your game on top. None is published.
  repository: localhost/fraynet
  # Default: the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# The path of the game's server module in the image. Default: the battle example.
game: ''
# Quote it, or Helm rounds it.
protocolId: '1'

# A Secret that you make, with the entries `private-key` and `api-secret`.
secretName: fraynet
# Which of its entries are the keys. A rotation changes these.
keys:
  first: private-key
  second: ''

nats:
  url: nats://nats:4222
  # Keeps this world apart from others on the same NATS: 1 to 32 of a-z, 0-9 and -. Changing it begins another world.
  namespace: ''
  # A Secret with the entry `nats.creds`.
  credentialsSecret: ''
  # A Secret with the entry `ca.crt`.
  caSecret: ''
  # A Secret with the entries `tls.crt` and `tls.key`.
  clientTlsSecret: ''

# An OTLP collector, such as http://jaeger:4318. Empty: no traces.
traceEndpoint: ''

# What the processes listen on. '::' for pods with IPv6.
host: 0.0.0.0

# More variables for every process, as in a container's `env`.
env: []

# A drain takes up to 35 s, and a process gives up at 45 s.
terminationGracePeriodSeconds: 60

gateway:
  replicas: 2
  port: 7777
  # Opens the same port for browsers, by TCP. A LoadBalancer with both protocols needs Kubernetes 1.26.
  websocket: false
  # Runs an aoi in each gateway's process, which keeps batches off NATS. `aoi.replicas` may then be 0.
  ownAoi: false
  # Empty: each gateway takes `port` on a node of its own, and advertises that node's IPv4 address.
  # Otherwise each entry makes one gateway with a Service of its own, and `replicas` is not used:
  #   - ip: 203.0.113.5
  #     annotations: {}
  addresses: []
  # LoadBalancer asks for each `ip` as its loadBalancerIP; ClusterIP takes it as an external IP.
  serviceType: LoadBalancer
  resources:
    requests: { cpu: 500m, memory: 256Mi }
  nodeSelector: {}
  tolerations: []

zone:
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 256Mi }
  nodeSelector: {}
  tolerations: []

aoi:
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 256Mi }
  nodeSelector: {}
  tolerations: []

lobby:
  replicas: 2
  # A Secret with the entries `tls.crt` and `tls.key`, for gRPC and HTTP.
  tlsSecret: ''
  # Serves only callers with a certificate from that Secret's `ca.crt`.
  requireClientCertificate: false
  # What the matchmaking file holds. A change reaches the running lobbies, with no restart.
  matchmaking: {}
  resources:
    requests: { cpu: 100m, memory: 192Mi }
  nodeSelector: {}
  tolerations: []
