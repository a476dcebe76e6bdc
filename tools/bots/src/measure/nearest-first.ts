/**
 * Rearranges the first `length` of `items` so that the `wanted` with the smallest `distances[item]` come first, in no
 * particular order. This is Hoare's quickselect, which takes linear time where a sort would not.
 */
export function nearestFirst(items: Int32Array, length: number, wanted: number, distances: Float64Array): void {
  let low = 0;
  let high = length - 1;
  while (low < wanted && wanted <= high) {
    const pivot = distances[items[(low + high) >> 1]];
    let left = low;
    let right = high;
    while (left <= right) {
      while (distances[items[left]] < pivot) left++;
      while (distances[items[right]] > pivot) right--;
      if (left > right) break;
      const item = items[left];
      items[left++] = items[right];
      items[right--] = item;
    }
    if (wanted <= right) high = right;
    else low = left;
  }
}

/** Rearranges the first `length` of `items` so that those no farther than `limit` come first, and counts them. */
export function withinFirst(items: Int32Array, length: number, limit: number, distances: Float64Array): number {
  let count = 0;
  for (let i = 0; i < length; i++) {
    const item = items[i];
    // Swapping every item is cheaper than a branch that cannot be predicted.
    items[i] = items[count];
    items[count] = item;
    count += +(distances[item] <= limit);
  }
  return count;
}
