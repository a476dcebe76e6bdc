import { bitsFor } from '@fraynet/schema';
import { MAX_ENTITIES, type EntityStore } from '@fraynet/world';
import { PLACE_SHIFT, places, xOf, Y, Z, zOf } from './places.ts';
import { MAX_SLOTS } from './scratch.ts';

/** The grid has at least this many cells for each slot, so that few entities share a cell only by its wrapping. */
const CELLS_PER_SLOT = 2;
const MAX_SIDE_BITS = 9;
/** Cells are sized for the usual search to reach across this many. */
const CELLS_PER_RADIUS = 5;
const MIN_CELL_M = 0.5;
/** The weight of one search in the usual radius. */
const SMOOTHING = 0.01;
/** A search is widened by this share of its numbers' size, so that rounding cannot lose a point on its edge. */
const MARGIN = 2 ** -40;
const NO_CELL = -1;

/** Slots in the order of their cells, row by row, and where each cell's begin. */
const sorted = new Int32Array(MAX_ENTITIES);
const starts = new Int32Array((1 << (2 * MAX_SIDE_BITS)) + 1);
const cells = new Int32Array(MAX_SLOTS);

/** What the last search found. Each has room for one more, which the search writes and does not count. */
export const foundSlots = new Int32Array(MAX_ENTITIES + 1);
export const foundSquared = new Float64Array(MAX_ENTITIES + 1);

/**
 * Finds the entities around a point. They are sorted afresh for each send into a square grid that wraps at its edges,
 * so the cells that a search crosses in one row are one run of memory.
 */
export class Neighbours {
  #usualRadiusM = 32;
  #cellsPerM = 1;
  #sideBits = 0;

  /** Call once the places are loaded. */
  sort({ ids, slotLimit }: EntityStore): void {
    const sideBits = (this.#sideBits = Math.min(MAX_SIDE_BITS, (bitsFor(CELLS_PER_SLOT * slotLimit) + 1) >> 1));
    const cellsPerM = (this.#cellsPerM = 1 / Math.max(MIN_CELL_M, this.#usualRadiusM / CELLS_PER_RADIUS));
    const wrap = (1 << sideBits) - 1;
    const cellCount = 1 << (2 * sideBits);
    starts.fill(0, 0, cellCount + 1);
    for (let slot = 0; slot < slotLimit; slot++) {
      const cell =
        ((Math.floor(zOf(slot) * cellsPerM) & wrap) << sideBits) | (Math.floor(xOf(slot) * cellsPerM) & wrap);
      cells[slot] = ids[slot] === 0 ? NO_CELL : cell;
      if (ids[slot] !== 0) starts[cell]++;
    }
    for (let cell = 0, end = 0; cell <= cellCount; cell++) starts[cell] = end += starts[cell];
    for (let slot = slotLimit - 1; slot >= 0; slot--) if (cells[slot] !== NO_CELL) sorted[--starts[cells[slot]]] = slot;
  }

  /** Leaves the entities within a radius in `foundSlots` and `foundSquared`, and returns how many they are. */
  search(x: number, y: number, z: number, radiusM: number): number {
    this.#usualRadiusM += (radiusM - this.#usualRadiusM) * SMOOTHING;
    const sideBits = this.#sideBits;
    const side = 1 << sideBits;
    const limit = radiusM * radiusM;
    const atColumn = x * this.#cellsPerM;
    const atRow = z * this.#cellsPerM;
    const radius = (radiusM + (Math.abs(x) + Math.abs(z) + radiusM) * MARGIN) * this.#cellsPerM;
    if (!(2 * radius + 2 < side)) return keepWithin(0, starts[side << sideBits], x, y, z, limit, 0);
    let count = 0;
    for (let row = Math.floor(atRow - radius); row <= atRow + radius; row++) {
      const gap = Math.max(0, row - atRow, atRow - row - 1);
      const reach = Math.sqrt(Math.max(0, radius * radius - gap * gap));
      const rowAt = (row & (side - 1)) << sideBits;
      let first = rowAt | (Math.floor(atColumn - reach) & (side - 1));
      const last = rowAt | (Math.floor(atColumn + reach) & (side - 1));
      if (last < first) {
        count = keepWithin(starts[first], starts[rowAt + side], x, y, z, limit, count);
        first = rowAt;
      }
      count = keepWithin(starts[first], starts[last + 1], x, y, z, limit, count);
    }
    return count;
  }
}

function keepWithin(from: number, to: number, x: number, y: number, z: number, limit: number, count: number): number {
  // Whether one is in range is a coin's toss, so it is counted in without a branch.
  for (let at = from; at < to; at++) {
    const slot = sorted[at];
    const dx = places[slot << PLACE_SHIFT] - x;
    const dy = places[(slot << PLACE_SHIFT) | Y] - y;
    const dz = places[(slot << PLACE_SHIFT) | Z] - z;
    const squared = dx * dx + dy * dy + dz * dz;
    foundSlots[count] = slot;
    foundSquared[count] = squared;
    count += Number(squared <= limit);
  }
  return count;
}
