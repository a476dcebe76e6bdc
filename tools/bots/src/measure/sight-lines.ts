import type { Interest } from '@fraynet/schema';
import type { TruePositions } from './true-positions.ts';

export const INNER_RANKS = 16;
export const OUTER_RANKS = 100;
/** The closest 100 are looked for first within this many times the squared distance that they last reached to. */
const CLOSE_MARGIN = 1.2;

/** The bots that one viewer should see, judged by true positions and the game's settings, not by the server. */
export class SightLines {
  /** The first `length` are in sight: the closest 16, then the rest of the closest 100, then the others. */
  readonly bots: Int32Array;
  length = 0;
  /** How often it has been updated. */
  updates = 0;
  /** For each bot in sight: when it came into sight. */
  readonly sinceMs: Float64Array;
  /** By bot: the last update in which it was sampled and the viewer held it. */
  readonly heldUpdates: Int32Array;
  readonly #viewer: number;
  readonly #truth: TruePositions;
  readonly #interest: Interest;
  readonly #squaredDistances: Float64Array;
  /** By bot: the last update in which it was in sight. */
  readonly #seenUpdates: Int32Array;
  #closeSquared = 0;

  constructor(viewer: number, truth: TruePositions, interest: Interest) {
    this.bots = new Int32Array(truth.count);
    this.sinceMs = new Float64Array(truth.count);
    this.heldUpdates = new Int32Array(truth.count).fill(-1);
    this.#viewer = viewer;
    this.#truth = truth;
    this.#interest = interest;
    this.#squaredDistances = new Float64Array(truth.count);
    this.#seenUpdates = new Int32Array(truth.count).fill(-1);
  }

  update(nowMs: number): void {
    this.#look();
    this.#noteSeen(nowMs);
    this.#rank();
  }

  /** The viewer is not in the world, so every bot will come into its sight anew. */
  skip(): void {
    this.updates++;
  }

  /** Lists the bots in sight. Which those are follows no pattern, so the loop adds up conditions and does not branch. */
  #look(): void {
    const { bots } = this;
    const squaredDistances = this.#squaredDistances;
    const viewer = this.#viewer;
    const { count, entities, x, y, z, yaw } = this.#truth;
    const { far, allAroundM, viewDegrees } = this.#interest;
    const farSquared = far.radiusM ** 2;
    const allAroundSquared = viewDegrees === 360 || Number.isNaN(yaw[viewer]) ? Infinity : allAroundM ** 2;
    const aheadX = Math.sin(yaw[viewer]);
    const aheadZ = Math.cos(yaw[viewer]);
    const edgeCosine = Math.cos((viewDegrees * Math.PI) / 360);
    const fromX = x[viewer];
    const fromY = y[viewer];
    const fromZ = z[viewer];

    let length = 0;
    for (let bot = 0; bot < count; bot++) {
      if (entities[bot] === 0 || bot === viewer) continue;
      const dx = x[bot] - fromX;
      const dy = y[bot] - fromY;
      const dz = z[bot] - fromZ;
      const squared = dx * dx + dy * dy + dz * dz;
      const isAhead = dx * aheadX + dz * aheadZ >= edgeCosine * Math.sqrt(dx * dx + dz * dz);
      squaredDistances[bot] = squared;
      bots[length] = bot;
      length += +(squared <= farSquared) & (+(squared <= allAroundSquared) | +isAhead);
    }
    this.length = length;
  }

  #noteSeen(nowMs: number): void {
    const { bots, length, sinceMs } = this;
    const seenUpdates = this.#seenUpdates;
    const lastUpdate = this.updates++;
    for (let i = 0; i < length; i++) {
      const bot = bots[i];
      if (seenUpdates[bot] !== lastUpdate) sinceMs[bot] = nowMs;
      seenUpdates[bot] = lastUpdate + 1;
    }
  }

  #rank(): void {
    const { bots, length } = this;
    const squaredDistances = this.#squaredDistances;
    const closeCount = withinFirst(bots, length, this.#closeSquared, squaredDistances);
    const outerCount = Math.min(length, OUTER_RANKS);
    nearestFirst(bots, closeCount < OUTER_RANKS ? length : closeCount, OUTER_RANKS, squaredDistances);
    nearestFirst(bots, outerCount, INNER_RANKS, squaredDistances);
    let reachSquared = 0;
    for (let rank = 0; rank < outerCount; rank++) reachSquared = Math.max(reachSquared, squaredDistances[bots[rank]]);
    this.#closeSquared = reachSquared * CLOSE_MARGIN;
  }
}

/**
 * Rearranges the first `length` of `items` so that the `wanted` with the smallest `distances[item]` come first, in no
 * particular order. This is Hoare's quickselect, which takes linear time where a sort would not.
 */
export function nearestFirst(items: Int32Array, length: number, wanted: number, distances: Float64Array): void {
  let low = 0;
  let high = length - 1;
  while (low < wanted && wanted <= high) {
    const pivot = distances[items[(low + high) >> 1]];
    let left = low;
    let right = high;
    while (left <= right) {
      while (distances[items[left]] < pivot) left++;
      while (distances[items[right]] > pivot) right--;
      if (left > right) break;
      const item = items[left];
      items[left++] = items[right];
      items[right--] = item;
    }
    if (wanted <= right) high = right;
    else low = left;
  }
}

/** Rearranges the first `length` of `items` so that those no farther than `limit` come first, and counts them. */
export function withinFirst(items: Int32Array, length: number, limit: number, distances: Float64Array): number {
  let count = 0;
  for (let i = 0; i < length; i++) {
    const item = items[i];
    // Swapping every item is cheaper than a branch that cannot be predicted.
    items[i] = items[count];
    items[count] = item;
    count += +(distances[item] <= limit);
  }
  return count;
}
