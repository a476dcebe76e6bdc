import { ANCHOR, TIER_REACH } from '@fraynet/replication';
import { Detail, type EntityId, type Interest, type TierSettings } from '@fraynet/schema';
import { SlotList, type EntityStore } from '@fraynet/world';
import { Contenders, NOTHING, PROMOTION } from './contenders.ts';
import { componentBits, entryOf, EVERY_COMPONENT, slotOf } from './entry.ts';
import { MAX_PROMOTED, type Holdings } from './holdings.ts';
import { foundSlots, foundSquared } from './neighbours.ts';
import { squaredDistance, xOf, yOf, zOf } from './places.ts';
import type { Scene } from './scene.ts';
import { HYSTERESIS, INCUMBENT, type Sight } from './sight.ts';
import { FAR, RETIRING } from './slot-flags.ts';
import { IS_PROMOTED, KNOWN_TICK, MEMBER_WORDS, NEWCOMER, UNBOUND, type TrackedList } from './tracked-list.ts';
import type { Viewer } from './viewer.ts';

/** A search widens by this factor until it has enough, and starts at most this much wider than the last one ended. */
const SEARCH_GROWTH = 1.3;
const MIN_SEARCH_M = 4;
const ROUNDING_M = 0.001;

/** How one tracked list is about to change. */
class Changes {
  /** The positions of members that leave, in order. */
  readonly vacancies = new SlotList();
  /** Members that come, two words each. */
  readonly arrivals = new SlotList();

  /** Arrivals take the places of those that leave, so the others' turns keep their rhythm. */
  applyTo(list: TrackedList): void {
    const { vacancies, arrivals } = this;
    let filled = 0;
    for (let i = 0; i < arrivals.length; i += MEMBER_WORDS) {
      const at = filled < vacancies.length ? vacancies.items[filled++] : list.end;
      list.put(at, arrivals.items[i], arrivals.items[i + KNOWN_TICK]);
    }
    for (let i = vacancies.length - 1; i >= filled; i--) list.removeAt(vacancies.items[i]);
    vacancies.length = arrivals.length = 0;
  }
}

/** Decides which entities are in the near and mid tiers of the viewer that is being served. */
export class Tiering {
  /** Those that have just fallen to the far tier. Its reader empties it. */
  readonly demoted = new SlotList();
  readonly #interest: Interest;
  readonly #store: EntityStore;
  readonly #scene: Scene;
  readonly #holdings: Holdings;
  readonly #sight: Sight;
  readonly #contenders = new Contenders();
  readonly #nearChanges = new Changes();
  readonly #midChanges = new Changes();

  constructor(interest: Interest, store: EntityStore, scene: Scene, holdings: Holdings, sight: Sight) {
    this.#interest = interest;
    this.#store = store;
    this.#scene = scene;
    this.#holdings = holdings;
    this.#sight = sight;
  }

