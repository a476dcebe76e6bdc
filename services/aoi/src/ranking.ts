import { MAX_SLOTS } from './scratch.ts';

/** Contenders that compete for the last places of a tier, and their keys. */
export const ranked = new Int32Array(MAX_SLOTS);
export const rankedKeys = new Float64Array(MAX_SLOTS);

/**
 * Moves the `count` lowest keys of the first `length` to the front, with their contenders and in no order, by Hoare's
 * selection. Returns the highest of them, or 0 if there are none.
 */
export function keepLowest(length: number, count: number): number {
  const last = Math.min(count, length) - 1;
  if (last < 0) return 0;
  let low = 0;
  let high = length - 1;
  while (low < high) {
    const pivot = rankedKeys[(low + high) >> 1];
    let i = low;
    let j = high;
    while (i <= j) {
      while (rankedKeys[i] < pivot) i++;
      while (rankedKeys[j] > pivot) j--;
      if (i > j) break;
      const key = rankedKeys[i];
      rankedKeys[i] = rankedKeys[j];
      rankedKeys[j] = key;
      const contender = ranked[i];
      ranked[i++] = ranked[j];
      ranked[j--] = contender;
    }
    if (last <= j) high = j;
    else if (last >= i) low = i;
    else break;
  }
  return rankedKeys[last];
}
