import type { BitReader, BitWriter, LaneCode } from '../bits.ts';
import { bitsByDetail, type BitsOptions, type Detail } from './detail.ts';
import { Field, finite, type Lanes } from './field.ts';

const TURN = 2 * Math.PI;

/** Radians, wrapped to lie from -π up to π. */
export class AngleField extends Field<number> {
  readonly laneCount = 1;
  readonly maxBits: number;
  override readonly isTiered: boolean;
  readonly #bits: number[];
  readonly #stepsPerTurn: number;

  constructor(options: BitsOptions) {
    super();
    this.#bits = bitsByDetail('q.angle', options, 2);
    this.maxBits = this.#bits[0];
    this.#stepsPerTurn = 1 << this.maxBits;
    this.isTiered = this.#bits.some((bits) => bits < this.maxBits);
  }

  describe(): unknown {
    return ['angle', this.#bits];
  }

  store(value: unknown, lanes: Int32Array, at: number): void {
    lanes[at] = this.nearestLane(finite(value));
  }

  /** For a finite number. */
  nearestLane(radians: number): number {
    // A remainder of floats is a slow call, which most angles do not need.
    const withinTurn = Math.abs(radians) < TURN ? radians : radians % TURN;
    return this.#wrap(Math.round((withinTurn / TURN) * this.#stepsPerTurn));
  }

  load(lanes: Lanes, at: number): number {
    return (lanes[at] / this.#stepsPerTurn) * TURN;
  }

  write(out: BitWriter, lanes: Int32Array, at: number, detail: Detail): void {
    const dropped = this.maxBits - this.#bits[detail];
    out.bits((lanes[at] + ((1 << dropped) >> 1)) >> dropped, this.#bits[detail]);
  }

  override laneCodes(at: number, detail: Detail): LaneCode[] {
    const bits = this.#bits[detail];
    const halfTurn = this.#stepsPerTurn >> 1;
    const range = { low: 0, ratio: 1 << (this.maxBits - bits), minLane: -halfTurn, maxLane: halfTurn - 1 };
    return [{ at, bits, maxValue: (1 << bits) - 1, isSigned: true, ...range }];
  }

  read(input: BitReader, lanes: Int32Array, at: number, detail: Detail): void {
    lanes[at] = this.#wrap(input.bits(this.#bits[detail]) << (this.maxBits - this.#bits[detail]));
  }

  override blend(from: Int32Array, to: Int32Array, t: number, out: Float64Array, at: number): void {
    out[at] = this.#wrapFraction(from[at] + this.#wrap(to[at] - from[at]) * t);
  }

  override displace(from: Float64Array, to: Float64Array, share: number, out: Float64Array, at: number): void {
    out[at] = this.#wrapFraction(out[at] + this.#wrapFraction(to[at] - from[at]) * share);
  }

  protected override distortionOf(value: unknown): string | undefined {
    return Math.abs(finite(value)) <= TURN ? undefined : `must be radians within a turn of 0, not ${finite(value)}`;
  }

  #wrapFraction(steps: number): number {
    return steps - Math.round(steps / this.#stepsPerTurn) * this.#stepsPerTurn;
  }

  #wrap(steps: number): number {
    const unused = 32 - this.maxBits;
    return (steps << unused) >> unused;
  }
}
