// How counters leave a process: through OpenTelemetry's metrics SDK, in Prometheus's text format. The SDK's own
// instruments would cost a hot path a lookup for each count, so a producer reads the plain counters at each scrape.
import { getHeapStatistics } from 'node:v8';
import type { HrTime } from '@opentelemetry/api';
import type { DataPoint, MetricData, MetricProducer } from '@opentelemetry/sdk-metrics';
import type { Histogram, Label, ServicesByRole } from './counters.ts';
import { metricNamed, type Metric } from './metric-table.ts';

type Sample = readonly [type: Metric['type'], name: string, label: Label, value: number | Histogram];

/**
 * Resolves to a function that gives the text of /metrics. The SDK takes most of 100 ms and 13 MB to load, so only a
 * process that serves metrics loads it, and does so before it has ticks to delay.
 */
export async function openScraper(services: () => ServicesByRole): Promise<() => Promise<string>> {
  const { AggregationTemporality, DataPointType, MeterProvider } = await import('@opentelemetry/sdk-metrics');
  const { PrometheusExporter, PrometheusSerializer } = await import('@opentelemetry/exporter-prometheus');
  const { emptyResource } = await import('@opentelemetry/resources');
  const { ValueType } = await import('@opentelemetry/api');
  const pointTypes = { counter: DataPointType.SUM, gauge: DataPointType.GAUGE, histogram: DataPointType.HISTOGRAM };
  const resource = emptyResource();

  const producer: MetricProducer = {
    collect() {
      // Several services may report one metric, and its samples must stand together.
      const metrics = new Map<string, Omit<MetricData, 'dataPoints'> & { isMonotonic: true; dataPoints: unknown[] }>();
      for (const [type, name, label, value] of samplesOf(services())) {
        const metric = metrics.get(name) ?? {
          descriptor: { name, description: metricNamed(name)?.help ?? '', unit: '', valueType: ValueType.DOUBLE },
          aggregationTemporality: AggregationTemporality.CUMULATIVE,
          dataPointType: pointTypes[type],
          isMonotonic: true,
          dataPoints: [],
        };
        metric.dataPoints.push(pointOf(label, value));
        metrics.set(name, metric);
      }
      const scopeMetrics = [{ scope: { name: 'fraynet' }, metrics: [...metrics.values()] as MetricData[] }];
      return Promise.resolve({ resourceMetrics: { resource, scopeMetrics }, errors: [] });
    },
  };
  const reader = new PrometheusExporter({ preventServerStart: true, metricProducers: [producer] });
  // A reader collects only once a provider has taken it.
  new MeterProvider({ resource, readers: [reader] });
  // The flags leave out timestamps, the metric `target_info` and the label `otel_scope_name`.
  const serializer = new PrometheusSerializer(undefined, false, undefined, true, true);
  return async () => serializer.serialize((await reader.collect()).resourceMetrics);
}

function* samplesOf(services: ServicesByRole): Generator<Sample> {
  for (const [role, service] of services) {
    const own = { service: role };
    const { totals, drops, tallies, histograms } = service.counters;
    yield ['gauge', 'fraynet_ready', own, Number(service.ready)];
    for (const [name, value] of Object.entries(service.gauges())) yield ['gauge', `fraynet_${name}`, own, value];
    for (const [name, total] of totals) yield ['counter', `fraynet_${name}_total`, own, total];
    for (const [reason, total] of drops) yield ['counter', 'fraynet_drops_total', { ...own, reason }, total];
    for (const { name, label, value } of tallies)
      yield ['counter', `fraynet_${name}_total`, { ...own, ...label }, value.count];
    for (const { name, label, value } of histograms)
      yield ['histogram', `fraynet_${name}`, { ...own, ...label }, value];
  }
  const { user, system } = process.cpuUsage();
  yield ['counter', 'process_cpu_seconds_total', {}, (user + system) / 1e6];
  yield ['gauge', 'process_resident_memory_bytes', {}, process.memoryUsage.rss()];
  yield ['gauge', 'nodejs_heap_size_used_bytes', {}, getHeapStatistics().used_heap_size];
  yield ['gauge', 'nodejs_active_resources', {}, process.getActiveResourcesInfo().length];
}

function pointOf(attributes: Label, value: Sample[3]): DataPoint<unknown> {
  const startTime: HrTime = [Math.floor(performance.timeOrigin / 1000), 0];
  const endTime: HrTime = [Math.floor(Date.now() / 1000), 0];
  if (typeof value === 'number') return { startTime, endTime, attributes, value };
  const buckets = { boundaries: value.bounds, counts: [...value.counts] };
  return { startTime, endTime, attributes, value: { buckets, count: value.count, sum: value.sum } };
}
