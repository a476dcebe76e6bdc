import { expect, test } from 'vitest';
import { MAX_SOURCES, SourceLimiter } from './source-limiter.ts';

const RATE = { perMs: 0.02, burst: 20 };

function passed(limiter: SourceLimiter, source: number, nowMs: number): number {
  return Array.from({ length: 100 }).filter(() => limiter.take(source, nowMs)).length;
}

test('a source gets its burst, then its rate, and saves up no more than the burst', () => {
  const limiter = new SourceLimiter(RATE);
  expect([0, 49, 500, 60_000].map((nowMs) => passed(limiter, 0, nowMs))).toEqual([20, 0, 10, 20]);
});

test('a source is not limited for what another has sent, even one with the same place', () => {
  const limiter = new SourceLimiter(RATE);
  expect([7, 8, 7 + MAX_SOURCES].map((source) => passed(limiter, source, 0))).toEqual([20, 20, 20]);
});
