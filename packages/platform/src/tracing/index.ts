export { JAEGER, startJaeger } from './start-jaeger.ts';
export { traceOptions, type TraceFlags, type TraceOptions } from './trace-options.ts';
export type { Tracing } from './tracing.ts';
export { startTracing } from './start-tracing.ts';
