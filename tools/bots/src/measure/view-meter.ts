import type { EntityId, GameLayout, Vec3 } from '@fraynet/schema';
import type { Measured } from '../report.ts';
import { Histogram } from './histogram.ts';
import { RankHistograms } from './rank-histograms.ts';
import type { SightLines } from './sight-lines.ts';
import type { TickTimes } from './tick-times.ts';
import type { TruePositions } from './true-positions.ts';

/**
 * A drawn position costs several times as much to read as an age, so each bot's is checked on one tick in this many.
 * It is a prime, so that it does not keep step with a tier's interval.
 */
const TICKS_PER_POSITION = 7;

/** The parts of a client's remote entity that are measured: `net`, and the component that has the position. */
type Held = { readonly net: { readonly updatedTick: number; readonly drawnTick: number } } & Readonly<
  Record<string, { readonly position: Readonly<Vec3> }>
>;

/** Compares what full clients hold and draw with what they should see. */
export class ViewMeter {
  readonly #truth: TruePositions;
  readonly #tickTimes: TickTimes;
  readonly #anchor: { readonly name: string; readonly interpolate: boolean };
  readonly #visible = new Histogram(1);
  readonly #agesMs = new RankHistograms(10);
  readonly #errorsM = new RankHistograms(1000);
  #missing = 0;
  #withoutTruth = 0;

  constructor(layout: GameLayout, truth: TruePositions, tickTimes: TickTimes) {
    this.#truth = truth;
    this.#tickTimes = tickTimes;
    this.#anchor = layout.player.components[0];
  }

  sample(sight: SightLines, entities: ReadonlyMap<EntityId, object>, nowMs: number): void {
    const truth = this.#truth;
    const { name, interpolate } = this.#anchor;
    this.#visible.record(entities.size);
    for (let rank = 0; rank < sight.length; rank++) {
      const bot = sight.bots[rank];
      if (truth.isMoving[bot] === 0) continue;
      const held = entities.get(truth.entities[bot]) as Held | undefined;
      if (!held) {
        this.#missing++;
        this.#agesMs.record(rank, nowMs - sight.sinceMs[bot]);
        continue;
      }
      const { updatedTick } = held.net;
      this.#agesMs.record(rank, nowMs - this.#tickTimes.msOf(updatedTick));
      if ((sight.updates + bot) % TICKS_PER_POSITION !== 0) continue;
      // A position that is not interpolated changes on arrival, and `drawnTick` only follows on the next frame.
      const errorM = truth.errorM(bot, interpolate ? held.net.drawnTick : updatedTick, held[name].position);
      if (Number.isNaN(errorM)) this.#withoutTruth++;
      else this.#errorsM.record(rank, errorM);
    }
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
