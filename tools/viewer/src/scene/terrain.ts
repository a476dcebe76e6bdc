import type { WorldSketch } from '../world-sketch.ts';
import { offScreen, type Camera, type Context } from './canvas.ts';

const TILE_PX = 256;
/** 64 MiB. Past this, the tile that was drawn longest ago is forgotten. */
const MAX_TILES = 256;
/** Further tiles wait for later frames, and a coarser tile stands in for them. */
const NEW_TILES_PER_FRAME = 1;
const STAND_IN_LEVELS = 3;
/** Red, green and blue at the bottom of the map, halfway, and at the top. */
const TINTS = [
  [16, 40, 58],
  [34, 68, 64],
  [88, 98, 66],
];
/** The colour beyond the map's edge, where the heights only repeat the last row and would show as streaks. */
const OUTSIDE = 'rgb(10 18 28)';
/** Slopes are lit as if this much steeper, or gentle hills would not show. */
const RELIEF = 4;
/** Small crosses this far apart show motion where the ground has no features. */
const CROSS_PITCH_PX = 64;
const CONTOURS = 40;

/** The ground, lit from the upper left and with contour lines. It is painted in tiles, at powers of two of scale. */
export class Terrain {
  readonly #field: HeightField;
  readonly #tiles = new Map<string, HTMLCanvasElement>();

  constructor(sketch: WorldSketch) {
    this.#field = new HeightField(sketch);
  }

  draw(context: Context, camera: Camera): void {
    // A very large screen gets coarser tiles, so that those in view never push each other out.
    const coarsening = Math.max(1, Math.max(camera.widthPx, camera.heightPx) / (8 * TILE_PX));
    const level = Math.round(Math.log2((TILE_PX * coarsening) / camera.pxPerM));
    const sideM = 2 ** level;
    const from = camera.spotAt(0, camera.heightPx);
    const to = camera.spotAt(camera.widthPx, 0);
    let allowance = NEW_TILES_PER_FRAME;
    for (let row = Math.floor(from.z / sideM); row * sideM < to.z; row++) {
      for (let column = Math.floor(from.x / sideM); column * sideM < to.x; column++) {
        const up = this.#tiles.has(`${level} ${column} ${row}`) || allowance-- > 0 ? 0 : STAND_IN_LEVELS;
        const tile = this.#tile(level + up, column >> up, row >> up);
        const partPx = TILE_PX >> up;
        const mask = (1 << up) - 1;
        // Edges on whole pixels leave no seams.
        const [left, right] = [column, column + 1].map((edge) => Math.round(camera.screenX(edge * sideM)));
        const [top, bottom] = [row + 1, row].map((edge) => Math.round(camera.screenY(edge * sideM)));
        const [partX, partY] = [(column & mask) * partPx, (~row & mask) * partPx];
        context.drawImage(tile, partX, partY, partPx, partPx, left, top, right - left, bottom - top);
      }
    }
  }

  #tile(level: number, column: number, row: number): HTMLCanvasElement {
    const key = `${level} ${column} ${row}`;
    const tile = this.#tiles.get(key) ?? this.#paint(2 ** level, column, row);
    this.#tiles.delete(key);
    this.#tiles.set(key, tile);
    if (this.#tiles.size > MAX_TILES) this.#tiles.delete(this.#tiles.keys().next().value ?? '');
    return tile;
  }

