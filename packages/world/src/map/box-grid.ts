import { Square } from './flat.ts';
import type { MapRay } from './ray.ts';
import { SolidList, type Solid } from './solid.ts';
import { Span } from './span.ts';

const MIN_CELL_M = 4;
/** Cells grow until the grid keeps within these. */
const MAX_CELLS_A_SIDE = 512;
const MAX_ENTRIES = 2 ** 21;

/** Finds the boxes near a place. Each is listed in every cell that its bounds touch. */
export class BoxGrid {
  readonly #boxes: readonly Solid[];
  /** The grid is a square around all the boxes. */
  readonly #bounds = new Square();
  readonly #side: number;
  readonly #cellsPerM: number = 0;
  /** The boxes of a cell are the entries from its start to the next one's. */
  readonly #starts: Int32Array;
  readonly #entries: Int32Array;
  /** The last search that came across each box. */
  readonly #seenIn: Float64Array;
  #search = 0;
  readonly #span = new Span();
  readonly #piece = new Square();
  readonly #found = new SolidList();

  constructor(boxes: readonly Solid[]) {
    this.#boxes = boxes;
    this.#seenIn = new Float64Array(boxes.length);
    const most = (of: (box: Solid) => number): number =>
      boxes.length === 0 ? 0 : boxes.reduce((soFar, box) => Math.max(soFar, of(box)), -Infinity);
    const [minX, maxX] = [-most((box) => box.reachX - box.x), most((box) => box.x + box.reachX)];
    const [minZ, maxZ] = [-most((box) => box.reachZ - box.z), most((box) => box.z + box.reachZ)];
    const sideM = Math.max(maxX - minX, maxZ - minZ) + MIN_CELL_M;
    this.#bounds.x = (minX + maxX) / 2;
    this.#bounds.z = (minZ + maxZ) / 2;
    this.#bounds.halfM = sideM / 2;

    const entriesWith = (cellM: number): number =>
      boxes.reduce((sum, box) => sum + ((2 * box.reachX) / cellM + 2) * ((2 * box.reachZ) / cellM + 2), 0);
    let side = Math.min(Math.floor(sideM / MIN_CELL_M), MAX_CELLS_A_SIDE);
    while (side > 1 && entriesWith(sideM / side) > MAX_ENTRIES) side >>= 1;
    this.#side = side;
    this.#cellsPerM = side / sideM;

    // A counting sort: each start is first its cell's end, and comes down as the cell is filled.
    const starts = (this.#starts = new Int32Array(side * side + 1));
    for (const box of boxes) this.#forCellsOf(box, (cell) => starts[cell]++);
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const entries = (this.#entries = new Int32Array(starts[side * side]));
    boxes.forEach((box, index) => this.#forCellsOf(box, (cell) => (entries[--starts[cell]] = index)));
  }

  /** Fills `found` with the boxes whose bounds touch a square. */
  collect(square: Square, found: SolidList): void {
    const { x, z, halfM } = square;
    const search = ++this.#search;
    const side = this.#side;
    const column = (x - this.#bounds.x) * this.#cellsPerM + side / 2;
    const row = (z - this.#bounds.z) * this.#cellsPerM + side / 2;
    const half = halfM * this.#cellsPerM;
    const firstColumn = cellAt(column - half, side);
    const lastColumn = cellAt(column + half, side);
    const lastRow = cellAt(row + half, side);
    found.length = 0;
    for (let at = cellAt(row - half, side) * side; at <= lastRow * side; at += side) {
      const end = this.#starts[at + lastColumn + 1];
      for (let entry = this.#starts[at + firstColumn]; entry < end; entry++) {
        const index = this.#entries[entry];
        const box = this.#boxes[index];
        if (Math.abs(box.x - x) > box.reachX + halfM || Math.abs(box.z - z) > box.reachZ + halfM) continue;
        if (this.#seenIn[index] !== search) found.push(box);
        this.#seenIn[index] = search;
      }
    }
  }

  /** Looks along the ray a cell's length at a time. */
  cast(ray: MapRay): void {
    const { x, z, halfM } = this.#bounds;
    const span = this.#span;
    span.reset();
    span.half = halfM;
    span.start = ray.x - x;
    span.slope = ray.dx;
    span.clip();
    span.start = ray.z - z;
    span.slope = ray.dz;
    span.clip();
    const { inM, outM } = span;
    const spread = Math.max(Math.abs(ray.dx), Math.abs(ray.dz));
    const pieceM = Math.min(1 / (this.#cellsPerM * spread), ray.lengthM + 1);
    const piece = this.#piece;
    const found = this.#found;
    piece.halfM = (spread * pieceM) / 2;
    for (let i = 0; i <= this.#side && inM + i * pieceM <= Math.min(outM, ray.lengthM); i++) {
      piece.x = ray.x + ray.dx * (inM + (i + 0.5) * pieceM);
      piece.z = ray.z + ray.dz * (inM + (i + 0.5) * pieceM);
      this.collect(piece, found);
      for (let k = 0; k < found.length; k++) found.items[k].cast(ray);
    }
  }

  #forCellsOf(box: Solid, visit: (cell: number) => void): void {
    const side = this.#side;
    const cellOf = (offsetM: number): number => cellAt(offsetM * this.#cellsPerM + side / 2, side);
    const [x, z] = [box.x - this.#bounds.x, box.z - this.#bounds.z];
    for (let row = cellOf(z - box.reachZ); row <= cellOf(z + box.reachZ); row++) {
      for (let column = cellOf(x - box.reachX); column <= cellOf(x + box.reachX); column++) visit(row * side + column);
    }
  }
}

function cellAt(cells: number, side: number): number {
  return cells < 0 ? 0 : cells < side ? cells | 0 : side - 1;
}
