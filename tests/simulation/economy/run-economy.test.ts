import { layoutOf } from '@fraynet/schema';
import { contextOf, faultsOf, Tapes, verdictsOf } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { game } from './game.ts';
import { runEconomy, THROW_SHARE } from './run-economy.ts';
import { economyServer } from './server.ts';

it('goods change hands in every way, and with no faults and no throws every command is answered', () => {
  let traders;
  const tamper = (_cluster, run) => ({ actors: traders } = run);
  const { violations, counts } = runEconomy(2, { hasFaults: false, throwShare: 0, tamper });
  expect(violations).toEqual([]);
  expect(counts['answered commands']).toBe(traders.flatMap(({ commands }) => commands.sent).length);
  expect(Math.min(...traders.map(({ successes }) => successes.size))).toBe(layoutOf(game).commands.names.length);
  // The check of pages has had thieves to look at, also ones that only the guild may see.
  expect(Math.min(...traders.map(({ batches }) => batches.pagedThieves))).toBeGreaterThan(0);
  expect(Math.max(...traders.map(({ batches }) => batches.pagedGuildThieves))).toBeGreaterThan(0);
});

it('handlers that throw leave nothing behind', () => {
  const { violations, counts } = runEconomy(3, { hasFaults: false });
  expect(violations).toEqual([]);
  expect(counts['handler errors']).toBeGreaterThan(50);
});

it.each(['crash the store', 'cut the power'])('goods are conserved when the only fault is to %s, twice', (fault) => {
  const tamper = ({ scheduler }, { nemesis }) => {
    for (const atMs of [6000, 18_000]) scheduler.after(atMs, () => nemesis.cause(fault));
  };
  const { violations, story } = runEconomy(4, { hasFaults: false, throwShare: 0, tamper });
  expect([violations, story.length]).toEqual([[], 2]);
});

// With the two that also replay, these seeds have every level at each budget. A seed that fails is not pinned here,
// since any change of traffic gives it another run. Its cause gets a test of its own.
it.each([2, 3, 5, 6])('the economy keeps every invariant with seed %i', (seed) => {
  const { violations, counts } = runEconomy(seed);
  expect(violations).toEqual([]);
  expect(Math.min(counts.handoffs, counts.purchases, counts.gifts, counts['reliable events'])).toBeGreaterThan(0);
});

it.each([1, 4])('the economy keeps every invariant with seed %i, and its recordings replay', (seed) => {
  const tapes = new Tapes();
  const { violations, counts, closingTick } = runEconomy(seed, { replays: tapes });
  expect(violations).toEqual([]);
  expect(tapes.files.length).toBeGreaterThanOrEqual(4 + counts.takeovers);
  const isOpen = (tick) => tick < closingTick;
  const server = economyServer({ isOpen, throwShare: THROW_SHARE, onViolation() {}, onBell() {} });
  expect(faultsOf(verdictsOf(tapes.files, contextOf(server)))).toEqual([]);
});
