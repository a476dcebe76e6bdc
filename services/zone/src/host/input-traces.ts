import type { InputTrace } from '@fraynet/bus';
import type { Span, Tracer } from '@fraynet/telemetry';
import type { RegionHost } from './region-host.ts';

/** How many inputs are traced in a region at a time. Past this, an input's trace ends with its trip here. */
const MAX_WAITING = 2048;

interface Traced {
  readonly trace: InputTrace;
  readonly dueTick: number;
  /** The span of its wait in the buffer, and then that of its tick. */
  span: Span;
}

interface RegionTraces {
  waiting: Traced[];
  /** Those that have had their tick, and leave with the region's next state. */
  readonly ticked: Traced[];
}

/** Follows sampled inputs through their jitter buffers and their ticks. */
export class InputTraces {
  readonly #tracer: Tracer;
  /** What a region has when it goes is forgotten with it. */
  readonly #byHost = new WeakMap<RegionHost, RegionTraces>();

  constructor(tracer: Tracer) {
    this.#tracer = tracer;
  }

  /** Call once the inputs that these came with are in their buffers. */
  receive(traces: readonly InputTrace[], hosts: ReadonlyMap<number, RegionHost>, nowMs: number): void {
    for (const trace of traces) {
      const parent = this.#tracer.trip('bus to zone', trace, nowMs);
      for (const host of hosts.values()) {
        const row = host.isRunning ? host.state.sessions.rows.find(trace.entity) : undefined;
        if (row !== undefined) this.#wait(host, row, { ...trace, parent }, nowMs);
      }
    }
  }

  /** Call as a region's tick begins. Returns what to call after it, if it has traced inputs to run. */
  beginTick(host: RegionHost, nowMs: number): (() => void) | undefined {
    const traces = this.#byHost.get(host);
    if (!traces?.waiting.length) return undefined;
    const { time, region, sessions } = host.state;
    const due = traces.waiting.filter(({ dueTick }) => dueTick <= time.tick + 1);
    traces.waiting = traces.waiting.filter(({ dueTick }) => dueTick > time.tick + 1);
    const attributes = { region, players: sessions.byEntity.size, late_ms: Math.round(nowMs - host.nextUpdateMs) };
    for (const traced of due) {
      traced.span.end();
      traced.span = this.#tracer.start('zone tick', { parent: traced.span.context, attributes });
      if (traces.ticked.length < MAX_WAITING) traces.ticked.push(traced);
    }
    return () => due.forEach(({ span }) => span.end({ tick: time.tick }));
  }

  /** For a region's state, which is about to be published. */
  takeFor(host: RegionHost | undefined): InputTrace[] {
    const ticked = (host && this.#byHost.get(host)?.ticked.splice(0)) ?? [];
    return ticked.map(({ trace, span }) => ({ ...trace, parent: span.context, sentUnixMs: this.#tracer.unixMs() }));
  }

  #wait(host: RegionHost, row: number, trace: InputTrace, nowMs: number): void {
    const traces = this.#byHost.get(host) ?? { waiting: [], ticked: [] };
    this.#byHost.set(host, traces);
    if (traces.waiting.length >= MAX_WAITING) return;
    const { inputs } = host.state.sessions.rows;
    const dueTick = inputs.newestTick(row);
    const attributes = { buffer_ticks: dueTick - host.state.tick, missed_inputs: inputs.missed(row) };
    const span = this.#tracer.start('jitter buffer', { parent: trace.parent, startMs: nowMs, attributes });
    if (attributes.buffer_ticks <= 0) span.end({ error: 'the input came after its tick' });
    traces.waiting.push({ trace, dueTick, span });
  }
}
