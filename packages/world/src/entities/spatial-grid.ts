import { grown, type SlotList } from './columns.ts';

/** Cell coordinates wrap at this many bits, so that a key is a small integer. Cells that share a key share a list. */
const AXIS_BITS = 15;
const AXIS_MASK = (1 << AXIS_BITS) - 1;
const ABSENT = 0;
/**
 * A search is widened by this share of its numbers' size, so that rounding cannot lose a point on its edge.
 * Where cells are too far out to be counted exactly, that makes it wide enough to read all of them instead.
 */
const MARGIN = 2 ** -40;

const FINE_CELL_M = 8;
const COARSE_CELL_M = 64;
/** Past this, looking up fine cells costs more than reading whole coarse ones. */
const MAX_FINE_CELLS = 150;

function keyOf(column: number, row: number): number {
  return (((column & AXIS_MASK) << AXIS_BITS) | (row & AXIS_MASK)) + 1;
}

/** Slots by square cell of the ground plane. Only occupied cells take memory, and only moves take time. */
export class SpatialGrid {
  readonly #cellM: number;
  readonly #cells = new Map<number, number[]>();
  #keys = new Int32Array(0);
  #places = new Int32Array(0);

  constructor(cellM: number) {
    this.#cellM = cellM;
  }

  place(slot: number, x: number, z: number): void {
    const key = keyOf(Math.floor(x / this.#cellM), Math.floor(z / this.#cellM));
    if (slot >= this.#keys.length || key !== this.#keys[slot]) this.#move(slot, key);
  }

  remove(slot: number): void {
    const cell = this.has(slot) ? this.#cells.get(this.#keys[slot]) : undefined;
    if (!cell) return;
    const last = cell[cell.length - 1];
    cell[this.#places[slot]] = last;
    this.#places[last] = this.#places[slot];
    cell.pop();
    if (cell.length === 0) this.#cells.delete(this.#keys[slot]);
    this.#keys[slot] = ABSENT;
  }

  has(slot: number): boolean {
    return slot < this.#keys.length && this.#keys[slot] !== ABSENT;
  }

  /** At most how many cells `collect` would look up. */
  cellsFor(radiusM: number, alongX: number, alongZ: number): number {
    const across = (2 * radiusM) / this.#cellM + 2;
    return across * (across + (Math.abs(alongX) + Math.abs(alongZ)) / this.#cellM);
  }

  /**
   * Fills `out` with the slots of every cell that a circle touches, and maybe more, each once. With `alongX` and
   * `alongZ`, it is every cell that the circle touches as it makes that move.
   */
  collect(x: number, z: number, radiusM: number, out: SlotList, alongX = 0, alongZ = 0): void {
    out.length = 0;
    const cellM = this.#cellM;
    radiusM += (Math.abs(x) + Math.abs(z) + Math.abs(alongX) + Math.abs(alongZ) + radiusM) * MARGIN;
    if (this.cellsFor(radiusM, alongX, alongZ) > Math.min(4 * this.#cells.size + 1024, AXIS_MASK)) {
      for (const cell of this.#cells.values()) append(cell, out);
      return;
    }
    const minX = Math.min(x, x + alongX);
    const maxX = Math.max(x, x + alongX);
    const lastColumn = Math.floor((maxX + radiusM) / cellM);
    for (let column = Math.floor((minX - radiusM) / cellM); column <= lastColumn; column++) {
      const leftX = column * cellM;
      const gapM = Math.max(0, leftX - maxX, minX - leftX - cellM);
      const reachM = Math.sqrt(Math.max(0, radiusM * radiusM - gapM * gapM));
      // The circle touches this column between these two points of its move.
      const oneZ = z + alongZ * (alongX === 0 ? 0 : withinOne((leftX - radiusM - x) / alongX));
      const otherZ = z + alongZ * (alongX === 0 ? 1 : withinOne((leftX + cellM + radiusM - x) / alongX));
      const lastRow = Math.floor((Math.max(oneZ, otherZ) + reachM) / cellM);
      for (let row = Math.floor((Math.min(oneZ, otherZ) - reachM) / cellM); row <= lastRow; row++) {
        const cell = this.#cells.get(keyOf(column, row));
        if (cell) append(cell, out);
      }
    }
  }

  #move(slot: number, key: number): void {
    this.#keys = grown(this.#keys, slot + 1);
    this.#places = grown(this.#places, slot + 1);
    this.remove(slot);
    let cell = this.#cells.get(key);
    if (!cell) this.#cells.set(key, (cell = []));
    this.#keys[slot] = key;
    this.#places[slot] = cell.push(slot) - 1;
  }
}

/** Metres, by slot. */
interface Places {
  readonly x: Float64Array;
  readonly z: Float64Array;
}

/** A fine grid for small searches, and a coarse one for large. */
export class SpatialIndex {
  readonly #places: Places;
  readonly #fine = new SpatialGrid(FINE_CELL_M);
  readonly #coarse = new SpatialGrid(COARSE_CELL_M);

  constructor(places: Places) {
    this.#places = places;
  }

  has(slot: number): boolean {
    return this.#fine.has(slot);
  }

  place(slot: number): void {
    const { x, z } = this.#places;
    this.#fine.place(slot, x[slot], z[slot]);
    this.#coarse.place(slot, x[slot], z[slot]);
  }

  remove(slot: number): void {
    this.#fine.remove(slot);
    this.#coarse.remove(slot);
  }

  /** As `SpatialGrid.collect`. */
  collect(x: number, z: number, radiusM: number, out: SlotList, alongX: number, alongZ: number): void {
    const grid = this.#fine.cellsFor(radiusM, alongX, alongZ) <= MAX_FINE_CELLS ? this.#fine : this.#coarse;
    grid.collect(x, z, radiusM, out, alongX, alongZ);
  }
}

function withinOne(share: number): number {
  return share < 0 ? 0 : share > 1 ? 1 : share;
}

function append(cell: readonly number[], out: SlotList): void {
  if (out.length + cell.length > out.items.length) out.items = grown(out.items, out.length + cell.length);
  const { items } = out;
  let { length } = out;
  for (let i = 0; i < cell.length; i++) items[length++] = cell[i];
  out.length = length;
}
