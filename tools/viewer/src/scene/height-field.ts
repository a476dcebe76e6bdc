import type { WorldSketch } from '../world-sketch.ts';

/** A sketch's ground between its samples. A B-spline joins them, since light would show each crease of anything less. */
export class HeightField {
  readonly lowestM: number;
  readonly highestM: number;
  readonly #heightsM: Float32Array;
  readonly #side: number;
  readonly #bounds: WorldSketch['bounds'];

  constructor({ heightsM, bounds }: WorldSketch) {
    this.#heightsM = Float32Array.from(heightsM);
    this.#side = Math.sqrt(heightsM.length);
    this.#bounds = bounds;
    this.lowestM = this.#heightsM.reduce((a, b) => Math.min(a, b));
    this.highestM = this.#heightsM.reduce((a, b) => Math.max(a, b));
  }

  /** A square of heights, row by row from its corner of least x and greatest z. */
  sample(leftX: number, topZ: number, stepM: number, count: number): Float32Array {
    const { minX, maxX, minZ, maxZ } = this.#bounds;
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
