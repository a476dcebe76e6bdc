// The numbers that a replay's rows are made of. They are whole bytes and mostly differences, for deflate to work on.
//
//   whole    groups of seven bits, low first, each with an eighth that says whether more follow
//   signed   | more (1) | negative (1) | low six bits of the size |, then if there is more, the rest as a whole
//   id       signed: the difference from the id before it in the same rows, or from 0
//   lanes    for each lane that differs from before: | lanes since the last such, plus 1 | difference (signed) |; then 0
import { MalformedRowsError } from '@fraynet/bus';

const MORE = 128;
const NEGATIVE = 64;
/** The longest number: 53 bits and a sign. */
const MAX_NUMBER_BYTES = 8;
/** As the lanes from before, this stands for zeros. */
export const NO_LANES = new Int32Array(0);

export class RowWriter {
  length = 0;
  #bytes = new Uint8Array(1024);
  #lastId = 0;

  whole(value: number): void {
    if (this.length + MAX_NUMBER_BYTES > this.#bytes.length) this.#grow();
    for (; value >= MORE; value = Math.floor(value / MORE)) this.#bytes[this.length++] = (value & 127) | MORE;
    this.#bytes[this.length++] = value;
  }

  signed(value: number): void {
    if (this.length + MAX_NUMBER_BYTES > this.#bytes.length) this.#grow();
    const size = Math.abs(value);
    this.#bytes[this.length++] = (size & 63) | (value < 0 ? NEGATIVE : 0) | (size >= 64 ? MORE : 0);
    if (size >= 64) this.whole(Math.floor(size / 64));
  }

  id(id: number): void {
    this.signed(id - this.#lastId);
    this.#lastId = id;
  }

  /** Writes how `count` lanes differ from those in `before`, which may be empty to stand for zeros. */
  lanes(lanes: Int32Array, at: number, count: number, before: Int32Array): void {
    let next = 0;
    for (let i = 0; i < count; i++) {
      const difference = (lanes[at + i] - (i < before.length ? before[i] : 0)) | 0;
      if (difference === 0) continue;
      this.whole(i - next + 1);
      this.signed(difference);
      next = i + 1;
    }
    this.whole(0);
  }

  /** Returns a copy of the rows, and starts anew. */
  take(): Uint8Array {
    const taken = this.#bytes.slice(0, this.length);
    this.length = this.#lastId = 0;
    return taken;
  }

  #grow(): void {
    const grown = new Uint8Array(2 * this.#bytes.length);
    grown.set(this.#bytes);
    this.#bytes = grown;
  }
}

/** Throws `MalformedRowsError`. */
export class RowReader {
  readonly #bytes: Uint8Array;
  #at = 0;
  #lastId = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.#at >= this.#bytes.length;
  }

  whole(max = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let weight = 1, byte = MORE; byte >= MORE; weight *= MORE) {
      byte = this.#byte();
      value += (byte & 127) * weight;
    }
    if (value <= max) return value;
    throw new MalformedRowsError(`${value} is over the limit of ${max}`);
  }

  signed(): number {
    const first = this.#byte();
    const size = (first & 63) + (first >= MORE ? 64 * this.whole() : 0);
    return first & NEGATIVE ? -size : size;
  }

  id(): number {
    return (this.#lastId += this.signed());
  }

  /** Adds the differences to `count` lanes, or with a `sign` of -1 takes them off. */
  lanes(lanes: Int32Array, at: number, count: number, sign = 1): void {
    for (let next = 0, step = this.whole(count); step !== 0; step = this.whole(count - next)) {
      next += step;
      lanes[at + next - 1] += sign * this.signed();
    }
  }

  #byte(): number {
    if (this.isDone) throw new MalformedRowsError('a row is cut short');
    return this.#bytes[this.#at++];
  }
}
