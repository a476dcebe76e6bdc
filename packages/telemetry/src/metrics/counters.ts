// What a service counts. These are plain numbers that a hot path can add to. A scrape reads them, in scrape.ts, and
// each name needs a row in metric-table.ts.

/** One more label of a metric, such as `{ tier: 'near' }`. */
export type Label = Readonly<Record<string, string>>;

interface Series<Value> {
  readonly name: string;
  readonly label: Label;
  readonly value: Value;
}

/** A counter with a label. A hot path keeps a reference to it, and so needs no lookup. */
export class Tally {
  count = 0;
}

/** What a service has counted since it started. Names, labels and reasons come from the source, never from input. */
export class Counters {
  readonly totals = new Map<string, number>();
  readonly drops = new Map<string, number>();
  readonly tallies: Series<Tally>[] = [];
  readonly histograms: Series<Histogram>[] = [];
  /** Whether to take the measurements whose cost grows with the number of players. */
  isDetailed = true;

  /** `name` is in snake_case. */
  add(name: string, count = 1): void {
    this.totals.set(name, this.total(name) + count);
  }

  /** `reason` is in kebab-case. */
  drop(reason: string, count = 1): void {
    this.drops.set(reason, this.dropped(reason) + count);
  }

  total(name: string): number {
    return this.totals.get(name) ?? 0;
  }

  dropped(reason: string): number {
    return this.drops.get(reason) ?? 0;
  }

  /** The same name and label always give the same counter. */
  tally(name: string, label: Label): Tally {
    return seriesIn(this.tallies, name, label, () => new Tally());
  }

  histogram(name: string, bounds: readonly number[], label: Label = {}): Histogram {
    return seriesIn(this.histograms, name, label, () => new Histogram(bounds));
  }
}

function seriesIn<Value>(list: Series<Value>[], name: string, label: Label, make: () => Value): Value {
  const text = JSON.stringify(label);
  const known = list.find((series) => series.name === name && JSON.stringify(series.label) === text);
  if (known) return known.value;
  const value = make();
  list.push({ name, label, value });
  return value;
}

/** Counts values into buckets, as Prometheus does: each value goes in the first whose bound it does not exceed. */
export class Histogram {
  /** In rising order. */
  readonly bounds: readonly number[];
  /** One more than the bounds, for values above them all. */
  readonly counts: Float64Array;
  sum = 0;
  /** Is called with each value, for a benchmark that needs more precision than the buckets have. */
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

/** The services of one process by role, such as `gateway`, as far as metrics and probes see them. */
export type ServicesByRole = ReadonlyMap<
  string,
  { readonly ready: boolean; readonly counters: Counters; gauges(): Record<string, number> }
>;
