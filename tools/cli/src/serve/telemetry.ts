import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@fraynet/bus';
import { Counters, errorMessage, SHORT_SECONDS, type Log, type TraceOptions, type Tracing } from '@fraynet/telemetry';
import { startTracing, traceOptions, type TraceFlags } from '@fraynet/telemetry/adapters';
import { UsageError } from '../usage-error.ts';

/** Not a multiple of a tick, so that it meets every part of one. */
const BUS_PING_MS = 257;

/** Throws for a bad OTEL_ variable. */
export function checkedTraceOptions(flags: TraceFlags): TraceOptions | undefined {
  try {
    return traceOptions(flags, process.env);
  } catch (error) {
    throw new UsageError(errorMessage(error));
  }
}

/** What belongs to the process, and to none of its services. */
export class ProcessTelemetry {
  /** May be replaced. */
  counters = new Counters();
  tracing: Tracing | undefined;
  readonly log: Log;

  constructor(log: Log) {
    this.log = log;
  }

  async start(flags: TraceFlags): Promise<void> {
    const options = checkedTraceOptions(flags);
    if (!options) return;
    this.tracing = await startTracing(options, this);
    this.log.info({ exporter: options.exporter, ratio: options.ratio }, 'exporting traces');
  }

  /** The answer to a ping waits behind every message that the process has yet to send or to read. */
  async timeBus(bus: Bus, signal: AbortSignal): Promise<void> {
    const lag = this.counters.histogram('bus_lag_seconds', SHORT_SECONDS);
    while (!signal.aborted) {
      const startMs = performance.now();
      if (bus.connected) await bus.flush().catch(() => undefined);
      if (bus.connected) lag.observe((performance.now() - startMs) / 1000);
      await sleep(BUS_PING_MS, undefined, { ref: false });
    }
  }
}
