import { Histogram } from './histogram.ts';

/** One more label of a metric, such as `{ tier: 'near' }`. */
export type Label = Readonly<Record<string, string>>;

export interface Series<Value> {
  readonly name: string;
  readonly label: Label;
  readonly value: Value;
}

/** A counter that a hot path holds on to. */
export class Tally {
  count = 0;
}

/** What a service has counted since it started. Names, labels and reasons come from the source, never from input. */
export class Counters {
  readonly totals = new Map<string, number>();
  readonly drops = new Map<string, number>();
  readonly tallies: Series<Tally>[] = [];
  readonly histograms: Series<Histogram>[] = [];
  /** Whether to take the measures that cost something for each player. */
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

  /** The same name and label always give the same one. */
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
