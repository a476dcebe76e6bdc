import { setTimeout as sleep } from 'node:timers/promises';
import { api, core, NodeSDK, resources, tracing } from '@opentelemetry/sdk-node';
import { OtelTracer } from './otel-tracer.ts';
import { SpanOutlet } from './span-outlet.ts';
import type { TraceOptions } from './trace-options.ts';
import type { Tracing, TracingPorts } from './tracing.ts';

/** A batch is serialized on the thread that runs the ticks, so it is kept to about a millisecond's work. */
const BATCH_SPANS = 64;
const BATCH_DELAY_MS = 1000;
const STOP_MS = 1500;

/** Parents are passed by hand. The usual manager's async hooks would slow every promise of the process. */
const NO_CONTEXT: api.ContextManager = {
  active: () => api.ROOT_CONTEXT,
  with: (_context, call, thisArg, ...args) => call.apply(thisArg, args),
  bind: (_context, target) => target,
  enable: () => NO_CONTEXT,
  disable: () => NO_CONTEXT,
};

export async function startSdk(options: TraceOptions, ports: TracingPorts): Promise<Tracing> {
  const outlet = new SpanOutlet(await exporterFor(options), ports);
  const processor = new tracing.BatchSpanProcessor(outlet, {
    maxExportBatchSize: core.getNumberFromEnv('OTEL_BSP_MAX_EXPORT_BATCH_SIZE') ?? BATCH_SPANS,
    scheduledDelayMillis: core.getNumberFromEnv('OTEL_BSP_SCHEDULE_DELAY') ?? BATCH_DELAY_MS,
  });
  const sdk = new NodeSDK({
    spanProcessors: [processor],
    // The services choose what to trace before they make any span.
    sampler: new tracing.AlwaysOnSampler(),
    // Left out, these would be exported to localhost.
    metricReaders: [],
    logRecordProcessors: [],
    contextManager: NO_CONTEXT,
    // The process's detector would export the command line, which may hold a password.
    resourceDetectors: [resources.envDetector, resources.hostDetector],
  });
  sdk.start();
  const limits = { ratio: options.ratio, perSecond: options.perSecond };
  return {
    tracerFor(role, id) {
      const service = core.getStringFromEnv('OTEL_SERVICE_NAME') ?? `fraynet-${role}`;
      const scope = `fraynet-${role}`;
      outlet.nameScope(scope, { 'service.name': service, 'service.instance.id': id, 'process.pid': process.pid });
      return new OtelTracer(api.trace.getTracer(scope), limits);
    },
    configure({ traceOneIn, tracesPerSecond }) {
      limits.ratio = traceOneIn === undefined ? options.ratio : traceOneIn && 1 / traceOneIn;
      limits.perSecond = tracesPerSecond ?? options.perSecond;
    },
    stop: () => Promise.race([sdk.shutdown().catch(() => undefined), sleep(STOP_MS, undefined, { ref: false })]),
  };
}

async function exporterFor({ exporter, url }: TraceOptions): Promise<tracing.SpanExporter> {
  const config = url === undefined ? {} : { url };
  switch (exporter) {
    case 'zipkin':
      return new (await import('@opentelemetry/exporter-zipkin')).ZipkinExporter(config);
    case 'grpc':
      return new (await import('@opentelemetry/exporter-trace-otlp-grpc')).OTLPTraceExporter(config);
    case 'http/json':
      return new (await import('@opentelemetry/exporter-trace-otlp-http')).OTLPTraceExporter(config);
    case 'http/protobuf':
      return new (await import('@opentelemetry/exporter-trace-otlp-proto')).OTLPTraceExporter(config);
  }
}