  /** Whether every member is close enough for its tier's records, which hold only a position's low bits. */
  areInReach(viewer: Viewer): boolean {
    const { near, mid } = this.#holdings;
    const { travelCm } = this.#scene.places;
    return (
      (((near.safeUntilCm - travelCm) | 0) > 0 || this.#checkReach(viewer, near, this.#interest.near)) &&
      (((mid.safeUntilCm - travelCm) | 0) > 0 || this.#checkReach(viewer, mid, this.#interest.mid))
    );
  }

  /** Chooses both tiers afresh. Those that drop out of both fall to the far tier, or out of view. */
  retier(viewer: Viewer, promoted: readonly EntityId[], tick: number): void {
    const { near, mid } = this.#holdings;
    const { reaches } = this.#store;
    const interest = this.#interest;
    const contenders = this.#contenders;
    contenders.length = 0;
    const nearFarthest = contenders.addMembers(near, Detail.near, viewer.slot);
    const nearEnd = contenders.length;
    const midFarthest = contenders.addMembers(mid, Detail.mid, viewer.slot);
    const midEnd = contenders.length;
    const farthest = Math.max(nearFarthest, midFarthest);
    const areAllSeen = farthest <= Math.min(interest.allAroundM, interest.mid.radiusM) ** 2;
    if (!areAllSeen) this.#dismissUnseen();
    this.#enterPromoted(viewer, promoted);
    this.#enterStrangers(
      viewer,
      midEnd,
      areAllSeen && promoted.length === 0,
      Math.sqrt(farthest * INCUMBENT) + ROUNDING_M,
    );

    const nearEdge = contenders.contest(Detail.near, interest.near, 0, nearEnd, reaches);
    const midEdge = contenders.contest(Detail.mid, interest.mid, nearEnd, midEnd, reaches);
    this.#moveMembers(viewer, near, Detail.near, 0, nearEnd, this.#nearChanges);
    this.#moveMembers(viewer, mid, Detail.mid, nearEnd, midEnd, this.#midChanges);
    this.#admitStrangers(viewer, midEnd, tick);
    this.#nearChanges.applyTo(near);
    this.#midChanges.applyTo(mid);

    this.#noteFarthest(near, interest.near, Math.sqrt(nearEdge) * HYSTERESIS);
    this.#noteFarthest(mid, interest.mid, Math.sqrt(midEdge) * HYSTERESIS);
    viewer.nearEdgeSquared = Math.ceil(nearEdge) | 0;
    viewer.isRetierDue = false;
  }

  #checkReach({ slot }: Viewer, list: TrackedList, tier: TierSettings): boolean {
    const { words, end } = list;
    let farthest = 0;
    for (let at = list.start; at < end; at += MEMBER_WORDS) {
      const squared = squaredDistance(slotOf(words[at]), xOf(slot), yOf(slot), zOf(slot));
      if (squared > farthest && (words[at] & IS_PROMOTED) === 0) farthest = squared;
    }
    const farthestM = Math.sqrt(farthest);
    this.#noteFarthest(list, tier, farthestM);
    return farthestM <= tier.radiusM * TIER_REACH;
  }

