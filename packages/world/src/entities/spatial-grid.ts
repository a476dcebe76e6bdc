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
    if (slot >= this.#keys.length) {
      this.#keys = grown(this.#keys, slot + 1);
      this.#places = grown(this.#places, slot + 1);
    }
    const key = keyOf(Math.floor(x / this.#cellM), Math.floor(z / this.#cellM));
    if (key === this.#keys[slot]) return;
    this.remove(slot);
    let cell = this.#cells.get(key);
    if (!cell) this.#cells.set(key, (cell = []));
    this.#keys[slot] = key;
    this.#places[slot] = cell.push(slot) - 1;
  }

  remove(slot: number): void {
    const cell = this.#cells.get(this.#keys[slot]);
    if (!cell) return;
    const last = cell[cell.length - 1];
    cell[this.#places[slot]] = last;
    this.#places[last] = this.#places[slot];
    cell.pop();
    if (cell.length === 0) this.#cells.delete(this.#keys[slot]);
    this.#keys[slot] = ABSENT;
  }

  /** Fills `out` with the slots of every cell that the circle touches, and maybe more, each once. */
  collect(x: number, z: number, radiusM: number, out: SlotList): void {
    out.length = 0;
    const cellM = this.#cellM;
    radiusM += (Math.abs(x) + Math.abs(z) + radiusM) * MARGIN;
    const across = (2 * radiusM) / cellM + 2;
    if (across * across > 4 * this.#cells.size + 1024) {
      for (const cell of this.#cells.values()) append(cell, out);
      return;
    }
    const lastColumn = Math.floor((x + radiusM) / cellM);
    for (let column = Math.floor((x - radiusM) / cellM); column <= lastColumn; column++) {
      const gapM = Math.max(0, column * cellM - x, x - (column + 1) * cellM);
      const reachM = Math.sqrt(Math.max(0, radiusM * radiusM - gapM * gapM));
      const lastRow = Math.floor((z + reachM) / cellM);
      for (let row = Math.floor((z - reachM) / cellM); row <= lastRow; row++) {
        const cell = this.#cells.get(keyOf(column, row));
        if (cell) append(cell, out);
      }
    }
  }
}

function append(cell: readonly number[], out: SlotList): void {
  if (out.length + cell.length > out.items.length) out.items = grown(out.items, out.length + cell.length);
  const { items } = out;
  let { length } = out;
  for (let i = 0; i < cell.length; i++) items[length++] = cell[i];
  out.length = length;
}
