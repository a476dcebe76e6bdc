import type { Interest } from '@fraynet/schema';
import { nearestFirst } from './nearest-first.ts';
import { INNER_RANKS, OUTER_RANKS } from './rank-histograms.ts';
import type { TruePositions } from './true-positions.ts';

/** The bots that one viewer should see, judged by true positions and the game's settings, not by the server. */
export class SightLines {
  /** The first `length` are in sight: the closest 16, then the rest of the closest 100, then the others. */
  readonly bots: Int32Array;
  length = 0;
  /** How often it has been updated. */
  updates = 0;
  /** By bot: when it came into sight, or NaN while it is out of sight. */
  readonly sinceMs: Float64Array;
  readonly #viewer: number;
  readonly #truth: TruePositions;
  readonly #interest: Interest;
  readonly #squaredDistances: Float64Array;

  constructor(viewer: number, truth: TruePositions, interest: Interest) {
    this.bots = new Int32Array(truth.count);
    this.sinceMs = new Float64Array(truth.count).fill(NaN);
    this.#viewer = viewer;
    this.#truth = truth;
    this.#interest = interest;
    this.#squaredDistances = new Float64Array(truth.count);
  }

  update(nowMs: number): void {
    const { bots, sinceMs } = this;
    const viewer = this.#viewer;
    const { count, entities, x, y, z, yaw } = this.#truth;
    const { far, allAroundM, viewDegrees } = this.#interest;
    const farSquared = far.radiusM ** 2;
    const allAroundSquared = viewDegrees === 360 || Number.isNaN(yaw[viewer]) ? Infinity : allAroundM ** 2;
    const aheadX = Math.sin(yaw[viewer]);
    const aheadZ = Math.cos(yaw[viewer]);
    const edgeCosine = Math.cos((viewDegrees * Math.PI) / 360);

    let length = 0;
    for (let bot = 0; bot < count; bot++) {
      const dx = x[bot] - x[viewer];
      const dy = y[bot] - y[viewer];
      const dz = z[bot] - z[viewer];
      const squared = dx * dx + dy * dy + dz * dz;
      const isInRange = squared <= farSquared && entities[bot] !== 0 && bot !== viewer;
      if (
        isInRange &&
        (squared <= allAroundSquared || dx * aheadX + dz * aheadZ >= edgeCosine * Math.sqrt(dx * dx + dz * dz))
      ) {
        if (Number.isNaN(sinceMs[bot])) sinceMs[bot] = nowMs;
        this.#squaredDistances[bot] = squared;
        bots[length++] = bot;
      } else {
        sinceMs[bot] = NaN;
      }
    }
    this.length = length;
    this.updates++;
    nearestFirst(bots, length, OUTER_RANKS, this.#squaredDistances);
    nearestFirst(bots, Math.min(length, OUTER_RANKS), INNER_RANKS, this.#squaredDistances);
  }
}
