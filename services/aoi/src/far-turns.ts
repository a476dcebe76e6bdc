import { TIER_REACH } from '@fraynet/replication';
import { Detail, type TierSettings } from '@fraynet/schema';
import { firstSlot, GROUP_BITS, groupsFor, type EntityStore, type SlotList } from '@fraynet/world';
import type { BatchPacker } from './batch-packer.ts';
import { EVERY_COMPONENT } from './entry.ts';
import type { Holdings } from './holdings.ts';
import { xOf, zOf } from './places.ts';
import { NO_ROOM, type RecordWriter } from './record-writer.ts';
import type { Scene } from './scene.ts';
import { batchPieces } from './scratch.ts';
import { HYSTERESIS, type Sight } from './sight.ts';
import { BOUND, FAR, MOVING, OWED, RETIRING, TRACKED } from './slot-flags.ts';
import {
  AGE_BITS,
  firstUsualRow,
  groupAges,
  IS_NOTED,
  LENGTH_MASK,
  LENGTH_SHIFT,
  MAX_AGE,
  STATUS_SHIFT,
  usualAges,
  usualRecords,
} from './usual-records.ts';
import { LAP_IS_OVER, type Viewer } from './viewer.ts';

const FIRST_ROW = firstUsualRow(Detail.far);

export interface FarParts {
  readonly store: EntityStore;
  readonly scene: Scene;
  readonly holdings: Holdings;
  readonly sight: Sight;
  readonly packer: BatchPacker;
  readonly records: RecordWriter;
}

/**
 * Takes the turns of the far tier, for the viewer that is being served. The tier is only a flag for each slot, and a
 * lap goes through the slots in order: it takes in what has come into sight, culls what has left it, and sends what has
 * changed since the lap before began. So a crowd costs a viewer a byte an entity, and time only as its budget allows.
 */
export class FarTurns {
  readonly #parts: FarParts;
  /** How far a viewer and an entity in its sight may each go, and still be in reach. */
  readonly #roomCm: number;
  /** How many more of its members' turns the send is due. To come into view or to leave it takes none. */
  #turns = 0;

  constructor({ radiusM }: TierSettings, parts: FarParts) {
    this.#roomCm = Math.floor((100 * radiusM * (TIER_REACH - HYSTERESIS)) / 2) | 0;
    this.#parts = parts;
  }

