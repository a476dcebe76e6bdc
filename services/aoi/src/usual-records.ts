import { MAX_SLOTS } from './scratch.ts';

/*
 * Most turns in a crowd want the same record: what has changed of an entity in the last few ticks. A row remembers one
 * such record for a tier and slot, with the ages of a viewer's knowledge for which it is the right one:
 *
 *   | whether it has the anchor (1) | length (11) | piece (16) |      | greatest age (15) | least age (15) |
 *
 * A length of zero means that nothing has changed. So a row of zeros is true, since nothing changes in no time.
 */
const AGES = 1;
const LENGTH_SHIFT = 16;
const LENGTH_MASK = 0x7ff;
const ANCHOR_SHIFT = 27;
const AGE_BITS = 15;
const MAX_AGE = (1 << AGE_BITS) - 1;
const TIERS = 3;

const rows = new Int32Array(TIERS * MAX_SLOTS * 2);

/** Where a tier's rows begin. `tier` is its `Detail`. */
export function usualRows(tier: number): number {
  return (tier - 1) * MAX_SLOTS * 2;
}

export function usualRow(tierRows: number, slot: number): number {
  return tierRows | (slot << 1);
}

export function isUsualFor(row: number, age: number): boolean {
  const ages = rows[row | AGES];
  return ((age - (ages & MAX_AGE)) | ((ages >> AGE_BITS) - age)) >= 0;
}

export function isNoted(row: number): boolean {
  return rows[row | AGES] !== 0;
}

/** Its low 16 bits are its piece. */
export function usualRecord(row: number): number {
  return rows[row];
}

export function lengthOf(record: number): number {
  return (record >> LENGTH_SHIFT) & LENGTH_MASK;
}

/** 1 or 0. */
export function anchorOf(record: number): number {
  return record >> ANCHOR_SHIFT;
}

/** As each new message must. */
export function forgetUsualRecords(slotLimit: number): void {
  for (let tier = 1; tier <= TIERS; tier++) rows.fill(0, usualRows(tier), usualRows(tier) + 2 * slotLimit);
}

export function noteUsualRecord(
  row: number,
  leastAge: number,
  greatestAge: number,
  piece: number,
  length: number,
  anchor: number,
): void {
  if (leastAge > MAX_AGE) return;
  rows[row] = (anchor << ANCHOR_SHIFT) | (length << LENGTH_SHIFT) | piece;
  rows[row | AGES] = (Math.min(greatestAge, MAX_AGE) << AGE_BITS) | leastAge;
}
