import { ANCHOR, TIER_REACH } from '@fraynet/replication';
import { Detail, type EntityId, type Interest, type TierSettings } from '@fraynet/schema';
import { grown, SlotList, type EntityStore } from '@fraynet/world';
import { FAR, MAX_PROMOTED, RETIRING, type TierTable } from '../viewers/tier-table.ts';
import {
  componentBits,
  entryOf,
  EVERY_COMPONENT,
  IS_PROMOTED,
  KNOWN_TICK,
  MEMBER_WORDS,
  NEWCOMER,
  slotOf,
  UNBOUND,
  type TrackedList,
} from '../viewers/tracked-list.ts';
import type { Viewer } from '../viewers/viewer.ts';
import { Contenders, distances, NOTHING, outcomes, PROMOTION, slots } from './contenders.ts';
import { HYSTERESIS, INCUMBENT, type Sight } from './sight.ts';
import { foundSlots, foundSquared, squaredDistance, xOf, yOf, zOf, type SpatialIndex } from './spatial-index.ts';

/** A search widens by this factor until it has enough, and starts at most this much wider than the last one ended. */
const SEARCH_GROWTH = 1.3;
const MIN_SEARCH_M = 4;
const ROUNDING_M = 0.001;
/** With more new entities than this in one send, it is cheaper to let each viewer find them at its next choice. */
const MAX_APPEARED = 256;

/** How one tracked list is about to change. */
class Changes {
  /** The positions of members that leave, in order. */
  readonly vacancies = new SlotList();
  /** Members that come, two words each. */
  readonly arrivals = new SlotList();

  /** Arrivals take the places of those that leave, so that the others are still visited at even intervals. */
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
export class TierChooser {
  /** The slots that have just fallen to the far tier. The far sweep empties it. */
  readonly demoted = new SlotList();
  readonly #interest: Interest;
  readonly #store: EntityStore;
  readonly #index: SpatialIndex;
  readonly #tiers: TierTable;
  readonly #sight: Sight;
  readonly #contenders = new Contenders();
  readonly #nearChanges = new Changes();
  readonly #midChanges = new Changes();
  /** By slot: the squared distance to the closest entity that has appeared since the last send. */
  #appearedSquared = new Float64Array(0);

  constructor(interest: Interest, store: EntityStore, index: SpatialIndex, tiers: TierTable, sight: Sight) {
    this.#interest = interest;
    this.#store = store;
    this.#index = index;
    this.#tiers = tiers;
    this.#sight = sight;
  }

