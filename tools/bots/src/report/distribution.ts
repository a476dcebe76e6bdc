// Distributions add up exactly, which percentiles do not. Those that are made here have their values in rising order.
import type { Figure, Percentiles } from './report.ts';
import type { Distribution } from './run-record.ts';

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
