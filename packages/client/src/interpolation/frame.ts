import type { Detail, GameLayout } from '@fraynet/schema';
import { Scratch } from '../replica/scratch.ts';

/** The weight of one gap between updates in its tier's measured interval. */
const SMOOTHING = 0.01;
/** A gap counts as at most this many intervals, or a few losses in a row would visibly slow the whole tier for a frame. */
const MAX_GAP_INTERVALS = 2;
/** A longer gap is an outage, not a rate. */
const MAX_INTERVAL_SECONDS = 5;

/** What drawing any entity depends on: the time of the game's last update, and how often each tier is updated. */
export class Frame {
  /** Goes up with each update, from 0 before the first. */
  number = 0;
  /** The tick whose batch would be arriving at that time. */
  arrivingTick = 0;
  /** The moment that predicted entities are drawn at. */
  predictedTick = 0;
  readonly scratch: Scratch;
  readonly layout: GameLayout;
  /** Each tier's interval in ticks: as the game set it, and as measured, which is longer when the budget is short. */
  readonly #setIntervals: Float64Array;
  readonly #intervals: Float64Array;

  constructor(layout: GameLayout) {
    const { near, mid, far } = layout.interest;
    this.layout = layout;
    this.scratch = Scratch.of(layout);
    this.#setIntervals = Float64Array.from(
      [near, near, mid, far],
      ({ everySends }) => everySends * layout.ticksPerSend,
    );
    this.#intervals = this.#setIntervals.slice();
  }

  begin(arrivingTick: number): void {
    this.number = (this.number % 2 ** 30) + 1;
    this.arrivingTick = arrivingTick;
  }

  intervalTicks(detail: Detail): number {
    return Math.max(this.#setIntervals[detail], this.#intervals[detail]);
  }

  /** Takes the time between two updates of an entity that is on the move. */
  noteGap(detail: Detail, gapTicks: number): void {
    if (gapTicks <= 0 || gapTicks >= MAX_INTERVAL_SECONDS * this.layout.tickHz) return;
    const countedTicks = Math.min(gapTicks, MAX_GAP_INTERVALS * this.intervalTicks(detail));
    this.#intervals[detail] += (countedTicks - this.#intervals[detail]) * SMOOTHING;
  }
}
