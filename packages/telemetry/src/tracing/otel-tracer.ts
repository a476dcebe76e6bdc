// A core's `Tracer`, on OpenTelemetry. It places the monotonic times of a core on the wall clock, and limits the rate.
import { api, core } from '@opentelemetry/sdk-node';
import type { Span, SpanStart, Tracer } from './tracer.ts';

/** `Date.now` is whole milliseconds, so the wall clock is taken to have moved only past this. */
const CLOCK_STEP_MS = 3;

type TraceLimits = Pick<Tracer, 'ratio' | 'perSecond'>;

export class OtelTracer implements Tracer {
  readonly #tracer: api.Tracer;
  readonly #limits: TraceLimits;
  /** For each kind of trace, when a whole second's worth may begin again. */
  readonly #refilledMs = { input: -Infinity, event: -Infinity };
  #originUnixMs = performance.timeOrigin;

  /** `limits` may change. */
  constructor(tracer: api.Tracer, limits: TraceLimits) {
    this.#tracer = tracer;
    this.#limits = limits;
  }

  get ratio(): number {
    return this.#limits.ratio;
  }

  get perSecond(): number {
    return this.#limits.perSecond;
  }

  admits(kind: 'input' | 'event'): boolean {
    const nowMs = performance.now();
    const refilledMs = Math.max(this.#refilledMs[kind], nowMs) + 1000 / this.#limits.perSecond;
    // The margin forgives the rounding in a sum of fractions.
    if (refilledMs - nowMs > 1000.001) return false;
    this.#refilledMs[kind] = refilledMs;
    return true;
  }

  unixMs(): number {
    const nowMs = performance.now();
    const movedMs = Date.now() - nowMs - this.#originUnixMs;
    if (Math.abs(movedMs) > CLOCK_STEP_MS) this.#originUnixMs += movedMs;
    return this.#originUnixMs + nowMs;
  }

  start(name: string, { parent = '', startMs = performance.now(), attributes }: SpanStart = {}): Span {
    const remote = core.parseTraceParent(parent);
    const under = remote ? api.trace.setSpanContext(api.ROOT_CONTEXT, remote) : api.ROOT_CONTEXT;
    if (!remote) this.unixMs();
    const originMs = this.#originUnixMs;
    const span = this.#tracer.startSpan(name, { startTime: timeOf(originMs + startMs), attributes }, under);
    const { traceId, spanId } = span.spanContext();
    return {
      context: `00-${traceId}-${spanId}-01`,
      traceId,
      end({ error, ...rest } = {}, endMs = performance.now()): void {
        if (!span.isRecording()) return;
        span.setAttributes(rest);
        if (typeof error === 'string') span.setStatus({ code: api.SpanStatusCode.ERROR, message: error });
        span.end(timeOf(originMs + Math.max(startMs, endMs)));
      },
    };
  }

  trip(name: string, { parent, sentUnixMs }: { parent: string; sentUnixMs: number }, nowMs: number): string {
    const sentMs = sentUnixMs - (this.unixMs() - performance.now());
    // The sender's clock may be ahead of this one.
    const span = this.start(name, { parent, startMs: sentMs < nowMs ? sentMs : nowMs });
    span.end({}, nowMs);
    return span.context;
  }
}

/** The SDK would have to guess which clock a plain number is on. Zipkin's format refuses a fraction of a microsecond. */
function timeOf(unixMs: number): api.HrTime {
  const microseconds = Math.round(1000 * unixMs);
  return [Math.floor(microseconds / 1e6), 1000 * (microseconds % 1e6)];
}
