# Prometheus's alerting rules. docs/reference/observability.md says what to do about each.
groups:
  - name: fraynet
    rules:
      - alert: FraynetNotReady
        expr: fraynet_ready == 0 or up{job="fraynet"} == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.instance }} cannot take work' }

      - alert: FraynetTicksSlow
        expr: histogram_quantile(0.99, rate(fraynet_tick_seconds_bucket[1m])) > 0.033
        for: 2m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.instance }} takes over 33 ms for 1% of its ticks' }

      - alert: FraynetTicksSkipped
        expr: increase(fraynet_ticks_skipped_total[5m]) > 0
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.instance }} fell too far behind to catch up' }

      - alert: FraynetInputsMissed
        expr: rate(fraynet_missed_inputs_total[1m]) / rate(fraynet_player_ticks_total[1m]) > 0.01
        for: 2m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.instance }} runs over 1% of its ticks without their inputs' }

      - alert: FraynetRoundTripsLong
        expr: histogram_quantile(0.9, rate(fraynet_rtt_seconds_bucket[1m])) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations: { summary: 'a tenth of the players at {{ $labels.instance }} are over 250 ms away' }

      - alert: FraynetLossHigh
        expr: rate(fraynet_loss_ratio_sum[1m]) / rate(fraynet_loss_ratio_count[1m]) > 0.05
        for: 2m
        labels: { severity: warning }
        annotations: { summary: 'over 5% of what {{ $labels.instance }} sends is lost' }

      - alert: FraynetViewsStale
        expr: histogram_quantile(0.99, rate(fraynet_update_age_seconds_bucket{tier="near"}[1m])) > 0.25
        for: 2m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.instance }} leaves near entities unsent for over 250 ms' }

      - alert: FraynetBusSlow
        expr: histogram_quantile(0.9, rate(fraynet_bus_lag_seconds_bucket[1m])) > 0.033
        for: 2m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.instance }} waits over 33 ms for NATS' }

      - alert: FraynetRegionTakenOver
        expr: increase(fraynet_takeovers_total[5m]) > 0
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.instance }} restored a region whose zone was lost' }

      - alert: FraynetGameErrors
        expr: increase(fraynet_handler_errors_total[5m]) > 0
        labels: { severity: warning }
        annotations: { summary: "the game's code throws at {{ $labels.instance }}" }

      - alert: FraynetStrayErrors
        expr: increase(fraynet_stray_errors_total[5m]) > 0
        labels: { severity: warning }
        annotations: { summary: "the game's timers or promises throw at {{ $labels.instance }}" }

      - alert: FraynetHandlerStopped
        expr: increase(fraynet_handlers_stopped_total[5m]) > 0
        labels: { severity: warning }
        annotations: { summary: "the game's code ran for too long at {{ $labels.instance }}" }

      - alert: FraynetHandlerSetAside
        expr: fraynet_handlers_set_aside > 0
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} has stopped calling some of the game's code" }

      - alert: FraynetStoreFailing
        expr: rate(fraynet_store_errors_total[1m]) > 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.instance }} cannot store commits or players' }

      - alert: FraynetStoreLost
        expr: fraynet_store_lost > 0
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} finds some of the world's data gone, and refuses logins" }

      - alert: FraynetStoreFull
        expr: fraynet_store_full > 0 or fraynet_store_silent > 0
        labels: { severity: critical }
        annotations: { summary: 'the store of {{ $labels.instance }} is full or does not answer, so nothing is saved' }

      - alert: FraynetTokenClaimsLost
        expr: increase(fraynet_token_claims_lost_total[5m]) > 0
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.instance }} found the token claims gone, and refuses earlier tokens' }

      - alert: FraynetStoredDataUnfit
        expr: increase(fraynet_stored_misfits_total[5m]) > 0
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.instance }} refuses logins or regions whose data does not fit its build' }
