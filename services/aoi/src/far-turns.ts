import { Detail } from '@fraynet/schema';
import type { EntityStore, SlotList } from '@fraynet/world';
import type { BatchPacker } from './batch-packer.ts';
import { EVERY_COMPONENT } from './entry.ts';
import type { FarBands } from './far-bands.ts';
import type { Holdings } from './holdings.ts';
import { xOf, zOf } from './places.ts';
import { NO_ROOM, type RecordWriter } from './record-writer.ts';
import { batchPieces } from './scratch.ts';
import type { Sight } from './sight.ts';
import { BOUND, FAR, firstSlot, GROUP_BITS, groupsFor, MOVING, OWED, RETIRING, TRACKED } from './slot-flags.ts';
import { anchorOf, isUsualFor, lengthOf, usualRecord, usualRow, usualRows } from './usual-records.ts';
import { LAP_IS_OVER, type Viewer } from './viewer.ts';

const FAR_ROWS = usualRows(Detail.far);

export interface FarParts {
  readonly store: EntityStore;
  readonly bands: FarBands;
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
  /** How many more of its members' turns the send is due. To come into view or to leave it takes none. */
  #turns = 0;

  constructor(parts: FarParts) {
    this.#parts = parts;
  }

  /** A lap takes `everySends` sends, or longer if the budget binds. Those just `demoted` do not wait for it. */
  take(viewer: Viewer, demoted: SlotList, everySends: number): void {
    const { store, holdings, records } = this.#parts;
    const { tick } = records;
    if (++viewer.lapSends >= everySends && viewer.farCursor === LAP_IS_OVER) {
      viewer.lastLapTick = viewer.lapTick < 0 ? tick : viewer.lapTick;
      viewer.lapTick = tick;
      viewer.lapSends = viewer.farCursor = 0;
    }
    const age = (tick - viewer.lastLapTick) | 0;
    for (let i = 0; i < demoted.length; i++) if (!this.#write(viewer, demoted.items[i], age)) return;

    this.#turns = Math.ceil(viewer.farCount / everySends) | 0;
    const groups = groupsFor(store.slotLimit);
    for (let group = viewer.farCursor >> GROUP_BITS, ahead = -1 << viewer.farCursor; group < groups; group++) {
      let waiting = (holdings.flags.word(FAR, group) & ahead) | this.#discover(viewer, group, ahead);
      while (waiting !== 0 && (waiting = this.#takeUsual(group, waiting, age)) !== 0) {
        viewer.farCursor = firstSlot(group, waiting);
        if (!this.#takeUnusual(viewer, viewer.farCursor, age)) return;
        waiting &= waiting - 1;
      }
      ahead = -1;
    }
    viewer.farCursor = LAP_IS_OVER;
  }

  /** Those of a group's slots in `bits` that are out of view, and should not be. */
  #discover(viewer: Viewer, group: number, bits: number): number {
    const { store, bands, holdings, sight } = this.#parts;
    const { flags } = holdings;
    const { visibleTo } = store;
    const { groups, slot: own } = viewer;
    const known = flags.word(FAR, group) | flags.word(TRACKED, group) | flags.word(RETIRING, group);
    let found = 0;
    for (let left = bands.around(group, xOf(own), zOf(own)) & bits & ~known; left !== 0; left &= left - 1) {
      const slot = firstSlot(group, left);
      found |= (sight.entering.holds(slot) & Number((visibleTo[slot] & groups) !== 0)) << slot;
    }
    return group === own >> GROUP_BITS ? found & ~(1 << own) : found;
  }

  /** As in `TrackedTurns`: it stops at the first turn that wants anything but the usual record. Returns who is left. */
  #takeUsual(group: number, waiting: number, age: number): number {
    const { packer, holdings, sight } = this.#parts;
    const { flags } = holdings;
    const { staying } = sight;
    const settled = flags.word(BOUND, group) & ~flags.word(OWED, group);
    let moving = flags.word(MOVING, group);
    let { count } = packer;
    let freeBytes = packer.freeBytes;
    let turns = this.#turns;
    for (; waiting !== 0 && turns > 0; waiting &= waiting - 1, turns--) {
      const slot = firstSlot(group, waiting);
      const row = usualRow(FAR_ROWS, slot);
      const record = usualRecord(row);
      const length = lengthOf(record);
      const hasStopped = (moving >> slot) & ~anchorOf(record);
      if (((settled >> slot) & ~hasStopped & staying.holds(slot)) === 0 || !isUsualFor(row, age)) break;
      if (length === 0) continue;
      if (length > freeBytes) break;
      batchPieces[count++] = record;
      freeBytes -= length;
      moving |= anchorOf(record) << slot;
    }
    packer.extendTo(count, freeBytes);
    flags.setBits(MOVING, group, moving);
    this.#turns = turns;
    return waiting;
  }

  /** Returns false if the turn must wait for a later send. */
  #takeUnusual(viewer: Viewer, slot: number, age: number): boolean {
    const { holdings, sight } = this.#parts;
    if (!holdings.flags.has(FAR, slot)) {
      holdings.moveToFar(viewer, slot);
    } else if (sight.staying.holds(slot) === 0) {
      holdings.retire(viewer, slot);
      return true;
    } else if (this.#turns-- <= 0) {
      return false;
    }
    return this.#write(viewer, slot, age);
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
