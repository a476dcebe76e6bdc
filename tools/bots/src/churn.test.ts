import { Random } from '@fraynet/world';
import { expect, test } from 'vitest';
import { Churn } from './churn.ts';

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
