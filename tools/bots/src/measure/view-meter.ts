// How fresh and how right the other bots are in the views of the full clients.
import type { GameLayout, Vec3 } from '@fraynet/schema';
import { Histogram } from '../report/distribution.ts';
import { mapValues } from '../report/figures.ts';
import type { DistributionsByRank, ViewSamples } from '../report/run-record.ts';
import type { MeasuredTime } from './bot-meters.ts';
import type { Holdings } from './held-bots.ts';
import { INNER_RANKS, OUTER_RANKS, SightLines } from './sight-lines.ts';
import type { TruePositions } from './true-positions.ts';

/**
 * A drawn position costs several times as much to read as an age, so each bot's is checked on one tick in this many.
 * It is a prime, so that it does not keep step with a tier's interval.
 */
const TICKS_PER_POSITION = 19;

/** A full client whose view is sampled. */
interface Viewer {
  /** How far into each tick it is sampled, from 0 up to 1. */
  readonly phase: number;
  /** What it holds, while it is in the world. */
  readonly held: () => Holdings | undefined;
  readonly sight: SightLines;
  dueMs: number;
}

/** Compares what full clients hold and draw with what they should see. */
export class ViewMeter {
  readonly #layout: GameLayout;
  readonly #truth: TruePositions;
  readonly #time: MeasuredTime;
  readonly #viewers: Viewer[] = [];
  /** By rank: the tick of the client's newest data on a bot, -1 if it has none, or NaN if the bot stands still. */
  readonly #updatedTicks: Float64Array;
  readonly #drawn: Vec3 = { x: NaN, y: NaN, z: NaN };
  readonly #visible = new Histogram(1);
  readonly #agesMs = new RankHistograms(10);
  readonly #errorsM = new RankHistograms(1000);
  #missing = 0;
  #withoutTruth = 0;
  #despawns = 0;

  constructor(layout: GameLayout, truth: TruePositions, time: MeasuredTime) {
    this.#layout = layout;
    this.#truth = truth;
    this.#time = time;
    this.#updatedTicks = new Float64Array(truth.count);
  }

  /**
   * Has a full client sampled once a tick. Each should have its own phase, which spreads the work, and which keeps the
   * samples from all falling just before, or just after, the moment at which states arrive.
   */
  watch(bot: number, phase: number, held: Viewer['held']): void {
    const sight = new SightLines(bot, this.#truth, this.#layout.interest);
    this.#viewers.push({ phase, held, sight, dueMs: -Infinity });
  }

  /** Call it with no datagram waiting, or a client would seem to lack what has already come. */
  update(nowMs: number): void {
    for (const viewer of this.#viewers) if (nowMs >= viewer.dueMs) this.#sample(viewer, nowMs);
  }

  clear(): void {
    for (const histogram of [this.#visible, this.#agesMs, this.#errorsM]) histogram.clear();
    this.#missing = this.#withoutTruth = this.#despawns = 0;
  }

  samples(): ViewSamples {
    return {
      visible: this.#visible.distribution(),
      updateAgeMs: this.#agesMs.distributions(),
      positionErrorM: this.#errorsM.distributions(),
      views: { missing: this.#missing, withoutTruth: this.#withoutTruth, despawns: this.#despawns },
    };
  }

  #sample(viewer: Viewer, nowMs: number): void {
    const { phase, sight } = viewer;
    const { tickMs } = this.#layout;
    viewer.dueMs = (Math.floor(nowMs / tickMs - phase) + 1 + phase) * tickMs;
    const held = viewer.held();
    // Before the measured time too, so that a bot that has been missing since then has its whole age.
    if (held) sight.update(nowMs);
    else sight.skip();
    if (!held || this.#time.isOver) return;
    this.#visible.record(held.size);
    // Each step is a short loop of its own, so that the CPU can wait for many bots' memory at once.
    this.#readUpdatedTicks(sight, held);
    this.#sampleAges(sight, nowMs);
    this.#samplePositions(sight, held);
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
      this.#agesMs.record(rank, nowMs - (tick < 0 ? sinceMs[bots[rank]] : this.#truth.msOf(tick)));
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
