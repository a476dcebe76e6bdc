import type { Figure, Percentiles } from '../report.ts';

/** Values keep this many leading bits, so they are exact up to 4,096 steps and within 0.05% beyond. */
const KEPT_BITS = 12;
const BUCKETS_PER_DOUBLING = 1 << (KEPT_BITS - 1);
const MAX_STEPS = 2 ** 31 - 1;

function bucketOf(steps: number): number {
  const shift = Math.max(0, 32 - KEPT_BITS - Math.clz32(steps));
  return shift * BUCKETS_PER_DOUBLING + (steps >>> shift);
}

function highestIn(bucket: number): number {
  const shift = Math.max(0, Math.floor(bucket / BUCKETS_PER_DOUBLING) - 1);
  return (bucket - shift * BUCKETS_PER_DOUBLING + 1) * 2 ** shift - 1;
}

/** Counts samples in fixed memory. One that is negative counts as 0, and one that is too large as the largest. */
export class Histogram {
  count = 0;
  readonly #stepsPerUnit: number;
  readonly #buckets = new Float64Array(bucketOf(MAX_STEPS) + 1);

  /** With 10 steps per unit, samples are rounded to 0.1. */
  constructor(stepsPerUnit: number) {
    this.#stepsPerUnit = stepsPerUnit;
  }

  record(value: number): void {
    const steps = value * this.#stepsPerUnit + 0.5;
    this.#buckets[bucketOf(steps < 0 ? 0 : steps < MAX_STEPS ? steps | 0 : MAX_STEPS)]++;
    this.count++;
  }

  clear(): void {
    this.#buckets.fill(0);
    this.count = 0;
  }

  /** The smallest value that at least `percent` of the samples do not exceed. */
  percentile(percent: number): Figure {
    if (this.count === 0) return null;
    let bucket = -1;
    for (let left = Math.max(1, Math.ceil((this.count * percent) / 100)); left > 0;) left -= this.#buckets[++bucket];
    return highestIn(bucket) / this.#stepsPerUnit;
  }

  percentiles(): Percentiles {
    return { p50: this.percentile(50), p99: this.percentile(99) };
  }
}
