import type { Random } from '@fraynet/world';

/** After a stall, no more than this much time's leaves are made up for. */
const MAX_CATCH_UP_MS = 1000;

export interface Leaver {
  /** Returns false if it cannot now, as when it is still on its way back. */
  beginRejoin(nowMs: number): boolean;
}

/** Makes a share of the bots leave and join again each second, at an even pace, and picks them at random. */
export class Churn {
  readonly #bots: readonly Leaver[];
  readonly #leavesPerMs: number;
  readonly #random: Random;
  #lastMs = NaN;
  /** It starts at random, or workers with few bots would all make their leaves at the same moments. */
  #owed: number;

  constructor(bots: readonly Leaver[], sharePerSecond: number, random: Random) {
    this.#bots = bots;
    this.#leavesPerMs = (bots.length * sharePerSecond) / 1000;
    this.#random = random;
    this.#owed = random.next();
  }

  update(nowMs: number): void {
    if (nowMs > this.#lastMs) this.#owed += Math.min(nowMs - this.#lastMs, MAX_CATCH_UP_MS) * this.#leavesPerMs;
    this.#lastMs = nowMs;
    const bots = this.#bots;
    for (; this.#owed >= 1; this.#owed--) {
      const first = Math.floor(this.#random.next() * bots.length);
      for (let i = 0; i < bots.length; i++) if (bots[(first + i) % bots.length].beginRejoin(nowMs)) break;
    }
  }
}
