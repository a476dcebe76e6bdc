import { core, resources, type tracing } from '@opentelemetry/sdk-node';
import { errorCode, errorMessage } from '../error-message.ts';
import type { Attributes } from '../tracer.ts';
import type { TracingPorts } from './tracing.ts';

/** Zipkin's exporter never gives up on a collector that does not answer. Past this, spans are dropped unsent. */
const MAX_UNANSWERED = 16;

/**
 * Stands before an exporter: counts and logs how it fares, and gives each span its own service's name, since the SDK
 * has one name for a process and `fraynet dev` is several services.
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
