/*
 * Among thousands of connections, each has left the processor's cache by the time its next packet comes. V8 gives
 * every object, array and fractional field an allocation of its own, and each is then a miss that waits for the one
 * before. So the numbers that a packet needs lie side by side in a slot, and the slots side by side in pages.
 *
 * Offsets count 32-bit words. A float takes two, starts at an even offset, and is `floats[offset >> 1]`.
 */
const CACHE_LINE_WORDS = 16;
/** Pages double up to this size, so that a lone client pays for one slot. */
const MAX_PAGE_SLOTS = 512;

/** Zeroed memory that never moves. */
export class Page {
  readonly ints: Int32Array;
  readonly floats: Float64Array;
  /** Keeps the reads of `warm` from being optimized away. */
  warmed = 0;

  constructor(words: number) {
    this.ints = new Int32Array(words);
    this.floats = new Float64Array(this.ints.buffer);
  }

  /** Fetches these words into the cache. Misses that are asked for together overlap. */
  warm(at: number, words: number): void {
    const { ints } = this;
    const last = at + words - 1;
    let mixed = ints[last];
    for (let word = at; word < last; word += CACHE_LINE_WORDS) mixed ^= ints[word];
    this.warmed = mixed & 1;
  }
}

interface Place {
  readonly page: Page;
  readonly at: number;
}

/** Room for slots of one size. It grows to the most that were ever held at once. */
export class Slab {
  readonly slotWords: number;
  capacity = 0;
  readonly #free: Place[] = [];

  constructor(slotWords: number) {
    this.slotWords = Math.ceil(slotWords / CACHE_LINE_WORDS) * CACHE_LINE_WORDS;
  }

  take(): Place {
    return this.#free.pop() ?? this.#grow();
  }

  giveBack(place: Place): void {
    place.page.ints.fill(0, place.at, place.at + this.slotWords);
    this.#free.push(place);
  }

  #grow(): Place {
    const slots = Math.min(Math.max(this.capacity, 1), MAX_PAGE_SLOTS);
    const page = new Page(slots * this.slotWords);
    for (let slot = slots - 1; slot > 0; slot--) this.#free.push({ page, at: slot * this.slotWords });
    this.capacity += slots;
    return { page, at: 0 };
  }
}

/** An object whose numbers lie in `page` from `at`, and start as zeros. Read both again after calling a listener. */
export class Slot {
  page: Page;
  at: number;
  #slab: Slab | undefined;

  constructor(slab: Slab) {
    const { page, at } = slab.take();
    this.page = page;
    this.at = at;
    this.#slab = slab;
  }

  /** Frees the slot. The object goes on with a copy of its own, so a late call cannot harm the slot's next holder. */
  release(): void {
    const slab = this.#slab;
    if (!slab) return;
    const { page, at } = this;
    this.#slab = undefined;
    this.page = new Page(slab.slotWords);
    this.at = 0;
    this.page.ints.set(page.ints.subarray(at, at + slab.slotWords));
    slab.giveBack({ page, at });
  }
}
