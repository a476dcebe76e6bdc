export interface Rate {
  readonly perMs: number;
  readonly burst: number;
}

/** A rate limit that starts full. Spending may take it below zero, and the debt is paid off first. */
export class TokenBucket {
  readonly #rate: Rate;
  // A field that starts as a number is updated in place. One that starts undefined allocates for each new fraction.
  #level = 0;
  #filledAtMs = 0;

  constructor(rate: Rate, nowMs: number) {
    this.#rate = rate;
    this.#level = rate.burst;
    this.#filledAtMs = nowMs;
  }

  available(nowMs: number): number {
    if (nowMs > this.#filledAtMs) {
      this.#level = Math.min(this.#rate.burst, this.#level + (nowMs - this.#filledAtMs) * this.#rate.perMs);
      this.#filledAtMs = nowMs;
    }
    return this.#level;
  }

  spend(amount: number, nowMs: number): void {
    this.#level = this.available(nowMs) - amount;
  }

  /** Spends `amount` only if that much is there. */
  take(amount: number, nowMs: number): boolean {
    if (this.available(nowMs) < amount) return false;
    this.#level -= amount;
    return true;
  }
}
