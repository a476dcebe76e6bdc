import { bitsFor, type BitReader, type BitWriter, type LaneCode } from '../bits.ts';
import { checkKeys, checkNumber } from '../checks.ts';
import { DefinitionError, FieldError } from '../errors.ts';
import { settingByDetail, type ByTier, type Detail } from './detail.ts';
import { Field, finite, type LaneRole, type Lanes, type Overflow } from './field.ts';

export const MAX_STEPS = 2 ** 31 - 1;
/** Forgives the error of dividing one decimal fraction by another. */
const EPSILON = 1e-6;

export interface NumberRange extends ByTier<{ readonly step: number }> {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

/**
 * A step as a numerator and a denominator, both whole if it can be so. Multiplying by the one and dividing by the
 * other then gives 0.07 and 0.9, where 7 * 0.01 is 0.07000000000000001 and 3 * 0.3 is 0.8999999999999999.
 */
function fractionOf(step: number): [number, number] {
  const inverse = Math.round(1 / step);
  if (inverse > 0 && Math.abs(1 / step - inverse) < EPSILON) return [1, inverse];
  for (let denominator = 1; denominator <= 1e9; denominator *= 10) {
    const numerator = Math.round(step * denominator);
    if (numerator / denominator === step) return [numerator, denominator];
  }
  return [step, 1];
}

/** A multiple of `step` in a range. Its lane counts steps from the value nearest to zero. */
export class NumberField extends Field<number> {
  readonly laneCount = 1;
  readonly maxBits: number;
  override readonly isTiered: boolean;
  readonly isInteger: boolean;
  /** As declared; neither need be a multiple of the step. */
  readonly #min: number;
  readonly #max: number;
  readonly #numerator: number;
  readonly #denominator: number;
  readonly #zeroSteps: number;
  readonly #minLane: number;
  readonly #maxLane: number;
  /** By detail: how many steps make a coarse step, the lowest coarse value, and how far above it the highest is. */
  readonly #ratios: number[];
  readonly #lows: number[];
  readonly #spans: number[];

