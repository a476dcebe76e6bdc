import { Random } from '@fraynet/schema';
import { parseAddress } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { Churn, planRoster, type BotPlan } from './roster.ts';

function roster(count: number, gateways: number, fullShare = 0, firstTurn = 0): BotPlan[] {
  return planRoster(
    count,
    Array.from({ length: gateways }, (_, i) => parseAddress(`127.0.0.1:${i + 1}`)),
    fullShare,
    firstTurn,
  );
}

const isFull = (plan: BotPlan): boolean => plan.isFull;

test("bots take the gateways in turn, and fall back on the others up to a token's limit", () => {
  const ports = roster(4, 3).map(({ gateways }) => gateways.map(({ port }) => port).join());
  expect(ports).toEqual(['1,2,3', '2,3,1', '3,1,2', '1,2,3']);
  expect(roster(40, 40)[39].gateways).toHaveLength(32);
});

test('full clients are spread over the join order, the gateways and the tick', () => {
  const full = roster(1000, 2).filter(isFull);
  expect(full.map(({ index }) => index)).toEqual([0, 101, 200, 301, 400, 501, 600, 701, 800, 901]);
  expect(full.map(({ samplePhase }) => samplePhase)).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
});

test.each([1, 7, 10, 11, 25])('of %i bots, ten or all are full clients', (count) => {
  expect(roster(count, 3).filter(isFull)).toHaveLength(Math.min(count, 10));
});

test.each([
  [0.05, 10],
  [0.37, 37],
  [1, 100],
])('a share of %f of 100 bots makes %i full clients, of which ten are sampled', (share, full) => {
  const plans = roster(100, 2, share);
  expect(plans.filter(isFull)).toHaveLength(full);
  expect(plans.filter(({ samplePhase }) => samplePhase !== undefined)).toHaveLength(10);
});

test('a worker goes on dealing where the one before it stopped', () => {
  expect(roster(2, 3, 0, 2).map(({ gateways }) => gateways[0].port)).toEqual([3, 1]);
});

/** Returns how often each bot left. One that has left cannot do so again for `awayMs`. */
function leaves(count: number, share: number, wakesMs: number[], awayMs = 500): number[] {
  const bots = Array.from({ length: count }, () => ({
    leaves: 0,
    backMs: 0,
    beginRejoin(nowMs: number): boolean {
      if (nowMs < this.backMs) return false;
      this.backMs = nowMs + awayMs;
      return ++this.leaves > 0;
    },
  }));
  const churn = new Churn(bots, share, new Random(1));
  for (const nowMs of wakesMs) churn.update(nowMs);
  return bots.map((bot) => bot.leaves);
}

const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count);
const HUNDRED_SECONDS = Array.from({ length: 20_001 }, (_, i) => 5 * i);

test('5% of 100 bots leave each second, and it is not the same ones', () => {
  const counts = leaves(100, 0.05, HUNDRED_SECONDS);
  expect(total(counts)).toBe(500);
  expect(counts.filter((count) => count > 0).length).toBeGreaterThan(90);
});

test('a crowd too small for a leave a second still has its share, and without churn nobody leaves', () => {
  expect(total(leaves(4, 0.05, HUNDRED_SECONDS))).toBe(20);
  expect(total(leaves(100, 0, HUNDRED_SECONDS))).toBe(0);
});

test('leaves do not pile up in a stall, or while no bot can leave', () => {
  expect(total(leaves(100, 0.05, [0, 60_000]))).toBe(5);
  expect(leaves(2, 1, HUNDRED_SECONDS, 30_000)).toEqual([4, 4]);
});
