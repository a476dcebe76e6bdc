import { expect, it } from 'vitest';
import { contextOf, faultsOf, Tapes, verdictsOf } from '../testing/tapes.ts';
import { marketServer } from './market-game.ts';
import { runSeed } from './run-seed.ts';

/** Each has broken an invariant. With the two below, they have every level and budget. */
const ONCE_FAILED = [11, 20, 35, 56, 65, 122, 192, 315, 1787];

it.each(ONCE_FAILED)('the market keeps every invariant with seed %i', (seed) => {
  const { violations, counts } = runSeed(seed);
  expect(violations).toEqual([]);
  expect(Math.min(counts.handoffs, counts.purchases, counts.gifts, counts.letters)).toBeGreaterThan(10);
});

it.each([1, 4])('the market keeps every invariant with seed %i, and its recordings replay', (seed) => {
  const tapes = new Tapes();
  const { violations, counts, closingTick } = runSeed(seed, undefined, tapes);
  expect(violations).toEqual([]);
  expect(tapes.files.length).toBeGreaterThanOrEqual(4 + counts.takeovers);
  const server = marketServer({ isOpen: (tick) => tick < closingTick, onViolation() {}, onBell() {} });
  expect(faultsOf(verdictsOf(tapes.files, contextOf(server)))).toEqual([]);
});
