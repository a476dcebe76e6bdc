import { ADDRESS_WORDS, sameAddressWords, type PacketBatch, type RowWords } from '@fraynet/transport';

/** Keeps a hash a small integer on every build of V8. */
const HASH_MASK = 0x3fffffff;
const FIRST_CAPACITY = 16;

/** The seed keeps peers from choosing addresses that collide. */
export function hashAddress(seed: number, words: Int32Array, at: number): number {
  let hash = seed;
  for (let i = 0; i < ADDRESS_WORDS; i++) {
    hash = Math.imul(hash ^ words[at + i], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash & HASH_MASK;
}

export interface Addressed {
  readonly addressWords: RowWords;
}

/**
 * Finds what belongs to a datagram's source without allocating, and without reading the values. Its owner bounds its size.
 * An address lies in the first free place from its hash on, and at least half the places are free.
 */
export class AddressMap<Value extends Addressed> {
  readonly #seed: number;
  #values = new Array<Value | undefined>(FIRST_CAPACITY).fill(undefined);
  #addresses = new Int32Array(FIRST_CAPACITY * ADDRESS_WORDS);
  #size = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  ofRow(batch: PacketBatch, row: number): Value | undefined {
    return this.#values[this.#placeOf(batch.words, batch.addressAt(row))];
  }

  get(words: RowWords): Value | undefined {
    return this.#values[this.#placeOf(words, 0)];
  }

  add(value: Value): void {
    if (this.get(value.addressWords)) throw new Error('an address was given to a second owner');
    if (2 * ++this.#size > this.#values.length) this.#grow();
    this.#put(value);
  }

  delete(value: Value): void {
    const values = this.#values;
    const place = this.#placeOf(value.addressWords, 0);
    if (values[place] !== value) return;
    values[place] = undefined;
    this.#size--;
    // A search stops at a gap, so the values that follow this place are put in again.
    for (let next = this.#after(place), moved = values[next]; moved; next = this.#after(next), moved = values[next]) {
      values[next] = undefined;
      this.#put(moved);
    }
  }

  /** The place that holds the address, or else the free one that would. */
  #placeOf(words: Int32Array, at: number): number {
    let place = hashAddress(this.#seed, words, at) & (this.#values.length - 1);
    while (this.#values[place] !== undefined && !sameAddressWords(words, at, this.#addresses, place * ADDRESS_WORDS)) {
      place = this.#after(place);
    }
    return place;
  }

  #after(place: number): number {
    return (place + 1) & (this.#values.length - 1);
  }

  #put(value: Value): void {
    const place = this.#placeOf(value.addressWords, 0);
    this.#values[place] = value;
    this.#addresses.set(value.addressWords, place * ADDRESS_WORDS);
  }

  #grow(): void {
    const values = this.#values;
    this.#values = new Array<Value | undefined>(2 * values.length).fill(undefined);
    this.#addresses = new Int32Array(2 * this.#addresses.length);
    for (const value of values) if (value) this.#put(value);
  }
}
