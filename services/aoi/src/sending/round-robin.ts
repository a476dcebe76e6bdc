import { PROMOTED, TIER_REACH } from '@fraynet/replication';
import type { Detail } from '@fraynet/schema';
import { GROUP_BITS } from '@fraynet/world';
import { squaredDistance, xOf, yOf, zOf } from '../interest/spatial-index.ts';
import {
  componentsOf,
  IS_PROMOTED,
  KNOWN_TICK,
  MEMBER_WORDS,
  NEWCOMER,
  SLOT_SHIFT,
  slotOf,
  STATE_BITS,
  UNBOUND,
  WAS_MOVING,
  type TrackedList,
} from '../viewers/tracked-list.ts';
import type { Viewer } from '../viewers/viewer.ts';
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

type TrackedTier = typeof Detail.near | typeof Detail.mid;

/**
 * Goes round the near or the mid tier of the selected viewer. A visit to a member sends what has changed since its last
 * visit. The next send goes on where this one stopped, so a tight budget slows all members alike.
 */
export class RoundRobin {
  readonly #tier: TrackedTier;
  readonly #firstRow: number;
  readonly #reachSquared: number;
  readonly #list: TrackedList;
  readonly #packer: BatchPacker;
  readonly #records: RecordCache;

  constructor(tier: TrackedTier, radiusM: number, list: TrackedList, packer: BatchPacker, records: RecordCache) {
    this.#tier = tier;
    this.#firstRow = firstCacheRow(tier);
    this.#reachSquared = (radiusM * TIER_REACH) ** 2;
    this.#list = list;
    this.#packer = packer;
    this.#records = records;
  }

  /** Visits each newcomer, and then up to `visits` members. Returns how many of those the budget did not allow. */
  visit(viewer: Viewer, visits: number): number {
    const list = this.#list;
    const { words, start, end } = list;
    const now = this.#records.tick | 0;
    if (list.hasNewcomers && !this.#visitNewcomers(viewer, now)) return visits;
    let at = list.cursor;
    let leftWords = visits * MEMBER_WORDS;
    let isBlocked = false;
    while (leftWords > 0 && !isBlocked) {
      const from = at;
      const stop = Math.min(end, from + leftWords);
      at = this.#visitCached(words, from, stop, now);
      isBlocked = at < stop && !this.#visitUncached(viewer, words, at, now);
      if (at < stop && !isBlocked) at += MEMBER_WORDS;
      leftWords -= at - from;
      if (at === end) at = start;
    }
    list.cursor = at;
    return leftWords >> 1;
  }

  /** Returns false if they do not all fit. */
  #visitNewcomers(viewer: Viewer, now: number): boolean {
    const list = this.#list;
    const { words, end } = list;
    for (let at = list.start; at < end; at += MEMBER_WORDS)
      if (words[at] & NEWCOMER && !this.#visitUncached(viewer, words, at, now)) return false;
    list.hasNewcomers = false;
    return true;
  }

  /**
   * The aoi's hottest loop, which makes no call so that V8 keeps it in registers. It goes on for as long as the cached
   * record is the right one and fits, and returns where it stopped.
   */
  #visitCached(words: Int32Array, from: number, stop: number, now: number): number {
    const packer = this.#packer;
    const firstRow = this.#firstRow | 0;
    const expectedTick = (now - this.#records.expectedAges[this.#tier]) | 0;
    let count = packer.count | 0;
    let freeBytes = packer.freeBytes | 0;
    let at = from | 0;
    for (; at < stop; at = (at + MEMBER_WORDS) | 0) {
      const entry = words[at];
      const row = firstRow | (entry >>> SLOT_SHIFT);
      const record = cachedRecords[row];
      // The cached record is right only if the member is owed nothing, and was moving exactly if the record moves it.
      if ((entry & STATE_BITS) + IS_CACHED !== record >> STATUS_SHIFT) {
        const isResting = groupAges[entry >>> (SLOT_SHIFT + GROUP_BITS)] >= ((now - words[at | KNOWN_TICK]) | 0);
        if ((entry & STATE_BITS) !== 0 || !isResting) break;
        words[at | KNOWN_TICK] = now;
        continue;
      }
      if (words[at | KNOWN_TICK] !== expectedTick) {
        const age = (now - words[at | KNOWN_TICK]) | 0;
        if (age < (cachedAges[row] & MAX_AGE) || age > cachedAges[row] >> AGE_BITS) break;
      }
      const length = (record >> LENGTH_SHIFT) & LENGTH_MASK;
      if (length !== 0) {
        if (length > freeBytes) break;
        batchPieces[count] = record;
        count = (count + 1) | 0;
        freeBytes = (freeBytes - length) | 0;
      }
      words[at | KNOWN_TICK] = now;
    }
    packer.extendTo(count, freeBytes);
    return at;
  }

  /** Returns false if its record does not fit. */
  #visitUncached(viewer: Viewer, words: Int32Array, at: number, now: number): boolean {
    const records = this.#records;
    const entry = words[at];
    const slot = slotOf(entry);
    const age = (now - words[at + KNOWN_TICK]) | 0;
    if (age === 0 && (entry & NEWCOMER) === 0) return true;
    const isBound = (entry & UNBOUND) === 0 || records.isBound(slot);
    const form = entry & IS_PROMOTED && !this.#isInReach(viewer, slot) ? PROMOTED : this.#tier;
    const moved = records.write(viewer, form, slot, age, componentsOf(entry), (entry & WAS_MOVING) !== 0, isBound);
    if (moved === NO_ROOM) return false;
    words[at] = (entry & (~STATE_BITS | IS_PROMOTED)) | (moved * WAS_MOVING) | (isBound ? 0 : UNBOUND);
    words[at + KNOWN_TICK] = now;
    return true;
  }

  #isInReach(viewer: Viewer, slot: number): boolean {
    return squaredDistance(slot, xOf(viewer.slot), yOf(viewer.slot), zOf(viewer.slot)) <= this.#reachSquared;
  }
}
