import { Random } from '@fraynet/world';
import { expect, test } from 'vitest';
import { lanesAt, layout } from '../testing/track-game.ts';
import { SightLines } from './sight-lines.ts';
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
