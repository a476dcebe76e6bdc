import type { TierSettings } from '@fraynet/schema';
import { keepLowest, ranked, rankedKeys } from './ranking.ts';
import { MAX_SLOTS } from './scratch.ts';
import { INCUMBENT } from './sight.ts';

/** What a contender has won: nothing, a tier by its `Detail`, or this. */
export const NOTHING = 0;
export const PROMOTION = 3;

const slots = new Int32Array(MAX_SLOTS);
/** Squared distances; infinite for one that may not compete, or need not. */
const distances = new Float64Array(MAX_SLOTS);
const prizes = new Uint8Array(MAX_SLOTS);
/** By slot: its place in `slots`, if that agrees. So nothing needs clearing between viewers. */
const positions = new Int32Array(MAX_SLOTS);

/**
 * The entities that compete for one viewer's near and mid tiers, by position: first the near tier's members, then the
 * mid tier's, then strangers. Few places change hands, so only those near a tier's edge are ever ranked.
 */
export class Contenders {
  length = 0;

  /** Returns its position. */
  add(slot: number, squared: number): number {
    const position = this.length++;
    slots[position] = slot;
    distances[position] = squared;
    prizes[position] = NOTHING;
    positions[slot] = position;
    return position;
  }

  /** -1 if it is not here. */
  positionOf(slot: number): number {
    const position = positions[slot];
    return position < this.length && slots[position] === slot ? position : -1;
  }

  slotAt(position: number): number {
    return slots[position];
  }

  prizeAt(position: number): number {
    return prizes[position];
  }

  award(position: number, prize: number): void {
    prizes[position] = prize;
    distances[position] = Infinity;
  }

  /** How many of those before `end` are still competing, at no more than this squared distance. */
  countWithin(end: number, squared: number): number {
    let count = 0;
    for (let i = 0; i < end; i++) count += Number(distances[i] <= squared);
    return count;
  }

  /**
   * Awards a tier to the closest of those that are still competing and whose kinds reach it. Its members lie from
   * `from` up to `to`. They, and those before them, compete with their hysteresis. Returns the squared distance at
   * which a stranger would have won.
   */
  contest(tier: number, { count, radiusM }: TierSettings, from: number, to: number, reaches: Uint8Array): number {
    const limit = radiusM * radiusM;
    let held = 0;
    let worst = 0;
    for (let i = from; i < to; i++) {
      const key = distances[i] * INCUMBENT;
      if (key > limit) continue;
      held++;
      if (key > worst) worst = key;
    }

    const bar = held < count ? limit : worst;
    let best = held > count ? -1 : Infinity;
    let length = 0;
    for (let i = from === 0 ? to : 0, end = this.length; i < end; i = i + 1 === from ? to : i + 1) {
      const key = i < from ? distances[i] * INCUMBENT : distances[i];
      if (key > bar || reaches[slots[i]] < tier) continue;
      ranked[length] = i;
      rankedKeys[length++] = key;
      if (key < best) best = key;
    }

    // A member that is closer than every challenger keeps its place whatever happens.
    let open = count;
    for (let i = from; i < to; i++) {
      const key = distances[i] * INCUMBENT;
      if (key > limit) continue;
      if (key <= best) {
        this.award(i, tier);
        open--;
      } else {
        ranked[length] = i;
        rankedKeys[length++] = key;
      }
    }
    const edge = keepLowest(length, open);
    for (let i = 0; i < Math.min(length, open); i++) this.award(ranked[i], tier);
    if (length < open) return limit;
    return open === 0 ? worst : edge;
  }
}
