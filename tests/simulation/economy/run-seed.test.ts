import { contextOf, faultsOf, Tapes, verdictsOf } from '@fraynet/scenarios';
import { layoutOf } from '@fraynet/schema';
import { expect, it } from 'vitest';
import { market } from './market-game.ts';
import { marketServer } from './market-server.ts';
import { runSeed, THROW_SHARE } from './run-seed.ts';

/** Each has broken an invariant. With the two below, they have every level and budget. */
const ONCE_FAILED = [11, 20, 35, 56, 65, 122, 192, 315, 1787, 700_055, 701_087, 701_447, 900_284, 1_200_491];

it('goods change hands in every way, and with no faults and no throws every command is answered', () => {
  let traders;
  const tamper = (_cluster, run) => ({ traders } = run);
  const { violations, counts } = runSeed(2, { hasFaults: false, throwShare: 0, tamper });
  expect(violations).toEqual([]);
  expect(counts['answered commands']).toBe(traders.flatMap(({ commands }) => commands.sent).length);
  expect(Math.min(...traders.map(({ successes }) => successes.size))).toBe(layoutOf(market).commands.names.length);
});

it('handlers that throw leave nothing behind', () => {
  const { violations, counts } = runSeed(3, { hasFaults: false });
  expect(violations).toEqual([]);
  expect(counts['handler errors']).toBeGreaterThan(50);
});

it.each(['crash the store', 'cut the power'])('goods are conserved when the only fault is to %s, twice', (fault) => {
  const tamper = ({ scheduler }, { nemesis }) => {
    for (const atMs of [6000, 18_000]) scheduler.after(atMs, () => nemesis.cause(fault));
  };
  const { violations, story } = runSeed(4, { hasFaults: false, throwShare: 0, tamper });
  expect([violations, story.length]).toEqual([[], 2]);
});

it.each(ONCE_FAILED)('the market keeps every invariant with seed %i', (seed) => {
  const { violations, counts } = runSeed(seed);
  expect(violations).toEqual([]);
  expect(Math.min(counts.handoffs, counts.purchases, counts.gifts, counts.letters)).toBeGreaterThan(0);
});

it.each([1, 4])('the market keeps every invariant with seed %i, and its recordings replay', (seed) => {
  const tapes = new Tapes();
  const { violations, counts, closingTick } = runSeed(seed, { replays: tapes });
  expect(violations).toEqual([]);
  expect(tapes.files.length).toBeGreaterThanOrEqual(4 + counts.takeovers);
  const isOpen = (tick) => tick < closingTick;
  const server = marketServer({ isOpen, throwShare: THROW_SHARE, onViolation() {}, onBell() {} });
  expect(faultsOf(verdictsOf(tapes.files, contextOf(server)))).toEqual([]);
});
