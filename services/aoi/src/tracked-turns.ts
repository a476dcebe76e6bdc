import { PROMOTED, TIER_REACH } from '@fraynet/replication';
import type { Detail, TierSettings } from '@fraynet/schema';
import { GROUP_BITS } from '@fraynet/world';
import type { BatchPacker } from './batch-packer.ts';
import { componentsOf, DETAIL_BITS, SLOT_SHIFT, slotOf } from './entry.ts';
import { squaredDistance, xOf, yOf, zOf } from './places.ts';
import { NO_ROOM, type RecordWriter } from './record-writer.ts';
import { batchPieces } from './scratch.ts';
import {
  IS_PROMOTED,
  KNOWN_TICK,
  MEMBER_WORDS,
  NEWCOMER,
  UNBOUND,
  WAS_MOVING,
  type TrackedList,
} from './tracked-list.ts';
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
import type { Viewer } from './viewer.ts';

type TrackedTier = typeof Detail.near | typeof Detail.mid;

/** Takes the turns of the near or the mid tier, for the viewer that is being served. */
export class TrackedTurns {
  readonly #tier: TrackedTier;
  readonly #firstRow: number;
  readonly #reachSquared: number;
  readonly #list: TrackedList;
  readonly #packer: BatchPacker;
  readonly #records: RecordWriter;

  constructor(
    tier: TrackedTier,
    settings: TierSettings,
    list: TrackedList,
    packer: BatchPacker,
    records: RecordWriter,
  ) {
    this.#tier = tier;
    this.#firstRow = firstUsualRow(tier);
    this.#reachSquared = (settings.radiusM * TIER_REACH) ** 2;
    this.#list = list;
    this.#packer = packer;
    this.#records = records;
  }

  /** Takes a turn for each newcomer and then up to `turns` more. Returns how many of those the budget left untaken. */
  take(viewer: Viewer, turns: number): number {
    const list = this.#list;
    const { words, start, end } = list;
    const now = this.#records.tick | 0;
    if (list.hasNewcomers && !this.#greetNewcomers(viewer, now)) return turns;
    let at = list.cursor;
    let leftWords = turns * MEMBER_WORDS;
    let isBlocked = false;
    while (leftWords > 0 && !isBlocked) {
      const from = at;
      const stop = Math.min(end, from + leftWords);
      at = this.#takeUsual(words, from, stop, now);
      isBlocked = at < stop && !this.#takeUnusual(viewer, words, at, now);
      if (at < stop && !isBlocked) at += MEMBER_WORDS;
      leftWords -= at - from;
      if (at === end) at = start;
    }
    list.cursor = at;
    return leftWords >> 1;
  }

  /** Returns false if they do not all fit. */
  #greetNewcomers(viewer: Viewer, now: number): boolean {
    const list = this.#list;
    const { words, end } = list;
    for (let at = list.start; at < end; at += MEMBER_WORDS)
      if (words[at] & NEWCOMER && !this.#takeUnusual(viewer, words, at, now)) return false;
    list.hasNewcomers = false;
    return true;
  }

  /**
   * The aoi's hottest loop, which makes no call so that V8 keeps it in registers. It takes turns for as long as each
   * wants the usual record and that fits, and returns where it stopped.
   */
  #takeUsual(words: Int32Array, from: number, stop: number, now: number): number {
    const packer = this.#packer;
    const firstRow = this.#firstRow | 0;
    const usualTick = (now - this.#records.usualAges[this.#tier]) | 0;
    let count = packer.count | 0;
    let freeBytes = packer.freeBytes | 0;
    let at = from | 0;
    for (; at < stop; at = (at + MEMBER_WORDS) | 0) {
      const entry = words[at];
      const row = firstRow | (entry >>> SLOT_SHIFT);
      const record = usualRecords[row];
      // It must be owed nothing, and have no mark but that it was moving, and that only if it still is.
      if ((entry & DETAIL_BITS) + IS_NOTED !== record >> STATUS_SHIFT) {
        const isResting = groupAges[entry >>> (SLOT_SHIFT + GROUP_BITS)] >= ((now - words[at | KNOWN_TICK]) | 0);
        if ((entry & DETAIL_BITS) !== 0 || !isResting) break;
        words[at | KNOWN_TICK] = now;
        continue;
      }
      if (words[at | KNOWN_TICK] !== usualTick) {
        const age = (now - words[at | KNOWN_TICK]) | 0;
        if (age < (usualAges[row] & MAX_AGE) || age > usualAges[row] >> AGE_BITS) break;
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
  #takeUnusual(viewer: Viewer, words: Int32Array, at: number, now: number): boolean {
    const records = this.#records;
    const entry = words[at];
    const slot = slotOf(entry);
    const age = (now - words[at + KNOWN_TICK]) | 0;
    if (age === 0 && (entry & NEWCOMER) === 0) return true;
    const isBound = (entry & UNBOUND) === 0 || records.isBound(slot);
    const form = entry & IS_PROMOTED && !this.#isInReach(viewer, slot) ? PROMOTED : this.#tier;
    const moved = records.write(viewer, form, slot, age, componentsOf(entry), (entry & WAS_MOVING) !== 0, isBound);
    if (moved === NO_ROOM) return false;
    words[at] = (entry & (~DETAIL_BITS | IS_PROMOTED)) | (moved * WAS_MOVING) | (isBound ? 0 : UNBOUND);
    words[at + KNOWN_TICK] = now;
    return true;
  }

  #isInReach(viewer: Viewer, slot: number): boolean {
    return squaredDistance(slot, xOf(viewer.slot), yOf(viewer.slot), zOf(viewer.slot)) <= this.#reachSquared;
  }
}
