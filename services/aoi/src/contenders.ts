import type { TierSettings } from '@fraynet/schema';
import { SLOT_SHIFT } from './entry.ts';
import { PLACE_SHIFT, places, Y, Z } from './places.ts';
import { keepLowest, ranked, rankedKeys } from './ranking.ts';
import { MAX_SLOTS } from './scratch.ts';
import { INCUMBENT } from './sight.ts';
import { IS_PROMOTED, MEMBER_WORDS, type TrackedList } from './tracked-list.ts';

/** What a contender has: nothing, a tier by its `Detail`, or this. */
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

  /** Adds a tier's members, and ends their promotions. Returns their greatest squared distance from a slot. */
  addMembers(list: TrackedList, tier: number, from: number): number {
    const { words, end } = list;
    const x = places[from << PLACE_SHIFT];
    const y = places[(from << PLACE_SHIFT) | Y];
    const z = places[(from << PLACE_SHIFT) | Z];
    let position = this.length;
    let farthest = 0;
    for (let at = list.start; at < end; at += MEMBER_WORDS, position++) {
      const entry = words[at];
      const slot = entry >>> SLOT_SHIFT;
      const dx = places[slot << PLACE_SHIFT] - x;
      const dy = places[(slot << PLACE_SHIFT) | Y] - y;
      const dz = places[(slot << PLACE_SHIFT) | Z] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (entry & IS_PROMOTED) words[at] = entry & ~IS_PROMOTED;
      if (squared > farthest) farthest = squared;
      slots[position] = slot;
      distances[position] = squared;
      prizes[position] = tier;
      positions[slot] = position;
    }
    this.length = position;
    return farthest;
  }

  /** Returns its position. */
  addStranger(slot: number, squared: number): number {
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

  /** The index of the first of `candidates` from `from` on that is not here, or `to`. */
  nextAbsent(candidates: Int32Array, from: number, to: number): number {
    const { length } = this;
    for (let i = from; i < to; i++) {
      const position = positions[candidates[i]];
      if (position >= length || slots[position] !== candidates[i]) return i;
    }
    return to;
  }

  /** The first position from `from` on whose prize is another, or `to`. */
  nextWithout(prize: number, from: number, to: number): number {
    while (from < to && prizes[from] === prize) from++;
    return from;
  }

  slotAt(position: number): number {
    return slots[position];
  }

  distanceAt(position: number): number {
    return distances[position];
  }

  prizeAt(position: number): number {
    return prizes[position];
  }

  /** It competes no further. */
  settle(position: number, prize: number): void {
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
   * Gives a tier to the closest of those that are still competing and whose kinds reach it. Its members lie from `from`
   * up to `to`. They, and those that lost the tier before, compete with their hysteresis. Returns the squared distance
   * at which a stranger would have won.
   */
  contest(tier: number, { count, radiusM }: TierSettings, from: number, to: number, reaches: Uint8Array): number {
    const limit = (radiusM * radiusM) / INCUMBENT;
    let held = 0;
    let worst = 0;
    for (let i = from; i < to; i++) {
      const squared = distances[i];
      if (squared > limit) {
        if (prizes[i] === tier) prizes[i] = NOTHING;
      } else {
        held++;
        if (squared > worst) worst = squared;
      }
    }

    const bar = (held < count ? limit : worst) * INCUMBENT;
    let length = rankChallengers(tier, 0, from, INCUMBENT, bar, reaches, 0);
    length = rankChallengers(tier, to, this.length, 1, bar, reaches, length);
    if (held + length <= count) {
      for (let i = 0; i < length; i++) this.settle(ranked[i], tier);
      return bar;
    }

    // A member that is closer than every challenger keeps its place whatever happens.
    let best = bar;
    for (let i = 0; i < length; i++) if (rankedKeys[i] < best) best = rankedKeys[i];
    const safe = held > count ? -1 : best / INCUMBENT;
    const challengers = length;
    // Whether one is safe is a coin's toss, so it is counted in without a branch.
    for (let i = from; i < to; i++) {
      const squared = distances[i];
      ranked[length] = i;
      rankedKeys[length] = squared * INCUMBENT;
      length += Number(squared > safe) & Number(squared <= limit);
    }
    for (let i = challengers; i < length; i++) prizes[ranked[i]] = NOTHING;
    const open = count - held + (length - challengers);
    const edge = keepLowest(length, open);
    for (let i = 0; i < open; i++) this.settle(ranked[i], tier);
    return open === 0 ? bar : edge;
  }
}

/** Adds to the ranking those in a range that could take a place in the tier, and returns its new length. */
function rankChallengers(
  tier: number,
  from: number,
  to: number,
  factor: number,
  bar: number,
  reaches: Uint8Array,
  length: number,
): number {
  for (let i = from; i < to; i++) {
    const key = distances[i] * factor;
    if (key > bar) continue;
    const holdsBetter = prizes[i] !== NOTHING && prizes[i] < tier;
    if (holdsBetter || reaches[slots[i]] < tier) continue;
    ranked[length] = i;
    rankedKeys[length++] = key;
  }
  return length;
}
