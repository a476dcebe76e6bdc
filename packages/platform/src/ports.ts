// The part of the platform that a core may import: nothing here does I/O.
export { closest } from './closest.ts';
export { plainKey } from './plain-key.ts';
export { Counters, type Tally } from './telemetry/counters.ts';
export { LONG_SECONDS, SHARES, SHORT_SECONDS, type Histogram } from './telemetry/histogram.ts';
export type { Log, LogFields } from './telemetry/log.ts';
export type { Attributes, Span, SpanStart, Tracer } from './telemetry/tracer.ts';
export { HandlerGuard } from './watchdog/handler-guard.ts';
export { NO_WATCHDOG, Strikes, type Watchdog } from './watchdog/watchdog.ts';
