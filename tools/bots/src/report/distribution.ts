// Samples, and their percentiles. A report stores distributions, which add up exactly where percentiles do not. Those
// that are made here have their values in rising order.
import type { Distribution } from './run-record.ts';

/** A histogram's values keep this many leading bits, so they are exact up to 4,096 steps and within 0.05% beyond. */
const KEPT_BITS = 12;
const BUCKETS_PER_DOUBLING = 1 << (KEPT_BITS - 1);
const MAX_STEPS = 2 ** 31 - 1;

/** Null when there was nothing to measure. */
export type Figure = number | null;

export interface Percentiles {
  readonly p50: Figure;
  readonly p99: Figure;
}

/** Rates are kept to a thousandth, which keeps a report's file small. */
export function rounded(value: number): number {
  return Math.round(1000 * value) / 1000;
}

export function distributionOf(samples: readonly number[]): Distribution {
  return pooled([{ values: samples.map(rounded), counts: samples.map(() => 1) }]);
}

/** The distribution of all their samples together. */
export function pooled(distributions: readonly Distribution[]): Distribution {
  const byValue = new Map<number, number>();
  for (const { values, counts } of distributions)
    values.forEach((value, i) => byValue.set(value, (byValue.get(value) ?? 0) + counts[i]));
  const entries = [...byValue].sort(([a], [b]) => a - b);
  return { values: entries.map(([value]) => value), counts: entries.map(([, count]) => count) };
}

export function sampleCount({ counts }: Distribution): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/** The smallest value that at least `percent` of the samples do not exceed. */
export function percentile(distribution: Distribution, percent: number): Figure {
  let left = Math.max(1, Math.ceil((sampleCount(distribution) * percent) / 100));
  return distribution.values.find((_, i) => (left -= distribution.counts[i]) <= 0) ?? null;
}

export function percentiles(distribution: Distribution): Percentiles {
  return { p50: percentile(distribution, 50), p99: percentile(distribution, 99) };
}

function bucketOf(steps: number): number {
  const shift = Math.max(0, 32 - KEPT_BITS - Math.clz32(steps));
  return shift * BUCKETS_PER_DOUBLING + (steps >>> shift);
}

function highestIn(bucket: number): number {
  const shift = Math.max(0, Math.floor(bucket / BUCKETS_PER_DOUBLING) - 1);
  return (bucket - shift * BUCKETS_PER_DOUBLING + 1) * 2 ** shift - 1;
}

/**
 * Counts samples in fixed memory. One that is negative counts as 0, and one that is too large as the largest. A battle
 * records 300,000 a second, each in 6 ns, where hdr-histogram-js takes 75 ns, or 17 ns as WebAssembly.
 */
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
