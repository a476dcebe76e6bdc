import { ANCHOR, CHUNK_BITS } from '@fraynet/replication';
import { Detail, type EntityId, type Interest, type TierSettings } from '@fraynet/schema';
import { firstSlot, grown, SlotList } from '@fraynet/world';
import type { Found } from '../scene/neighbours.ts';
import type { Scene } from '../scene/scene.ts';
import type { Censor } from '../sending/censor.ts';
import { BOUND, HELD, OWED, RETIRING, TRACKED } from '../viewers/holdings.ts';
import {
  componentBits,
  componentsOf,
  entryOf,
  EVERY_COMPONENT,
  Members,
  NEWCOMER,
  slotOf,
  UNBOUND,
  WAS_MOVING,
} from '../viewers/members.ts';
import type { Viewer } from '../viewers/viewer.ts';
import { Contest, LAST_TIER, WON_SHIFT } from './contest.ts';
import { HYSTERESIS, type Sight } from './sight.ts';

/** A search starts this much wider than the last one had to be, and grows by at most the second factor at a time. */
const SEARCH_MARGIN = 1.07;
const SEARCH_GROWTH = 2;
const MIN_SEARCH_M = 1;
/** The near tier is first looked for within this many times its last edge, squared. */
const NEAR_MARGIN = 2;
/** With more new entities than this in one send, it is cheaper to let each viewer find them at its next choice. */
const MAX_APPEARED = 256;
/** No zone promotes more for one player. Any beyond are left to their distance. */
const MAX_PROMOTED = 64;

/** Decides which entities are in the near and mid tiers of the viewer that is being served. */
export class TierChooser {
  readonly #interest: Interest;
  readonly #scene: Scene;
  readonly #sight: Sight;
  readonly #censor: Pick<Censor, 'newsSince'>;
  readonly #contest: Contest;
  /** By slot; see contest.ts. Between choices it is all zeros. */
  #standings = new Uint8Array(0);
  /** The winners that were in neither tier. */
  readonly #outsiders = new SlotList();
  readonly #leavers = new Members();
  readonly #nearArrivals = new Members();
  readonly #midArrivals = new Members();

  constructor(interest: Interest, scene: Scene, sight: Sight, censor: Pick<Censor, 'newsSince'>) {
    this.#interest = interest;
    this.#scene = scene;
    this.#sight = sight;
    this.#censor = censor;
    this.#contest = new Contest(scene.store);
  }

  /** Whether the viewer or one of its members has teleported, or an entity has appeared inside its near tier's edge. */
  isUpset({ slot: own, holdings, nearEdgeSquared }: Viewer): boolean {
    const { store, appeared, appearedCount } = this.#scene;
    for (let i = 0; i < appeared.chunks.length; i++) {
      const chunk = appeared.chunks.items[i];
      const mask = appeared.maskOf(chunk);
      if (mask & (holdings.word(TRACKED, chunk) | (chunk === own >> CHUNK_BITS ? 1 << own : 0))) return true;
      for (let left = appearedCount > MAX_APPEARED ? 0 : mask; left !== 0; left &= left - 1) {
        const slot = firstSlot(chunk, left);
        const squared = store.squaredDistance(slot, store.x[own], store.y[own], store.z[own]);
        if (squared <= nearEdgeSquared * store.weights[slot] ** 2) return true;
      }
    }
    return false;
  }

