// What a core may import: nothing here does I/O or reads a clock. The rest is in adapters.ts.
export * from './awake-clock.ts';
export { CONTROL_API, fromFacts } from './control/messages.ts';
export type * from './control/messages.ts';
export type { LiveValues } from './control/live-settings.ts';
export * from './membership.ts';
export * from './ownership.ts';
export type { BusCore, RunningCore } from './run-loop.ts';
export type { Facts, Service, ServiceContext } from './service.ts';
export * from './timeline.ts';
export * from './watchdog/watchdog.ts';
