import type { InputCodec, InputMessage } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';

/** How far ahead of the zone a client's inputs are kept, at least. */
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
  /** Each place holds a tick, then the lanes of its input. */
  readonly #ring: number[];
  readonly #places: number;
  readonly #laneCount: number;
  #takenTick = 0;
  /** Zero until the first input is taken, and then one more than the ticks missed in a row. */
  #sinceInput = 0;

  constructor(layout: GameLayout, codec: InputCodec) {
    this.#codec = codec;
    this.#laneCount = layout.input.laneCount;
    this.#places = 1 << Math.ceil(Math.log2(AHEAD_MS / layout.tickMs));
    this.#ring = new Array<number>(this.#places * (1 + this.#laneCount)).fill(0);
    this.current = new Int32Array(this.#laneCount);
  }

  /** Keeps the inputs for `nextTick` and after. The first to arrive for a tick stands. Returns how many were too early. */
  add({ newestTick, count, inputs }: InputMessage, nextTick: number): number {
    const ring = this.#ring;
    const lastTick = Math.min(newestTick, nextTick + this.#places - 1);
    for (let tick = Math.max(nextTick, newestTick - count + 1); tick <= lastTick; tick++) {
      const at = this.#at(tick);
      if (ring[at] === tick) continue;
      ring[at] = tick;
      for (let i = 0, from = inputs.at(tick); i < this.#laneCount; i++) ring[at + 1 + i] = inputs.lanes[from + i];
    }
    return Math.min(count, newestTick - lastTick);
  }

  /** Makes `current` the tick's input, or a stand-in for it. Returns false if that counts as a miss. */
  take(tick: number): boolean {
    const at = this.#at(tick);
    this.#takenTick = tick;
    if (this.#ring[at] === tick) {
      for (let i = 0; i < this.#laneCount; i++) this.current[i] = this.#ring[at + 1 + i];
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
    const starts = Array.from({ length: this.#places }, (_, place) => this.#at(place));
    const waiting = starts.filter((at) => this.#ring[at] > this.#takenTick);
    out.list(waiting, (at) => {
      out.varuint(this.#ring[at]);
      out.lanes(Int32Array.from(this.#ring.slice(at + 1, at + 1 + this.#laneCount)));
    });
  }

  load(input: SnapshotReader): void {
    this.missed = input.varuint();
    this.#takenTick = input.varuint();
    this.#sinceInput = input.varuint();
    input.lanes(this.current);
    input.list(() => {
      const tick = input.varuint();
      this.#ring.splice(this.#at(tick), 1 + this.#laneCount, tick, ...input.lanes(new Int32Array(this.#laneCount)));
    });
  }

  #at(tick: number): number {
    return (tick & (this.#places - 1)) * (1 + this.#laneCount);
  }
}
