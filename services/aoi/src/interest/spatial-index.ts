import { bitsFor, Detail } from '@fraynet/schema';
import { GROUP_BITS, groupsFor, grown, MAX_ENTITIES, type EntityStore } from '@fraynet/world';
import { MAX_SLOTS } from '../mirror/mirror.ts';

// Where every entity is during one send, arranged once for the questions that every viewer asks: `positions` has each
// slot's, `Grid` finds those that are close to a point, and `FarBands` those that may be in its far tier.

// x, y and z by slot, together in one cache line.
export const POSITION_SHIFT = 2;
export const Y = 1;
export const Z = 2;
export const positions = new Float64Array(MAX_SLOTS << POSITION_SHIFT);
/** Further than any tier reaches. */
const MAX_STEP_CM = 1 << 22;

export function xOf(slot: number): number {
  return positions[slot << POSITION_SHIFT];
}

export function yOf(slot: number): number {
  return positions[(slot << POSITION_SHIFT) | Y];
}

export function zOf(slot: number): number {
  return positions[(slot << POSITION_SHIFT) | Z];
}

export function squaredDistance(slot: number, x: number, y: number, z: number): number {
  const dx = positions[slot << POSITION_SHIFT] - x;
  const dy = positions[(slot << POSITION_SHIFT) | Y] - y;
  const dz = positions[(slot << POSITION_SHIFT) | Z] - z;
  return dx * dx + dy * dy + dz * dz;
}

/** Loads `positions` and sorts the grid and the far bands. It also bounds how far any entity can have moved. */
export class SpatialIndex {
  readonly grid = new Grid();
  readonly farBands: FarBands;
  /**
   * An odometer, to which each send adds the longest step that any entity took. Between two readings, no entity has
   * moved further than their difference. It wraps.
   */
  travelCm = 0;
  /** A copy of `positions`, which another core may overwrite. A free slot's x is NaN, so that a spawn is no step. */
  #last = new Float64Array(0);
  #edition = 0;

  constructor(farRadiusM: number) {
    this.farBands = new FarBands(farRadiusM);
  }

  load(store: EntityStore): void {
    const { ids, x, y, z, slotLimit } = store;
    const last = (this.#last = grown(this.#last, slotLimit << POSITION_SHIFT));
    let longest = 0;
    this.#edition = store.forEachMovedRun(this.#edition, (from, to) => {
      for (let slot = from, at = from << POSITION_SHIFT; slot < to; slot++, at += 1 << POSITION_SHIFT) {
        const nowX = ids[slot] === 0 ? NaN : x[slot];
        const squared = (nowX - last[at]) ** 2 + (y[slot] - last[at | Y]) ** 2 + (z[slot] - last[at | Z]) ** 2;
        if (squared > longest) longest = squared;
        last[at] = nowX;
        last[at | Y] = y[slot];
        last[at | Z] = z[slot];
      }
    });
    positions.set(last.subarray(0, slotLimit << POSITION_SHIFT));
    this.travelCm = (this.travelCm + Math.min(MAX_STEP_CM, Math.ceil(100 * Math.sqrt(longest)))) | 0;
    this.grid.sort(store);
    this.farBands.sort(store);
  }
}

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
export class Grid {
  #usualRadiusM = 32;
  #cellsPerM = 1;
  #sideBits = 0;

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
  // A branch on the distance would be mispredicted half the time, so the result is added to the count instead.
  for (let at = from; at < to; at++) {
    const slot = sorted[at];
    const dx = positions[slot << POSITION_SHIFT] - x;
    const dy = positions[(slot << POSITION_SHIFT) | Y] - y;
    const dz = positions[(slot << POSITION_SHIFT) | Z] - z;
    const squared = dx * dx + dy * dy + dz * dz;
    foundSlots[count] = slot;
    foundSquared[count] = squared;
    count += Number(squared <= limit);
  }
  return count;
}

/** Band numbers wrap at this count, which can only add candidates. */
const BANDS = 32;
const GROUP_WORDS = 2 * BANDS;
/** A band is this many times the far radius wide, so that rounding cannot lose an entity. */
const WIDTH = 1.01;

// A group's box:  | least x | greatest x | least z | greatest z |
const BOX_SHIFT = 2;

/**
 * Says which groups of slots, and which of a group's, may be within the far radius of a point, at a cost that does not
 * depend on how many are. Each group has a box round it, and the map is cut along each axis into bands as wide as that
 * radius. It holds only kinds that reach the far tier.
 */
class FarBands {
  readonly #widthM: number;
  /** By group: a bit for each entity, in the word of its band along x, and then in that of its band along z. */
  #bands = new Int32Array(0);
  #boxes = new Float64Array(0);
  #edition = 0;

  constructor(radiusM: number) {
    this.#widthM = radiusM * WIDTH;
  }

  sort(store: EntityStore): void {
    this.#bands = grown(this.#bands, groupsFor(store.slotLimit) * GROUP_WORDS);
    this.#boxes = grown(this.#boxes, groupsFor(store.slotLimit) << BOX_SHIFT);
    this.#edition = store.forEachMovedRun(this.#edition, (from, to) => {
      for (let group = from >> GROUP_BITS; group < groupsFor(to); group++) this.#sortGroup(store, group);
    });
  }

  /** The first group from `from` on whose box is in reach, or `to`. */
  nextInReach(from: number, to: number, x: number, z: number): number {
    const boxes = this.#boxes;
    const widthM = this.#widthM;
    for (let group = from; group < to; group++) {
      const at = group << BOX_SHIFT;
      if (boxes[at] - x > widthM || x - boxes[at + 1] > widthM) continue;
      if (boxes[at + 2] - z <= widthM && z - boxes[at + 3] <= widthM) return group;
    }
    return to;
  }

  /** A bit for each of the group's slots that is in the point's band, or the next, along both axes. */
  around(group: number, x: number, z: number): number {
    const at = group * GROUP_WORDS;
    return this.#inOrBeside(at, this.#bandOf(x)) & this.#inOrBeside(at + BANDS, this.#bandOf(z));
  }

  #sortGroup({ ids, reaches, x, z, slotLimit }: EntityStore, group: number): void {
    const bands = this.#bands;
    const boxes = this.#boxes;
    const at = group * GROUP_WORDS;
    const box = group << BOX_SHIFT;
    bands.fill(0, at, at + GROUP_WORDS);
    boxes[box] = boxes[box + 2] = Infinity;
    boxes[box + 1] = boxes[box + 3] = -Infinity;
    for (let slot = group << GROUP_BITS; slot < Math.min(slotLimit, (group + 1) << GROUP_BITS); slot++) {
      if (ids[slot] === 0 || reaches[slot] !== Detail.far) continue;
      bands[at + this.#bandOf(x[slot])] |= 1 << slot;
      bands[at + BANDS + this.#bandOf(z[slot])] |= 1 << slot;
      if (x[slot] < boxes[box]) boxes[box] = x[slot];
      if (x[slot] > boxes[box + 1]) boxes[box + 1] = x[slot];
      if (z[slot] < boxes[box + 2]) boxes[box + 2] = z[slot];
      if (z[slot] > boxes[box + 3]) boxes[box + 3] = z[slot];
    }
  }

  #bandOf(metres: number): number {
    return Math.floor(metres / this.#widthM) & (BANDS - 1);
  }

  #inOrBeside(at: number, band: number): number {
    const bands = this.#bands;
    return bands[at + ((band - 1) & (BANDS - 1))] | bands[at + band] | bands[at + ((band + 1) & (BANDS - 1))];
  }
}
