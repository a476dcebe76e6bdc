import { MAX_ENTITIES, type EntityStore } from '@fraynet/world';

/*
 * What the hot loops read and write during one send, and which means nothing outside it. These are constants of the
 * module because V8 then compiles in their addresses and lengths, which halves the loops' instructions. Pages that are
 * never touched take no memory.
 */

/** Every entity of a region, and as many again whose handles are resting. */
export const MAX_SLOTS = 2 * MAX_ENTITIES;
/** No batch is larger, so none has more pieces. */
export const MAX_BATCH_BYTES = 1200;

/** x, y and z by slot, together in one cache line. */
export const places = new Float64Array(MAX_SLOTS * 4);
/** See usual-records.ts. */
export const usualRows = new Int32Array(MAX_SLOTS * 16);
/** The open batch: its pieces, and the log's entry for each. */
export const batchPieces = new Uint16Array(MAX_BATCH_BYTES);
export const batchEntries = new Int32Array(MAX_BATCH_BYTES);
/** By slot: the tier that is being chosen for it. All zeros between viewers. */
export const chosen = new Uint8Array(MAX_SLOTS);
/** Slots that compete for a tier, and their keys; see ranking.ts. */
export const rankedSlots = new Int32Array(2 * MAX_SLOTS);
export const rankedKeys = new Float64Array(2 * MAX_SLOTS);

export function loadPlaces({ x, y, z, slotLimit }: EntityStore): void {
  for (let slot = 0; slot < slotLimit; slot++) {
    places[slot << 2] = x[slot];
    places[(slot << 2) | 1] = y[slot];
    places[(slot << 2) | 2] = z[slot];
  }
}
