import { afterEach, expect, test } from 'vitest';
import { repeatFor } from './feature.ts';
import { FEATURES, rowOf } from './features.ts';

afterEach(() => (process.exitCode = undefined));

// Each throws unless its work gets done. At this size a cost that has the idle cost taken off may be below zero.
test.each(Object.keys(FEATURES))('%s runs', async (name) => {
  const feature = FEATURES[name];
  const cost = await feature.measure(Math.min(feature.size[0], 8), async (trial) => trial());
  expect(Number.isFinite(cost)).toBe(true);
});

test('an update of one of 250 moving rigid bodies takes under 28 bytes', async () => {
  expect(await FEATURES['body-bytes'].measure(250, async (trial) => trial())).toBeLessThan(28);
});

test('a cost is the median of the later trials', async () => {
  const costs = [90, 50, 20, 3, 1, 2];
  expect(await repeatFor(0)(() => costs.shift())).toBe(2);
});

test('a cost that grows faster than its work is flagged, and fails the run', () => {
  expect([rowOf('spawn', 4, 6).limit, rowOf('all', 0.01, 0.04).limit, process.exitCode]).toEqual([
    'met',
    'met',
    undefined,
  ]);
  expect([rowOf('spawn', 4, 9).limit, process.exitCode]).toEqual([expect.stringMatching(/^MISSED/), 1]);
});