  /** Call once a send, with the slots of the entities that have appeared. It empties the list. */
  noteAppeared(appeared: SlotList): void {
    const closest = (this.#appearedSquared = grown(this.#appearedSquared, this.#store.slotLimit).fill(Infinity));
    const { x, y, z } = this.#store;
    for (let i = 0; i < appeared.length && appeared.length <= MAX_APPEARED; i++) {
      const slot = appeared.items[i];
      const found = this.#index.grid.search(x[slot], y[slot], z[slot], this.#interest.near.radiusM);
      for (let j = 0; j < found; j++) closest[foundSlots[j]] = Math.min(closest[foundSlots[j]], foundSquared[j]);
    }
    appeared.length = 0;
  }

  /**
   * Whether the tiers can wait for the next regular choice. They cannot if an entity has appeared inside the near tier's
   * edge, or if a member is too far away for its tier's records, which hold only a position's low bits.
   */
  areStillValid(viewer: Viewer): boolean {
    if (this.#appearedSquared[viewer.slot] <= viewer.nearEdgeSquared) return false;
    const { near, mid } = this.#tiers;
    const { travelCm } = this.#index;
    return (
      (((near.safeUntilCm - travelCm) | 0) > 0 || this.#checkReach(viewer, near, this.#interest.near)) &&
      (((mid.safeUntilCm - travelCm) | 0) > 0 || this.#checkReach(viewer, mid, this.#interest.mid))
    );
  }

  /** Chooses both tiers afresh. Those that drop out of both fall to the far tier, or out of view. */
  retier(viewer: Viewer, promoted: readonly EntityId[], tick: number): void {
    const { near, mid } = this.#tiers;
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
    const edgeM = Math.sqrt(farthest * INCUMBENT) + ROUNDING_M;
    this.#enterOutsiders(viewer, midEnd, areAllSeen && promoted.length === 0, edgeM);

    const nearEdge = contenders.contest(Detail.near, interest.near, 0, nearEnd, reaches);
    const midEdge = contenders.contest(Detail.mid, interest.mid, nearEnd, midEnd, reaches);
    this.#moveMembers(viewer, near, Detail.near, 0, nearEnd);
    this.#moveMembers(viewer, mid, Detail.mid, nearEnd, midEnd);
    this.#admitOutsiders(viewer, midEnd, tick);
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

  /** Notes how long the list is sure to stay in reach. The viewer and a member may each move by half of the margin. */
  #noteFarthest(list: TrackedList, { radiusM }: TierSettings, farthestM: number): void {
    list.safeUntilCm = this.#index.travelCm + Math.floor((100 * (radiusM * TIER_REACH - farthestM)) / 2);
  }

  #dismissUnseen(): void {
    const contenders = this.#contenders;
    const { staying } = this.#sight;
    const allAroundSquared = this.#interest.allAroundM ** 2;
    for (let i = 0; i < contenders.length; i++) {
      if (distances[i] > allAroundSquared && !staying.holds(slots[i])) contenders.settle(i, NOTHING);
    }
  }

  #enterPromoted(viewer: Viewer, promoted: readonly EntityId[]): void {
    const contenders = this.#contenders;
    for (let i = 0; i < Math.min(promoted.length, MAX_PROMOTED); i++) {
      const slot = this.#store.slotOf(promoted[i]);
      if (slot === undefined || !this.#isEligible(viewer, slot)) continue;
      const index = contenders.indexOf(slot);
      contenders.settle(index < 0 ? contenders.addOutsider(slot, 0) : index, PROMOTION);
    }
  }

  /**
   * Searches outward until it has the closest that can fill both tiers, so its cost follows their counts. While the
   * tiers are full, only an outsider within `edgeM` can displace a member.
   */
  #enterOutsiders(viewer: Viewer, members: number, doAllCompete: boolean, edgeM: number): void {
    const { near, mid } = this.#interest;
    const contenders = this.#contenders;
    const wanted = near.count + mid.count;
    const lastM = Math.max(MIN_SEARCH_M, viewer.searchCm / 100);
    let radiusM = Math.min(members < wanted ? lastM : Math.min(edgeM, lastM * SEARCH_GROWTH), mid.radiusM);
    let outsiders = 0;
    for (; ; radiusM = Math.min(Math.max(MIN_SEARCH_M, radiusM * SEARCH_GROWTH), mid.radiusM)) {
      outsiders += this.#enterWithin(viewer, radiusM);
      if (radiusM === mid.radiusM) break;
      const within =
        doAllCompete && radiusM >= edgeM ? members : contenders.countWithin(members, radiusM ** 2 / INCUMBENT);
      if (within + outsiders >= wanted) break;
    }
    viewer.searchCm = Math.ceil(100 * radiusM) | 0;
  }

  /** Returns how many it added. */
  #enterWithin(viewer: Viewer, radiusM: number): number {
    const contenders = this.#contenders;
    const { reaches } = this.#store;
    const { entering, staying } = this.#sight;
    const { flags } = this.#tiers;
    const nearSquared = this.#interest.near.radiusM ** 2;
    const seesAllAround = radiusM <= this.#interest.allAroundM;
    const found = this.#index.grid.search(xOf(viewer.slot), yOf(viewer.slot), zOf(viewer.slot), radiusM);
    const before = contenders.length;
    for (let i = 0; (i = contenders.nextAbsent(foundSlots, i, found)) < found; i++) {
      const slot = foundSlots[i];
      if (!this.#isEligible(viewer, slot)) continue;
      if (reaches[slot] === Detail.near && foundSquared[i] > nearSquared) continue;
      if (seesAllAround || (flags.has(FAR, slot) ? staying : entering).holds(slot))
        contenders.addOutsider(slot, foundSquared[i]);
    }
    return contenders.length - before;
  }

  #isEligible(viewer: Viewer, slot: number): boolean {
    const { reaches, visibleTo } = this.#store;
    const isSeen = (visibleTo[slot] & viewer.groups) !== 0 && reaches[slot] !== 0;
    return isSeen && slot !== viewer.slot && !this.#tiers.flags.has(RETIRING, slot);
  }

  /** The list's members are the contenders from `first` up to `end`. */
  #moveMembers(viewer: Viewer, list: TrackedList, tier: Detail, first: number, end: number): void {
    const { vacancies } = tier === Detail.mid ? this.#midChanges : this.#nearChanges;
    const contenders = this.#contenders;
    const { words, start } = list;
    for (let i = first; (i = contenders.nextWithout(tier, i, end)) < end; i++) {
      const at = start + (i - first) * MEMBER_WORDS;
      const outcome = outcomes[i];
      const entry = words[at];
      if (outcome === PROMOTION && tier === Detail.near) {
        words[at] |= IS_PROMOTED;
        continue;
      }
      vacancies.push(at);
      if (outcome === NOTHING) {
        this.#drop(viewer, slotOf(entry));
      } else {
        const { maskAt, tieredMask } = this.#store.kindAt(slotOf(entry));
        const added = tier === Detail.mid ? maskAt[Detail.near] & ~maskAt[Detail.mid] : 0;
        this.#arrive(outcome, entry | componentBits(ANCHOR | tieredMask | added), words[at + KNOWN_TICK]);
      }
    }
  }

  #drop(viewer: Viewer, slot: number): void {
    if (this.#store.reaches[slot] === Detail.far && this.#sight.staying.holds(slot)) {
      this.#tiers.moveToFar(viewer, slot);
      this.demoted.push(slot);
    } else {
      this.#tiers.retire(viewer, slot);
    }
  }

  #admitOutsiders(viewer: Viewer, first: number, tick: number): void {
    const contenders = this.#contenders;
    for (let i = first; i < contenders.length; i++) {
      const outcome = outcomes[i];
      if (outcome === NOTHING) continue;
      const slot = slots[i];
      this.#tiers.track(viewer, slot);
      this.#arrive(outcome, entryOf(slot, EVERY_COMPONENT) | NEWCOMER | UNBOUND, tick | 0);
    }
  }

  #arrive(outcome: number, entry: number, knownTick: number): void {
    const { arrivals } = outcome === Detail.mid ? this.#midChanges : this.#nearChanges;
    arrivals.push(outcome === PROMOTION ? entry | IS_PROMOTED : entry);
    arrivals.push(knownTick);
  }
}
