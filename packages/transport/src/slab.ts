/*
 * Among thousands of connections, each has left the processor's cache by the time its next packet comes. V8 gives
 * every object, array and fractional field an allocation of its own, and each is then a miss that waits for the one
 * before. So the numbers that a packet needs lie side by side in a slot, and the slots side by side in one array.
 *
 * Offsets count 32-bit words. A float takes two, starts at an even offset, and is `floats[offset >> 1]`.
 */
const CACHE_LINE_WORDS = 16;
/** Beside its numbers, a slot has this many references to objects, which fill one cache line. */
const SLOT_REFS = 8;

/** Memory that starts as zeros. Its arrays are replaced when it grows. */
export class Page {
  ints: Int32Array;
  floats: Float64Array;
  readonly refs: unknown[] = [];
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

  grow(words: number): void {
    const { ints } = this;
    this.ints = new Int32Array(words);
    this.floats = new Float64Array(this.ints.buffer);
    this.ints.set(ints);
  }
}

/** Room for slots of one size, which are numbered from 0. It grows to the most that were ever held at once. */
export class Slab {
  readonly page = new Page(0);
  readonly slotWords: number;
  /** No slot from this number on has been taken. */
  size = 0;
  readonly #free: number[] = [];

  constructor(slotWords: number) {
    this.slotWords = Math.ceil(slotWords / CACHE_LINE_WORDS) * CACHE_LINE_WORDS;
  }

  take(): number {
    return this.#free.pop() ?? this.#add();
  }

  giveBack(index: number): void {
    this.page.ints.fill(0, index * this.slotWords, (index + 1) * this.slotWords);
    this.page.refs.fill(undefined, index * SLOT_REFS, (index + 1) * SLOT_REFS);
    this.#free.push(index);
  }

  #add(): number {
    const { page, size, slotWords } = this;
    if (size * slotWords === page.ints.length) page.grow(Math.max(1, Math.ceil(1.5 * size)) * slotWords);
    for (let i = 0; i < SLOT_REFS; i++) page.refs.push(undefined);
    return this.size++;
  }
}

/**
 * A way to one slot, whose numbers lie in `page` from `at`. It either takes a slot of its own, or is a cursor, which
 * moves from one slot to the next so that a pass over them all fetches no object for each. So a subclass keeps all its
 * lasting state in the slot. Read `page`, its arrays and `at` again after calling a listener.
 */
export class Slot {
  page: Page;
  at = 0;
  index = 0;
  readonly #slab: Slab;
  #isHolder = false;

  constructor(slab: Slab) {
    this.page = slab.page;
    this.#slab = slab;
  }

  /** Takes a slot that is all zeros, and stays at it. */
  take(): void {
    this.moveTo(this.#slab.take());
    this.#isHolder = true;
  }

  /** Only a cursor may move. */
  moveTo(index: number): void {
    this.index = index;
    this.at = index * this.#slab.slotWords;
  }

  int(offset: number): number {
    return this.page.ints[this.at + offset];
  }

  setInt(offset: number, value: number): void {
    this.page.ints[this.at + offset] = value;
  }

  float(offset: number): number {
    return this.page.floats[(this.at + offset) >> 1];
  }

  setFloat(offset: number, value: number): void {
    this.page.floats[(this.at + offset) >> 1] = value;
  }

  ref(offset: number): unknown {
    return this.page.refs[this.index * SLOT_REFS + offset];
  }

  setRef(offset: number, object: unknown): void {
    this.page.refs[this.index * SLOT_REFS + offset] = object;
  }

  /** Frees the slot. The holder goes on with a copy of its own, so a late call cannot harm the slot's next holder. */
  release(): void {
    if (!this.#isHolder) return;
    const { page, at, index } = this;
    const { slotWords } = this.#slab;
    this.#isHolder = false;
    this.page = new Page(slotWords);
    this.page.ints.set(page.ints.subarray(at, at + slotWords));
    this.page.refs.push(...page.refs.slice(index * SLOT_REFS, (index + 1) * SLOT_REFS));
    this.moveTo(0);
    this.#slab.giveBack(index);
  }
}
