import type { EntityId } from '@fraynet/schema';

const FIRST_BITS = 4;
/** An entry is an id, which is 0 if the entry is free, and then its value. */
const ENTRY_LENGTH = 2;
const VALUE = 1;

/**
 * Finds a slot or a row by an entity's id. Ids are too large for V8's small integers, so a `Map` would box each one
 * and follow two pointers to compare it. This is a hash table in one array, with linear probing, and at most half full.
 */
export class IdIndex {
  size = 0;
  #bits = FIRST_BITS;
  #entries = new Float64Array(ENTRY_LENGTH << FIRST_BITS);

  get(id: EntityId): number | undefined {
    // A game that is written in JavaScript may ask for anything.
    if (typeof id !== 'number') return undefined;
    const at = this.#find(id);
    return this.#entries[at] === 0 ? undefined : this.#entries[at + VALUE] | 0;
  }

  /** The id must be a whole number over 0. */
  set(id: EntityId, value: number): void {
    if (2 * this.size >= 1 << this.#bits) this.#grow();
    const at = this.#find(id);
    if (this.#entries[at] === 0) this.size++;
    this.#entries[at] = id;
    this.#entries[at + VALUE] = value;
  }

  /** Returns whether it had the id. */
  delete(id: EntityId): boolean {
    const entries = this.#entries;
    const mask = entries.length - 1;
    let gap = this.#find(id);
    if (entries[gap] === 0) return false;
    // Each later entry whose search passes the gap moves back into it, so that no search ends too soon.
    for (let at = (gap + ENTRY_LENGTH) & mask; entries[at] !== 0; at = (at + ENTRY_LENGTH) & mask) {
      if (((at - this.#homeOf(entries[at])) & mask) < ((at - gap) & mask)) continue;
      entries[gap] = entries[at];
      entries[gap + VALUE] = entries[at + VALUE];
      gap = at;
    }
    entries[gap] = 0;
    this.size--;
    return true;
  }

  /** The id's entry, or else the free one where it would go. */
  #find(id: EntityId): number {
    const entries = this.#entries;
    let at = this.#homeOf(id);
    while (entries[at] !== id && entries[at] !== 0) at = (at + ENTRY_LENGTH) & (entries.length - 1);
    return at;
  }

  /** Ids rise in even steps, which one multiplication alone would gather into runs for some sizes of step. */
  #homeOf(id: EntityId): number {
    const mixed = Math.imul((id | 0) ^ (id / 2 ** 32), 0x9e3779b1);
    return ENTRY_LENGTH * (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> (32 - this.#bits));
  }

  #grow(): void {
    const old = this.#entries;
    this.#entries = new Float64Array(ENTRY_LENGTH << ++this.#bits);
    this.size = 0;
    for (let at = 0; at < old.length; at += ENTRY_LENGTH) if (old[at] !== 0) this.set(old[at], old[at + VALUE]);
  }
}
