import { grown } from '@fraynet/world';

/*
 * Most turns in a crowd want the same record: what has changed of an entity since a recent tick. This remembers the
 * last such record for each slot and tier, with the span of ticks for which it is the right one, in 32 bytes:
 *
 *   | from tick (f64) | until tick (f64) | piece | length | log entry | MOVING or 0 |
 */
const TIERS = 3;
export const ROW_TICKS = 4;
export const FROM_TICK = 0;
export const UNTIL_TICK = 1;
export const ROW_WORDS = 8;
export const PIECE = 4;
/** Zero if nothing has changed. */
export const LENGTH = 5;
export const ENTRY = 6;
export const MOTION = 7;

export function usualRow(slot: number, tier: number): number {
  return slot * TIERS + tier - 1;
}

export class UsualRecords {
  ticks = new Float64Array(0);
  words = new Int32Array(0);

  /** Forgets them all, as each new message must. */
  reset(slotLimit: number): void {
    this.ticks = grown(this.ticks, slotLimit * TIERS * ROW_TICKS).fill(0);
    if (this.words.buffer !== this.ticks.buffer) this.words = new Int32Array(this.ticks.buffer);
  }
}
