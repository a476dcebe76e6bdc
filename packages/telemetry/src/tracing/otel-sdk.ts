// Sets up OpenTelemetry's SDK to export the spans of one process.
import { setTimeout as sleep } from 'node:timers/promises';
import { api, core, NodeSDK, resources, tracing } from '@opentelemetry/sdk-node';
import { errorCode, errorMessage } from '../log.ts';
import { OtelTracer } from './otel-tracer.ts';
import type { Attributes, TraceOptions, Tracing, TracingPorts } from './tracer.ts';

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

/** Zipkin's exporter never gives up on a collector that does not answer. Past this, spans are dropped unsent. */
const MAX_UNANSWERED = 16;

/**
 * Wraps an exporter, to count and log its failures. It also gives each span the name of its own service, since the SDK
 * has one name for a process, and `fraynet dev` runs several services.
 */
export class SpanOutlet implements tracing.SpanExporter {
  readonly #exporter: tracing.SpanExporter;
  readonly #ports: TracingPorts;
  readonly #services = new Map<string, { readonly attributes: Attributes; resource?: resources.Resource }>();
  #unanswered = 0;
  #isFailing = false;

  constructor(exporter: tracing.SpanExporter, ports: TracingPorts) {
    this.#exporter = exporter;
    this.#ports = ports;
  }

  nameScope(scope: string, attributes: Attributes): void {
    this.#services.set(scope, { attributes });
  }

  export(spans: tracing.ReadableSpan[], done: (result: core.ExportResult) => void): void {
    const finish = (result: core.ExportResult): void => {
      this.#note(result, spans.length);
      done(result);
    };
    if (this.#unanswered >= MAX_UNANSWERED) {
      finish({ code: core.ExportResultCode.FAILED, error: new Error('it does not answer') });
      return;
    }
    this.#unanswered++;
    this.#exporter.export(spans.map(this.#named), (result) => {
      this.#unanswered--;
      finish(result);
    });
  }

  shutdown(): Promise<void> {
    return this.#exporter.shutdown();
  }

  readonly #named = (span: tracing.ReadableSpan): tracing.ReadableSpan => {
    const service = this.#services.get(span.instrumentationScope.name);
    if (!service) return span;
    service.resource ??= span.resource.merge(resources.resourceFromAttributes(service.attributes));
    return Object.create(span, { resource: { value: service.resource } }) as tracing.ReadableSpan;
  };

  #note({ code, error }: core.ExportResult, count: number): void {
    const { counters, log } = this.#ports;
    const hasFailed = code !== core.ExportResultCode.SUCCESS;
    if (hasFailed) counters.drop('span-not-exported', count);
    else counters.add('spans_exported', count);
    if (hasFailed === this.#isFailing) return;
    this.#isFailing = hasFailed;
    const reason = errorCode(error) ?? errorMessage(error);
    if (hasFailed) log.warn({ reason }, 'the trace collector takes no spans, so they are dropped');
    else log.info({}, 'the trace collector takes spans again');
  }
}
