import { ADDRESS_WORDS, hasAddress, type PacketBatch, type RowWords } from '@fraynet/transport';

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
  readonly addressWords: RowWords;
}

/** The values whose addresses have one hash: nearly always a single one. */
interface Chain<Value> {
  readonly value: Value;
  readonly rest: Chain<Value> | undefined;
}

/** Finds what belongs to a datagram's source without allocating. Its owner bounds it. */
export class AddressMap<Value extends Addressed> {
  readonly #seed: number;
  readonly #byHash = new Map<number, Chain<Value>>();

  constructor(seed: number) {
    this.#seed = seed;
  }

  ofRow(batch: PacketBatch, row: number): Value | undefined {
    let chain = this.#byHash.get(hashAddress(this.#seed, batch.words, batch.addressAt(row)));
    while (chain && !hasAddress(batch, row, chain.value.addressWords)) chain = chain.rest;
    return chain?.value;
  }

  get(words: RowWords): Value | undefined {
    let chain = this.#byHash.get(this.#hash(words));
    while (chain?.value.addressWords.some((word, i) => word !== words[i])) chain = chain.rest;
    return chain?.value;
  }

  /** The address must be free. */
  add(value: Value): void {
    const hash = this.#hash(value.addressWords);
    this.#byHash.set(hash, { value, rest: this.#byHash.get(hash) });
  }

  delete(value: Value): void {
    const hash = this.#hash(value.addressWords);
    let chain = this.#byHash.get(hash);
    this.#byHash.delete(hash);
    for (; chain; chain = chain.rest) if (chain.value !== value) this.add(chain.value);
  }

  #hash(words: RowWords): number {
    return hashAddress(this.#seed, Int32Array.from(words), 0);
  }
}
