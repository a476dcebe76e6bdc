import { PROMOTED, TIER_REACH } from '@fraynet/replication';
import { Detail, type EntityId, type TierSettings } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import type { BatchPacker } from './batch-packer.ts';
import type { RecordWriter } from './record-writer.ts';
import { batchEntries, batchPieces, places, usualRows } from './scratch.ts';
import {
  ageOf,
  ENTRY_WORDS,
  OWED_MASK,
  SLOT,
  STATE,
  STATE_BITS,
  UNUSUAL,
  WAS_MOVING,
  type TrackedList,
} from './tracked-list.ts';
import {
  ANCHOR_SHIFT,
  ENTRY,
  GREATEST_AGE,
  LEAST_AGE,
  LENGTH_MASK,
  LENGTH_SHIFT,
  RECORD,
  usualRow,
} from './usual-records.ts';
import { BOUND, MOVING, TIER, type Viewer } from './viewer.ts';

export interface TurnParts {
  readonly store: EntityStore;
  readonly packer: BatchPacker;
  readonly records: RecordWriter;
}

/** Takes the turns of the near or the mid tier. */
export class TrackedTurns {
  readonly #tier: typeof Detail.near | typeof Detail.mid;
  readonly #reachSquared: number;
  readonly #parts: TurnParts;

  constructor(tier: typeof Detail.near | typeof Detail.mid, { radiusM }: TierSettings, parts: TurnParts) {
    this.#tier = tier;
    this.#reachSquared = (radiusM * TIER_REACH) ** 2;
    this.#parts = parts;
  }

  /** Takes up to `turns` turns, and returns how many the budget left untaken. */
  take(viewer: Viewer, list: TrackedList, promoted: readonly EntityId[], turns: number): number {
    const now = this.#parts.records.tick << STATE_BITS;
    let left = turns;
    while (left > 0) {
      const from = list.cursor;
      const stop = Math.min(list.end, from + left * ENTRY_WORDS);
      let at = this.#takeUsual(viewer, list.entries, from, stop, now);
      const isBlocked = at < stop && !this.#takeUnusual(viewer, list.entries, at, promoted, now);
      if (at < stop && !isBlocked) at += ENTRY_WORDS;
      left -= ((at - from) / ENTRY_WORDS) | 0;
      list.cursor = at === list.end ? 0 : at;
      if (isBlocked) break;
    }
    list.newcomers = Math.max(0, list.newcomers - (turns - left));
    return left;
  }

  /**
   * The aoi's hottest loop, which makes no call so that V8 keeps it in registers. It takes turns for as long as each
   * wants the usual record and that fits, and returns where it stopped.
   */
  #takeUsual({ sight }: Viewer, entries: Int32Array, from: number, stop: number, now: number): number {
    const { packer } = this.#parts;
    const { x, y, z } = sight;
    const { roomBytes } = packer;
    const tier = this.#tier;
    const reachSquared = this.#reachSquared;
    let { count, batchBytes } = packer;
    let at = from;
    for (; at < stop; at += ENTRY_WORDS) {
      const slot = entries[at + SLOT];
      const state = entries[at + STATE];
      const age = ageOf(state, now);
      const row = usualRow(slot, tier);
      const record = usualRows[row | RECORD];
      const moving = (record >> ANCHOR_SHIFT) * WAS_MOVING;
      const length = (record >> LENGTH_SHIFT) & LENGTH_MASK;
      if (
        state & (UNUSUAL | WAS_MOVING) & ~moving ||
        age < usualRows[row | LEAST_AGE] ||
        age > usualRows[row | GREATEST_AGE]
      )
        break;
      const dx = places[slot << 2] - x;
      const dy = places[(slot << 2) | 1] - y;
      const dz = places[(slot << 2) | 2] - z;
      if (dx * dx + dy * dy + dz * dz > reachSquared || batchBytes + length > roomBytes) break;
      entries[at + STATE] = now | moving;
      if (length === 0) continue;
      batchPieces[count] = record;
      batchEntries[count++] = usualRows[row | ENTRY];
      batchBytes += length;
    }
    packer.extendTo(count, batchBytes);
    return at;
  }

  /** Returns false if its record does not fit. */
  #takeUnusual(viewer: Viewer, entries: Int32Array, at: number, promoted: readonly EntityId[], now: number): boolean {
    const { store, records } = this.#parts;
    const { flags, sight } = viewer;
    const slot = entries[at + SLOT];
    const state = entries[at + STATE];
    if ((flags[slot] & TIER) !== this.#tier) return true;
    const isInReach = store.squaredDistance(slot, sight.x, sight.y, sight.z) <= this.#reachSquared;
    if (!isInReach && !(this.#tier === Detail.near && promoted.includes(store.ids[slot]))) {
      viewer.isRetierDue = true;
      return true;
    }
    flags[slot] = (flags[slot] & ~MOVING) | (state & WAS_MOVING ? MOVING : 0);
    if (!records.write(viewer, isInReach ? this.#tier : PROMOTED, slot, ageOf(state, now), entries[at + OWED_MASK]))
      return false;
    entries[at + STATE] = now | (flags[slot] & MOVING ? WAS_MOVING : 0) | (flags[slot] & BOUND ? 0 : UNUSUAL);
    entries[at + OWED_MASK] = 0;
    return true;
  }
}
