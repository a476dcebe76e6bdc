// How fresh and how right the other bots are in the views of the full clients.
import type { GameLayout, Vec3 } from '@fraynet/schema';
import { Histogram } from '../report/distribution.ts';
import { mapValues } from '../report/figures.ts';
import type { DistributionsByRank, Samples } from '../report/run-record.ts';
import type { Holdings } from './held-bots.ts';
import { INNER_RANKS, OUTER_RANKS, SightLines } from './sight-lines.ts';
import type { TickTimes, TruePositions } from './true-positions.ts';

interface Meters {
  readonly time: { readonly isOver: boolean };
  readonly truth: TruePositions;
  readonly views: ViewMeter;
}

interface Viewer {
  readonly index: number;
  /** How far into each tick it is sampled, from 0 up to 1. */
  readonly phase: number;
  /** What it holds, while it is in the world. */
  held(): Holdings | undefined;
}

/**
 * Samples one full client once a tick. Each has its own phase, which spreads the work, and which keeps the samples
 * from all falling just before, or just after, the moment at which states arrive.
 */
export class ViewSampler {
  readonly #viewer: Viewer;
  readonly #tickMs: number;
  readonly #measurements: Meters;
  readonly #sight: SightLines;
  #dueMs = -Infinity;

  constructor(viewer: Viewer, layout: GameLayout, measurements: Meters) {
    this.#viewer = viewer;
    this.#tickMs = layout.tickMs;
    this.#measurements = measurements;
    this.#sight = new SightLines(viewer.index, measurements.truth, layout.interest);
  }

  update(nowMs: number): void {
    if (nowMs < this.#dueMs) return;
    const { phase } = this.#viewer;
    this.#dueMs = (Math.floor(nowMs / this.#tickMs - phase) + 1 + phase) * this.#tickMs;
    const held = this.#viewer.held();
    if (!held) {
      this.#sight.skip();
      return;
    }
    // Before the measured time too, so that a bot that has been missing since then has its whole age.
    this.#sight.update(nowMs);
    if (!this.#measurements.time.isOver) this.#measurements.views.sample(this.#sight, held, nowMs);
  }
}

/**
 * A drawn position costs several times as much to read as an age, so each bot's is checked on one tick in this many.
 * It is a prime, so that it does not keep step with a tier's interval.
 */
const TICKS_PER_POSITION = 19;

/** Compares what full clients hold and draw with what they should see. */
export class ViewMeter {
  readonly #truth: TruePositions;
  readonly #tickTimes: TickTimes;
  /** By rank: the tick of the client's newest data on a bot, -1 if it has none, or NaN if the bot stands still. */
  readonly #updatedTicks: Float64Array;
  readonly #drawn: Vec3 = { x: NaN, y: NaN, z: NaN };
  readonly #visible = new Histogram(1);
  readonly #agesMs = new RankHistograms(10);
  readonly #errorsM = new RankHistograms(1000);
  #missing = 0;
  #withoutTruth = 0;
  #despawns = 0;

  constructor(truth: TruePositions, tickTimes: TickTimes) {
    this.#truth = truth;
    this.#tickTimes = tickTimes;
    this.#updatedTicks = new Float64Array(truth.count);
  }

  /** Each step is a short loop of its own, so that the CPU can wait for many bots' memory at once. */
  sample(sight: SightLines, held: Holdings, nowMs: number): void {
    this.#visible.record(held.size);
    this.#readUpdatedTicks(sight, held);
    this.#sampleAges(sight, nowMs);
    this.#samplePositions(sight, held);
  }

  clear(): void {
    for (const histogram of [this.#visible, this.#agesMs, this.#errorsM]) histogram.clear();
    this.#missing = this.#withoutTruth = this.#despawns = 0;
  }

  samples(): Pick<Samples, 'visible' | 'updateAgeMs' | 'positionErrorM' | 'views'> {
    return {
      visible: this.#visible.distribution(),
      updateAgeMs: this.#agesMs.distributions(),
      positionErrorM: this.#errorsM.distributions(),
      views: { missing: this.#missing, withoutTruth: this.#withoutTruth, despawns: this.#despawns },
    };
  }

  #readUpdatedTicks({ bots, length }: SightLines, held: Holdings): void {
    const { entities, isMoving } = this.#truth;
    const updatedTicks = this.#updatedTicks;
    for (let rank = 0; rank < length; rank++) {
      const bot = bots[rank];
      updatedTicks[rank] = isMoving[bot] === 0 ? NaN : held.updatedTick(bot, entities[bot]);
    }
  }

  #sampleAges({ bots, length, sinceMs, heldUpdates, updates }: SightLines, nowMs: number): void {
    const updatedTicks = this.#updatedTicks;
    for (let rank = 0; rank < length; rank++) {
      const tick = updatedTicks[rank];
      if (Number.isNaN(tick)) continue;
      if (tick < 0) {
        this.#missing++;
        if (heldUpdates[bots[rank]] === updates - 1) this.#despawns++;
      } else {
        heldUpdates[bots[rank]] = updates;
      }
      this.#agesMs.record(rank, nowMs - (tick < 0 ? sinceMs[bots[rank]] : this.#tickTimes.msOf(tick)));
    }
  }

  #samplePositions({ bots, length, updates }: SightLines, held: Holdings): void {
    const truth = this.#truth;
    for (let rank = 0; rank < length; rank++) {
      const bot = bots[rank];
      if ((updates + bot) % TICKS_PER_POSITION !== 0 || !(this.#updatedTicks[rank] >= 0)) continue;
      const errorM = truth.errorM(bot, held.draw(bot, truth.entities[bot], this.#drawn), this.#drawn);
      if (Number.isNaN(errorM)) this.#withoutTruth++;
      else this.#errorsM.record(rank, errorM);
    }
  }
}

/** One measure, for the closest 16 bots, the closest 100, and all. */
class RankHistograms {
  readonly #ranks: Record<keyof DistributionsByRank, Histogram>;

  constructor(stepsPerUnit: number) {
    const make = (): Histogram => new Histogram(stepsPerUnit);
    this.#ranks = { closest16: make(), closest100: make(), all: make() };
  }

  /** The closest has rank 0. */
  record(rank: number, value: number): void {
    if (rank < INNER_RANKS) this.#ranks.closest16.record(value);
    if (rank < OUTER_RANKS) this.#ranks.closest100.record(value);
    this.#ranks.all.record(value);
  }

  clear(): void {
    for (const histogram of Object.values(this.#ranks)) histogram.clear();
  }

  distributions(): DistributionsByRank {
    return mapValues(this.#ranks, (histogram) => histogram.distribution());
  }
}
