import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestFirst } from './nearest-first.ts';

test('the first items are those that a sort would put first, ties included, and none is lost', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(30), { size: 'large' }), fc.nat(120), (values, wanted) => {
      const distances = Float64Array.from(values);
      const items = Int32Array.from(values.keys());
      nearestFirst(items, items.length, wanted, distances);
      const first = Float64Array.from(items.subarray(0, wanted), (item) => distances[item]);
      expect(first.sort()).toEqual(distances.toSorted().slice(0, wanted));
      expect(new Set(items).size).toBe(values.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
