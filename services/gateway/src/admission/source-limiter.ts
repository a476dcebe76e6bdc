import type { Rate } from '@fraynet/transport';

/** A power of two. */
export const MAX_SOURCES = 16_384;

/**
 * A rate limit for each source, in a fixed table, so that a flood from forged addresses allocates nothing. A source
 * takes the place that its hash names, and whoever had it starts afresh, so none is limited for what another has sent.
 */
export class SourceLimiter {
  readonly #costMs: number;
  readonly #burstMs: number;
  readonly #sources = new Int32Array(MAX_SOURCES);
  /** When each has its whole burst again. */
  readonly #restedMs = new Float64Array(MAX_SOURCES).fill(-Infinity);

  constructor({ perMs, burst }: Rate) {
    this.#costMs = 1 / perMs;
    this.#burstMs = burst / perMs;
  }

  /** `source` is a hash of the address. Returns false if it is over its rate. */
  take(source: number, nowMs: number): boolean {
    const place = source & (MAX_SOURCES - 1);
    const owedMs = this.#sources[place] === source ? Math.max(0, this.#restedMs[place] - nowMs) : 0;
    if (owedMs + this.#costMs > this.#burstMs) return false;
    this.#sources[place] = source;
    this.#restedMs[place] = nowMs + owedMs + this.#costMs;
    return true;
  }
}
