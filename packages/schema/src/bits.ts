// Writes and reads values bit by bit. Bits fill each byte from its low end. A varuint is groups of seven bits, low first,
// each with an eighth that says whether more follow.
import { MalformedError } from './errors.ts';

/** The longest varuint: 53 bits in groups of seven. */
export const MAX_VARUINT_BITS = 64;

/** How many bits hold every whole number from 0 to `max`, which is below 2^32. */
export function bitsFor(max: number): number {
  return 32 - Math.clz32(max);
}

/** The most bits that go in at once: with the seven that may be waiting, they fit a word. */
const STEP_BITS = 24;

/** How a lane goes on the wire in a fixed number of bits. It reads as `clamp((value + low) * ratio, minLane, maxLane)`. */
export interface LaneCode {
  /** Where the lane is in its row. */
  readonly at: number;
  readonly bits: number;
  /** A greater value is malformed. */
  readonly maxValue: number;
  /** Whether the value's top bit is its sign. */
  readonly isSigned?: boolean;
  readonly low: number;
  readonly ratio: number;
  readonly minLane: number;
  readonly maxLane: number;
}

/** Lane codes as a table that one tight loop can write: | offset | ratio | low | bits | for each lane. */
export type Packing = Int32Array;
const PACKING_WORDS = 4;

/**
 * Lane codes as a table that one tight loop can read. Each lane takes these numbers:
 *
 *   | offset | bits | max value | unused high bits if signed, else 0 | low | ratio | min lane | max lane |
 */
export type Unpacking = Int32Array;
const BITS = 1;
const MAX_VALUE = 2;
const SIGN_SHIFT = 3;
const LOW = 4;
const RATIO = 5;
const MIN_LANE = 6;
const MAX_LANE = 7;
const UNPACKING_WORDS = 8;

/** The code of a lane that is sent exactly, and holds a whole number from `low` to `high`. */
export function exactCode(at: number, low: number, high: number): LaneCode {
  return { at, bits: bitsFor(high - low), maxValue: high - low, low, ratio: 1, minLane: low, maxLane: high };
}

/** Undefined if there are no codes, or a lane is too wide for the loop. The same goes for `unpackingOf`. */
export function packingOf(codes: readonly LaneCode[] | undefined): Packing | undefined {
  if (!codes?.every(({ bits }) => bits <= STEP_BITS)) return undefined;
  return Int32Array.from(codes.flatMap(({ at, ratio, low, bits }) => (bits > 0 ? [at, ratio, low, bits] : [])));
}

export function unpackingOf(codes: readonly LaneCode[] | undefined): Unpacking | undefined {
  if (!codes?.every(({ bits }) => bits <= STEP_BITS)) return undefined;
  const rows = codes.flatMap(({ at, bits, maxValue, isSigned, low, ratio, minLane, maxLane }) => {
    return [at, bits, maxValue, isSigned ? 32 - bits : 0, low, ratio, minLane, maxLane];
  });
  return Int32Array.from(rows);
}

/** One packing after another, unless any is missing. */
export function joinPackings(packings: readonly (Packing | undefined)[]): Packing | undefined {
  if (!packings.every((packing) => packing !== undefined)) return undefined;
  return Int32Array.from(packings.flatMap((packing) => [...packing]));
}

/** How many bits a packing writes. With none, there is no bound. */
export function bitsOfPacking(packing: Packing | undefined): number {
  return packing?.reduce((sum, bits, i) => (i % PACKING_WORDS === PACKING_WORDS - 1 ? sum + bits : sum), 0) ?? Infinity;
}

/** What a packing of up to 24 bits writes, as a number. */
export function packedWord(packing: Packing, lanes: Int32Array, base: number): number {
  let word = 0;
  for (let i = packing.length - PACKING_WORDS; i >= 0; i -= PACKING_WORDS)
    word = (word << packing[i + 3]) | packedLane(packing, i, lanes, base);
  return word;
}

function packedLane(packing: Packing, at: number, lanes: Int32Array, base: number): number {
  const lane = lanes[base + packing[at]];
  const ratio = packing[at + 1];
  return ((ratio === 1 ? lane : Math.floor(lane / ratio + 0.5)) - packing[at + 2]) & ((1 << packing[at + 3]) - 1);
}

export class BitWriter {
  /** Replaced when it fills up. */
  bytes = new Uint8Array(256);
  #view = new DataView(this.bytes.buffer);
  #at = 0;
  #pending = 0;
  #pendingBits = 0;

  reset(): this {
    this.#at = this.#pending = this.#pendingBits = 0;
    return this;
  }

  get bitLength(): number {
    return 8 * this.#at + this.#pendingBits;
  }

  /** For a hot loop that writes as `short` does: a view with room for `byteLength` bytes in all. Call `moveTo` with where that has come to. */
  viewFor(byteLength: number): DataView {
    while (byteLength + 4 > this.bytes.length) this.#grow();
    return this.#view;
  }

  /** Goes on from another place. What was written after it is taken back. */
  moveTo(bitLength: number): void {
    this.#at = bitLength >> 3;
    this.#pendingBits = bitLength & 7;
    this.#pending = this.bytes[this.#at] &= (1 << this.#pendingBits) - 1;
  }

