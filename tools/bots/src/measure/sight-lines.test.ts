import { Random } from '@fraynet/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lanesAt, layout } from '../testing/track-game.ts';
import { nearestFirst, SightLines, withinFirst } from './sight-lines.ts';
import { TruePositions } from './true-positions.ts';

test('the ranks are those of a sort, while a crowd gathers and scatters', () => {
  const random = new Random(1);
  const truth = new TruePositions(layout, 400);
  const sight = new SightLines(0, truth, layout.interest);
  const distancesOf = (bots: Iterable<number>): Float64Array => Float64Array.from(bots, (bot) => truth.z[bot]).sort();
  [100, 101, 10, 200, 2000, 30].forEach((depthM, i) => {
    for (let bot = 0; bot < truth.count; bot++)
      truth.put(bot, bot + 1, i + 1, lanesAt({ z: bot === 0 ? 0 : depthM * random.next() }));
    sight.update(i);
    const inRange = distancesOf([...truth.z.keys()].filter((bot) => bot > 0 && truth.z[bot] <= 250));
    for (const ranks of [16, 100, truth.count])
      expect(distancesOf(sight.bots.subarray(0, Math.min(ranks, sight.length)))).toEqual(inRange.slice(0, ranks));
  });
});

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
