import { InputRing, type InputCodec } from '@fraynet/replication';
import { FieldError, type GameLayout } from '@fraynet/schema';
import { Scratch } from './scratch.ts';

/** How far ahead of the server's last word the client can be, and still replay from there. */
const HISTORY_MS = 2000;

/** The player's input for each recent tick. */
export class OwnInputs {
  /** The newest tick that has an input, or that the server has passed. */
  tick = 0;
  readonly codec: InputCodec;
  readonly ring: InputRing;
  readonly #layout: GameLayout;
  /** What the game last gave, with the presses that no tick has taken yet. */
  readonly #given: number[];
  readonly #staged: Int32Array;
  /** The newest tick that took what the game gave. */
  #givenTick = 0;
  #gapTicks = 0;

  constructor(layout: GameLayout) {
    this.#layout = layout;
    ({ codec: this.codec, input: this.#staged } = Scratch.of(layout));
    this.ring = new InputRing(layout, Math.max(HISTORY_MS / layout.tickMs, 2 * this.codec.maxCount));
    this.#given = new Array<number>(layout.input.laneCount).fill(0);
  }

  /** Throws `FieldError`. A press waits for the next tick, so none is lost between ticks at a high frame rate. */
  give(input: unknown): void {
    const staged = this.#staged;
    try {
      this.#layout.input.store(input, staged, 0, 'clamp');
    } catch (error) {
      throw FieldError.within('input', error);
    }
    for (const lane of this.codec.pressLanes) staged[lane] |= this.#given[lane];
    for (let i = 0; i < staged.length; i++) this.#given[i] = staged[i];
  }

  /** `tick` gets the given input. Ticks before it get what the zone would fill a gap with. */
  advanceTo(tick: number): void {
    if (tick <= this.tick) return;
    const staged = this.#staged;
    this.skipTo(tick - this.ring.size);
    if (this.tick < tick - 1) this.ring.copyTo(this.#givenTick, staged);
    while (this.tick < tick - 1) {
      this.codec.fillGap(staged, ++this.#gapTicks);
      this.ring.put(++this.tick, staged);
    }
    for (let i = 0; i < staged.length; i++) staged[i] = this.#given[i];
    for (const lane of this.codec.pressLanes) this.#given[lane] = 0;
    this.#gapTicks = 0;
    this.#givenTick = ++this.tick;
    this.ring.put(this.tick, staged);
  }

  /** Gives up on the ticks up to `tick`, if it has not got there. */
  skipTo(tick: number): void {
    if (tick <= this.tick) return;
    this.#gapTicks = Math.min(this.#gapTicks + tick - this.tick, this.ring.size);
    this.tick = tick;
  }
}
