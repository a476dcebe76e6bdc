import { Page } from './slab.ts';

/*
 * A rate limit that starts full. Spending may take it below zero, and the debt is paid off first. Both are floats:
 *
 *   0       2           4
 *   | level | filled at |
 */
const LEVEL = 0;
const FILLED_AT_MS = 2;
const BUCKET_WORDS = 4;

export interface Rate {
  readonly perMs: number;
  readonly burst: number;
}

export function fillBucket({ floats }: Page, at: number, rate: Rate, nowMs: number): void {
  floats[(at + LEVEL) >> 1] = rate.burst;
  floats[(at + FILLED_AT_MS) >> 1] = nowMs;
}

export function availableTokens({ floats }: Page, at: number, rate: Rate, nowMs: number): number {
  const level = (at + LEVEL) >> 1;
  const filledAt = (at + FILLED_AT_MS) >> 1;
  if (nowMs > floats[filledAt]) {
    floats[level] = Math.min(rate.burst, floats[level] + (nowMs - floats[filledAt]) * rate.perMs);
    floats[filledAt] = nowMs;
  }
  return floats[level];
}

/** Returns what is left. */
export function spendTokens(page: Page, at: number, rate: Rate, amount: number, nowMs: number): number {
  const left = availableTokens(page, at, rate, nowMs) - amount;
  page.floats[(at + LEVEL) >> 1] = left;
  return left;
}

/** Spends `amount` only if that much is there. */
export function takeTokens(page: Page, at: number, rate: Rate, amount: number, nowMs: number): boolean {
  if (availableTokens(page, at, rate, nowMs) < amount) return false;
  page.floats[(at + LEVEL) >> 1] -= amount;
  return true;
}

/** A bucket that lies in no slot. */
export class TokenBucket {
  readonly #rate: Rate;
  readonly #page = new Page(BUCKET_WORDS);

  constructor(rate: Rate, nowMs: number) {
    this.#rate = rate;
    fillBucket(this.#page, 0, rate, nowMs);
  }

  take(amount: number, nowMs: number): boolean {
    return takeTokens(this.#page, 0, this.#rate, amount, nowMs);
  }
}
