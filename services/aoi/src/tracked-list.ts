import { grown } from '@fraynet/world';

/** The entities of a viewer's near or mid tier, in the order of their turns, with what it is believed to know. */
export class TrackedList {
  slots = new Int32Array(16);
  /** The viewer has been sent all that changed up to this tick, apart from `owedMasks`. */
  knownTicks = new Float64Array(16);
  /** Components to send whether or not they change: ones that were lost, or that the last tier left out. */
  owedMasks = new Int32Array(16);
  length = 0;
  /** How many of the next turns are of newcomers, which are taken on top of a send's share of the list. */
  newcomers = 0;
  /** Whose turn is next. */
  #cursor = 0;
  /** The part of a turn that earlier sends were due, counted in sends. */
  #credit = 0;

  push(slot: number, knownTick: number, owedMask: number): void {
    if (this.length === this.slots.length) {
      this.slots = grown(this.slots, this.length + 1);
      this.knownTicks = grown(this.knownTicks, this.length + 1);
      this.owedMasks = grown(this.owedMasks, this.length + 1);
    }
    this.slots[this.length] = slot;
    this.knownTicks[this.length] = knownTick;
    this.owedMasks[this.length++] = owedMask;
  }

  /** Where the entity that is `turns` turns from now is in the columns. */
  indexOfTurn(turns: number): number {
    const index = this.#cursor + turns;
    return index < this.length ? index : index - this.length;
  }

  /** How many turns the next send is due, for each entity to have one in `everySends` sends. */
  turnsForSend(everySends: number): number {
    const due = this.#credit + this.length;
    this.#credit = due % everySends;
    return Math.min(this.length, this.newcomers + Math.floor(due / everySends));
  }

  advance(turns: number): void {
    this.#cursor = this.indexOfTurn(turns);
    this.newcomers = Math.max(0, this.newcomers - turns);
  }

  /** Empties it, to go on from where `replaced` has got to. */
  succeed(replaced: TrackedList): void {
    this.length = this.#cursor = this.newcomers = 0;
    this.#credit = replaced.#credit;
  }
}
