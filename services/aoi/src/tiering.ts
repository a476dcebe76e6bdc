import { ANCHOR } from '@fraynet/replication';
import { Detail, type EntityId, type Interest } from '@fraynet/schema';
import { grown, SlotList, type EntityStore } from '@fraynet/world';
import { Ranking } from './ranking.ts';
import { HYSTERESIS } from './sight.ts';
import { TrackedList } from './tracked-list.ts';
import { RETIRING, TIER, type Viewer } from './viewer.ts';

/** What being in a tier already does to an entity's squared distance, when it competes for that tier. */
const INCUMBENT = 1 / (HYSTERESIS * HYSTERESIS);
/** A search starts a little beyond where the last one ended, and widens by the second factor until it has enough. */
const SEARCH_MARGIN = 1.08;
const SEARCH_GROWTH = 1.5;
const MIN_SEARCH_M = 4;

/** Decides which entities are in which of a viewer's tiers. */
export class Tiering {
  readonly #interest: Interest;
  readonly #store: EntityStore;
  readonly #candidates = new SlotList();
  readonly #closest = new Ranking();
  readonly #near = new Ranking();
  readonly #mid = new Ranking();
  /** By slot: the tier that is chosen for it. All zeros between calls. */
  #chosen = new Uint8Array(0);
  readonly #chosenSlots = new SlotList();
  #spareNear = new TrackedList();
  #spareMid = new TrackedList();

  constructor(interest: Interest, store: EntityStore) {
    this.#interest = interest;
    this.#store = store;
  }

