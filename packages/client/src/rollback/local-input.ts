import type { InputCodec } from '@fraynet/replication';
import type { RollbackLayout } from '@fraynet/rooms/rollback';
import { FieldError } from '@fraynet/schema';

/** Turns the game's input for each frame into one for each tick. A press counts once, whichever there are more of. */
export class LocalInput {
  readonly #layout: RollbackLayout;
  readonly #codec: InputCodec;
  readonly #lanes: Int32Array;
  readonly #staged: Int32Array;
  #gapTicks = 0;

  constructor(layout: RollbackLayout, codec: InputCodec) {
    this.#layout = layout;
    this.#codec = codec;
    this.#lanes = new Int32Array(layout.input.laneCount);
    this.#staged = this.#lanes.slice();
  }

  /** Throws `FieldError`. */
  set(input: unknown): void {
    try {
      this.#layout.input.store(input, this.#staged, 0, 'clamp');
    } catch (error) {
      throw FieldError.within('input', error);
    }
    for (const lane of this.#codec.pressLanes) this.#staged[lane] |= this.#lanes[lane];
    this.#lanes.set(this.#staged);
    this.#gapTicks = 0;
  }

  /** Valid until the next call. */
  take(): Int32Array {
    this.#staged.set(this.#lanes);
    this.#codec.fillGap(this.#lanes, ++this.#gapTicks);
    return this.#staged;
  }
}
