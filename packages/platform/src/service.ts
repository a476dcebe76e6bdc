import type { Bus } from './bus/bus.ts';
import type { Store } from './store/store.ts';
import type { Counters } from './telemetry/counters.ts';
import type { Log } from './telemetry/log.ts';

/** The adapters that a service's shell wires its core to. They outlive the service, and their maker closes them. */
export interface ServiceContext {
  readonly bus: Bus;
  readonly store: Store;
  readonly log: Log;
}

export interface Service {
  /** Whether it can take work. */
  readonly ready: boolean;
  readonly counters: Counters;
  /** Present values by snake_case name, such as `connections`. */
  gauges(): Record<string, number>;
  stop(): Promise<void>;
}
