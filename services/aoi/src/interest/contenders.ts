import type { TierSettings } from '@fraynet/schema';
import { MAX_SLOTS } from '../mirror/mirror.ts';
import { IS_PROMOTED, MEMBER_WORDS, SLOT_SHIFT, type TrackedList } from '../viewers/tracked-list.ts';
import { INCUMBENT } from './sight.ts';
import { POSITION_SHIFT, positions, Y, Z } from './spatial-index.ts';

/** A contender's outcome is no tier, a tier's `Detail`, or a promotion to the near tier by the game. */
export const NOTHING = 0;
export const PROMOTION = 3;

// By contender. A squared distance is infinite once the contender's outcome is settled.
export const slots = new Int32Array(MAX_SLOTS);
export const distances = new Float64Array(MAX_SLOTS);
export const outcomes = new Uint8Array(MAX_SLOTS);
/** By slot: its index as a contender, which counts only if `slots` agrees. So nothing needs clearing between viewers. */
const indexes = new Int32Array(MAX_SLOTS);
/** The indexes of the contenders for the last places of a tier, and the keys that they are ranked by. */
const ranked = new Int32Array(MAX_SLOTS);
const rankedKeys = new Float64Array(MAX_SLOTS);

/**
 * The entities that compete for one viewer's near and mid tiers: first the near tier's members, then the mid tier's,
 * then outsiders, which are in neither. Few places change hands, so only those near a tier's edge are ever ranked.
 */
export class Contenders {
  length = 0;

  /** Adds a tier's members, and ends their promotions. Returns their greatest squared distance from a slot. */
  addMembers(list: TrackedList, tier: number, from: number): number {
    const { words, end } = list;
    const x = positions[from << POSITION_SHIFT];
    const y = positions[(from << POSITION_SHIFT) | Y];
    const z = positions[(from << POSITION_SHIFT) | Z];
    let i = this.length;
    let farthest = 0;
    for (let at = list.start; at < end; at += MEMBER_WORDS, i++) {
      const entry = words[at];
      const slot = entry >>> SLOT_SHIFT;
      const dx = positions[slot << POSITION_SHIFT] - x;
      const dy = positions[(slot << POSITION_SHIFT) | Y] - y;
      const dz = positions[(slot << POSITION_SHIFT) | Z] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (entry & IS_PROMOTED) words[at] = entry & ~IS_PROMOTED;
      if (squared > farthest) farthest = squared;
      slots[i] = slot;
      distances[i] = squared;
      outcomes[i] = tier;
      indexes[slot] = i;
    }
    this.length = i;
    return farthest;
  }

  /** Returns its index. */
  addOutsider(slot: number, squared: number): number {
    const i = this.length++;
    slots[i] = slot;
    distances[i] = squared;
    outcomes[i] = NOTHING;
    indexes[slot] = i;
    return i;
  }

  /** -1 if it is not here. */
  indexOf(slot: number): number {
    const i = indexes[slot];
    return i < this.length && slots[i] === slot ? i : -1;
  }

  /** The index of the first of `candidates` from `from` on that is not here, or `to`. */
  nextAbsent(candidates: Int32Array, from: number, to: number): number {
    const { length } = this;
    for (let i = from; i < to; i++) {
      const index = indexes[candidates[i]];
      if (index >= length || slots[index] !== candidates[i]) return i;
    }
    return to;
  }

  /** The first index from `from` on with another outcome, or `to`. */
  nextWithout(outcome: number, from: number, to: number): number {
    while (from < to && outcomes[from] === outcome) from++;
    return from;
  }

  /** Fixes a contender's outcome, so that it competes no further. */
  settle(i: number, outcome: number): void {
    outcomes[i] = outcome;
    distances[i] = Infinity;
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
   * at which an outsider would have won.
   */
  contest(tier: number, { count, radiusM }: TierSettings, from: number, to: number, reaches: Uint8Array): number {
    const limit = (radiusM * radiusM) / INCUMBENT;
    let held = 0;
    let worst = 0;
    for (let i = from; i < to; i++) {
      const squared = distances[i];
      if (squared > limit) {
        if (outcomes[i] === tier) outcomes[i] = NOTHING;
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
    // A branch here would be mispredicted half the time, so the result is added to the length instead.
    for (let i = from; i < to; i++) {
      const squared = distances[i];
      ranked[length] = i;
      rankedKeys[length] = squared * INCUMBENT;
      length += Number(squared > safe) & Number(squared <= limit);
    }
    for (let i = challengers; i < length; i++) outcomes[ranked[i]] = NOTHING;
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
    const holdsBetter = outcomes[i] !== NOTHING && outcomes[i] < tier;
    if (holdsBetter || reaches[slots[i]] < tier) continue;
    ranked[length] = i;
    rankedKeys[length++] = key;
  }
  return length;
}

/**
 * Moves the `count` lowest keys of the first `length` to the front, with their contenders and in no order, by Hoare's
 * selection. Returns the highest of them, or 0 if there are none.
 */
function keepLowest(length: number, count: number): number {
  const last = Math.min(count, length) - 1;
  if (last < 0) return 0;
  let low = 0;
  let high = length - 1;
  while (low < high) {
    const pivot = rankedKeys[(low + high) >> 1];
    let i = low;
    let j = high;
    while (i <= j) {
      while (rankedKeys[i] < pivot) i++;
      while (rankedKeys[j] > pivot) j--;
      if (i > j) break;
      const key = rankedKeys[i];
      rankedKeys[i] = rankedKeys[j];
      rankedKeys[j] = key;
      const contender = ranked[i];
      ranked[i++] = ranked[j];
      ranked[j--] = contender;
    }
    if (last <= j) high = j;
    else if (last >= i) low = i;
    else break;
  }
  return rankedKeys[last];
}
