# A Prometheus rule file. For the Prometheus Operator, put its content under `spec` of a PrometheusRule.
groups:
  - name: ebb
    rules:
      # The sweep runs every 10 minutes, so this fires 25 minutes after the last one: two were missed.
      # The process that reported a sweep ends soon after it, and its series with it. Hence the ranges.
      - alert: EbbSweepStale
        expr: |
          time() - max(max_over_time(ebb_sweep_timestamp_seconds[1h])) > 13 * 60
          or absent_over_time(ebb_sweep_timestamp_seconds[1h])
        for: 12m
        labels:
          severity: warning
        annotations:
          summary: Ebb's sweep has stopped
          description: >-
            Events are not reaching Ebb's functions, or their metrics are not reaching Prometheus.
            New jobs may not start, and finished ones may not be noticed. Run `ebb doctor`.
