import { groupsFor } from '@fraynet/world';
import { MAX_SLOTS } from './scratch.ts';

/*
 * Most turns in a crowd want the same record: what has changed of an entity in the last few ticks. A row remembers one
 * such record for a tier and slot, with the ages of a viewer's knowledge for which it is the right one:
 *
 *   record   | is noted (1) | has the anchor (1) | length (11) | piece (16) |
 *   ages     | greatest age (15) | least age (15) |
 *
 * A length of zero means that nothing has changed. The turns' loops read the rows themselves, since V8 does not
 * reliably inline a call.
 */
export const LENGTH_SHIFT = 16;
export const LENGTH_MASK = 0x7ff;
export const STATUS_SHIFT = 27;
/** The bits of a status. */
export const HAS_ANCHOR = 1;
export const IS_NOTED = 2;
export const AGE_BITS = 15;
export const MAX_AGE = (1 << AGE_BITS) - 1;
const TIERS = 3;

export const usualRecords = new Int32Array(TIERS * MAX_SLOTS);
export const usualAges = new Int32Array(TIERS * MAX_SLOTS);
/** By group of slots: the greatest age for which none of them has a record. */
export const groupAges = new Int32Array(groupsFor(MAX_SLOTS));

/** The row of slot 0, which the other slots' rows follow. `tier` is a `Detail`. */
export function firstUsualRow(tier: number): number {
  return (tier - 1) * MAX_SLOTS;
}

/** As each new message must. */
export function forgetUsualRecords(slotLimit: number): void {
  for (let tier = 1; tier <= TIERS; tier++) usualRecords.fill(0, firstUsualRow(tier), firstUsualRow(tier) + slotLimit);
}

export function noteUsualRecord(
  row: number,
  leastAge: number,
  greatestAge: number,
  piece: number,
  length: number,
  hasAnchor: boolean,
): void {
  if (leastAge > MAX_AGE) return;
  usualRecords[row] = ((IS_NOTED | (hasAnchor ? HAS_ANCHOR : 0)) << STATUS_SHIFT) | (length << LENGTH_SHIFT) | piece;
  usualAges[row] = (Math.min(greatestAge, MAX_AGE) << AGE_BITS) | leastAge;
}
