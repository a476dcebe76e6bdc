import { ADDRESS_WORDS, hasAddress, type PacketBatch } from '@fraynet/transport';

/** Keeps a hash a small integer on every build of V8. */
const HASH_MASK = 0x3fffffff;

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
  /** See `addressWords`. */
  readonly addressWords: Int32Array;
}

/** Finds what belongs to a datagram's source without allocating. Its owner bounds it. */
export class AddressMap<Value extends Addressed> {
  readonly #seed: number;
  readonly #byHash = new Map<number, Value[]>();

  constructor(seed: number) {
    this.#seed = seed;
  }

  ofRow(batch: PacketBatch, row: number): Value | undefined {
    const values = this.#byHash.get(hashAddress(this.#seed, batch.words, batch.addressAt(row)));
    if (values) for (const value of values) if (hasAddress(batch, row, value.addressWords)) return value;
    return undefined;
  }

  get(words: Int32Array): Value | undefined {
    const values = this.#byHash.get(hashAddress(this.#seed, words, 0));
    return values?.find((value) => value.addressWords.every((word, i) => word === words[i]));
  }

  /** The address must be free. */
  add(value: Value): void {
    const hash = hashAddress(this.#seed, value.addressWords, 0);
    this.#byHash.set(hash, [...(this.#byHash.get(hash) ?? []), value]);
  }

  delete(value: Value): void {
    const hash = hashAddress(this.#seed, value.addressWords, 0);
    const others = this.#byHash.get(hash)?.filter((other) => other !== value) ?? [];
    if (others.length > 0) this.#byHash.set(hash, others);
    else this.#byHash.delete(hash);
  }
}
