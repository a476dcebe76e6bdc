import type { Detail } from '@fraynet/schema';
import { usualRows } from './scratch.ts';

/*
 * Most turns in a crowd want the same record: what has changed of an entity in the last few ticks. A row remembers the
 * last such record for a slot and tier, with the ages of a viewer's knowledge for which it is the right one:
 *
 *   | least age | greatest age | piece (16), length (11), whether it has the anchor (1) | log entry |
 *
 * A length of zero means that nothing has changed. All zeros is right for no age, since ages start at 1.
 */
export const LEAST_AGE = 0;
export const GREATEST_AGE = 1;
export const RECORD = 2;
export const ENTRY = 3;
export const LENGTH_SHIFT = 16;
export const LENGTH_MASK = 0x7ff;
export const ANCHOR_SHIFT = 27;
export const MAX_AGE = 1 << 29;

export function usualRow(slot: number, tier: Detail): number {
  return (slot << 4) | (tier << 2);
}

/** As each new message must. */
export function forgetUsualRecords(slotLimit: number): void {
  usualRows.fill(0, 0, usualRow(slotLimit, 0));
}

export function noteUsualRecord(
  row: number,
  leastAge: number,
  greatestAge: number,
  record: number,
  entry: number,
): void {
  usualRows[row | LEAST_AGE] = Math.min(leastAge, MAX_AGE);
  usualRows[row | GREATEST_AGE] = Math.min(greatestAge, MAX_AGE - 1);
  usualRows[row | RECORD] = record;
  usualRows[row | ENTRY] = entry;
}
