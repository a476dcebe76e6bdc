import { checkKeys, isRecord, shown, type Bounds, type Vec3 } from '@fraynet/schema';
import { Flat, type MapRay } from './geometry.ts';
import { checkMetres, checkVector, columnsOf, MapError, MAX_METRES } from './map-checks.ts';

const MIN_SIZE_M = 0.01;

export interface Heightmap {
  /** Metres, row by row from the least z. A row runs from the least x. */
  readonly heights: ArrayLike<number>;
  /** Samples in a row. @defaultValue the square root of the number of heights */
  readonly columns?: number;
}

export interface GroundOptions extends Heightmap {
  /** From the first sample to the last. */
  readonly sizeM: number | { readonly x: number; readonly z: number };
  /** Where the middle is; its y is added to each height. @defaultValue the origin */
  readonly centre?: Readonly<Vec3>;
}

/**
 * A grid of heights. Each cell is two flat triangles, which meet on the diagonal from its least x and z to its
 * greatest. The heights at the edges go on for ever.
 */
export class Ground {
  readonly heights: Float32Array;
  readonly bounds: Bounds;
  /** The result of the last `measure`. */
  heightM = 0;
  readonly #columns: number;
  readonly #rows: number;
  readonly #minX: number = 0;
  readonly #minZ: number = 0;
  readonly #columnsPerM: number = 0;
  readonly #rowsPerM: number = 0;
  readonly #highestM: number = 0;
  readonly #point = new Flat();
  readonly #columnLines: Crossings;
  readonly #rowLines: Crossings;
  readonly #diagonals: Crossings;

  constructor(options: GroundOptions) {
    checkKeys('ground', options, ['heights', 'columns', 'sizeM', 'centre']);
    const { heights, sizeM } = options;
    if (!Array.isArray(heights) && !(heights instanceof Float32Array || heights instanceof Float64Array))
      throw new MapError('ground.heights must be an array of metres; give a file to readHeightmap first');
    this.#columns = columnsOf('ground.heights', heights.length, options.columns);
    this.#rows = heights.length / this.#columns;
    const centre = checkVector('ground.centre', options.centre ?? { x: 0, y: 0, z: 0 });
    const sizeX = checkMetres('ground.sizeM', isRecord(sizeM) ? sizeM.x : sizeM, MIN_SIZE_M);
    const sizeZ = checkMetres('ground.sizeM', isRecord(sizeM) ? sizeM.z : sizeM, MIN_SIZE_M);
    this.#minX = centre.x - sizeX / 2;
    this.#minZ = centre.z - sizeZ / 2;
    this.bounds = { minX: this.#minX, maxX: this.#minX + sizeX, minZ: this.#minZ, maxZ: this.#minZ + sizeZ };
    this.#columnsPerM = (this.#columns - 1) / sizeX;
    this.#rowsPerM = (this.#rows - 1) / sizeZ;
    this.heights = new Float32Array(heights.length);
    let highestM = -Infinity;
    for (let i = 0; i < heights.length; i++) {
      const height: unknown = heights[i];
      if (typeof height !== 'number' || !(Math.abs(height) <= MAX_METRES))
        throw new MapError(`ground.heights[${i}] must be a number within ${MAX_METRES} of 0, not ${shown(height)}`);
      this.heights[i] = height + centre.y;
      highestM = Math.max(highestM, this.heights[i]);
    }
    this.#highestM = highestM;
    this.#columnLines = new Crossings(0, this.#columns - 1);
    this.#rowLines = new Crossings(0, this.#rows - 1);
    this.#diagonals = new Crossings(1 - this.#rows, this.#columns - 1);
  }

  /** The numbers, besides the heights, that go into the map's hash. */
  describe(): number[] {
    return [this.#columns, this.#rows, this.#minX, this.#minZ, this.#columnsPerM, this.#rowsPerM];
  }

  measure(point: Flat): void {
    const { heights } = this;
    const columns = this.#columns;
    const rows = this.#rows;
    const u = (point.x - this.#minX) * this.#columnsPerM;
    const v = (point.z - this.#minZ) * this.#rowsPerM;
    const column = u < 0 ? 0 : u < columns - 1 ? u | 0 : columns - 2;
    const row = v < 0 ? 0 : v < rows - 1 ? v | 0 : rows - 2;
    const across = u < 0 ? 0 : u < columns - 1 ? u - column : 1;
    const down = v < 0 ? 0 : v < rows - 1 ? v - row : 1;
    const at = row * columns + column;
    const first = heights[at];
    const last = heights[at + columns + 1];
    this.heightM =
      across > down
        ? first + (heights[at + 1] - first) * across + (last - heights[at + 1]) * down
        : first + (heights[at + columns] - first) * down + (last - heights[at + columns]) * across;
  }

  /** Under a ray, the ground is straight between the columns, rows and diagonals that it crosses. */
  cast(ray: MapRay): void {
    const { x, y, z, dx, dy, dz, lengthM } = ray;
    if (Math.min(y, y + dy * lengthM) > this.#highestM) return;
    const point = this.#point;
    const columnLines = this.#columnLines;
    const rowLines = this.#rowLines;
    const diagonals = this.#diagonals;
    columnLines.start = (x - this.#minX) * this.#columnsPerM;
    columnLines.slope = dx * this.#columnsPerM;
    columnLines.begin();
    rowLines.start = (z - this.#minZ) * this.#rowsPerM;
    rowLines.slope = dz * this.#rowsPerM;
    rowLines.begin();
    diagonals.start = columnLines.start - rowLines.start;
    diagonals.slope = columnLines.slope - rowLines.slope;
    diagonals.begin();
    let fromM = 0;
    let wasAboveM = 0;
    for (let toM = 0; ;) {
      point.x = x + dx * toM;
      point.z = z + dz * toM;
      this.measure(point);
      const aboveM = y + dy * toM - this.heightM;
      if (aboveM < 0) {
        ray.lengthM = fromM + (toM - fromM) * (wasAboveM / (wasAboveM - aboveM));
        ray.hasHit = true;
        return;
      }
      if (toM >= lengthM) return;
      fromM = toM;
      wasAboveM = aboveM;
      const nearer = columnLines.nextM < rowLines.nextM ? columnLines : rowLines;
      const nearest = nearer.nextM < diagonals.nextM ? nearer : diagonals;
      toM = Math.min(nearest.nextM, lengthM);
      nearest.advance();
    }
  }
}

/** The distances at which a ray crosses parallel lines, which lie at the whole numbers from `low` to `high`. */
class Crossings {
  nextM = Infinity;
  /** The ray's first place among the lines, and how many it crosses in a metre. */
  start = 0;
  slope = 0;
  #line = 0;
  readonly #low: number;
  readonly #high: number;

  constructor(low: number, high: number) {
    this.#low = low;
    this.#high = high;
  }

  begin(): void {
    const below = Math.floor(this.start);
    this.#line = this.slope > 0 ? Math.max(below, this.#low - 1) : Math.min(below, this.#high) + 1;
    this.advance();
  }

  advance(): void {
    const line = (this.#line += this.slope > 0 ? 1 : -1);
    const isCrossed = this.slope !== 0 && line >= this.#low && line <= this.#high;
    this.nextM = isCrossed ? (line - this.start) / this.slope : Infinity;
  }
}
