export { Counters, Histogram, LONG_SECONDS, SHARES, SHORT_SECONDS, Tally } from './metrics/counters.ts';
export type { AdjustableLog, LogLevel } from './create-log.ts';
export { errorCode, errorMessage, type Log, type LogFields, type LogOutput } from './log.ts';
export type { ServicesByRole } from './metrics/prometheus.ts';
export type { Attributes, Span, SpanStart, Tracer, Tracing } from './tracing/tracer.ts';
export { traceOptions, type TraceFlags, type TraceOptions } from './tracing/trace-options.ts';
