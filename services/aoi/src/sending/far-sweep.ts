import { TIER_REACH } from '@fraynet/replication';
import { Detail, type TierSettings } from '@fraynet/schema';
import { firstSlot, GROUP_BITS, groupsFor, type EntityStore, type SlotList } from '@fraynet/world';
import { HYSTERESIS, type Sight } from '../interest/sight.ts';
import { xOf, zOf, type SpatialIndex } from '../interest/spatial-index.ts';
import { BOUND, FAR, MOVING, OWED, RETIRING, TRACKED, type TierTable } from '../viewers/tier-table.ts';
import { EVERY_COMPONENT } from '../viewers/tracked-list.ts';
import { SWEEP_IS_OVER, type Viewer } from '../viewers/viewer.ts';
import { batchPieces, type BatchPacker } from './batch-packer.ts';
import {
  AGE_BITS,
  cachedAges,
  cachedRecords,
  firstCacheRow,
  groupAges,
  IS_CACHED,
  LENGTH_MASK,
  LENGTH_SHIFT,
  MAX_AGE,
  NO_ROOM,
  STATUS_SHIFT,
  type RecordCache,
} from './record-cache.ts';

const FIRST_ROW = firstCacheRow(Detail.far);

interface FarParts {
  readonly store: EntityStore;
  readonly index: SpatialIndex;
  readonly tiers: TierTable;
  readonly sight: Sight;
  readonly packer: BatchPacker;
  readonly records: RecordCache;
}

/**
 * Sends the far tier of the selected viewer. The tier is only a flag for each slot. A sweep goes through the slots in
 * order, over several sends: it takes in what has come into sight, culls what has left it, and sends what has changed
 * since the sweep before began. So a crowd costs a viewer a byte for each entity, and time only as its budget allows.
 */
export class FarSweep {
  readonly #parts: FarParts;
  /** How far a viewer and an entity in its sight may each go, and still be in reach. */
  readonly #roomCm: number;
  /** How many more members this send should visit. Entities that come into view or leave it are not counted. */
  #visits = 0;

  constructor({ radiusM }: TierSettings, parts: FarParts) {
    this.#roomCm = Math.floor((100 * radiusM * (TIER_REACH - HYSTERESIS)) / 2) | 0;
    this.#parts = parts;
  }

