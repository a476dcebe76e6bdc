import { ANCHOR, BINDING, detailOf, PROMOTED, type RecordForm } from '@fraynet/replication';
import { Detail, type KindLayout } from '@fraynet/schema';
import { groupsFor, VISIBLE_TO_ALL } from '@fraynet/world';
import { MAX_SLOTS, type Mirror } from '../mirror/mirror.ts';
import { BOUND, SENT, type SlotFlags } from '../viewers/tier-table.ts';
import { WAS_MOVING } from '../viewers/tracked-list.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Pieces } from './pieces.ts';

/*
 * In a crowd most viewers need the same record of an entity: what has changed in the last few ticks. An age is how many
 * ticks ago a viewer was last brought up to date on it. The cache has a row for each tier and slot, with one record and
 * the range of ages for which that record is right. It lasts for one bus message.
 *
 *   record   | is cached (1) | has the anchor (1) | length (11) | piece (16) |
 *   ages     | greatest age (15) | least age (15) |
 *
 * A length of zero means that nothing has changed. The round robin and the far sweep read the rows themselves, since V8
 * does not reliably inline a call.
 */
export const LENGTH_SHIFT = 16;
export const LENGTH_MASK = 0x7ff;
export const STATUS_SHIFT = 27;
/** The bits of a status. The first is the same as a member's mark, so that one comparison checks both. */
const HAS_ANCHOR = WAS_MOVING;
export const IS_CACHED = 2;
export const AGE_BITS = 15;
export const MAX_AGE = (1 << AGE_BITS) - 1;
const TIERS = 3;

export const cachedRecords = new Int32Array(TIERS * MAX_SLOTS);
export const cachedAges = new Int32Array(TIERS * MAX_SLOTS);
/** By group of slots: the greatest age for which nothing in the group has changed. */
export const groupAges = new Int32Array(groupsFor(MAX_SLOTS));

/** The row of slot 0, which the other slots' rows follow. `tier` is a `Detail`. */
export function firstCacheRow(tier: number): number {
  return (tier - 1) * MAX_SLOTS;
}

type Tier = typeof Detail.near | typeof Detail.mid | typeof Detail.far;

/** What `write` returns for a record that does not fit. */
export const NO_ROOM = -1;
/** More ticks than any age. */
const FOREVER = 1 << 30;

/** On a miss of the cache, works out the record that a visit needs, writes it, and caches it if others can use it. */
export class RecordCache {
  tick = 0;
  /** By tier: the age that most visits will have. Every cached near or mid record is right for that age. */
  readonly expectedAges = [0, 0, 0, 0];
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
    for (let tier = 1; tier <= TIERS; tier++)
      cachedRecords.fill(0, firstCacheRow(tier), firstCacheRow(tier) + slotLimit);
    for (let group = 0; group < groupsFor(slotLimit); group++)
      groupAges[group] = Math.min(FOREVER, tick - groupTicks[group]);
  }

  /**
   * Says what age most visits of a tier will have in this message. With `isAhead` it caches every entity's record for
   * that age now, since one pass costs far less than a miss for each.
   */
  expect(tier: Tier, age: number, isAhead: boolean): void {
    const { store } = this.#mirror;
    const { ids, reaches, slotLimit } = store;
    this.expectedAges[tier] = age;
    for (let slot = 0; isAhead && slot < slotLimit; slot++) {
      if (ids[slot] === 0 || reaches[slot] < tier) continue;
      const kind = store.kindAt(slot);
      this.#cache(tier, slot, kind, this.#changesOf(slot, kind.countAt[tier], age));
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
    if (owed === 0 && mask === changed && form !== PROMOTED && cachedRecords[firstCacheRow(form) + slot] === 0)
      this.#cache(form, slot, kind, mask);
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

  #cache(tier: Tier, slot: number, kind: KindLayout, mask: number): void {
    const age = this.expectedAges[tier];
    if (tier !== Detail.far && (age < this.#leastAge || age > this.#greatestAge)) return;
    // A reference to a hidden entity reads differently from one viewer to the next, and so does a group's component.
    if ((mask & kind.referenceMask) !== 0 && this.#mirror.references.readersOfAll(slot, mask) !== VISIBLE_TO_ALL)
      return;
    if ((mask & kind.guardedMask) !== 0) return;
    const piece = mask === 0 ? 0 : this.#pieces.record(tier, slot, kind, mask);
    const length = mask === 0 ? 0 : this.#pieces.lengthOf(piece);
    if (this.#leastAge > MAX_AGE) return;
    const row = firstCacheRow(tier) + slot;
    const status = IS_CACHED | (mask & ANCHOR ? HAS_ANCHOR : 0);
    cachedRecords[row] = (status << STATUS_SHIFT) | (length << LENGTH_SHIFT) | piece;
    cachedAges[row] = (Math.min(this.#greatestAge, MAX_AGE) << AGE_BITS) | this.#leastAge;
  }
}
