import type { Vec3 } from '@fraynet/schema';
import type { Measured } from '../report.ts';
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
  readonly #drawn: Vec3 = { x: NaN, y: NaN, z: NaN };
  readonly #visible = new Histogram(1);
  readonly #agesMs = new RankHistograms(10);
  readonly #errorsM = new RankHistograms(1000);
  #missing = 0;
  #withoutTruth = 0;

  constructor(truth: TruePositions, tickTimes: TickTimes) {
    this.#truth = truth;
    this.#tickTimes = tickTimes;
  }

  sample(sight: SightLines, held: Holdings, nowMs: number): void {
    const truth = this.#truth;
    this.#visible.record(held.size);
    for (let rank = 0; rank < sight.length; rank++) {
      const bot = sight.bots[rank];
      if (truth.isMoving[bot] === 0) continue;
      const entity = truth.entities[bot];
      const updatedTick = held.updatedTick(bot, entity);
      if (updatedTick < 0) {
        this.#missing++;
        this.#agesMs.record(rank, nowMs - sight.sinceMs[bot]);
        continue;
      }
      this.#agesMs.record(rank, nowMs - this.#tickTimes.msOf(updatedTick));
      if ((sight.updates + bot) % TICKS_PER_POSITION !== 0) continue;
      const errorM = truth.errorM(bot, held.draw(bot, entity, this.#drawn), this.#drawn);
      if (Number.isNaN(errorM)) this.#withoutTruth++;
      else this.#errorsM.record(rank, errorM);
    }
  }

  clear(): void {
    for (const histogram of [this.#visible, this.#agesMs, this.#errorsM]) histogram.clear();
    this.#missing = this.#withoutTruth = 0;
  }

  figures(): Pick<Measured, 'visible' | 'updateAgeMs' | 'positionErrorM' | 'viewSamples'> {
    return {
      visible: { p50: this.#visible.percentile(50) },
      updateAgeMs: this.#agesMs.byRank(),
      positionErrorM: this.#errorsM.byRank(),
      viewSamples: {
        total: this.#agesMs.all.count,
        missing: this.#missing,
        positions: this.#errorsM.all.count,
        withoutTruth: this.#withoutTruth,
      },
    };
  }
}