  /** A lap takes `everySends` sends, or longer if the budget binds. Those just `demoted` do not wait for it. */
  take(viewer: Viewer, demoted: SlotList, everySends: number): void {
    const { holdings, records } = this.#parts;
    const { tick } = records;
    if (++viewer.lapSends >= everySends && viewer.farCursor === LAP_IS_OVER) {
      viewer.lastLapTick = viewer.lapTick < 0 ? tick : viewer.lapTick;
      viewer.lapTick = tick;
      viewer.lapSends = viewer.farCursor = 0;
      viewer.sightedGroup = -1;
    }
    const age = (tick - viewer.lastLapTick) | 0;
    for (let i = 0; i < demoted.length; i++) if (!this.#write(viewer, demoted.items[i], age)) return;
    this.#turns = Math.ceil(viewer.farCount / everySends) | 0;
    this.#goOn(viewer, age);
    // The lap may have come to one of them too. A second record of the same tick does not tell the client of a stop.
    for (let i = 0; i < demoted.length; i++) holdings.flags.set(MOVING, demoted.items[i]);
  }

  #goOn(viewer: Viewer, age: number): void {
    const { store, scene, holdings } = this.#parts;
    const groups = groupsFor(store.slotLimit);
    const firstGroup = viewer.farCursor >> GROUP_BITS;
    const firstAhead = -1 << viewer.farCursor;
    for (let group = firstGroup; (group = this.#nextOfInterest(viewer, group, groups)) < groups; group++) {
      const ahead = group === firstGroup ? firstAhead : -1;
      const members = holdings.flags.word(FAR, group) & ahead;
      if (group !== viewer.sightedGroup || ((viewer.sightedUntilCm - scene.places.travelCm) | 0) < 0)
        this.#look(viewer, group, members, ahead);
      const { sightedBits } = viewer;
      const resting = this.#resting(group, members & sightedBits, age);
      let waiting = (members | (sightedBits & ahead)) ^ resting;
      while (waiting !== 0 && (waiting = this.#takeUsual(group, waiting, members & sightedBits, age)) !== 0) {
        viewer.farCursor = firstSlot(group, waiting);
        if (!this.#takeUnusual(viewer, viewer.farCursor, age)) return;
        waiting &= waiting - 1;
      }
      // Only now, or they could use up each send's turns before the others had theirs.
      for (let left = resting; left !== 0; left &= left - 1) this.#turns--;
    }
    viewer.farCursor = LAP_IS_OVER;
  }

  /** The first group from `from` on that has members, or may have something in sight. */
  #nextOfInterest({ slot }: Viewer, from: number, to: number): number {
    const { scene, holdings } = this.#parts;
    if (from >= to || holdings.flags.word(FAR, from) !== 0) return from;
    return holdings.flags.nextWith(FAR, from, scene.farBands.nextInReach(from, to, xOf(slot), zOf(slot)));
  }

  /** If nothing in the group has changed: those of its members whose turns would send nothing. */
  #resting(group: number, inSight: number, age: number): number {
    if (groupAges[group] < age || this.#turns <= 0) return 0;
    const { flags } = this.#parts.holdings;
    return inSight & flags.word(BOUND, group) & ~flags.word(OWED, group) & ~flags.word(MOVING, group);
  }

  /** Notes which of a group's members, and of the strangers in `ahead`, are in sight. */
  #look(viewer: Viewer, group: number, members: number, ahead: number): void {
    const { scene, sight } = this.#parts;
    const around = scene.farBands.around(group, xOf(viewer.slot), zOf(viewer.slot)) & ahead;
    const strangers = around === 0 ? 0 : around & ~this.#known(group);
    viewer.sightedGroup = group;
    viewer.sightedBits =
      (members | strangers) === 0 ? 0 : sight.staying.filter(group, members) | sight.entering.filter(group, strangers);
    viewer.sightedUntilCm = (scene.places.travelCm + this.#roomCm) | 0;
  }

  #known(group: number): number {
    const { flags } = this.#parts.holdings;
    return flags.word(FAR, group) | flags.word(TRACKED, group) | flags.word(RETIRING, group);
  }

  /** As in `TrackedTurns`: it stops at the first turn that wants anything but the usual record. Returns who is left. */
  #takeUsual(group: number, waiting: number, inSight: number, age: number): number {
    const { packer, holdings } = this.#parts;
    const { flags } = holdings;
    const settled = inSight & flags.word(BOUND, group) & ~flags.word(OWED, group);
    const moving = flags.word(MOVING, group);
    const firstRow = FIRST_ROW | (group << GROUP_BITS);
    let count = packer.count | 0;
    let freeBytes = packer.freeBytes | 0;
    let turns = this.#turns | 0;
    let left = waiting | 0;
    for (; turns > 0; turns = (turns - 1) | 0) {
      const first = left & -left;
      if ((first & settled) === 0) break;
      const bit = 31 - Math.clz32(first);
      const record = usualRecords[firstRow | bit];
      const ages = usualAges[firstRow | bit];
      if ((((moving >> bit) & 1) | IS_NOTED) !== record >> STATUS_SHIFT) break;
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
    this.#turns = turns;
    return left;
  }

  /** What was in sight may be a few sends old, so it looks again. Returns false if the turn must wait. */
  #takeUnusual(viewer: Viewer, slot: number, age: number): boolean {
    const { holdings, sight } = this.#parts;
    if (!holdings.flags.has(FAR, slot)) {
      if (!this.#mayEnter(viewer, slot)) return true;
      holdings.moveToFar(viewer, slot);
    } else if (!sight.staying.holds(slot)) {
      holdings.retire(viewer, slot);
      return true;
    } else if (this.#turns-- <= 0) {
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
    const { holdings, records } = this.#parts;
    const { flags } = holdings;
    const owed = flags.has(OWED, slot) ? EVERY_COMPONENT : 0;
    const moved = records.write(viewer, Detail.far, slot, age, owed, flags.has(MOVING, slot), flags.has(BOUND, slot));
    if (moved === NO_ROOM) return false;
    flags.clear(OWED, slot);
    if (moved === 0) flags.clear(MOVING, slot);
    else flags.set(MOVING, slot);
    return true;
  }
}
