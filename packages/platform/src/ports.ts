// The part of the platform that a core may import: nothing here does I/O.
export { Counters } from './telemetry/counters.ts';
export type { Log, LogFields } from './telemetry/log.ts';
