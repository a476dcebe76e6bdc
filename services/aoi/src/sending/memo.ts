/** A place is  | key | bits | value |. An empty one has no bits. */
const BITS = 1;
const VALUE = 2;
const PLACE_WORDS = 3;
const MIN_SIZE_BITS = 8;
/** An odd number with mixed bits, by which a key is spread over the table. */
const MIXER = 0x9e3779b1 | 0;

export const MISSING = -1;

/**
 * Remembers for one send what has been encoded, by a key and a mask that is not 0. It may forget any of it, since that
 * only costs encoding it again. It sizes itself by what the last send put in.
 */
export class Memo {
  #places = new Int32Array(0);
  #sizeBits = MIN_SIZE_BITS;
  #count = 0;

  /** Call before each send. */
  clear(): void {
    this.#sizeBits = Math.max(MIN_SIZE_BITS, 33 - Math.clz32(this.#count));
    this.#count = 0;
    const length = PLACE_WORDS << this.#sizeBits;
    if (length > this.#places.length) this.#places = new Int32Array(length);
    else this.#places.fill(0, 0, length);
  }

  get(key: number, bits: number): number {
    const at = this.#placeOf(key, bits);
    return this.#places[at] === key && this.#places[at + BITS] === bits ? this.#places[at + VALUE] : MISSING;
  }

  set(key: number, bits: number, value: number): void {
    const at = this.#placeOf(key, bits);
    this.#places[at] = key;
    this.#places[at + BITS] = bits;
    this.#places[at + VALUE] = value;
    this.#count++;
  }

  #placeOf(key: number, bits: number): number {
    return (Math.imul(key ^ Math.imul(bits, MIXER), MIXER) >>> (32 - this.#sizeBits)) * PLACE_WORDS;
  }
}
