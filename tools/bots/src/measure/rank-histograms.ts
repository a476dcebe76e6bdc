import type { DistributionsByRank } from '../report/run-record.ts';
import { Histogram } from './histogram.ts';

export const INNER_RANKS = 16;
export const OUTER_RANKS = 100;

/** One measure, for the closest 16 bots, the closest 100, and all. */
export class RankHistograms {
  readonly #all: Histogram;
  readonly #inner: Histogram;
  readonly #outer: Histogram;

  constructor(stepsPerUnit: number) {
    this.#all = new Histogram(stepsPerUnit);
    this.#inner = new Histogram(stepsPerUnit);
    this.#outer = new Histogram(stepsPerUnit);
  }

  /** The closest has rank 0. */
  record(rank: number, value: number): void {
    if (rank < INNER_RANKS) this.#inner.record(value);
    if (rank < OUTER_RANKS) this.#outer.record(value);
    this.#all.record(value);
  }

  clear(): void {
    for (const histogram of [this.#inner, this.#outer, this.#all]) histogram.clear();
  }

  distributions(): DistributionsByRank {
    const [closest16, closest100, all] = [this.#inner, this.#outer, this.#all].map((group) => group.distribution());
    return { closest16, closest100, all };
  }
}