  #paint(sideM: number, column: number, row: number): HTMLCanvasElement {
    const { lowestM, highestM } = this.#field;
    const stepM = sideM / TILE_PX;
    const count = TILE_PX + 1;
    const heightsM = this.#field.sample(column * sideM, (row + 1) * sideM, stepM, count);
    const spanM = highestM - lowestM;
    // Zoomed out, fewer lines keep apart.
    const contourM = 2 ** Math.round(Math.log2((Math.max(spanM, 1) / CONTOURS) * Math.max(1, 3 * stepM)));
    const image = new ImageData(TILE_PX, TILE_PX);
    const { data } = image;
    for (let y = 0, out = 0; y < TILE_PX; y++) {
      for (let at = y * count, end = at + TILE_PX; at < end; at++, out += 4) {
        const heightM = heightsM[at];
        const riseRightM = heightsM[at + 1] - heightM;
        const riseDownM = heightsM[at + count] - heightM;
        const slope = (RELIEF * (riseRightM + riseDownM)) / stepM;
        const light = 1 + (0.75 * slope) / (1 + Math.abs(slope));

        const contour = Math.round(heightM / contourM);
        const risePerPxM = Math.sqrt(riseRightM * riseRightM + riseDownM * riseDownM);
        const offPx = risePerPxM > 1e-5 ? Math.abs(heightM - contour * contourM) / risePerPxM : 1;
        const ink = offPx < 1 ? (1 - offPx) * (contour % 4 === 0 ? 34 : 16) : 0;

        const share = spanM > 0 ? Math.min(1.999, Math.max(0, (2 * (heightM - lowestM)) / spanM)) : 0.7;
        const low = TINTS[share | 0];
        const high = TINTS[(share | 0) + 1];
        const blend = share - (share | 0);
        for (let i = 0; i < 3; i++) data[out + i] = (low[i] + (high[i] - low[i]) * blend) * light + ink;
        data[out + 3] = 255;
      }
    }
    const context = offScreen(TILE_PX, { alpha: false });
    context.fillStyle = OUTSIDE;
    context.fillRect(0, 0, TILE_PX, TILE_PX);
    // Level ground has no edge.
    const [left, top, right, bottom] = spanM > 0 ? this.#mapIn(sideM, column, row) : [0, 0, TILE_PX, TILE_PX];
    context.putImageData(image, 0, 0, left, top, right - left, bottom - top);
    context.fillStyle = 'rgb(255 255 255 / 9%)';
    for (let x = CROSS_PITCH_PX / 2; x < TILE_PX; x += CROSS_PITCH_PX) {
      for (let y = CROSS_PITCH_PX / 2; y < TILE_PX; y += CROSS_PITCH_PX) {
        context.fillRect(x - 2, y, 5, 1);
        context.fillRect(x, y - 2, 1, 5);
      }
    }
    return context.canvas;
  }

  /** The left, top, right and bottom of the part of a tile that the map covers, in its pixels. */
  #mapIn(sideM: number, column: number, row: number): number[] {
    const { minX, maxX, minZ, maxZ } = this.#field.bounds;
    const shares = [minX / sideM - column, row + 1 - maxZ / sideM, maxX / sideM - column, row + 1 - minZ / sideM];
    return shares.map((share) => Math.round(TILE_PX * Math.min(1, Math.max(0, share))));
  }
}

/** The ground between a sketch's samples. A B-spline joins them, since the lighting would show any crease. */
class HeightField {
  readonly lowestM: number;
  readonly highestM: number;
  readonly #heightsM: Float32Array;
  readonly #side: number;
  readonly bounds: WorldSketch['bounds'];

  constructor({ heightsM, bounds }: WorldSketch) {
    this.#heightsM = Float32Array.from(heightsM);
    this.#side = Math.sqrt(heightsM.length);
    this.bounds = bounds;
    this.lowestM = this.#heightsM.reduce((a, b) => Math.min(a, b));
    this.highestM = this.#heightsM.reduce((a, b) => Math.max(a, b));
  }

  /** A square of heights, row by row from its corner of least x and greatest z. */
  sample(leftX: number, topZ: number, stepM: number, count: number): Float32Array {
    const { minX, maxX, minZ, maxZ } = this.bounds;
    const side = this.#side;
    const across = this.#taps((leftX - minX) / (maxX - minX), stepM / (maxX - minX), count);
    const down = this.#taps((topZ - minZ) / (maxZ - minZ), -stepM / (maxZ - minZ), count);
    const line = new Float32Array(side);
    const out = new Float32Array(count * count);
    for (let row = 0; row < count; row++) {
      for (let column = across.at[0]; column <= across.at[4 * count - 1]; column++) {
        let sum = 0;
        for (let i = 4 * row; i < 4 * row + 4; i++) sum += down.weights[i] * this.#heightsM[down.at[i] * side + column];
        line[column] = sum;
      }
      for (let column = 0; column < count; column++) {
        let sum = 0;
        for (let i = 4 * column; i < 4 * column + 4; i++) sum += across.weights[i] * line[across.at[i]];
        out[row * count + column] = sum;
      }
    }
    return out;
  }

  /** For each of a run of places along one axis, given as shares of it: the four samples that count, and how much. */
  #taps(first: number, step: number, count: number): { at: Int32Array; weights: Float64Array } {
    const last = this.#side - 1;
    const at = new Int32Array(4 * count);
    const weights = new Float64Array(4 * count);
    for (let i = 0; i < count; i++) {
      const place = (first + i * step) * last;
      const cell = Math.floor(place);
      const t = place - cell;
      const s = 1 - t;
      weights.set([s ** 3 / 6, 2 / 3 - t * t + t ** 3 / 2, 2 / 3 - s * s + s ** 3 / 2, t ** 3 / 6], 4 * i);
      for (let tap = 0; tap < 4; tap++) at[4 * i + tap] = Math.min(last, Math.max(0, cell - 1 + tap));
    }
    return { at, weights };
  }
}
