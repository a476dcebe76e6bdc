import { grown } from '@fraynet/world';

// An entry is three words.
export const SLOT = 0;
/** The low bits of the tick of its last turn, above the two bits below. The viewer has been sent all changes to then. */
export const STATE = 1;
/** Components to send whether or not they change: ones that were lost, or that its last tier left out. */
export const OWED_MASK = 2;
export const ENTRY_WORDS = 3;

/** It may need more than the changes since its last turn, or may have left the view. */
export const UNUSUAL = 1;
/** As the viewer's flag of that name, which this stands in for while the entity is tracked. */
export const WAS_MOVING = 2;
export const STATE_BITS = 2;
/** Divisible by every small number, so that a usual interval is kept exactly. */
const TURN_PARTS = 5040;

/** How many ticks ago an entry had its turn. `now` is the present tick, shifted as in a state. */
export function ageOf(state: number, now: number): number {
  return (now - (state & -(1 << STATE_BITS))) >>> STATE_BITS;
}

/** The entities of a viewer's near or mid tier, in the order of their turns, with what it is believed to know. */
export class TrackedList {
  entries = new Int32Array(16 * ENTRY_WORDS);
  /** Where the entries end, and where the one whose turn is next begins. */
  end = 0;
  cursor = 0;
  /** How many of the next turns are of newcomers, which are taken on top of a send's share of the list. */
  newcomers = 0;
  /** The part of a turn that earlier sends were due, in `TURN_PARTS`. */
  #credit = 0;

  push(slot: number, state: number, owedMask: number): void {
    const at = this.end;
    if (at === this.entries.length) this.entries = grown(this.entries, at + ENTRY_WORDS);
    const { entries } = this;
    entries[at + SLOT] = slot;
    entries[at + STATE] = state;
    entries[at + OWED_MASK] = owedMask;
    this.end = at + ENTRY_WORDS;
  }

  owe(maskOf: (slot: number) => number): void {
    const { entries, end } = this;
    for (let at = 0; at < end; at += ENTRY_WORDS) {
      entries[at + OWED_MASK] |= maskOf(entries[at + SLOT]);
      if (entries[at + OWED_MASK] !== 0) entries[at + STATE] |= UNUSUAL;
    }
  }

  markUnusual(slot: number): void {
    const { entries, end } = this;
    for (let at = 0; at < end; at += ENTRY_WORDS) if (entries[at + SLOT] === slot) entries[at + STATE] |= UNUSUAL;
  }

  /** How many turns the next send is due, for each entity to have one in `everySends` sends. */
  turnsForSend(everySends: number): number {
    const length = (this.end / ENTRY_WORDS) | 0;
    const due = this.#credit + Math.ceil((length * TURN_PARTS) / everySends);
    this.#credit = due % TURN_PARTS;
    return Math.min(length, this.newcomers + Math.floor(due / TURN_PARTS));
  }

  /** Takes over the entries of `draft`, and empties that. */
  adopt(draft: TrackedList): void {
    this.entries = grown(this.entries, draft.end);
    this.entries.set(draft.entries.subarray(0, draft.end));
    this.end = draft.end;
    this.newcomers = draft.newcomers;
    this.cursor = draft.end = draft.newcomers = 0;
  }
}
