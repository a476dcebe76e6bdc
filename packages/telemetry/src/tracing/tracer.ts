// What a core records its spans with, and what a process exports them with. The otel-*.ts files implement both.
import type { Log } from '../log.ts';
import type { Counters } from '../metrics/counters.ts';

export type Attributes = Readonly<Record<string, string | number | boolean>>;

export interface Span {
  /** W3C's `traceparent`, by which a span in any process names this one as its parent. */
  readonly context: string;
  readonly traceId: string;
  /** One that is never ended is never exported. The attribute `error` marks it as failed, and says why. */
  end(attributes?: Attributes, endMs?: number): void;
}

export interface SpanStart {
  /** With none, or one that is malformed, the span begins a trace. */
  readonly parent?: string;
  readonly startMs?: number;
  readonly attributes?: Attributes;
}

/** Records one service's spans. Times are on the clock that its core is given, and default to the present. */
export interface Tracer {
  /** The share of inputs to trace. */
  readonly ratio: number;
  /** How many traces of each kind may begin in a second. */
  readonly perSecond: number;
  /** Whether one more trace of that kind may begin. If so, it counts against `perSecond`. */
  admits(kind: 'input' | 'event'): boolean;
  start(name: string, options?: SpanStart): Span;
  /** The wall-clock time, as spans record it. */
  unixMs(): number;
  /** Records a message's trip over the bus, which has ended at `nowMs`. Returns the span's context. */
  trip(name: string, sent: { readonly parent: string; readonly sentUnixMs: number }, nowMs: number): string;
}

/** One process's traces. */
export interface Tracing {
  /** For the service `fraynet-ROLE`. */
  tracerFor(role: string, id: string): Tracer;
  /** Takes the live settings. */
  configure(settings: Readonly<Partial<Record<string, number>>>): void;
  /** Gives the collector a moment to take what is left. Never rejects. */
  stop(): Promise<void>;
}

export interface TracingPorts {
  readonly log: Log;
  readonly counters: Counters;
}

export interface TraceOptions {
  readonly exporter: 'http/protobuf' | 'http/json' | 'grpc' | 'zipkin';
  /** With none, the exporter follows its own variables, or else its default on localhost. */
  readonly url: string | undefined;
  readonly ratio: number;
  readonly perSecond: number;
}