  /** Adds to the far tier whatever has come into view. */
  discover(viewer: Viewer): void {
    const { flags, sight } = viewer;
    const candidates = this.#candidates;
    this.#store.collect(sight.x, sight.z, this.#interest.far.radiusM, candidates);
    for (let i = 0; i < candidates.length; i++) {
      const slot = candidates.items[i];
      if (flags[slot] & (TIER | RETIRING) || slot === viewer.slot) continue;
      if (viewer.seesFar(this.#store, slot, false)) viewer.moveToFar(slot);
    }
  }

  /** Chooses the near and mid tiers afresh. Those that drop out of both fall to the far tier, or out of view. */
  retier(viewer: Viewer, promoted: readonly EntityId[]): void {
    const store = this.#store;
    this.#chosen = grown(this.#chosen, store.slotLimit);
    for (const id of promoted) {
      const slot = store.slotOf(id);
      if (slot !== undefined && this.#isEligible(viewer, slot)) this.#choose(slot, Detail.near);
    }
    this.#search(viewer);
    this.#chooseNear(viewer);
    this.#chooseMid();
    this.#rebuild(viewer);
    for (let i = 0; i < this.#chosenSlots.length; i++) this.#chosen[this.#chosenSlots.items[i]] = 0;
    this.#chosenSlots.length = 0;
    viewer.isRetierDue = false;
  }

  #isEligible(viewer: Viewer, slot: number): boolean {
    return (
      slot !== viewer.slot &&
      this.#chosen[slot] === 0 &&
      (viewer.flags[slot] & RETIRING) === 0 &&
      (this.#store.visibleTo[slot] & viewer.groups) !== 0 &&
      this.#store.kindAt(slot).countAt[Detail.near] > 0
    );
  }

  #choose(slot: number, tier: Detail): void {
    this.#chosen[slot] = tier;
    this.#chosenSlots.push(slot);
  }

  /** Searches outward until it has the closest that can fill both tiers, so its cost follows their counts. */
  #search(viewer: Viewer): void {
    const store = this.#store;
    const { near, mid } = this.#interest;
    const { flags, sight } = viewer;
    const closest = this.#closest;
    const wanted = near.count + mid.count;
    const nearSquared = near.radiusM * near.radiusM;
    for (
      let radiusM = Math.min(viewer.searchM, mid.radiusM);
      ;
      radiusM = Math.min(radiusM * SEARCH_GROWTH, mid.radiusM)
    ) {
      store.collect(sight.x, sight.z, radiusM * HYSTERESIS, this.#candidates);
      const { items, length } = this.#candidates;
      closest.reset(length);
      for (let i = 0; i < length; i++) {
        const slot = items[i];
        const tier = flags[slot] & TIER;
        const squared = store.squaredDistance(slot, sight.x, sight.y, sight.z);
        const key = tier === Detail.near || tier === Detail.mid ? squared * INCUMBENT : squared;
        if (key > radiusM * radiusM || !this.#isEligible(viewer, slot)) continue;
        if (key > nearSquared && store.kindAt(slot).countAt[Detail.mid] === 0) continue;
        if (sight.faces(store.x[slot] - sight.x, store.z[slot] - sight.z, squared, tier !== 0)) closest.push(slot, key);
      }
      if (closest.length >= wanted || radiusM === mid.radiusM) break;
    }
    const isFull = closest.length >= wanted;
    const edgeM = Math.sqrt(closest.keepLowest(wanted));
    viewer.searchM = isFull ? Math.max(MIN_SEARCH_M, edgeM * SEARCH_MARGIN) : mid.radiusM;
  }

  #chooseNear(viewer: Viewer): void {
    const { radiusM, count } = this.#interest.near;
    const closest = this.#closest;
    const near = this.#near;
    near.reset(closest.length);
    for (let i = 0; i < closest.length; i++) {
      const slot = closest.slots[i];
      const key = (viewer.flags[slot] & TIER) === Detail.mid ? closest.keys[i] / INCUMBENT : closest.keys[i];
      if (key <= radiusM * radiusM) near.push(slot, key);
    }
    const edgeSquared = near.keepLowest(count);
    viewer.nearEdgeSquared = near.length < count ? radiusM * radiusM : edgeSquared;
    for (let i = 0; i < near.length; i++) this.#choose(near.slots[i], Detail.near);
  }

  #chooseMid(): void {
    const closest = this.#closest;
    const mid = this.#mid;
    mid.reset(closest.length);
    for (let i = 0; i < closest.length; i++) {
      const slot = closest.slots[i];
      if (this.#chosen[slot] === 0 && this.#store.kindAt(slot).countAt[Detail.mid] > 0) mid.push(slot, closest.keys[i]);
    }
    if (mid.length > this.#interest.mid.count) mid.keepLowest(this.#interest.mid.count);
    for (let i = 0; i < mid.length; i++) this.#choose(mid.slots[i], Detail.mid);
  }

  /** Newcomers to both tiers go first, the rest keep their order of turns, and those that swap tiers go last. */
  #rebuild(viewer: Viewer): void {
    const near = this.#spareNear;
    const mid = this.#spareMid;
    const { flags } = viewer;
    const { items, length } = this.#chosenSlots;
    near.succeed(viewer.near);
    mid.succeed(viewer.mid);
    for (let i = 0; i < length; i++) {
      const tier = flags[items[i]] & TIER;
      if (tier === Detail.near || tier === Detail.mid) continue;
      const list = this.#chosen[items[i]] === Detail.near ? near : mid;
      list.push(items[i], -1, ANCHOR);
      list.newcomers++;
    }
    this.#carryOver(viewer, viewer.near, Detail.near, Detail.near, near);
    this.#carryOver(viewer, viewer.mid, Detail.mid, Detail.near, near);
    this.#carryOver(viewer, viewer.mid, Detail.mid, Detail.mid, mid);
    this.#carryOver(viewer, viewer.near, Detail.near, Detail.mid, mid);
    this.#dropUnchosen(viewer, viewer.near, Detail.near);
    this.#dropUnchosen(viewer, viewer.mid, Detail.mid);
    for (let i = 0; i < length; i++) flags[items[i]] = (flags[items[i]] & ~TIER) | this.#chosen[items[i]];
    this.#spareNear = viewer.near;
    this.#spareMid = viewer.mid;
    viewer.near = near;
    viewer.mid = mid;
  }

  #carryOver(viewer: Viewer, from: TrackedList, fromTier: Detail, toTier: Detail, to: TrackedList): void {
    for (let turn = 0; turn < from.length; turn++) {
      const index = from.indexOfTurn(turn);
      const slot = from.slots[index];
      if (this.#chosen[slot] !== toTier || (viewer.flags[slot] & TIER) !== fromTier) continue;
      let owed = from.owedMasks[index];
      if (fromTier !== toTier) {
        const { maskAt, tieredMask } = this.#store.kindAt(slot);
        owed |= ANCHOR | tieredMask | (maskAt[toTier] & ~maskAt[fromTier]);
      }
      to.push(slot, from.knownTicks[index], owed);
    }
  }

  #dropUnchosen(viewer: Viewer, list: TrackedList, tier: Detail): void {
    for (let i = 0; i < list.length; i++) {
      const slot = list.slots[i];
      if (this.#chosen[slot] !== 0 || (viewer.flags[slot] & TIER) !== tier) continue;
      if (viewer.seesFar(this.#store, slot, true)) viewer.moveToFar(slot);
      else viewer.retire(slot);
    }
  }
}
