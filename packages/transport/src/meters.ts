// Small measures of traffic over time: a rate limit, a share of losses, and a recent peak.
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

/** A bucket with memory of its own, for use outside a connection's slot. */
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

/** Long enough that one lost packet in a second's worth does not read as a bad link. */
const MEMORY_MS = 3000;
/** With fewer packets than this to go by, the rest are taken to have arrived. */
const MIN_PACKETS = 30;

/*
 * The share of recent packets that were lost. Both are floats, which start as zeros:
 *
 *   0      2         4
 *   | lost | packets |
 */
const LOST = 0;
const PACKETS = 2;
const LOSS_WORDS = 4;

export function lossPercent({ floats }: Page, at: number): number {
  return (100 * Math.max(0, floats[(at + LOST) >> 1])) / Math.max(floats[(at + PACKETS) >> 1], MIN_PACKETS);
}

/** `lost` is negative when packets that were missed have come after all. */
export function addLoss({ floats }: Page, at: number, lost: number, packets: number, elapsedMs: number): void {
  const kept = Math.exp(-elapsedMs / MEMORY_MS);
  floats[(at + LOST) >> 1] = floats[(at + LOST) >> 1] * kept + lost;
  floats[(at + PACKETS) >> 1] = floats[(at + PACKETS) >> 1] * kept + packets;
}

/** A measure of loss with memory of its own, for use outside a connection's slot. */
export class LossMeter {
  readonly #page = new Page(LOSS_WORDS);

  get percent(): number {
    return lossPercent(this.#page, 0);
  }

  add(lost: number, packets: number, elapsedMs: number): void {
    addLoss(this.#page, 0, lost, packets, elapsedMs);
  }
}

/** The highest value of this window and the last, so a peak counts for at least one window and needs no list. */
export class RecentMax {
  readonly #windowMs: number;
  #startMs = -Infinity;
  #present = -Infinity;
  #earlier = -Infinity;

  constructor(windowMs: number) {
    this.#windowMs = windowMs;
  }

  /** -Infinity until the first note. Only a note begins a window, so silence forgets nothing. */
  get value(): number {
    return Math.max(this.#present, this.#earlier);
  }

  note(value: number, nowMs: number): void {
    if (nowMs - this.#startMs >= this.#windowMs) {
      this.#startMs = nowMs;
      this.#earlier = this.#present;
      this.#present = -Infinity;
    }
    this.#present = Math.max(this.#present, value);
  }
}