  /**
   * Does one send's part of a sweep, which takes `everySends` sends, or longer if the budget is short. The slots in
   * `demoted` go first, and that list is emptied.
   */
  advance(viewer: Viewer, demoted: SlotList, everySends: number): void {
    const { items, length } = demoted;
    demoted.length = 0;
    const { tiers, records } = this.#parts;
    const { tick } = records;
    if (++viewer.sweepSends >= everySends && viewer.farCursor === SWEEP_IS_OVER) {
      viewer.lastSweepTick = viewer.sweepTick < 0 ? tick : viewer.sweepTick;
      viewer.sweepTick = tick;
      viewer.sweepSends = viewer.farCursor = 0;
      viewer.sightedGroup = -1;
    }
    const age = (tick - viewer.lastSweepTick) | 0;
    for (let i = 0; i < length; i++) if (!this.#write(viewer, items[i], age)) return;
    this.#visits = Math.ceil(viewer.farCount / everySends) | 0;
    this.#sweep(viewer, age);
    // A second visit in this send would have cleared the flag, yet a record of the same tick cannot show a stop.
    for (let i = 0; i < length; i++) tiers.flags.set(MOVING, items[i]);
  }

  #sweep(viewer: Viewer, age: number): void {
    const { store, index, tiers } = this.#parts;
    const groups = groupsFor(store.slotLimit);
    const firstGroup = viewer.farCursor >> GROUP_BITS;
    const firstAhead = -1 << viewer.farCursor;
    for (let group = firstGroup; (group = this.#nextOfInterest(viewer, group, groups)) < groups; group++) {
      const ahead = group === firstGroup ? firstAhead : -1;
      const members = tiers.flags.word(FAR, group) & ahead;
      if (group !== viewer.sightedGroup || ((viewer.sightedUntilCm - index.travelCm) | 0) < 0)
        this.#look(viewer, group, members, ahead);
      const { sightedBits } = viewer;
      const resting = this.#resting(group, members & sightedBits, age);
      let waiting = (members | (sightedBits & ahead)) ^ resting;
      while (waiting !== 0 && (waiting = this.#visitCached(group, waiting, members & sightedBits, age)) !== 0) {
        viewer.farCursor = firstSlot(group, waiting);
        if (!this.#visitUncached(viewer, viewer.farCursor, age)) return;
        waiting &= waiting - 1;
      }
      // Resting members are counted last, or they could use up every send's visits before the others had any.
      for (let left = resting; left !== 0; left &= left - 1) this.#visits--;
    }
    viewer.farCursor = SWEEP_IS_OVER;
  }

  /** The first group from `from` on that has members, or may have something in sight. */
  #nextOfInterest({ slot }: Viewer, from: number, to: number): number {
    const { index, tiers } = this.#parts;
    if (from >= to || tiers.flags.word(FAR, from) !== 0) return from;
    return tiers.flags.nextWith(FAR, from, index.farBands.nextInReach(from, to, xOf(slot), zOf(slot)));
  }

  /** The members in sight whose visits would send nothing, because nothing in their group has changed. */
  #resting(group: number, inSight: number, age: number): number {
    if (groupAges[group] < age || this.#visits <= 0) return 0;
    const { flags } = this.#parts.tiers;
    return inSight & flags.word(BOUND, group) & ~flags.word(OWED, group) & ~flags.word(MOVING, group);
  }

  /** Notes which of a group's members, and of the outsiders in `ahead`, are in sight. */
  #look(viewer: Viewer, group: number, members: number, ahead: number): void {
    const { index, sight } = this.#parts;
    const around = index.farBands.around(group, xOf(viewer.slot), zOf(viewer.slot)) & ahead;
    const outsiders = around === 0 ? 0 : around & ~this.#known(group);
    viewer.sightedGroup = group;
    viewer.sightedBits =
      (members | outsiders) === 0 ? 0 : sight.staying.filter(group, members) | sight.entering.filter(group, outsiders);
    viewer.sightedUntilCm = (index.travelCm + this.#roomCm) | 0;
  }

  #known(group: number): number {
    const { flags } = this.#parts.tiers;
    return flags.word(FAR, group) | flags.word(TRACKED, group) | flags.word(RETIRING, group);
  }

  /** As in `RoundRobin`, it stops at the first visit that the cache cannot serve. Returns the slots that are left. */
  #visitCached(group: number, waiting: number, inSight: number, age: number): number {
    const { packer, tiers } = this.#parts;
    const { flags } = tiers;
    const settled = inSight & flags.word(BOUND, group) & ~flags.word(OWED, group);
    const moving = flags.word(MOVING, group);
    const firstRow = FIRST_ROW | (group << GROUP_BITS);
    let count = packer.count | 0;
    let freeBytes = packer.freeBytes | 0;
    let visits = this.#visits | 0;
    let left = waiting | 0;
    for (; visits > 0; visits = (visits - 1) | 0) {
      const first = left & -left;
      if ((first & settled) === 0) break;
      const bit = 31 - Math.clz32(first);
      const record = cachedRecords[firstRow | bit];
      const ages = cachedAges[firstRow | bit];
      if ((((moving >> bit) & 1) | IS_CACHED) !== record >> STATUS_SHIFT) break;
      if (age < (ages & MAX_AGE) || age > ages >> AGE_BITS) break;
      const length = (record >> LENGTH_SHIFT) & LENGTH_MASK;
      if (length !== 0) {
        if (length > freeBytes) break;
        batchPieces[count] = record;
        count = (count + 1) | 0;
        freeBytes = (freeBytes - length) | 0;
      }
      left ^= first;
    }
    packer.extendTo(count, freeBytes);
    this.#visits = visits;
    return left;
  }

  /** What was noted as in sight may be a few sends old, so it looks again. Returns false if the visit must wait. */
  #visitUncached(viewer: Viewer, slot: number, age: number): boolean {
    const { tiers, sight } = this.#parts;
    if (!tiers.flags.has(FAR, slot)) {
      if (!this.#mayEnter(viewer, slot)) return true;
      tiers.moveToFar(viewer, slot);
    } else if (!sight.staying.holds(slot)) {
      tiers.retire(viewer, slot);
      return true;
    } else if (this.#visits-- <= 0) {
      return false;
    }
    return this.#write(viewer, slot, age);
  }

  #mayEnter(viewer: Viewer, slot: number): boolean {
    const { store, sight } = this.#parts;
    const isKnown = slot === viewer.slot || (this.#known(slot >> GROUP_BITS) & (1 << slot)) !== 0;
    const isShown = store.reaches[slot] === Detail.far && (store.visibleTo[slot] & viewer.groups) !== 0;
    // A free slot is nowhere, so it is never in sight.
    return !isKnown && isShown && sight.entering.holds(slot);
  }

  #write(viewer: Viewer, slot: number, age: number): boolean {
    const { tiers, records } = this.#parts;
    const { flags } = tiers;
    const owed = flags.has(OWED, slot) ? EVERY_COMPONENT : 0;
    const moved = records.write(viewer, Detail.far, slot, age, owed, flags.has(MOVING, slot), flags.has(BOUND, slot));
    if (moved === NO_ROOM) return false;
    flags.clear(OWED, slot);
    if (moved === 0) flags.clear(MOVING, slot);
    else flags.set(MOVING, slot);
    return true;
  }
}