  /** The viewer and a member may each use up half of the room that is left. */
  #noteFarthest(list: TrackedList, { radiusM }: TierSettings, farthestM: number): void {
    list.safeUntilCm = this.#scene.places.travelCm + Math.floor((100 * (radiusM * TIER_REACH - farthestM)) / 2);
  }

  #dismissUnseen(): void {
    const contenders = this.#contenders;
    const { staying } = this.#sight;
    const allAroundSquared = this.#interest.allAroundM ** 2;
    for (let position = 0; position < contenders.length; position++) {
      if (contenders.distanceAt(position) > allAroundSquared && !staying.holds(contenders.slotAt(position)))
        contenders.settle(position, NOTHING);
    }
  }

  #enterPromoted(viewer: Viewer, promoted: readonly EntityId[]): void {
    const contenders = this.#contenders;
    for (let i = 0; i < Math.min(promoted.length, MAX_PROMOTED); i++) {
      const slot = this.#store.slotOf(promoted[i]);
      if (slot === undefined || !this.#isEligible(viewer, slot)) continue;
      const position = contenders.positionOf(slot);
      contenders.settle(position < 0 ? contenders.addStranger(slot, 0) : position, PROMOTION);
    }
  }

  /**
   * Searches outward until it has the closest that can fill both tiers, so its cost follows their counts. While the
   * tiers are full, only a stranger within `edgeM` can displace a member.
   */
  #enterStrangers(viewer: Viewer, members: number, doAllCompete: boolean, edgeM: number): void {
    const { near, mid } = this.#interest;
    const contenders = this.#contenders;
    const wanted = near.count + mid.count;
    const lastM = Math.max(MIN_SEARCH_M, viewer.searchCm / 100);
    let radiusM = Math.min(members < wanted ? lastM : Math.min(edgeM, lastM * SEARCH_GROWTH), mid.radiusM);
    let strangers = 0;
    for (; ; radiusM = Math.min(Math.max(MIN_SEARCH_M, radiusM * SEARCH_GROWTH), mid.radiusM)) {
      strangers += this.#enterWithin(viewer, radiusM);
      if (radiusM === mid.radiusM) break;
      const within =
        doAllCompete && radiusM >= edgeM ? members : contenders.countWithin(members, radiusM ** 2 / INCUMBENT);
      if (within + strangers >= wanted) break;
    }
    viewer.searchCm = Math.ceil(100 * radiusM) | 0;
  }

  /** Returns how many it added. */
  #enterWithin(viewer: Viewer, radiusM: number): number {
    const contenders = this.#contenders;
    const { reaches } = this.#store;
    const { entering, staying } = this.#sight;
    const { flags } = this.#holdings;
    const nearSquared = this.#interest.near.radiusM ** 2;
    const seesAllAround = radiusM <= this.#interest.allAroundM;
    const found = this.#scene.neighbours.search(xOf(viewer.slot), yOf(viewer.slot), zOf(viewer.slot), radiusM);
    const before = contenders.length;
    for (let i = 0; (i = contenders.nextAbsent(foundSlots, i, found)) < found; i++) {
      const slot = foundSlots[i];
      if (!this.#isEligible(viewer, slot)) continue;
      if (reaches[slot] === Detail.near && foundSquared[i] > nearSquared) continue;
      if (seesAllAround || (flags.has(FAR, slot) ? staying : entering).holds(slot))
        contenders.addStranger(slot, foundSquared[i]);
    }
    return contenders.length - before;
  }

  #isEligible(viewer: Viewer, slot: number): boolean {
    const { reaches, visibleTo } = this.#store;
    const isSeen = (visibleTo[slot] & viewer.groups) !== 0 && reaches[slot] !== 0;
    return isSeen && slot !== viewer.slot && !this.#holdings.flags.has(RETIRING, slot);
  }

  /** The list's members are the contenders from `first` up to `end`. */
  #moveMembers(
    viewer: Viewer,
    list: TrackedList,
    tier: Detail,
    first: number,
    end: number,
    { vacancies }: Changes,
  ): void {
    const contenders = this.#contenders;
    const { words, start } = list;
    for (let position = first; (position = contenders.nextWithout(tier, position, end)) < end; position++) {
      const at = start + (position - first) * MEMBER_WORDS;
      const prize = contenders.prizeAt(position);
      const entry = words[at];
      if (prize === PROMOTION && tier === Detail.near) {
        words[at] |= IS_PROMOTED;
        continue;
      }
      vacancies.push(at);
      if (prize === NOTHING) {
        this.#drop(viewer, slotOf(entry));
      } else {
        const { maskAt, tieredMask } = this.#store.kindAt(slotOf(entry));
        const added = tier === Detail.mid ? maskAt[Detail.near] & ~maskAt[Detail.mid] : 0;
        this.#arrive(prize, entry | componentBits(ANCHOR | tieredMask | added), words[at + KNOWN_TICK]);
      }
    }
  }

  #drop(viewer: Viewer, slot: number): void {
    if (this.#store.reaches[slot] === Detail.far && this.#sight.staying.holds(slot)) {
      this.#holdings.moveToFar(viewer, slot);
      this.demoted.push(slot);
    } else {
      this.#holdings.retire(viewer, slot);
    }
  }

  #admitStrangers(viewer: Viewer, first: number, tick: number): void {
    const contenders = this.#contenders;
    for (let position = first; position < contenders.length; position++) {
      const prize = contenders.prizeAt(position);
      if (prize === NOTHING) continue;
      const slot = contenders.slotAt(position);
      this.#holdings.track(viewer, slot);
      this.#arrive(prize, entryOf(slot, EVERY_COMPONENT) | NEWCOMER | UNBOUND, tick | 0);
    }
  }

  #arrive(prize: number, entry: number, knownTick: number): void {
    const { arrivals } = prize === Detail.mid ? this.#midChanges : this.#nearChanges;
    arrivals.push(prize === PROMOTION ? entry | IS_PROMOTED : entry);
    arrivals.push(knownTick);
  }
}
