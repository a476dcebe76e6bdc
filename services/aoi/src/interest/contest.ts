import type { TierSettings } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import type { Found } from '../scene/neighbours.ts';
import { HYSTERESIS } from './sight.ts';

/** A member's squared distance is multiplied by this, to give it an advantage over a challenger. */
const INCUMBENT = 1 / (HYSTERESIS * HYSTERESIS);
/** Added to a squared distance, so that the advantage holds at a distance of zero too. */
const TINY = 1e-6;
const BUCKETS = 128;

/**
 * An entity's standing with the viewer whose tiers are being chosen is one byte: its last tier, and above that the tier
 * that it has won. Each is a `Detail`, or 0 for none.
 */
export const LAST_TIER = 3;
export const WON_SHIFT = 2;

/** Gives the places of one tier to the closest contenders. Who wins follows no pattern, so the loops do not branch on it. */
export class Contest {
  /** After `award`: the first `winnerCount` are the winners, as indexes into what was found. */
  winners = new Int32Array(0);
  winnerCount = 0;
  readonly #store: EntityStore;
  /** The keys by which the entrants, which are in `winners` at first, are ranked. */
  #keys = new Float64Array(0);
  /** Those in the bucket where the places run out. */
  #tied = new Int32Array(0);
  #tiedKeys = new Float64Array(0);
  readonly #buckets = new Int32Array(BUCKETS);
  /** By standing: what a squared distance is multiplied by. */
  readonly #factors = new Float64Array(1 << (2 * WON_SHIFT)).fill(Infinity);

  constructor(store: EntityStore) {
    this.#store = store;
    this.#factors[0] = 1;
    this.#factors[1] = INCUMBENT;
  }

  /**
   * Ranks those that have won no tier yet by squared distance over squared weight, and only looks at keys up to `maxKey`.
   * Returns the key of the last winner, or Infinity if the tier has room left.
   */
  award(tier: number, { count, radiusM }: TierSettings, found: Found, standings: Uint8Array, maxKey: number): number {
    if (found.length >= this.winners.length) this.#grow(2 * found.length + 1);
    const entered = this.#enter(tier, radiusM * radiusM, found, standings, maxKey);
    if (entered < count) {
      this.winnerCount = entered;
      return Infinity;
    }
    const { winners } = this;
    const keys = this.#keys;
    const scale = (BUCKETS - 1) / maxKey;
    const buckets = this.#buckets.fill(0);
    for (let i = 0; i < entered; i++) buckets[(keys[i] * scale) | 0]++;
    let last = 0;
    for (let left = count; left > buckets[last]; last++) left -= buckets[last];
    let won = 0;
    let tied = 0;
    for (let i = 0; i < entered; i++) {
      const bucket = (keys[i] * scale) | 0;
      const entrant = winners[i];
      if (bucket === last) {
        this.#tied[tied] = entrant;
        this.#tiedKeys[tied++] = keys[i];
      }
      winners[won] = entrant;
      won += (bucket - last) >>> 31;
    }
    this.winnerCount = won;
    return count === 0 ? 0 : this.#breakTie(tied, count);
  }

  #enter(tier: number, limit: number, found: Found, standings: Uint8Array, maxKey: number): number {
    const { slots, squared, length } = found;
    const { weights, reaches } = this.#store;
    const { winners } = this;
    const keys = this.#keys;
    const factors = this.#factors;
    // One that loses the near tier has the advantage for the mid tier, but not the other way round.
    factors[2] = tier === 2 ? INCUMBENT : 1;
    let entered = 0;
    for (let i = 0; i < length; i++) {
      const slot = slots[i];
      const distance = (squared[i] + TINY) * factors[standings[slot]];
      const weight = weights[slot];
      const key = weight === 1 ? distance : distance / (weight * weight);
      winners[entered] = i;
      keys[entered] = key;
      entered += Number(key <= maxKey) & Number(distance <= limit + TINY) & Number(reaches[slot] >= tier);
    }
    return entered;
  }

  /** Fills the places that are left with the lowest of the tied, and returns the highest key among those. */
  #breakTie(tied: number, count: number): number {
    const keys = this.#tiedKeys;
    const sorted = this.#keys;
    for (let i = 0; i < tied; i++) sorted[i] = keys[i];
    const edge = (tied === 1 ? sorted : sorted.subarray(0, tied).sort())[count - this.winnerCount - 1];
    for (let i = 0; i < tied; i++) if (keys[i] < edge) this.winners[this.winnerCount++] = this.#tied[i];
    for (let i = 0; i < tied && this.winnerCount < count; i++)
      if (keys[i] === edge) this.winners[this.winnerCount++] = this.#tied[i];
    return edge;
  }

  #grow(length: number): void {
    this.winners = new Int32Array(length);
    this.#keys = new Float64Array(length);
    this.#tied = new Int32Array(length);
    this.#tiedKeys = new Float64Array(length);
  }
}
