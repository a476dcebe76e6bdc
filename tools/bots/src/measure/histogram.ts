import type { Distribution } from '../report/run-record.ts';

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
  readonly #stepsPerUnit: number;
  readonly #buckets = new Float64Array(bucketOf(MAX_STEPS) + 1);

  /** With 10 steps per unit, samples are rounded to 0.1. */
  constructor(stepsPerUnit: number) {
    this.#stepsPerUnit = stepsPerUnit;
  }

  record(value: number): void {
    const steps = value * this.#stepsPerUnit + 0.5;
    this.#buckets[bucketOf(steps < 0 ? 0 : steps < MAX_STEPS ? steps | 0 : MAX_STEPS)]++;
  }

  clear(): void {
    this.#buckets.fill(0);
  }

  /** Each sample reads as the highest value of its bucket. */
  distribution(): Distribution {
    const distribution: Distribution = { values: [], counts: [] };
    this.#buckets.forEach((count, bucket) => {
      if (count === 0) return;
      distribution.values.push(highestIn(bucket) / this.#stepsPerUnit);
      distribution.counts.push(count);
    });
    return distribution;
  }
}
