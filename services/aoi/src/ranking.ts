import { grown } from '@fraynet/world';

/** Slots with a key each, from which the few with the lowest keys can be picked without sorting them all. */
export class Ranking {
  slots = new Int32Array(256);
  keys = new Float64Array(256);
  length = 0;

  /** Empties it, and makes room for `capacity` pushes. */
  reset(capacity: number): void {
    this.slots = grown(this.slots, capacity);
    this.keys = grown(this.keys, capacity);
    this.length = 0;
  }

  push(slot: number, key: number): void {
    this.slots[this.length] = slot;
    this.keys[this.length++] = key;
  }

  /** Keeps only the `count` lowest, in no order, by Hoare's selection. Returns the highest key kept, or 0. */
  keepLowest(count: number): number {
    const { slots, keys } = this;
    const last = Math.min(count, this.length) - 1;
    let low = 0;
    let high = this.length - 1;
    this.length = last + 1;
    if (last < 0) return 0;
    while (low < high) {
      const pivot = keys[(low + high) >> 1];
      let i = low;
      let j = high;
      while (i <= j) {
        while (keys[i] < pivot) i++;
        while (keys[j] > pivot) j--;
        if (i > j) break;
        const key = keys[i];
        keys[i] = keys[j];
        keys[j] = key;
        const slot = slots[i];
        slots[i++] = slots[j];
        slots[j--] = slot;
      }
      if (last <= j) high = j;
      else if (last >= i) low = i;
      else break;
    }
    return keys[last];
  }
}
