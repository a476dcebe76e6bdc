import { bitsFor } from '@fraynet/schema';
import { grown, SlotList, type EntityStore } from '@fraynet/world';
import type { Chunks } from './chunks.ts';

/** A grid has at least this many cells for each entity, so that few share a cell only by its wrapping. */
const CELLS_PER_ENTITY = 2;
const MAX_SIDE_BITS = 9;
/** Cells are sized for the usual search to reach across this many. */
const CELLS_PER_RADIUS = 4;
const MIN_CELL_M = 0.5;
/** The weight of one search in the usual radius. */
const SMOOTHING = 0.01;
/** A search is widened by this share of its numbers' size, so that rounding cannot lose a point on its edge. */
const MARGIN = 2 ** -40;

/** Entities of a weight up to 1, 2, 4 and 8 are kept apart, since each class is looked for further out. */
const WEIGHT_CLASSES = 4;
/** The settled entities are sorted again once more than this many wait to join them, and this share of their number. */
const MIN_IDLE = 128;
const IDLE_SHARE = 1 / 16;

/** What a search found: the first `length` slots, and their squared distances. */
export class Found {
  length = 0;
  slots = new Int32Array(0);
  squared = new Float64Array(0);
}

/**
 * Finds the entities around a point. Those that move are sorted into grids for each send. Those at rest settle in a
 * grid that is sorted only now and then, and from which one is struck off when it stirs.
 */
export class Neighbours {
  /** It lasts until the next search. */
  readonly found = new Found();
  readonly #store: EntityStore;
  readonly #chunks: Pick<Chunks, 'isMoving'>;
  readonly #settled = new Grid();
  /** By weight class. */
  readonly #grids = Array.from({ length: WEIGHT_CLASSES }, () => new Grid());
  /** The slots that are not settled, and a flag for each. */
  readonly #loose = new SlotList();
  #isLoose = new Uint8Array(0);
  #usualRadiusM = 32;

  constructor(store: EntityStore, chunks: Pick<Chunks, 'isMoving'>) {
    this.#store = store;
    this.#chunks = chunks;
  }

