import { grown } from '@fraynet/world';

// An entry is three words.
export const SLOT = 0;
/** The low bits of the tick of its last turn. The viewer has been sent all changes up to then, but for the next word. */
export const KNOWN_TICK = 1;
/** Components to send whether or not they change: ones that were lost, or that its last tier left out. */
export const OWED_MASK = 2;
export const ENTRY_WORDS = 3;

/** The entities of a viewer's near or mid tier, in the order of their turns, with what it is believed to know. */
export class TrackedList {
  entries = new Int32Array(16 * ENTRY_WORDS);
  /** Where the entries end, and where the one whose turn is next begins. */
  end = 0;
  cursor = 0;
  /** How many of the next turns are of newcomers, which are taken on top of a send's share of the list. */
  newcomers = 0;
  /** The part of a turn that earlier sends were due, counted in sends. */
  #credit = 0;

  get length(): number {
    return this.end / ENTRY_WORDS;
  }

  push(slot: number, knownTick: number, owedMask: number): void {
    const at = this.end;
    if (at === this.entries.length) this.entries = grown(this.entries, at + ENTRY_WORDS);
    const { entries } = this;
    entries[at + SLOT] = slot;
    entries[at + KNOWN_TICK] = knownTick;
    entries[at + OWED_MASK] = owedMask;
    this.end = at + ENTRY_WORDS;
  }

  owe(maskOf: (slot: number) => number): void {
    const { entries, end } = this;
    for (let at = 0; at < end; at += ENTRY_WORDS) entries[at + OWED_MASK] |= maskOf(entries[at + SLOT]);
  }

  /** How many turns the next send is due, for each entity to have one in `everySends` sends. */
  turnsForSend(everySends: number): number {
    const due = this.#credit + this.length;
    this.#credit = due % everySends;
    return Math.min(this.length, this.newcomers + Math.floor(due / everySends));
  }

  /** Empties it, to go on from where `replaced` has got to. */
  succeed(replaced: TrackedList): void {
    this.end = this.cursor = this.newcomers = 0;
    this.#credit = replaced.#credit;
  }
}
