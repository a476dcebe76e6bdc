// What a core may import: none of it does I/O or loads a library.
export * from './log.ts';
export * from './metrics/counters.ts';
export { metricNamed, METRICS, type Metric } from './metrics/metric-table.ts';
export type * from './tracing/tracer.ts';
