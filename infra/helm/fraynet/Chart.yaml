apiVersion: v2
name: fraynet
description: Fraynet's gateways, zones, aoi processes and lobbies, on a NATS that runs apart from this chart
version: 0.1.0
appVersion: 0.1.0
