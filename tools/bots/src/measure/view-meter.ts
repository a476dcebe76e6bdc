import type { Vec3 } from '@fraynet/schema';
import type { Samples } from '../report/run-record.ts';
import type { Holdings } from './held-bots.ts';
import { Histogram } from './histogram.ts';
import { RankHistograms } from './rank-histograms.ts';
import type { SightLines } from './sight-lines.ts';
import type { TickTimes } from './tick-times.ts';
import type { TruePositions } from './true-positions.ts';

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
