import { expect, it } from 'vitest';
import { runSeed } from './run-seed.ts';

/** One for each level and budget. */
const USUAL = [1, 2, 3, 4, 5, 6];
/** Each has broken an invariant. */
const ONCE_FAILED = [11, 20, 35, 56, 65, 122, 192];

it.each([...USUAL, ...ONCE_FAILED])('the market keeps every invariant with seed %i', (seed) => {
  const { violations, counts } = runSeed(seed);
  expect(violations).toEqual([]);
  expect(Math.min(counts.handoffs, counts.purchases, counts.gifts, counts.letters)).toBeGreaterThan(10);
});
