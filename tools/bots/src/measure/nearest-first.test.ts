import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestFirst, withinFirst } from './nearest-first.ts';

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

test('the items within a limit come first, and none is lost', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(30), { size: 'large' }), fc.nat(30), (values, limit) => {
      const items = Int32Array.from(values.keys());
      const count = withinFirst(items, items.length, limit, Float64Array.from(values));
      expect(Array.from(items, (item) => values[item] <= limit)).toEqual(values.map((_, i) => i < count));
      expect(new Set(items).size).toBe(values.length);
    }),
    { seed: 1 },
  );
});