  constructor(what: string, range: NumberRange, isInteger: boolean) {
    super();
    const step = checkNumber(`${what}: step`, range.step, 1e-9, 1e9);
    [this.#numerator, this.#denominator] = fractionOf(step);
    const min = checkNumber(`${what}: min`, range.min, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
    const max = checkNumber(`${what}: max`, range.max, min, Number.MAX_SAFE_INTEGER);
    const minSteps = Math.ceil(this.#stepsIn(min) - EPSILON);
    const maxSteps = Math.floor(this.#stepsIn(max) + EPSILON);
    this.#zeroSteps = Math.min(Math.max(0, minSteps), maxSteps) + 0;
    if (minSteps > maxSteps) throw new DefinitionError(`${what}: no multiple of ${step} lies from ${min} to ${max}`);
    if (maxSteps - this.#zeroSteps > MAX_STEPS || this.#zeroSteps - minSteps > MAX_STEPS + 1) {
      throw new DefinitionError(
        `${what}: ${min} to ${max} reaches over 2^31 steps of ${step} from its value nearest to zero; narrow the range`,
      );
    }
    if (!Number.isSafeInteger(minSteps) || !Number.isSafeInteger(maxSteps)) {
      throw new DefinitionError(`${what}: numbers from ${min} to ${max} are too large to have steps of ${step}`);
    }
    this.#min = min;
    this.#max = max;
    this.#minLane = (minSteps - this.#zeroSteps) | 0;
    this.#maxLane = (maxSteps - this.#zeroSteps) | 0;
    this.isInteger = isInteger;
    this.#ratios = settingByDetail(range, 1, (tier, options) => {
      checkKeys(`${what}: ${tier}`, options, ['step']);
      const ratio = checkNumber(`${what}: ${tier}.step`, options.step, step, step * MAX_STEPS) / step;
      if (Math.abs(ratio - Math.round(ratio)) < EPSILON) return Math.round(ratio);
      throw new DefinitionError(`${what}: ${tier}.step must be a multiple of the step ${step}, not ${options.step}`);
    });
    this.#lows = this.#ratios.map((ratio) => Math.round(this.#minLane / ratio) | 0);
    this.#spans = this.#ratios.map((ratio, detail) => Math.round(this.#maxLane / ratio) - this.#lows[detail]);
    this.maxBits = bitsFor(this.#spans[0]);
    this.isTiered = this.#ratios.some((ratio) => ratio > 1);
  }

  describe(): unknown {
    const range = [this.#zeroSteps, this.#minLane, this.#maxLane];
    return [this.isInteger ? 'integer' : 'float', this.#numerator, this.#denominator, range, this.#ratios];
  }

  isUintUpTo(max: number): boolean {
    return this.isInteger && this.#min === 0 && this.#max <= max;
  }

  toLane(value: unknown, overflow: Overflow): number {
    const number = finite(value);
    if (overflow !== 'clamp') this.#checkRange(number, overflow);
    return this.nearestLane(number);
  }

  /** For a finite number. One that is out of range stops at the limit. */
  nearestLane(number: number): number {
    return this.#clamp(this.#laneOf(number)) | 0;
  }

  toValue(lane: number): number {
    return ((lane + this.#zeroSteps) * this.#numerator) / this.#denominator;
  }

  /** The size of a step at `detail`. */
  stepAt(detail: Detail): number {
    return (this.#ratios[detail] * this.#numerator) / this.#denominator;
  }

  bitsAt(detail: Detail): number {
    return bitsFor(this.#spans[detail]);
  }

  /** A lane in the steps of `detail`. `refine` is the way back. */
  coarsen(lane: number, detail: Detail): number {
    return Math.floor(lane / this.#ratios[detail] + 0.5) | 0;
  }

  refine(coarse: number, detail: Detail): number {
    return this.#clamp(coarse * this.#ratios[detail]);
  }

  store(value: unknown, lanes: Int32Array, at: number, overflow: Overflow): void {
    lanes[at] = this.toLane(value, overflow);
  }

  load(lanes: Lanes, at: number): number {
    return this.toValue(lanes[at]);
  }

  write(out: BitWriter, lanes: Int32Array, at: number, detail: Detail): void {
    out.bits(this.coarsen(lanes[at], detail) - this.#lows[detail], this.bitsAt(detail));
  }

  override laneCodes(at: number, detail: Detail): LaneCode[] {
    const steps = { maxValue: this.#spans[detail], low: this.#lows[detail], ratio: this.#ratios[detail] };
    return [{ at, bits: this.bitsAt(detail), ...steps, minLane: this.#minLane, maxLane: this.#maxLane }];
  }

  read(input: BitReader, lanes: Int32Array, at: number, detail: Detail): void {
    lanes[at] = this.refine(input.upTo(this.#spans[detail]) + this.#lows[detail], detail);
  }

  override blend(from: Int32Array, to: Int32Array, t: number, out: Float64Array, at: number): void {
    if (this.isInteger) super.blend(from, to, t, out, at);
    else out[at] = this.#clamp(from[at] + (to[at] - from[at]) * t);
  }

  override displace(from: Float64Array, to: Float64Array, share: number, out: Float64Array, at: number): void {
    if (!this.isInteger) out[at] = this.#clamp(out[at] + (to[at] - from[at]) * share);
  }

  protected override role(): LaneRole | undefined {
    return this.isInteger ? undefined : 'held';
  }

  #checkRange(number: number, overflow: Overflow): void {
    const lane = this.#laneOf(number);
    const isInRange = lane === this.#clamp(lane) || (number >= this.#min && number <= this.#max);
    const isExact = !this.isInteger || Number.isInteger(number);
    if (isInRange ? isExact || overflow !== 'throw' : overflow === 'throw-if-whole' && !this.isInteger) return;
    const range = `from ${this.#min} to ${this.#max}`;
    throw new FieldError(`must be a ${this.isInteger ? 'whole ' : ''}number ${range}, not ${number}`);
  }

  /** It may be out of range. */
  #laneOf(number: number): number {
    return Math.round(this.#stepsIn(number)) - this.#zeroSteps;
  }

  #stepsIn(value: number): number {
    return (value * this.#denominator) / this.#numerator;
  }

  #clamp(lane: number): number {
    return lane < this.#minLane ? this.#minLane : lane > this.#maxLane ? this.#maxLane : lane;
  }
}
