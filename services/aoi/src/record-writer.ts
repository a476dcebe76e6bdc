import { ANCHOR, BINDING, detailOf, PROMOTED, type RecordForm } from '@fraynet/replication';
import { Detail, type KindLayout } from '@fraynet/schema';
import { groupsFor, VISIBLE_TO_ALL } from '@fraynet/world';
import type { BatchPacker } from './batch-packer.ts';
import type { Mirror } from './mirror.ts';
import type { Pieces } from './pieces.ts';
import { BOUND, SENT, type SlotFlags } from './slot-flags.ts';
import { firstUsualRow, groupAges, noteUsualRecord, usualRecords } from './usual-records.ts';
import type { Viewer } from './viewer.ts';

export type Tier = typeof Detail.near | typeof Detail.mid | typeof Detail.far;

/** What `write` returns for a record that does not fit. */
export const NO_ROOM = -1;
/** Longer than any record is usual for. */
const FOREVER = 1 << 30;

/** Works out which record a turn needs the long way, which holds for every case, and notes it if others can use it. */
export class RecordWriter {
  tick = 0;
  /** By tier. In the near and mid tiers, every record that is noted is right for this age. */
  readonly usualAges = [0, 0, 0, 0];
  readonly #mirror: Mirror;
  readonly #pieces: Pieces;
  readonly #packer: BatchPacker;
  readonly #flags: SlotFlags;
  /** The ages for which the last answer of `#changesOf` holds. */
  #leastAge = 0;
  #greatestAge = 0;

  constructor(mirror: Mirror, pieces: Pieces, packer: BatchPacker, flags: SlotFlags) {
    this.#mirror = mirror;
    this.#pieces = pieces;
    this.#packer = packer;
    this.#flags = flags;
  }

  /** Call as a message begins. */
  begin(tick: number): void {
    const { groupTicks, slotLimit } = this.#mirror.store;
    this.tick = tick;
    for (let group = 0; group < groupsFor(slotLimit); group++)
      groupAges[group] = Math.min(FOREVER, tick - groupTicks[group]);
  }

  /**
   * Says what age most turns of a tier will have in this message. With `isAhead` it notes every entity's record for
   * that age now, since one pass costs far less than a miss for each in the turns' loops.
   */
  expect(tier: Tier, age: number, isAhead: boolean): void {
    const { store } = this.#mirror;
    const { ids, reaches, slotLimit } = store;
    this.usualAges[tier] = age;
    for (let slot = 0; isAhead && slot < slotLimit; slot++) {
      if (ids[slot] === 0 || reaches[slot] < tier) continue;
      const kind = store.kindAt(slot);
      this.#noteUsual(tier, slot, kind, this.#changesOf(slot, kind.countAt[tier], age));
    }
  }

  /**
   * Sends the changes of the last `age` ticks and what is owed, and the anchor if `wasMoving`. Returns 1 if the record
   * may have moved the entity, 0 if not, or `NO_ROOM`.
   */
  write(
    viewer: Viewer,
    form: RecordForm,
    slot: number,
    age: number,
    owedMask: number,
    wasMoving: boolean,
    isBound: boolean,
  ): number {
    const kind = this.#mirror.store.kindAt(slot);
    const detail = detailOf(form);
    const owed = owedMask & kind.maskAt[detail];
    const changed = owed === kind.maskAt[detail] ? 0 : this.#changesOf(slot, kind.countAt[detail], age);
    const unseen = changed & kind.guardedMask && this.#mirror.guards.unseenSince(slot, viewer.groups, this.tick - age);
    const news = (changed & ~unseen) | owed;
    let mask = news | (wasMoving ? ANCHOR : 0);
    // Any of an entity's first records may be the one that spawns it on the client, so each can.
    if (mask !== 0 && !isBound) mask |= BINDING | ANCHOR | kind.maskAt[Detail.far];
    if (owed === 0 && mask === changed && form !== PROMOTED && usualRecords[firstUsualRow(form) + slot] === 0)
      this.#noteUsual(form, slot, kind, mask);
    if (mask === 0) return 0;

    const piece = this.#pieces.recordFor(viewer, form, slot, kind, mask);
    if (!this.#packer.put(viewer, piece)) return NO_ROOM;
    if (!isBound) {
      this.#packer.awaitVerdictOn(piece);
      this.#flags.set(SENT, slot);
    }
    return news & ANCHOR;
  }

  isBound(slot: number): boolean {
    return this.#flags.has(BOUND, slot);
  }

  /** Which of an entity's first `count` components have changed in the last `age` ticks. */
  #changesOf(slot: number, count: number, age: number): number {
    const { store } = this.#mirror;
    const { tick } = this;
    let changed = 0;
    let leastAge = 0;
    let greatestAge = FOREVER;
    for (let component = 0; component < count; component++) {
      const ticks = tick - store.changedTick(slot, component);
      const sinceChange = ticks < FOREVER ? ticks | 0 : FOREVER;
      if (sinceChange < age) {
        changed |= 1 << component;
        if (sinceChange >= leastAge) leastAge = sinceChange + 1;
      } else if (sinceChange < greatestAge) {
        greatestAge = sinceChange;
      }
    }
    this.#leastAge = leastAge;
    this.#greatestAge = greatestAge;
    return changed;
  }

  #noteUsual(tier: Tier, slot: number, kind: KindLayout, mask: number): void {
    const age = this.usualAges[tier];
    if (tier !== Detail.far && (age < this.#leastAge || age > this.#greatestAge)) return;
    // A reference to a hidden entity reads differently from one viewer to the next, and so does a group's component.
    if ((mask & kind.referenceMask) !== 0 && this.#mirror.references.readersOfAll(slot, mask) !== VISIBLE_TO_ALL)
      return;
    if ((mask & kind.guardedMask) !== 0) return;
    const piece = mask === 0 ? 0 : this.#pieces.record(tier, slot, kind, mask);
    const length = mask === 0 ? 0 : this.#pieces.lengthOf(piece);
    noteUsualRecord(
      firstUsualRow(tier) + slot,
      this.#leastAge,
      this.#greatestAge,
      piece,
      length,
      (mask & ANCHOR) !== 0,
    );
  }
}
