import { ANCHOR } from '@fraynet/replication';
import { Detail, type EntityId, type Interest } from '@fraynet/schema';
import { SlotList, type EntityStore } from '@fraynet/world';
import { keepLowest } from './ranking.ts';
import { EVERY_COMPONENT } from './record-writer.ts';
import { chosen, MAX_SLOTS, places, rankedKeys, rankedSlots } from './scratch.ts';
import { HYSTERESIS, INCUMBENT } from './sight.ts';
import { ENTRY_WORDS, OWED_MASK, SLOT, STATE, STATE_BITS, TrackedList, UNUSUAL } from './tracked-list.ts';
import { OWED, RETIRING, TIER, type Viewer } from './viewer.ts';

/** By tier: what being in it already does to an entity's squared distance, when it competes for near and mid. */
const FOR_EITHER = Float64Array.of(1, INCUMBENT, INCUMBENT, 1);
/** The same for near alone, applied on top. */
const FOR_NEAR = Float64Array.of(1, 1, 1 / INCUMBENT, 1);
/** A search starts a little beyond where the last one ended, and widens by the second factor until it has enough. */
const SEARCH_MARGIN = 1.06;
const SEARCH_GROWTH = 1.3;
const MIN_SEARCH_M = 4;
/** In place of a chosen tier: it is new to both, and in its list already. */
const NEWCOMER = 3;

/** Decides which entities are in which of a viewer's tiers. */
export class Tiering {
  readonly #interest: Interest;
  readonly #store: EntityStore;
  readonly #candidates = new SlotList();
  /** Drafts of the viewer's lists. */
  readonly #near = new TrackedList();
  readonly #mid = new TrackedList();

  constructor(interest: Interest, store: EntityStore) {
    this.#interest = interest;
    this.#store = store;
  }

  /** Adds to the far tier whatever has come into view. */
  discover(viewer: Viewer): void {
    const { flags, sight } = viewer;
    this.#store.collect(sight.x, sight.z, this.#interest.far.radiusM, this.#candidates);
    const { items, length } = this.#candidates;
    let strangers = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      items[strangers] = slot;
      strangers += Number((flags[slot] & (TIER | RETIRING)) === 0);
    }
    for (let i = 0; (i = sight.skip(items, i, strangers, false, false)) < strangers; i++) {
      if (items[i] !== viewer.slot && this.#belongsInFar(viewer, items[i])) viewer.moveToFar(items[i]);
    }
  }

  /**
   * Chooses the near and mid tiers afresh. Newcomers get the first turns, and the rest keep their order. Those that
   * drop out of both fall to the far tier, or out of view.
   */
  retier(viewer: Viewer, promoted: readonly EntityId[], tick: number): void {
    const store = this.#store;
    const near = this.#near;
    const mid = this.#mid;
    for (const id of promoted) {
      const slot = store.slotOf(id);
      if (slot !== undefined && this.#isEligible(viewer, slot)) this.#choose(viewer, slot, Detail.near, tick);
    }
    const closest = this.#search(viewer);
    this.#chooseNear(viewer, closest, tick);
    this.#chooseMid(viewer, closest, tick);
    this.#carryOver(viewer, viewer.mid, Detail.mid);
    this.#carryOver(viewer, viewer.near, Detail.near);
    this.#admitNewcomers(viewer, near, Detail.near);
    this.#admitNewcomers(viewer, mid, Detail.mid);
    viewer.near.adopt(near);
    viewer.mid.adopt(mid);
    viewer.isRetierDue = false;
  }

  #belongsInFar(viewer: Viewer, slot: number): boolean {
    const { reaches, visibleTo } = this.#store;
    return reaches[slot] === Detail.far && (visibleTo[slot] & viewer.groups) !== 0 && this.#isInSight(viewer, slot);
  }

