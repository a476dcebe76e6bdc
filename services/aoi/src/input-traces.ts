import type { InputTrace } from '@fraynet/bus';
import type { Span, Tracer } from '@fraynet/telemetry';

/** With this many inputs waiting, a further one's trace ends when it arrives here. */
const MAX_WAITING = 2048;

/** Follows sampled inputs from the state that has their result to the batches that answer them. */
export class InputTraces {
  readonly #id: string;
  readonly #tracer: Tracer;
  #waiting: { readonly trace: InputTrace; readonly span: Span; readonly startMs: number }[] = [];

  constructor(id: string, tracer: Tracer) {
    this.#id = id;
    this.#tracer = tracer;
  }

  /** A state goes to every aoi that needs it, so this takes only the traces of its own viewers. */
  receive(traces: readonly InputTrace[], nowMs: number): void {
    for (const trace of traces.filter(({ aoi }) => aoi === this.#id)) {
      const parent = this.#tracer.trip('bus to aoi', trace, nowMs);
      if (this.#waiting.length >= MAX_WAITING) continue;
      this.#waiting.push({ trace, span: this.#tracer.start('aoi batch', { parent, startMs: nowMs }), startMs: nowMs });
    }
  }

  /** For the batches of a send that began at `sendMs`, which are about to be published. */
  takeFor(gateway: string, sendMs: number): InputTrace[] {
    const leaving = this.#waiting.filter(({ trace }) => trace.gateway === gateway);
    this.#waiting = this.#waiting.filter(({ trace }) => trace.gateway !== gateway);
    return leaving.map(({ trace, span, startMs }) => {
      span.end({ waited_ms: Math.round(sendMs - startMs) });
      return { ...trace, parent: span.context, sentUnixMs: this.#tracer.unixMs() };
    });
  }

  endSend(): void {
    for (const { span } of this.#waiting.splice(0)) span.end({ error: 'it has no batch for that gateway' });
  }
}
