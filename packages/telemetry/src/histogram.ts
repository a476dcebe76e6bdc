/** Counts values into buckets, as Prometheus does: each value goes in the first whose bound it does not exceed. */
export class Histogram {
  /** In rising order. */
  readonly bounds: readonly number[];
  /** One more than the bounds, for values above them all. */
  readonly counts: Float64Array;
  sum = 0;
  /** Hears each value, for a benchmark to which the buckets are too coarse. */
  listener: ((value: number) => void) | undefined;

  constructor(bounds: readonly number[]) {
    this.bounds = bounds;
    this.counts = new Float64Array(bounds.length + 1);
  }

  get count(): number {
    return this.counts.reduce((total, count) => total + count, 0);
  }

  observe(value: number, times = 1): void {
    let bucket = 0;
    while (bucket < this.bounds.length && value > this.bounds[bucket]) bucket++;
    this.counts[bucket] += times;
    this.sum += value * times;
    this.listener?.(value);
  }
}

/** For work inside a process, and for trips between processes. */
export const SHORT_SECONDS = [0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.125, 0.25, 0.5, 1];
/** For what players wait for. */
export const LONG_SECONDS = [0.02, 0.035, 0.05, 0.07, 0.1, 0.15, 0.25, 0.45, 0.7, 1, 2, 5];
export const SHARES = [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5];
