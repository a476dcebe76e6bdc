import type { Detail } from '@fraynet/schema';
import { grown } from '@fraynet/world';

/*
 * Most turns in a crowd want the same record: what has changed of an entity in the last few ticks. This remembers the
 * last such record for each slot, with the ages of a viewer's knowledge for which it is the right one:
 *
 *   | least age | greatest age | piece (16), length (11), whether it has the anchor (1) | log entry |
 *
 * A length of zero means that nothing has changed. All zeros is right for no age, since ages start at 1.
 */
export const LEAST_AGE = 0;
export const GREATEST_AGE = 1;
export const RECORD = 2;
export const ENTRY = 3;
export const ROW_WORDS = 4;
export const LENGTH_SHIFT = 16;
export const LENGTH_MASK = 0x7ff;
export const ANCHOR_SHIFT = 27;
export const MAX_AGE = 1 << 29;

export class UsualRecords {
  /** By tier. */
  readonly rows = [0, 1, 2, 3].map(() => new Int32Array(0));

  /** Forgets them all, as each new message must. */
  reset(slotLimit: number): void {
    for (let tier = 1; tier < this.rows.length; tier++)
      this.rows[tier] = grown(this.rows[tier], slotLimit * ROW_WORDS).fill(0);
  }

  note(tier: Detail, slot: number, leastAge: number, greatestAge: number, record: number, entry: number): void {
    const rows = this.rows[tier];
    rows[slot * ROW_WORDS + LEAST_AGE] = Math.min(leastAge, MAX_AGE);
    rows[slot * ROW_WORDS + GREATEST_AGE] = Math.min(greatestAge, MAX_AGE - 1);
    rows[slot * ROW_WORDS + RECORD] = record;
    rows[slot * ROW_WORDS + ENTRY] = entry;
  }
}