  /** Call when an entity comes, goes, moves, or has a weight over 1. */
  unsettle(slot: number): void {
    this.#isLoose = grown(this.#isLoose, slot + 1);
    if (this.#isLoose[slot] === 1) return;
    this.#isLoose[slot] = 1;
    this.#loose.push(slot);
    this.#settled.strike(slot);
  }

  /** Call once a send, before any search. */
  sort(): void {
    const { ids, weights, slotLimit } = this.#store;
    const { found } = this;
    const loose = this.#loose;
    const cellM = Math.max(MIN_CELL_M, this.#usualRadiusM / CELLS_PER_RADIUS);
    // A search writes one more than it counts.
    found.slots = grown(found.slots, slotLimit + 1);
    found.squared = grown(found.squared, slotLimit + 1);
    let idle = 0;
    for (let i = 0; i < loose.length; i++) idle += Number(this.#canSettle(loose.items[i]));
    if (idle > Math.max(MIN_IDLE, IDLE_SHARE * this.#settled.members.length)) this.#settle(cellM);
    for (const grid of this.#grids) grid.members.length = 0;
    for (let i = 0; i < loose.length; i++) {
      const slot = loose.items[i];
      if (ids[slot] !== 0) this.#grids[bitsFor(Math.ceil(weights[slot]) - 1)].members.push(slot);
    }
    for (const grid of this.#grids) grid.sort(this.#store, cellM);
  }

  /** Finds every entity within `radiusM` times its weight, or `radiusM` if that is more, but none beyond `maxM`. */
  search(x: number, y: number, z: number, radiusM: number, maxM = radiusM): Found {
    const { found } = this;
    this.#usualRadiusM += (radiusM - this.#usualRadiusM) * SMOOTHING;
    found.length = 0;
    this.#settled.search(x, y, z, radiusM, found);
    for (let i = 0; i < WEIGHT_CLASSES; i++) this.#grids[i].search(x, y, z, Math.min(radiusM * (1 << i), maxM), found);
    return found;
  }

  #canSettle(slot: number): boolean {
    return this.#store.ids[slot] === 0 || (this.#store.weights[slot] <= 1 && !this.#chunks.isMoving(slot));
  }

  #settle(cellM: number): void {
    const { ids, slotLimit } = this.#store;
    const { members } = this.#settled;
    const loose = this.#loose;
    members.length = loose.length = 0;
    for (let slot = 0; slot < slotLimit; slot++) {
      this.#isLoose[slot] = Number(!this.#canSettle(slot));
      if (this.#isLoose[slot] === 1) loose.push(slot);
      else if (ids[slot] !== 0) members.push(slot);
    }
    this.#settled.sort(this.#store, cellM);
  }
}

/** A square grid that wraps at its edges. The cells that a search crosses in one row are one run of memory. */
class Grid {
  /** The slots that `sort` takes in. */
  readonly members = new SlotList();
  /** In the order of their cells, row by row: each one's slot, and its x, y and z. */
  #slots = new Int32Array(0);
  #points = new Float64Array(0);
  /** Where each cell's entities begin. */
  #starts = new Int32Array(0);
  /** By slot: its cell while it is being sorted, and then its place in the order. */
  #places = new Int32Array(0);
  #cellsPerM = 1;
  #sideBits = 0;

  sort({ x, y, z, slotLimit }: EntityStore, cellM: number): void {
    const { items, length } = this.members;
    if (length === 0) return;
    const sideBits = (this.#sideBits = Math.min(MAX_SIDE_BITS, (bitsFor(CELLS_PER_ENTITY * length) + 1) >> 1));
    const cellsPerM = (this.#cellsPerM = 1 / cellM);
    const wrap = (1 << sideBits) - 1;
    const cellCount = 1 << (2 * sideBits);
    const starts = (this.#starts = grown(this.#starts, cellCount + 1).fill(0, 0, cellCount + 1));
    const slots = (this.#slots = grown(this.#slots, length));
    const points = (this.#points = grown(this.#points, 3 * length));
    const places = (this.#places = grown(this.#places, slotLimit));
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      places[slot] = ((Math.floor(z[slot] * cellsPerM) & wrap) << sideBits) | (Math.floor(x[slot] * cellsPerM) & wrap);
      starts[places[slot]]++;
    }
    for (let cell = 0, end = 0; cell <= cellCount; cell++) starts[cell] = end += starts[cell];
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const place = (places[slot] = --starts[places[slot]]);
      slots[place] = slot;
      points[3 * place] = x[slot];
      points[3 * place + 1] = y[slot];
      points[3 * place + 2] = z[slot];
    }
  }

  /** No search finds the slot until it is sorted in again. */
  strike(slot: number): void {
    const isHere = slot < this.#places.length && this.#slots[this.#places[slot]] === slot;
    if (isHere) this.#points[3 * this.#places[slot]] = NaN;
  }

  /** Adds those within the radius to `found`. */
  search(x: number, y: number, z: number, radiusM: number, found: Found): void {
    if (this.members.length === 0) return;
    const starts = this.#starts;
    const sideBits = this.#sideBits;
    const side = 1 << sideBits;
    const limit = radiusM * radiusM;
    const atColumn = x * this.#cellsPerM;
    const atRow = z * this.#cellsPerM;
    const radius = (radiusM + (Math.abs(x) + Math.abs(z) + radiusM) * MARGIN) * this.#cellsPerM;
    if (!(2 * radius + 2 < side)) {
      this.#keepWithin(0, this.members.length, x, y, z, limit, found);
      return;
    }
    for (let row = Math.floor(atRow - radius); row <= atRow + radius; row++) {
      const gap = Math.max(0, row - atRow, atRow - row - 1);
      const reach = Math.sqrt(Math.max(0, radius * radius - gap * gap));
      const rowAt = (row & (side - 1)) << sideBits;
      let first = rowAt | (Math.floor(atColumn - reach) & (side - 1));
      const last = rowAt | (Math.floor(atColumn + reach) & (side - 1));
      if (last < first) {
        this.#keepWithin(starts[first], starts[rowAt + side], x, y, z, limit, found);
        first = rowAt;
      }
      this.#keepWithin(starts[first], starts[last + 1], x, y, z, limit, found);
    }
  }

  #keepWithin(from: number, to: number, x: number, y: number, z: number, limit: number, found: Found): void {
    const points = this.#points;
    const sorted = this.#slots;
    const { slots, squared } = found;
    let { length } = found;
    // A branch on the distance would be mispredicted half the time, so the result is added to the length instead.
    for (let place = from; place < to; place++) {
      const dx = points[3 * place] - x;
      const dy = points[3 * place + 1] - y;
      const dz = points[3 * place + 2] - z;
      const distance = dx * dx + dy * dy + dz * dz;
      slots[length] = sorted[place];
      squared[length] = distance;
      length += Number(distance <= limit);
    }
    found.length = length;
  }
}
