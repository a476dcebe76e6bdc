import { rankedKeys as keys, rankedSlots as slots } from './scratch.ts';

/**
 * Moves the `count` lowest keys of the ranking from `start` up to `end` to its front, with their slots and in no order,
 * by Hoare's selection. Returns the highest of them, or 0 if there are none.
 */
export function keepLowest(start: number, end: number, count: number): number {
  const last = Math.min(start + count, end) - 1;
  if (last < start) return 0;
  let low = start;
  let high = end - 1;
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
