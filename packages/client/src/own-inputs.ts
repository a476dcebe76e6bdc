import { InputCodec, InputRing } from '@fraynet/replication';
import { FieldError, type GameLayout } from '@fraynet/schema';

/** How far ahead of the server's last word the client can be, and still replay from there. */
const HISTORY_MS = 2000;

/** The player's input for each recent tick. */
export class OwnInputs {
  /** The newest tick that has an input, or that the server has passed. */
  tick = 0;
  readonly codec: InputCodec;
  readonly ring: InputRing;
  readonly #layout: GameLayout;
  /** The newest tick's input; what the game last gave, with the presses that no tick has taken yet; and a scratch. */
  readonly #last: Int32Array;
  #given: Int32Array;
  #staged: Int32Array;
  #gapTicks = 0;

  constructor(layout: GameLayout) {
    this.#layout = layout;
    this.codec = new InputCodec(layout);
    this.ring = new InputRing(layout, Math.max(HISTORY_MS / layout.tickMs, 2 * this.codec.maxCount));
    this.#last = new Int32Array(layout.input.laneCount);
    this.#given = new Int32Array(layout.input.laneCount);
    this.#staged = new Int32Array(layout.input.laneCount);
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
    this.#staged = this.#given;
    this.#given = staged;
  }

  /** `tick` gets the given input. Ticks before it get what the zone would fill a gap with. */
  advanceTo(tick: number): void {
    if (tick <= this.tick) return;
    const last = this.#last;
    this.skipTo(tick - this.ring.size);
    while (this.tick < tick - 1) {
      this.codec.fillGap(last, ++this.#gapTicks);
      this.ring.put(++this.tick, last);
    }
    for (let i = 0; i < last.length; i++) last[i] = this.#given[i];
    for (const lane of this.codec.pressLanes) this.#given[lane] = 0;
    this.#gapTicks = 0;
    this.ring.put(++this.tick, last);
  }

  /** Gives up on the ticks up to `tick`, if it has not got there. */
  skipTo(tick: number): void {
    if (tick <= this.tick) return;
    this.#gapTicks = Math.min(this.#gapTicks + tick - this.tick, this.ring.size);
    this.tick = tick;
  }
}
