import { Detail } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import type { SlotQueue } from './far-laps.ts';
import { EVERY_COMPONENT } from './record-writer.ts';
import { batchEntries, batchPieces, usualRows } from './scratch.ts';
import type { TurnParts } from './tracked-turns.ts';
import {
  ANCHOR_SHIFT,
  ENTRY,
  GREATEST_AGE,
  LEAST_AGE,
  LENGTH_MASK,
  LENGTH_SHIFT,
  MAX_AGE,
  RECORD,
  usualRow,
} from './usual-records.ts';
import { BOUND, LISTED, MOVING, OWED, TIER, type Viewer } from './viewer.ts';

/** Takes the turns of the far tier, where an entity is also culled once it is too far or behind. */
export class FarTurns {
  readonly #parts: TurnParts;

  constructor(parts: TurnParts) {
    this.#parts = parts;
  }

  /** Newcomers alternate with the lap's turns, so that neither can starve the other. */
  take(viewer: Viewer, turns: number): void {
    const { lap, newcomers, knownTick } = viewer.far;
    const age = Math.min(this.#parts.records.tick - knownTick, MAX_AGE);
    const stop = Math.min(lap.length, lap.cursor + turns);
    let inSightUntil = -1;
    while (newcomers.isWaiting || lap.cursor < stop) {
      if (newcomers.isWaiting && !this.#takeUnusual(viewer, newcomers, age)) return;
      if (inSightUntil < lap.cursor) inSightUntil = viewer.sight.skip(lap.items, lap.cursor, stop, true, true);
      const end = newcomers.isWaiting ? Math.min(stop, lap.cursor + 1) : stop;
      this.#takeUsual(viewer, Math.min(end, inSightUntil), age);
      if (lap.cursor < end && !this.#takeUnusual(viewer, lap, age)) return;
    }
  }

  /** As in `TrackedTurns`: it stops at the first turn that wants anything but the usual record. */
  #takeUsual({ flags, far: { lap, nextLap } }: Viewer, stop: number, age: number): void {
    const { packer } = this.#parts;
    const { roomBytes } = packer;
    const { items } = lap;
    const kept = (nextLap.items = grown(nextLap.items, nextLap.length + stop - lap.cursor));
    let keptCount = nextLap.length;
    let { count, batchBytes } = packer;
    let at = lap.cursor;
    for (; at < stop; at++) {
      const slot = items[at];
      const flag = flags[slot];
      const row = usualRow(slot, Detail.far);
      const record = usualRows[row | RECORD];
      const moving = (record >> ANCHOR_SHIFT) * MOVING;
      const length = (record >> LENGTH_SHIFT) & LENGTH_MASK;
      if ((flag & (TIER | BOUND | OWED | MOVING) & ~moving) !== (Detail.far | BOUND)) break;
      if (age < usualRows[row | LEAST_AGE] || age > usualRows[row | GREATEST_AGE] || batchBytes + length > roomBytes)
        break;
      flags[slot] = flag | moving;
      kept[keptCount++] = slot;
      if (length === 0) continue;
      batchPieces[count] = record;
      batchEntries[count++] = usualRows[row | ENTRY];
      batchBytes += length;
    }
    packer.extendTo(count, batchBytes);
    nextLap.length = keptCount;
    lap.cursor = at;
  }

  /** Returns false if its record does not fit. */
  #takeUnusual(viewer: Viewer, queue: SlotQueue, age: number): boolean {
    const { records } = this.#parts;
    const { flags } = viewer;
    const slot = queue.items[queue.cursor];
    if ((flags[slot] & TIER) === Detail.far && !viewer.sight.sees(slot, true)) viewer.retire(slot);
    if ((flags[slot] & TIER) === Detail.far) {
      if (!records.write(viewer, Detail.far, slot, age, flags[slot] & OWED ? EVERY_COMPONENT : 0)) return false;
      viewer.far.nextLap.push(slot);
    } else {
      flags[slot] &= ~LISTED;
    }
    queue.cursor++;
    return true;
  }
}
