import { InputRing, type InputCodec, type InputMessage } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';

/** How far ahead of the zone a client's inputs are kept. */
const AHEAD_MS = 1000;

/**
 * One player's inputs, in a ring indexed by tick. The zone takes exactly one a tick, so sending more gains nothing.
 * Each message repeats the inputs that are not yet acked, which fills the gap that a lost one leaves.
 */
export class JitterBuffer {
  /** The input of the last tick taken. */
  readonly current: Int32Array;
  /** Ticks that ran without their input, since the first that had one. */
  missed = 0;
  readonly #codec: InputCodec;
  readonly #ring: InputRing;
  /** The tick that each place in the ring holds. */
  readonly #ticks: Float64Array;
  readonly #incoming: Int32Array;
  #takenTick = 0;
  /** Zero until the first input is taken, and then one more than the ticks missed in a row. */
  #sinceInput = 0;

  constructor(layout: GameLayout, codec: InputCodec) {
    this.#codec = codec;
    this.#ring = new InputRing(layout, AHEAD_MS / layout.tickMs);
    this.#ticks = new Float64Array(this.#ring.size);
    this.current = new Int32Array(layout.input.laneCount);
    this.#incoming = new Int32Array(layout.input.laneCount);
  }

  /** Keeps the inputs for `nextTick` and after. The first to arrive for a tick stands. Returns how many were too early. */
  add(message: InputMessage, nextTick: number): number {
    const lastTick = Math.min(message.newestTick, nextTick + this.#ring.size - 1);
    for (let tick = Math.max(nextTick, message.newestTick - message.count + 1); tick <= lastTick; tick++) {
      const index = this.#ring.indexOf(tick);
      if (this.#ticks[index] === tick) continue;
      this.#ticks[index] = tick;
      message.inputs.copyTo(tick, this.#incoming);
      this.#ring.put(tick, this.#incoming);
    }
    return Math.min(message.count, message.newestTick - lastTick);
  }

  /** Makes `current` the tick's input, or a stand-in for it. Returns false if that counts as a miss. */
  take(tick: number): boolean {
    this.#takenTick = tick;
    if (this.#ticks[this.#ring.indexOf(tick)] === tick) {
      this.#ring.copyTo(tick, this.current);
      this.#sinceInput = 1;
      return true;
    }
    if (this.#sinceInput === 0) return true;
    this.#codec.fillGap(this.current, this.#sinceInput++);
    this.missed++;
    return false;
  }

  save(out: SnapshotWriter): void {
    out.varuint(this.missed);
    out.varuint(this.#takenTick);
    out.varuint(this.#sinceInput);
    out.lanes(this.current);
    const waiting = this.#ticks.filter((tick) => tick > this.#takenTick);
    out.list(waiting, (tick) => {
      out.varuint(tick);
      out.lanes(this.#ring.lanes, this.#ring.at(tick), this.current.length);
    });
  }

  load(input: SnapshotReader): void {
    this.missed = input.varuint();
    this.#takenTick = input.varuint();
    this.#sinceInput = input.varuint();
    input.lanes(this.current);
    input.list(() => {
      const tick = input.varuint();
      this.#ticks[this.#ring.indexOf(tick)] = tick;
      input.lanes(this.#ring.lanes, this.#ring.at(tick), this.current.length);
    });
  }
}
