# A cluster on one host. It needs FRAYNET_PRIVATE_KEY and FRAYNET_API_SECRET; see docs/reference/deployment.md.
name: fraynet

x-environment: &environment
  FRAYNET_NATS: nats://nats:4222
  FRAYNET_NAMESPACE: ${FRAYNET_NAMESPACE:-}
  FRAYNET_CONNECT_TIMEOUT: forever
  # Only for one start, after a refusal that names the store's id.
  FRAYNET_ADOPT: ${FRAYNET_ADOPT:-}
  FRAYNET_HTTP_HOST: 0.0.0.0
  FRAYNET_HTTP_PORT: '9100'
  FRAYNET_TRACE_ENDPOINT: http://jaeger:4318

x-service: &service
  build:
    context: ..
    dockerfile: infra/Dockerfile
  environment: *environment
  depends_on: [nats]
  restart: unless-stopped
  # Covers a drain.
  stop_grace_period: 60s
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9100/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 15s
    start_period: 30s

# Compose stops a service before those that it depends on, so players leave before the world does.
x-gateway: &gateway
  <<: *service
  command: [gateway, --host, 0.0.0.0, --key-file, /run/secrets/private-key, --own-aoi, '${FRAYNET_OWN_AOI:-off}']
  secrets: [private-key]
  depends_on: [nats, zone, aoi]

services:
  gateway-1:
    <<: *gateway
    environment:
      <<: *environment
      FRAYNET_ADVERTISE: ${PUBLIC_IP:-127.0.0.1}:7777
    ports: ['${GATEWAY_BIND_IP:-127.0.0.1}:7777:7777/udp', '${GATEWAY_BIND_IP:-127.0.0.1}:7777:7777/tcp']

  gateway-2:
    <<: *gateway
    environment:
      <<: *environment
      FRAYNET_ADVERTISE: ${PUBLIC_IP:-127.0.0.1}:7778
    ports: ['${GATEWAY_BIND_IP:-127.0.0.1}:7778:7777/udp', '${GATEWAY_BIND_IP:-127.0.0.1}:7778:7777/tcp']

  zone:
    <<: *service
    command: [zone]
    deploy: { replicas: 2 }

  aoi:
    <<: *service
    command: [aoi]
    deploy: { replicas: 2 }

  lobby:
    <<: *service
    command: [lobby, --key-file, /run/secrets/private-key, --grpc-host, 0.0.0.0, --grpc-port, '50051']
    environment:
      <<: *environment
      # As a variable, so that `docker compose exec lobby fraynet ctl` has it too.
      FRAYNET_API_SECRET_FILE: /run/secrets/api-secret
    secrets: [private-key, api-secret]
    ports: ['127.0.0.1:50051:50051', '127.0.0.1:8080:9100']

  # Only the other containers reach it.
  nats:
    image: nats:2.10.29-alpine
    command: [--config, /etc/nats/fraynet.conf]
    volumes: ['./nats.conf:/etc/nats/fraynet.conf:ro', 'nats-data:/data']
    restart: unless-stopped

  jaeger:
    image: jaegertracing/jaeger:2.3.0
    # The services are in other containers.
    command: [--set, 'receivers.otlp.protocols.http.endpoint=0.0.0.0:4318']
    ports: ['127.0.0.1:16686:16686']
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus-data:/prometheus
    ports: ['127.0.0.1:9090:9090']
    restart: unless-stopped

  # It has no accounts: whoever reaches it may look, and nobody may edit.
  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: 'true'
      GF_AUTH_DISABLE_LOGIN_FORM: 'true'
      GF_AUTH_BASIC_ENABLED: 'false'
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: 'false'
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboard.json
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/fraynet.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboard.json:ro
    ports: ['127.0.0.1:3000:3000']
    restart: unless-stopped

# From variables, since a mounted file keeps its owner and mode, which the image's user may not match.
secrets:
  private-key: { environment: FRAYNET_PRIVATE_KEY }
  api-secret: { environment: FRAYNET_API_SECRET }

volumes:
  nats-data:
  prometheus-data:
