// An aoi tells the zones where its viewers can see, as a set of square cells of the ground plane. The cells' numbers wrap
// round, so a set has one size however large the world is. Places that share a number only cost some needless rows.
import { MalformedRowsError } from './rows/packed-bytes.ts';

const SIDE_BITS = 6;
const SIDE = 1 << SIDE_BITS;
export const CELL_COUNT = SIDE * SIDE;
/** In smaller cells, entities would cross so often that they cost more than they save. */
const MIN_CELL_M = 32;

/** The cells of a game. They are half as wide as its players can see far. */
export class CellGrid {
  readonly cellM: number;

  constructor(farRadiusM: number) {
    this.cellM = Math.max(MIN_CELL_M, farRadiusM / 2);
  }

  /** The column of an x, or the row of a z, before it wraps. */
  lineAt(metres: number): number {
    return Math.floor(metres / this.cellM);
  }

  cellAt(x: number, z: number): number {
    return cellOf(this.lineAt(x), this.lineAt(z));
  }

  /** Visits each cell that comes within `reachM` of a box, some perhaps twice. */
  forEachNear(
    box: Record<'minX' | 'maxX' | 'minZ' | 'maxZ', number>,
    reachM: number,
    visit: (cell: number) => void,
  ): void {
    const { cellM } = this;
    const firstRow = this.lineAt(box.minZ - reachM);
    const rows = this.lineAt(box.maxZ + reachM) - firstRow + 1;
    for (let i = 0; i < Math.min(rows, SIDE); i++) {
      const row = firstRow + i;
      // Rows that wrap stand for nearer ones too.
      const gapM = rows > SIDE ? 0 : Math.max(0, row * cellM - box.maxZ, box.minZ - (row + 1) * cellM);
      const acrossM = Math.sqrt(Math.max(0, reachM * reachM - gapM * gapM));
      const firstColumn = this.lineAt(box.minX - acrossM);
      const columns = Math.min(this.lineAt(box.maxX + acrossM) - firstColumn + 1, SIDE);
      for (let j = 0; j < columns; j++) visit(cellOf(firstColumn + j, row));
    }
  }
}

function cellOf(column: number, row: number): number {
  return ((row & (SIDE - 1)) << SIDE_BITS) | (column & (SIDE - 1));
}

/** A bit for each cell. */
export class CellSet {
  readonly bytes: Uint8Array;

  /** It copies the bytes. Throws `MalformedRowsError`. */
  constructor(bytes: Uint8Array = new Uint8Array(CELL_COUNT / 8)) {
    if (bytes.length !== CELL_COUNT / 8) throw new MalformedRowsError(`${bytes.length} bytes are not a set of cells`);
    this.bytes = new Uint8Array(bytes);
  }

  has(cell: number): boolean {
    return (this.bytes[cell >> 3] & (1 << (cell & 7))) !== 0;
  }

  add(cell: number): void {
    this.bytes[cell >> 3] |= 1 << (cell & 7);
  }

  /** Adds the cells that are in only one of two sets. */
  addDifference(one: CellSet, other: CellSet): void {
    for (let i = 0; i < this.bytes.length; i++) this.bytes[i] |= one.bytes[i] ^ other.bytes[i];
  }
}
