// A map's boxes, and the grid that finds those near a place.
import { checkKeys, type Vec3 } from '@fraynet/schema';
import { Span, Square, type Flat, type MapRay } from './geometry.ts';
import { checkMetres, checkVector } from './map-checks.ts';

const MIN_SIZE_M = 0.001;
/** Engines differ in the last bits of a sine, so it is rounded to far fewer. */
const SINE_STEPS = 2 ** 24;
const MIN_CELL_M = 4;
/** Cells grow until the grid keeps within these. */
const MAX_CELLS_A_SIDE = 512;
const MAX_ENTRIES = 2 ** 21;

/** @example { centre: { x: 0, y: 1, z: 8 }, sizeM: { x: 10, y: 2, z: 0.5 } } */
export interface Box {
  readonly centre: Readonly<Vec3>;
  /** Whole widths, before it is turned. */
  readonly sizeM: Readonly<Vec3>;
  /** Radians about y, from +z toward +x. @defaultValue 0 */
  readonly yaw?: number;
}

const span = new Span();

/** A box or a cylinder: an upright prism on a rectangle, padded by `roundM`. A cylinder is all padding. */
export class Solid {
  x = 0;
  z = 0;
  halfX = 0;
  halfZ = 0;
  roundM = 0;
  sin = 0;
  cos = 1;
  bottom = 0;
  top = 0;
  /** How far a box reaches from its centre along the world's axes. */
  reachX = 0;
  reachZ = 0;
  /** The result of the last `measure`: a distance as seen from above, which is negative inside. */
  distanceM = 0;

  static ofBox(what: string, box: Box): Solid {
    checkKeys(what, box, ['centre', 'sizeM', 'yaw']);
    const centre = checkVector(`${what}.centre`, box.centre);
    const size = checkVector(`${what}.sizeM`, box.sizeM, MIN_SIZE_M);
    const yaw = checkMetres(`${what}.yaw`, box.yaw ?? 0);
    const sin = Math.floor(Math.sin(yaw) * SINE_STEPS + 0.5);
    const cos = Math.floor(Math.cos(yaw) * SINE_STEPS + 0.5);
    const length = Math.sqrt(sin * sin + cos * cos);
    const solid = new Solid();
    solid.x = centre.x;
    solid.z = centre.z;
    solid.halfX = size.x / 2;
    solid.halfZ = size.z / 2;
    solid.sin = sin / length;
    solid.cos = cos / length;
    solid.bottom = centre.y - size.y / 2;
    solid.top = centre.y + size.y / 2;
    solid.reachX = Math.abs(solid.cos) * solid.halfX + Math.abs(solid.sin) * solid.halfZ;
    solid.reachZ = Math.abs(solid.sin) * solid.halfX + Math.abs(solid.cos) * solid.halfZ;
    return solid;
  }

  toBox(): Required<Box> {
    return {
      centre: { x: this.x, y: (this.bottom + this.top) / 2, z: this.z },
      sizeM: { x: 2 * this.halfX, y: this.top - this.bottom, z: 2 * this.halfZ },
      yaw: Math.atan2(this.sin, this.cos),
    };
  }

  /** The numbers that go into the map's hash. */
  describe(): number[] {
    return [this.x, this.z, this.halfX, this.halfZ, this.sin, this.cos, this.bottom, this.top];
  }

  measure(point: Flat): void {
    const x = point.x - this.x;
    const z = point.z - this.z;
    const outU = Math.abs(x * this.cos - z * this.sin) - this.halfX;
    const outV = Math.abs(x * this.sin + z * this.cos) - this.halfZ;
    const outM = outU > 0 && outV > 0 ? Math.sqrt(outU * outU + outV * outV) : outU > outV ? outU : outV;
    this.distanceM = outM - this.roundM;
  }

  /** The unit vector in which the distance grows fastest. */
  normalAt(point: Flat, normal: Flat): void {
    const { sin, cos } = this;
    const u = (point.x - this.x) * cos - (point.z - this.z) * sin;
    const v = (point.x - this.x) * sin + (point.z - this.z) * cos;
    const outU = Math.abs(u) - this.halfX;
    const outV = Math.abs(v) - this.halfZ;
    const cornerM = outU > 0 && outV > 0 ? Math.sqrt(outU * outU + outV * outV) : 0;
    const alongU = (u < 0 ? -1 : 1) * (cornerM > 0 ? outU / cornerM : outU > outV ? 1 : 0);
    const alongV = (v < 0 ? -1 : 1) * (cornerM > 0 ? outV / cornerM : outU > outV ? 0 : 1);
    normal.x = alongU * cos + alongV * sin;
    normal.z = alongV * cos - alongU * sin;
  }

  /** How close a path comes to a corner. One that stays out of the rectangle is closest there, or at an end. */
  measureCorners(from: Flat, path: Flat): void {
    const { sin, cos } = this;
    const u = (from.x - this.x) * cos - (from.z - this.z) * sin;
    const v = (from.x - this.x) * sin + (from.z - this.z) * cos;
    const du = path.x * cos - path.z * sin;
    const dv = path.x * sin + path.z * cos;
    const squaredLength = du * du + dv * dv;
    const corners = this.halfX > 0 ? 4 : 1;
    let least = Infinity;
    for (let corner = 0; corner < corners; corner++) {
      const toU = (corner & 1 ? this.halfX : -this.halfX) - u;
      const toV = (corner & 2 ? this.halfZ : -this.halfZ) - v;
      const along = toU * du + toV * dv;
      const share = along <= 0 ? 0 : along >= squaredLength ? 1 : along / squaredLength;
      const missU = toU - du * share;
      const missV = toV - dv * share;
      least = Math.min(least, missU * missU + missV * missV);
    }
    this.distanceM = Math.sqrt(least) - this.roundM;
  }

  /** Cuts the ray short where it enters this solid, which must be a box. */
  cast(ray: MapRay): void {
    const { sin, cos } = this;
    span.reset();
    span.start = (ray.x - this.x) * cos - (ray.z - this.z) * sin;
    span.slope = ray.dx * cos - ray.dz * sin;
    span.half = this.halfX;
    span.clip();
    span.start = (ray.x - this.x) * sin + (ray.z - this.z) * cos;
    span.slope = ray.dx * sin + ray.dz * cos;
    span.half = this.halfZ;
    span.clip();
    span.start = ray.y - (this.top + this.bottom) / 2;
    span.slope = ray.dy;
    span.half = (this.top - this.bottom) / 2;
    span.clip();
    if (span.inM >= span.outM || span.inM > ray.lengthM) return;
    ray.lengthM = span.inM;
    ray.hasHit = true;
  }
}

/** A list that is refilled again and again, and keeps its storage. */
export class SolidList {
  readonly items: Solid[] = [];
  length = 0;

  push(solid: Solid): void {
    this.items[this.length++] = solid;
  }
}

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
