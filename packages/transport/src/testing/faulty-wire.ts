import type { SeededRandom } from './seeded-random.ts';

export interface Faults {
  readonly delayMs: number;
  /** Each copy is delayed by up to this much more, which reorders them. */
  readonly jitterMs?: number;
  readonly loss?: number;
  readonly duplicates?: number;
}

export const CLEAN: Faults = { delayMs: 10 };
/** 500 ms there and back. */
export const TERRIBLE: Faults = { delayMs: 220, jitterMs: 60, loss: 0.25, duplicates: 0.25 };
export const CUT: Faults = { delayMs: 0, loss: 1 };

/** Carries things one way in virtual time. */
export class FaultyWire<Item> {
  faults = CLEAN;
  readonly #random: SeededRandom;
  readonly #inFlight: { dueMs: number; item: Item }[] = [];

  constructor(random: SeededRandom) {
    this.#random = random;
  }

  put(item: Item, nowMs: number): void {
    const { delayMs, jitterMs = 0, loss = 0, duplicates = 0 } = this.faults;
    if (this.#random.next() < loss) return;
    for (let copies = this.#random.next() < duplicates ? 2 : 1; copies > 0; copies--) {
      const dueMs = nowMs + delayMs + this.#random.next() * jitterMs;
      this.#inFlight.splice(this.#inFlight.findLastIndex((other) => other.dueMs <= dueMs) + 1, 0, { dueMs, item });
    }
  }

  take(nowMs: number): Item[] {
    const early = this.#inFlight.findIndex(({ dueMs }) => dueMs > nowMs);
    return this.#inFlight.splice(0, early < 0 ? Infinity : early).map(({ item }) => item);
  }
}
