export const width = (n: number): number => (n > 0 ? n.toString(2).length : 0);
export const round = (x: number): number => Math.floor(x + 0.5);
export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export function nearest(low: number, bits: number, to: number): number {
  return low + 2 ** bits * Math.ceil((to - 2 ** (bits - 1) - low) / 2 ** bits);
}

export class Bits {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  take(count: number): number {
    if (this.#at + count > 8 * this.#bytes.length) throw new Error('cut short');
    let value = 0;
    for (let i = 0; i < count; i++, this.#at++) value += ((this.#bytes[this.#at >> 3] >> (this.#at % 8)) & 1) * 2 ** i;
    return value;
  }

  flag(): boolean {
    return this.take(1) === 1;
  }

  varuint(): number {
    const low = this.take(7);
    return this.flag() ? low + 128 * this.varuint() : low;
  }

  bytes(count: number): Buffer {
    return Buffer.from(times(count, () => this.take(8)));
  }

  /** Skips the padding, and says whether anything follows it. */
  more(): boolean {
    if (this.take(-this.#at & 7) !== 0) throw new Error('the padding is not zeros');
    return this.#at < 8 * this.#bytes.length;
  }
}

/** Reads a message, and throws if any of it is left. */
export function whole<Value>(bytes: Uint8Array, read: (bits: Bits) => Value): Value {
  const bits = new Bits(bytes);
  const value = read(bits);
  if (bits.more()) throw new Error('bytes are left over');
  return value;
}
