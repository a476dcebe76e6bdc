import type { Counters } from '../counters.ts';
import type { Log } from '../log.ts';
import type { Tracer } from '../tracer.ts';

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
