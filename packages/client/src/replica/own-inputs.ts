import { InputRing, type InputCodec, type ViewClaim } from '@fraynet/replication';
import { FieldError, type BitWriter, type GameLayout } from '@fraynet/schema';
import { Scratch } from './scratch.ts';

/** How far ahead of the server's newest state the client can be, and still replay from there. */
const HISTORY_MS = 2000;

// A slot's row:  | tick | given tick | gap | acked tick |
/** The newest tick that has an input, or that the server has passed. */
const TICK = 0;
/** The newest tick that took what the game gave, and how many have gone by without. */
const GIVEN_TICK = 1;
const GAP_TICKS = 2;
/** The zone has the inputs up to this tick, or is past them. */
const ACKED_TICK = 3;
const ROW_LENGTH = 4;

/** The player's input for each recent tick, kept for replays and until the zone acks it, by slot of a `ClientTable`. */
export class OwnInputs {
  readonly ring: InputRing;
  readonly #layout: GameLayout;
  readonly #codec: InputCodec;
  readonly #rows: Float64Array;
  /** By slot, the lanes that the game last gave, with the presses that no tick has taken yet. */
  readonly #given: Int32Array;
  readonly #staged: Int32Array;

  constructor(layout: GameLayout, slots: number) {
    this.#layout = layout;
    ({ codec: this.#codec, input: this.#staged } = Scratch.of(layout));
    this.ring = new InputRing(layout, Math.max(HISTORY_MS / layout.tickMs, 2 * this.#codec.maxCount), slots);
    this.#rows = new Float64Array(slots * ROW_LENGTH);
    this.#given = new Int32Array(slots * layout.input.laneCount);
  }

  clear(slot: number): void {
    const zeros = this.#staged.fill(0);
    this.#rows.fill(0, slot * ROW_LENGTH, (slot + 1) * ROW_LENGTH);
    this.#given.set(zeros, slot * zeros.length);
    for (let tick = 0; tick < this.ring.size; tick++) this.ring.put(tick, zeros, slot);
  }

  tick(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + TICK];
  }

  /** Throws `FieldError`. A press waits for the next tick, so none is lost between ticks at a high frame rate. */
  give(slot: number, input: unknown): void {
    const staged = this.#staged;
    const given = this.#given;
    const at = slot * staged.length;
    try {
      this.#layout.input.store(input, staged, 0, 'clamp');
    } catch (error) {
      throw FieldError.within('input', error);
    }
    for (const lane of this.#codec.pressLanes) staged[lane] |= given[at + lane];
    for (let i = 0; i < staged.length; i++) given[at + i] = staged[i];
  }

  /** `tick` gets the given input. Ticks before it get what the zone would fill a gap with. */
  advanceTo(slot: number, tick: number): void {
    const rows = this.#rows;
    const row = slot * ROW_LENGTH;
    if (tick <= rows[row + TICK]) return;
    if (rows[row + TICK] < tick - 1) this.#fillGapBefore(slot, tick);
    const staged = this.#staged;
    const given = this.#given;
    const at = slot * staged.length;
    for (let i = 0; i < staged.length; i++) staged[i] = given[at + i];
    for (const lane of this.#codec.pressLanes) given[at + lane] = 0;
    rows[row + GAP_TICKS] = 0;
    rows[row + GIVEN_TICK] = rows[row + TICK] = tick;
    this.ring.put(tick, staged, slot);
  }

  hasPress(slot: number, tick: number): boolean {
    const at = this.ring.at(tick, slot);
    return this.#codec.pressLanes.some((lane) => this.ring.lanes[at + lane] !== 0);
  }

  /** The zone has run `stateTick`, and has the inputs up to `inputTick`. */
  ack(slot: number, stateTick: number, inputTick: number): void {
    const rows = this.#rows;
    const row = slot * ROW_LENGTH;
    this.#skipTo(slot, stateTick);
    rows[row + ACKED_TICK] = Math.max(rows[row + ACKED_TICK], stateTick, Math.min(inputTick, rows[row + TICK]));
  }

  /** Writes a message with the inputs that the zone has not acked, or with none, and returns how many it has. */
  write(slot: number, out: BitWriter, received: number, withInputs: boolean, claim?: ViewClaim): number {
    const tick = this.tick(slot);
    const unacked = tick - this.#rows[slot * ROW_LENGTH + ACKED_TICK];
    const count = withInputs ? Math.min(unacked, this.#codec.maxCount) | 0 : 0;
    this.#codec.write(out, received, this.ring, tick, count, slot, claim);
    return count;
  }

  #fillGapBefore(slot: number, tick: number): void {
    const rows = this.#rows;
    const row = slot * ROW_LENGTH;
    this.#skipTo(slot, tick - this.ring.size);
    this.ring.copyTo(rows[row + GIVEN_TICK], this.#staged, slot);
    while (rows[row + TICK] < tick - 1) {
      this.#codec.fillGap(this.#staged, ++rows[row + GAP_TICKS]);
      this.ring.put(++rows[row + TICK], this.#staged, slot);
    }
  }

  /** Gives up on the ticks up to `tick`, if it has not got there. */
  #skipTo(slot: number, tick: number): void {
    const rows = this.#rows;
    const row = slot * ROW_LENGTH;
    if (tick <= rows[row + TICK]) return;
    rows[row + GAP_TICKS] = Math.min(rows[row + GAP_TICKS] + tick - rows[row + TICK], this.ring.size);
    rows[row + TICK] = tick;
  }
}