  #isInSight({ flags, sight }: Viewer, slot: number): boolean {
    return sight.sees(slot, (flags[slot] & TIER) !== 0);
  }

  #isEligible(viewer: Viewer, slot: number): boolean {
    const { reaches, visibleTo } = this.#store;
    const isTaken = slot === viewer.slot || chosen[slot] !== 0 || (viewer.flags[slot] & RETIRING) !== 0;
    return !isTaken && (visibleTo[slot] & viewer.groups) !== 0 && reaches[slot] !== 0;
  }

  #choose(viewer: Viewer, slot: number, tier: Detail, tick: number): void {
    const was = viewer.flags[slot] & TIER;
    if (was === Detail.near || was === Detail.mid) {
      chosen[slot] = tier;
    } else {
      const list = tier === Detail.near ? this.#near : this.#mid;
      chosen[slot] = NEWCOMER;
      list.push(slot, (tick << STATE_BITS) | UNUSUAL, EVERY_COMPONENT);
      list.newcomers++;
    }
  }

  /**
   * Searches outward until it has the closest that can fill both tiers, so its cost follows their counts. It leaves
   * them at the front of the ranking, and returns how many they are.
   */
  #search(viewer: Viewer): number {
    const { near, mid } = this.#interest;
    const wanted = near.count + mid.count;
    let found: number;
    for (
      let radiusM = Math.min(viewer.searchM, mid.radiusM);
      ;
      radiusM = Math.min(radiusM * SEARCH_GROWTH, mid.radiusM)
    ) {
      found = this.#screen(viewer, this.#gather(viewer, radiusM), radiusM <= this.#interest.allAroundM);
      if (found >= wanted || radiusM === mid.radiusM) break;
    }
    const edgeM = Math.sqrt(keepLowest(0, found, wanted));
    viewer.searchM = found >= wanted ? Math.max(MIN_SEARCH_M, edgeM * SEARCH_MARGIN) : mid.radiusM;
    return Math.min(found, wanted);
  }

  /** Ranks the entities within a radius, and returns how many they are. */
  #gather({ flags, sight: { x, y, z } }: Viewer, radiusM: number): number {
    this.#store.collect(x, z, radiusM * HYSTERESIS, this.#candidates);
    const { items, length } = this.#candidates;
    const limit = radiusM * radiusM;
    let count = 0;
    // Whether one is in range is a coin's toss, so it is counted in without a branch.
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const dx = places[slot << 2] - x;
      const dy = places[(slot << 2) | 1] - y;
      const dz = places[(slot << 2) | 2] - z;
      const key = (dx * dx + dy * dy + dz * dz) * FOR_EITHER[flags[slot] & TIER];
      rankedSlots[count] = slot;
      rankedKeys[count] = key;
      count += Number(key <= limit);
    }
    return count;
  }

  /** Keeps those of the ranked that could be in the near or mid tier, and returns how many they are. */
  #screen(viewer: Viewer, ranked: number, seesAllAround: boolean): number {
    const { reaches } = this.#store;
    const nearSquared = this.#interest.near.radiusM ** 2;
    let count = 0;
    for (let i = 0; i < ranked; i++) {
      const slot = rankedSlots[i];
      if (!this.#isEligible(viewer, slot) || (reaches[slot] === Detail.near && rankedKeys[i] > nearSquared)) continue;
      if (!seesAllAround && !this.#isInSight(viewer, slot)) continue;
      rankedSlots[count] = slot;
      rankedKeys[count++] = rankedKeys[i];
    }
    return count;
  }

  /** Its contenders go in the second half of the ranking. */
  #chooseNear(viewer: Viewer, closest: number, tick: number): void {
    const { radiusM, count } = this.#interest.near;
    const { flags } = viewer;
    let end: number;
    // The edge moves little from one time to the next, so few need ranking unless those prove too few.
    for (let limit = Math.min(1.5 * viewer.nearEdgeSquared, radiusM * radiusM); ; limit = radiusM * radiusM) {
      end = MAX_SLOTS;
      for (let i = 0; i < closest; i++) {
        const key = rankedKeys[i] * FOR_NEAR[flags[rankedSlots[i]] & TIER];
        rankedSlots[end] = rankedSlots[i];
        rankedKeys[end] = key;
        end += Number(key <= limit);
      }
      if (end - MAX_SLOTS >= count || limit === radiusM * radiusM) break;
    }
    const edgeSquared = keepLowest(MAX_SLOTS, end, count);
    viewer.nearEdgeSquared = end - MAX_SLOTS < count ? radiusM * radiusM : edgeSquared;
    for (let i = MAX_SLOTS; i < Math.min(end, MAX_SLOTS + count); i++)
      this.#choose(viewer, rankedSlots[i], Detail.near, tick);
  }

  #chooseMid(viewer: Viewer, closest: number, tick: number): void {
    const { reaches } = this.#store;
    const { count } = this.#interest.mid;
    let end = 0;
    for (let i = 0; i < closest; i++) {
      const slot = rankedSlots[i];
      rankedSlots[end] = slot;
      rankedKeys[end] = rankedKeys[i];
      end += Number(chosen[slot] === 0) & Number(reaches[slot] !== Detail.near);
    }
    if (end > count) keepLowest(0, end, count);
    for (let i = 0; i < Math.min(end, count); i++) this.#choose(viewer, rankedSlots[i], Detail.mid, tick);
  }

  #carryOver(viewer: Viewer, from: TrackedList, tier: Detail): void {
    const { flags } = viewer;
    const { entries, end } = from;
    const same = tier === Detail.near ? this.#near : this.#mid;
    for (
      let left = end, at = from.cursor;
      left > 0;
      left -= ENTRY_WORDS, at = at + ENTRY_WORDS === end ? 0 : at + ENTRY_WORDS
    ) {
      const slot = entries[at + SLOT];
      const next = chosen[slot] as Detail;
      if ((flags[slot] & TIER) !== tier) continue;
      chosen[slot] = 0;
      if (next === tier) {
        same.push(slot, entries[at + STATE], entries[at + OWED_MASK]);
      } else if (next !== 0) {
        const { maskAt, tieredMask } = this.#store.kindAt(slot);
        const owed = entries[at + OWED_MASK] | ANCHOR | tieredMask | (maskAt[next] & ~maskAt[tier]);
        (next === Detail.near ? this.#near : this.#mid).push(slot, entries[at + STATE] | UNUSUAL, owed);
        flags[slot] = (flags[slot] & ~TIER) | next;
      } else if (this.#belongsInFar(viewer, slot)) {
        viewer.moveToFar(slot);
      } else {
        viewer.retire(slot);
      }
    }
  }

  #admitNewcomers({ flags }: Viewer, { entries, newcomers }: TrackedList, tier: Detail): void {
    for (let i = 0; i < newcomers; i++) {
      const slot = entries[i * ENTRY_WORDS + SLOT];
      flags[slot] = (flags[slot] & ~(TIER | OWED)) | tier;
      chosen[slot] = 0;
    }
  }
}
