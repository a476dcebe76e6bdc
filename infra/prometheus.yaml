global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: fraynet
    # Compose answers a service's name with the address of each of its containers.
    dns_sd_configs:
      - names: [gateway-1, gateway-2, zone, aoi, lobby]
        type: A
        port: 9100
        refresh_interval: 5s
