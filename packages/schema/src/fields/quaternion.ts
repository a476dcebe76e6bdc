import type { BitReader, BitWriter } from '../bits.ts';
import { FieldError, MalformedError } from '../errors.ts';
import { bitsByDetail, type BitsOptions, type Detail } from './detail.ts';
import { CompoundField, type Lanes } from './field.ts';

const W = 3;

/**
 * A rotation, as its three smallest parts; the fourth follows from the unit length, and is taken as positive.
 * The first lane says which part is left out, counting down from w so that all zeros is the identity.
 */
export class QuaternionField extends CompoundField<'x' | 'y' | 'z' | 'w'> {
  readonly parts = ['x', 'y', 'z', 'w'] as const;
  readonly laneCount = 4;
  readonly maxBits: number;
  override readonly isTiered: boolean;
  protected readonly minLength = 1;
  readonly #bits: number[];
  /** By detail: the number that stands for √½, which none of the three smallest parts can exceed. */
  readonly #limits: number[];
  readonly #scratch = new Float64Array(4);

  constructor(options: BitsOptions) {
    super();
    this.#bits = bitsByDetail('q.quaternion', options, 5);
    const [bits] = this.#bits;
    this.#limits = this.#bits.map((count) => (1 << (count - 1)) - 1);
    this.maxBits = 2 + 3 * bits;
    this.isTiered = this.#bits.some((count) => count < bits);
  }

  describe(): unknown {
    return ['quaternion', this.#bits];
  }

  store(value: unknown, lanes: Int32Array, at: number): void {
    for (let part = 0; part < 4; part++) this.#scratch[part] = this.partOf(value, this.parts[part]);
    if (!this.#pack()) throw new FieldError('must be a quaternion with a length above zero');
    for (let i = 0; i < 4; i++) lanes[at + i] = Math.round(this.#scratch[i]);
  }

  loadPart(part: number, lanes: Lanes, at: number): number {
    const omitted = W - lanes[at];
    const scale = Math.SQRT1_2 / this.#limits[0];
    if (part !== omitted) return lanes[at + (part < omitted ? part + 1 : part)] * scale;
    return Math.sqrt(Math.max(0, 1 - this.#keptSquares(lanes, at) * scale * scale));
  }

  write(out: BitWriter, lanes: Int32Array, at: number, detail: Detail): void {
    const limit = this.#limits[detail];
    out.bits(lanes[at], 2);
    for (let i = 1; i < 4; i++) {
      out.bits(Math.round((lanes[at + i] * limit) / this.#limits[0]) + limit, this.#bits[detail]);
    }
  }

  read(input: BitReader, lanes: Int32Array, at: number, detail: Detail): void {
    const limit = this.#limits[detail];
    lanes[at] = input.bits(2);
    for (let i = 1; i < 4; i++) lanes[at + i] = Math.round(((input.upTo(2 * limit) - limit) * this.#limits[0]) / limit);
    if (this.#keptSquares(lanes, at) > 2 * this.#limits[0] ** 2) throw new MalformedError('a rotation is too long');
  }

  override blend(from: Int32Array, to: Int32Array, t: number, out: Float64Array, at: number): void {
    if (t === 0 || t === 1) {
      super.blend(from, to, t, out, at);
      return;
    }
    const toWeight = this.#side(from, to, at) * t;
    for (let part = 0; part < 4; part++) {
      this.#scratch[part] = this.loadPart(part, from, at) * (1 - t) + this.loadPart(part, to, at) * toWeight;
    }
    this.#pack();
    out.set(this.#scratch, at);
  }

  override displace(from: Float64Array, to: Float64Array, share: number, out: Float64Array, at: number): void {
    const fromWeight = this.#side(out, from, at) * share;
    const toWeight = this.#side(out, to, at) * share;
    for (let part = 0; part < 4; part++) {
      const gap = this.loadPart(part, to, at) * toWeight - this.loadPart(part, from, at) * fromWeight;
      this.#scratch[part] = this.loadPart(part, out, at) + gap;
    }
    if (this.#pack()) out.set(this.#scratch, at);
  }

  /** A rotation has two quaternions. This is -1 if the other one of `b` is nearer to `a`. */
  #side(a: Lanes, b: Lanes, at: number): number {
    let dot = 0;
    for (let part = 0; part < 4; part++) dot += this.loadPart(part, a, at) * this.loadPart(part, b, at);
    return dot < 0 ? -1 : 1;
  }

  #keptSquares(lanes: Lanes, at: number): number {
    return lanes[at + 1] * lanes[at + 1] + lanes[at + 2] * lanes[at + 2] + lanes[at + 3] * lanes[at + 3];
  }

  /** Turns the parts in the scratch into unrounded lanes, unless they have no direction. */
  #pack(): boolean {
    const parts = this.#scratch;
    let omitted = W;
    for (let part = 0; part < W; part++) if (Math.abs(parts[part]) > Math.abs(parts[omitted])) omitted = part;
    const largest = parts[omitted];
    if (largest === 0) return false;
    // Dividing by the largest part makes it positive, and keeps the squares from overflowing or vanishing.
    let squares = 0;
    for (let part = 0; part < 4; part++) {
      parts[part] /= largest;
      squares += parts[part] * parts[part];
    }
    const scale = this.#limits[0] / Math.SQRT1_2 / Math.sqrt(squares);
    for (let i = 3; i > 0; i--) parts[i] = parts[i > omitted ? i : i - 1] * scale;
    parts[0] = W - omitted;
    return true;
  }
}
