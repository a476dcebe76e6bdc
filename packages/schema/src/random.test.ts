import { expect, test } from 'vitest';
import { Random } from './random.ts';

const draw = (random: Random, count: number) => Array.from({ length: count }, () => random.next());

test('each seed gives its own numbers, and a saved state goes on where it stopped', () => {
  expect(new Set([0, 1, 2, 2 ** 32, 2 ** 32 + 1].map((seed) => new Random(seed).next())).size).toBe(5);
  const [original, restored] = [new Random(1), new Random(2)];
  draw(original, 10);
  restored.state.set(original.state);
  expect(draw(restored, 10)).toEqual(draw(original, 10));
});

test('numbers spread evenly from 0 up to 1', () => {
  const tenths = Array(10).fill(0);
  for (const value of draw(new Random(1), 100_000)) tenths[Math.floor(value * 10)]++;
  expect(tenths.map((count) => Math.round(count / 1000))).toEqual(Array(10).fill(10));
});
