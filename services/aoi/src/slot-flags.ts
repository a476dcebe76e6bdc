import { GROUP_BITS, groupsFor } from '@fraynet/world';
import { touch } from './touch.ts';

/*
 * What a viewer has of each slot is eight flags. A group of slots has one word for each flag, so
 * that a whole group is tested at once and lies in one cache line.
 */
/** In the near or the mid tier. */
export const TRACKED = 0;
export const FAR = 1;
/** The client may have heard of the entity, so it needs a despawn. */
export const SENT = 2;
/** The client has acked a record that says which entity the handle stands for. */
export const BOUND = 3;
/** A despawn is not yet acked, so the handle may not be used again for this viewer. */
export const RETIRING = 4;
/** That despawn is yet to be sent, or was lost. */
export const DESPAWN_DUE = 5;
/** In the far tier: send it whether or not it has changed. */
export const OWED = 6;
/** In the far tier: as a tracked entry's `WAS_MOVING`. */
export const MOVING = 7;
const FLAG_BITS = 3;

const GROWTH = 1.1;

/** The flags of every viewer, a row each. Its methods are about the row that was last selected. */
export class SlotFlags {
  /** Only slots below this have flags. */
  slotLimit = 0;
  #words = new Int32Array(0);
  #rowWords = 0;
  #rows = 0;
  #at = 0;

  /** Makes room. Select a row again after it. */
  cover(rows: number, slotLimit: number): void {
    if (rows <= this.#rows && slotLimit <= this.slotLimit) return;
    const groups = groupsFor(slotLimit <= this.slotLimit ? this.slotLimit : Math.ceil(slotLimit * GROWTH));
    const rowCount = rows <= this.#rows ? this.#rows : Math.ceil(rows * GROWTH);
    const rowWords = groups << FLAG_BITS;
    const words = new Int32Array(rowCount * rowWords);
    for (let row = 0; row < this.#rows; row++)
      words.set(this.#words.subarray(row * this.#rowWords, (row + 1) * this.#rowWords), row * rowWords);
    this.#words = words;
    this.#rowWords = rowWords;
    this.#rows = rowCount;
    this.slotLimit = groups << GROUP_BITS;
  }

  select(row: number): void {
    this.#at = row * this.#rowWords;
  }

  /** Touches the flags of the slots in a range, or of as many of them as there are. */
  prefetch(fromSlot: number, toSlot: number): number {
    const from = Math.max(0, fromSlot) >> GROUP_BITS;
    const to = Math.min(groupsFor(toSlot) << FLAG_BITS, this.#rowWords);
    return touch(this.#words, this.#at + (from << FLAG_BITS), this.#at + to);
  }

  clearRow(): void {
    this.#words.fill(0, this.#at, this.#at + this.#rowWords);
  }

  word(flag: number, group: number): number {
    return this.#words[this.#at + (group << FLAG_BITS) + flag];
  }

  /** The first group from `from` on in which any slot has the flag, or `to`. */
  nextWith(flag: number, from: number, to: number): number {
    const words = this.#words;
    const at = this.#at + flag;
    while (from < to && words[at + (from << FLAG_BITS)] === 0) from++;
    return from;
  }

  has(flag: number, slot: number): boolean {
    return (this.#words[this.#at + ((slot >> GROUP_BITS) << FLAG_BITS) + flag] & (1 << slot)) !== 0;
  }

  set(flag: number, slot: number): void {
    this.#words[this.#at + ((slot >> GROUP_BITS) << FLAG_BITS) + flag] |= 1 << slot;
  }

  clear(flag: number, slot: number): void {
    this.#words[this.#at + ((slot >> GROUP_BITS) << FLAG_BITS) + flag] &= ~(1 << slot);
  }

  clearAll(slot: number): void {
    const words = this.#words;
    const first = this.#at + ((slot >> GROUP_BITS) << FLAG_BITS);
    for (let at = first; at < first + (1 << FLAG_BITS); at++) words[at] &= ~(1 << slot);
  }
}