  /** Writes the low `count` bits of `value`; `count` is 0 to 32. */
  bits(value: number, count: number): void {
    if (count > STEP_BITS) this.short(value, 16);
    this.short(count > STEP_BITS ? value >>> 16 : value, count > STEP_BITS ? count - 16 : count);
  }

  packed(packing: Packing, lanes: Int32Array, base: number): void {
    while (this.#at + packing.length + 4 > this.bytes.length) this.#grow();
    const view = this.#view;
    let at = this.#at;
    let pending = this.#pending;
    let pendingBits = this.#pendingBits;
    for (let i = 0; i < packing.length; i += PACKING_WORDS) {
      pending |= packedLane(packing, i, lanes, base) << pendingBits;
      view.setInt32(at, pending, true);
      pendingBits += packing[i + 3];
      at += pendingBits >> 3;
      pending >>= pendingBits & ~7;
      pendingBits &= 7;
    }
    this.#at = at;
    this.#pending = pending;
    this.#pendingBits = pendingBits;
  }

  flag(value: boolean): void {
    this.short(value ? 1 : 0, 1);
  }

  varuint(value: number): void {
    for (; value >= 128; value = Math.floor(value / 128)) this.short((value & 127) | 128, 8);
    this.short(value | 0, 8);
  }

  /** Pads to a whole byte, and returns how many bytes are written. */
  finish(): number {
    if (this.#pendingBits > 0) this.#at++;
    this.#pending = this.#pendingBits = 0;
    return this.#at;
  }

  /** Finishes, and returns a copy of what is written. */
  toBytes(): Uint8Array {
    return this.bytes.slice(0, this.finish());
  }

  /**
   * As `bits`, for a `count` of up to 24. It stores a whole word, of which only the whole bytes count as written; the
   * next step stores the rest again.
   */
  short(value: number, count: number): void {
    if (this.#at + 4 > this.bytes.length) this.#grow();
    const pending = this.#pending | ((value & ((1 << count) - 1)) << this.#pendingBits);
    const pendingBits = this.#pendingBits + count;
    this.#view.setInt32(this.#at, pending, true);
    this.#at += pendingBits >> 3;
    this.#pending = pending >> (pendingBits & ~7);
    this.#pendingBits = pendingBits & 7;
  }

  #grow(): void {
    const grown = new Uint8Array(this.bytes.length * 2);
    grown.set(this.bytes);
    this.bytes = grown;
    this.#view = new DataView(grown.buffer);
  }
}

function overLimit(value: number, max: number): MalformedError {
  return new MalformedError(`${value} is over the field's limit of ${max}`);
}

/** Throws `MalformedError` rather than read past the end. */
export class BitReader {
  #bytes: Uint8Array = new Uint8Array(0);
  #at = 0;
  #end = 0;
  #pending = 0;
  #pendingBits = 0;

  reset(bytes: Uint8Array, start = 0, end = bytes.length): this {
    this.#bytes = bytes;
    this.#at = start;
    this.#end = end;
    this.align();
    return this;
  }

  /** Whether no whole byte is left. */
  get isDone(): boolean {
    return this.#at >= this.#end;
  }

  /** Reads 0 to 32 bits as an unsigned number. */
  bits(count: number): number {
    return count > STEP_BITS ? (this.#short(16) | (this.#short(count - 16) << 16)) >>> 0 : this.#short(count);
  }

  /** Reads a number that was written in `bitsFor(max)` bits. */
  upTo(max: number): number {
    const value = this.bits(bitsFor(max));
    if (value > max) throw overLimit(value, max);
    return value;
  }

  unpack(unpacking: Unpacking, lanes: Int32Array, base: number): void {
    for (let i = 0; i < unpacking.length; i += UNPACKING_WORDS) {
      const value = this.#short(unpacking[i + BITS]);
      if (value > unpacking[i + MAX_VALUE]) throw overLimit(value, unpacking[i + MAX_VALUE]);
      const shift = unpacking[i + SIGN_SHIFT];
      const lane = (((value << shift) >> shift) + unpacking[i + LOW]) * unpacking[i + RATIO];
      lanes[base + unpacking[i]] = Math.min(Math.max(lane, unpacking[i + MIN_LANE]), unpacking[i + MAX_LANE]);
    }
  }

  flag(): boolean {
    return this.#short(1) === 1;
  }

  varuint(): number {
    let value = 0;
    for (let weight = 1; weight <= Number.MAX_SAFE_INTEGER; weight *= 128) {
      const group = this.#short(8);
      value += (group & 127) * weight;
      if (group < 128 && value <= Number.MAX_SAFE_INTEGER) return value;
    }
    throw new MalformedError('a number is over 2^53');
  }

  /** Skips the padding up to the next whole byte. */
  align(): void {
    this.#pending = this.#pendingBits = 0;
  }

  /** Throws if more than padding is left. */
  end(): void {
    if (!this.isDone) throw new MalformedError(`${this.#end - this.#at} bytes are left over`);
  }

  /** This is separate from `bits`, since V8 does not inline a method that calls itself. */
  #short(count: number): number {
    let pending = this.#pending;
    let pendingBits = this.#pendingBits;
    for (; pendingBits < count; pendingBits += 8) {
      if (this.#at >= this.#end) throw new MalformedError('the message is cut short');
      pending |= this.#bytes[this.#at++] << pendingBits;
    }
    this.#pending = pending >> count;
    this.#pendingBits = pendingBits - count;
    return pending & ((1 << count) - 1);
  }
}