  /** Chooses both tiers afresh. Those that drop out of both fall to the far tier, or out of view. */
  choose(viewer: Viewer, promoted: readonly EntityId[]): void {
    const { store } = this.#scene;
    const { near, mid } = viewer;
    const standings = (this.#standings = grown(this.#standings, store.slotLimit));
    const outsiders = this.#outsiders;
    near.mark(standings, Detail.near);
    mid.mark(standings, Detail.mid);
    for (let i = 0; i < Math.min(promoted.length, MAX_PROMOTED); i++) {
      const slot = store.slotOf(promoted[i]);
      if (slot === undefined || standings[slot] > LAST_TIER || !this.#isEligible(viewer, slot)) continue;
      if (standings[slot] === 0) outsiders.push(slot);
      standings[slot] |= Detail.near << WON_SHIFT;
    }
    this.#holdContests(viewer);
    for (let i = 0; i < outsiders.length; i++) this.#admit(viewer, outsiders.items[i]);
    outsiders.length = 0;
    this.#release(viewer, near, Detail.near);
    this.#release(viewer, mid, Detail.mid);
    near.merge(this.#nearArrivals);
    mid.merge(this.#midArrivals);
    viewer.isChoiceDue = false;
  }

  /** Searches outward until no entity beyond could win a place, so the cost follows the tiers' counts. */
  #holdContests(viewer: Viewer): void {
    const { near, mid } = this.#interest;
    const maxM = mid.radiusM * HYSTERESIS;
    let radiusM = Math.min(viewer.searchCm / 100, maxM);
    let found = this.#gather(viewer, radiusM);
    let neededM = 0;
    for (let tier: Detail = Detail.near; tier <= Detail.mid; tier++) {
      const settings = tier === Detail.near ? near : mid;
      const guess = tier === Detail.near ? NEAR_MARGIN * viewer.nearEdgeSquared + 1 : radiusM * radiusM;
      let edge = this.#award(tier, settings, found, guess);
      for (; radiusM < searchNeededM(edge, settings); edge = this.#award(tier, settings, found, guess)) {
        radiusM = Math.min(searchNeededM(edge, settings), radiusM * SEARCH_GROWTH);
        found = this.#gather(viewer, radiusM);
      }
      neededM = Math.max(neededM, searchNeededM(edge, settings));
      this.#takeWinners(tier === Detail.near ? viewer.near : viewer.mid, tier, found);
      if (tier === Detail.near) viewer.nearEdgeSquared = Math.ceil(Math.min(edge, near.radiusM * near.radiusM)) | 0;
    }
    viewer.searchCm = Math.ceil(100 * Math.max(MIN_SEARCH_M, SEARCH_MARGIN * neededM)) | 0;
  }

  /** A contest is quickest among few, so it first takes only the keys up to a guess. */
  #award(tier: number, settings: TierSettings, found: Found, guess: number): number {
    const edge = this.#contest.award(tier, settings, found, this.#standings, guess);
    const maxKey = (settings.radiusM / this.#scene.leastWeight) ** 2 + 1;
    return edge < Infinity || guess >= maxKey
      ? edge
      : this.#contest.award(tier, settings, found, this.#standings, maxKey);
  }

  /** Those that the viewer may not have get an infinite distance. */
  #gather(viewer: Viewer, radiusM: number): Found {
    const { store, neighbours } = this.#scene;
    const { visibleTo, x, y, z } = store;
    const { slot: own, groups } = viewer;
    const { allAroundM, mid } = this.#interest;
    const allAroundSquared = allAroundM * allAroundM;
    const found = neighbours.search(x[own], y[own], z[own], radiusM, mid.radiusM * HYSTERESIS);
    const { slots, squared, length } = found;
    for (let i = 0; i < length; i++) {
      const slot = slots[i];
      const isShown = slot !== own && (visibleTo[slot] & groups) !== 0;
      if (!isShown || (squared[i] > allAroundSquared && !this.#isInSight(viewer, slot))) squared[i] = Infinity;
    }
    return found;
  }

  #isInSight({ holdings }: Viewer, slot: number): boolean {
    const { entering, staying } = this.#sight;
    if (entering.test(slot) === 1) return true;
    return staying.test(slot) === 1 && (this.#standings[slot] !== 0 || holdings.has(HELD, slot));
  }

  #isEligible({ slot: own, groups }: Viewer, slot: number): boolean {
    const { reaches, visibleTo } = this.#scene.store;
    return slot !== own && (visibleTo[slot] & groups) !== 0 && reaches[slot] !== 0;
  }

  #takeWinners(members: Members, tier: number, { slots, squared }: Found): void {
    const { winners, winnerCount } = this.#contest;
    const standings = this.#standings;
    const outsiders = this.#outsiders;
    const items = (outsiders.items = grown(outsiders.items, outsiders.length + winnerCount));
    let { length } = outsiders;
    let sum = 0;
    for (let i = 0; i < winnerCount; i++) {
      const slot = slots[winners[i]];
      const standing = standings[slot];
      standings[slot] = standing | (tier << WON_SHIFT);
      items[length] = slot;
      length += Number(standing === 0);
      sum += squared[winners[i]];
    }
    outsiders.length = length;
    // This is the radius of a disc that they would fill evenly. A few members beyond it matter little.
    members.windowCm = Math.ceil(100 * Math.sqrt((2 * sum) / Math.max(1, winnerCount))) | 0;
  }

  /** One that was in neither tier is owed everything. */
  #admit({ holdings }: Viewer, slot: number): void {
    const arrivals = this.#arrivalsOf(this.#standings[slot]);
    this.#standings[slot] = 0;
    if (holdings.has(RETIRING, slot)) return;
    const marks = UNBOUND | (holdings.has(HELD, slot) ? 0 : NEWCOMER);
    holdings.set(TRACKED, slot);
    holdings.clear(OWED, slot);
    arrivals.push(entryOf(slot, EVERY_COMPONENT) | marks, this.#scene.tick | 0);
  }

  #release(viewer: Viewer, members: Members, tier: Detail): void {
    const leavers = this.#leavers;
    members.keepOnly(this.#standings, tier | (tier << WON_SHIFT), leavers);
    for (let i = 0; i < leavers.length; i++) {
      const entry = leavers.entryAt(i);
      const slot = slotOf(entry);
      const standing = this.#standings[slot];
      this.#standings[slot] = 0;
      if (standing === tier) {
        this.#drop(viewer, entry, leavers.knownTickAt(i));
      } else {
        const { maskAt, tieredMask } = this.#scene.store.kindAt(slot);
        const added = tier === Detail.mid ? maskAt[Detail.near] & ~maskAt[Detail.mid] : 0;
        const owed = componentBits(ANCHOR | tieredMask | added);
        this.#arrivalsOf(standing).push(entry | owed, leavers.knownTickAt(i));
      }
    }
  }

  /** Bare pages take over a moving entity's anchor. Anything else that it still had to be sent needs a whole page. */
  #drop(viewer: Viewer, entry: number, knownTick: number): void {
    const { store, chunks } = this.#scene;
    const { holdings } = viewer;
    const slot = slotOf(entry);
    if (!holdings.has(HELD, slot) || store.reaches[slot] !== Detail.far || this.#sight.staying.test(slot) === 0) {
      holdings.retire(slot);
      return;
    }
    const news = this.#censor.newsSince(viewer, slot, Detail.far, this.#scene.tickOf(knownTick));
    const unsent =
      (news | componentsOf(entry) | (entry & WAS_MOVING ? ANCHOR : 0)) & store.kindAt(slot).maskAt[Detail.far];
    holdings.demote(slot);
    // A client ignores a notice that has overtaken the entity's first record, so then a page must say its tier.
    if (!holdings.has(BOUND, slot) || unsent & (chunks.isMoving(slot) ? ~ANCHOR : EVERY_COMPONENT))
      holdings.set(OWED, slot);
  }

  #arrivalsOf(standing: number): Members {
    return standing >> WON_SHIFT === Detail.near ? this.#nearArrivals : this.#midArrivals;
  }
}

/** How far a search must go to be sure of a tier: to where even a member would lose, or else to the tier's limit. */
function searchNeededM(edgeSquared: number, { radiusM }: TierSettings): number {
  return Math.min(Math.sqrt(edgeSquared), radiusM) * HYSTERESIS;
}
