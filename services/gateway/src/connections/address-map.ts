import { ADDRESS_WORDS, sameAddressWords, type PacketBatch, type RowWords } from '@fraynet/transport';

/** Keeps a hash a small integer on every build of V8. */
const HASH_MASK = 0x3fffffff;
const FIRST_CAPACITY = 16;

// A place's row, of which two fill a cache line:  | address | tag, or `FREE` | unused |
const TAG = ADDRESS_WORDS;
const ROW_WORDS = 8;
const FREE = -1;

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
  /** Keeps the reads that only fetch places from being optimized away. */
  warmed = 0;
  readonly #seed: number;
  #values = new Array<Value | undefined>(FIRST_CAPACITY).fill(undefined);
  #rows = new Int32Array(FIRST_CAPACITY * ROW_WORDS).fill(FREE);
  #size = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  ofRow(batch: PacketBatch, row: number): Value | undefined {
    return this.#values[this.#placeOf(batch.words, batch.addressAt(row))];
  }

  /** For each row, writes the tag that its source's value was added with, or -1 if it has none. */
  findTags(batch: PacketBatch, tags: number[]): void {
    const { words, count } = batch;
    for (let row = 0; row < count; row++) tags[row] = this.#homeOf(words, batch.addressAt(row));
    // Each place is a cache miss, and in a loop that does nothing else those overlap.
    let mixed = 0;
    for (let row = 0; row < count; row++) mixed ^= this.#tagAt(tags[row]);
    this.warmed = mixed & 1;
    for (let row = 0; row < count; row++)
      tags[row] = this.#tagAt(this.#placeOf(words, batch.addressAt(row), tags[row]));
  }

  get(words: RowWords): Value | undefined {
    return this.#values[this.#placeOf(words, 0)];
  }

  /** A tag is a whole number that can be looked up in place of the value. */
  add(value: Value, tag = 0): void {
    if (this.get(value.addressWords)) throw new Error('an address was given to a second owner');
    if (2 * ++this.#size > this.#values.length) this.#grow();
    this.#put(value, tag);
  }

  delete(value: Value): void {
    const values = this.#values;
    const place = this.#placeOf(value.addressWords, 0);
    if (values[place] !== value) return;
    this.#free(place);
    this.#size--;
    // A search stops at a gap, so the values that follow this place are put in again.
    for (let next = this.#after(place), moved = values[next]; moved; next = this.#after(next), moved = values[next]) {
      this.#put(moved, this.#free(next));
    }
  }

  /** Where the search for an address begins. */
  #homeOf(words: Int32Array, at: number): number {
    return hashAddress(this.#seed, words, at) & (this.#values.length - 1);
  }

  /** The place that holds the address, or else the free one that would. */
  #placeOf(words: Int32Array, at: number, home = this.#homeOf(words, at)): number {
    let place = home;
    while (this.#tagAt(place) !== FREE && !sameAddressWords(words, at, this.#rows, place * ROW_WORDS)) {
      place = this.#after(place);
    }
    return place;
  }

  #after(place: number): number {
    return (place + 1) & (this.#values.length - 1);
  }

  #tagAt(place: number): number {
    return this.#rows[place * ROW_WORDS + TAG];
  }

  #put(value: Value, tag: number): void {
    const place = this.#placeOf(value.addressWords, 0);
    this.#values[place] = value;
    this.#rows.set(value.addressWords, place * ROW_WORDS);
    this.#rows[place * ROW_WORDS + TAG] = tag;
  }

  /** Returns the tag that the place had. */
  #free(place: number): number {
    const tag = this.#tagAt(place);
    this.#values[place] = undefined;
    this.#rows[place * ROW_WORDS + TAG] = FREE;
    return tag;
  }

  #grow(): void {
    const [values, rows] = [this.#values, this.#rows];
    this.#values = new Array<Value | undefined>(2 * values.length).fill(undefined);
    this.#rows = new Int32Array(2 * rows.length).fill(FREE);
    values.forEach((value, place) => value && this.#put(value, rows[place * ROW_WORDS + TAG]));
  }
}
