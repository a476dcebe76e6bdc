import { CHUNK_BITS, lowestBit } from '@fraynet/replication';
import { touch } from './members.ts';

// A chunk has one word for each of these flags, with a bit for each slot. So a whole chunk is tested at once.
/** The client has been sent the entity, and no despawn since. Unless it is also tracked, it is in the far tier. */
export const HELD = 0;
/** It is a member of the near or the mid tier. */
export const TRACKED = 1;
/** The client has acked an item that says which entity the handle stands for. */
export const BOUND = 2;
/** A despawn is not yet acked, so the handle may not be used again for this viewer. */
export const RETIRING = 3;
/** In the far tier: a whole page is due. */
export const OWED = 4;
/** It is on the stack of notices. */
const NOTICE_DUE = 5;
/** One more word has the low bits of the tick at which the far sweep last came to the chunk. */
const SWEPT_TICK = 6;
const WORDS_SHIFT = 3;

/** When the flags need more room, they get this many times what is needed. */
const GROWTH = 1.25;
/** A choice of tiers reads the flags of a few dozen slots. Up to this many chunks, that is most of their cache lines. */
const MAX_PREFETCHED_CHUNKS = 64;
const SWEPT_CHUNKS = 4;

/** What one viewer's client holds, or is believed to, by slot. It takes a byte for each. */
export class Holdings {
  /** How many chunks it has flags for, and how many notices are due. */
  chunkRoom = 0;
  noticeCount = 0;
  /** The flags, and after them a bit for each chunk, which is set if the chunk may have an entity that is held. */
  #words = new Int32Array(0);
  /** The slots for which a despawn or a demotion is due. Their flags say which, if either still is. */
  readonly #notices: number[] = [];

  cover(chunkCount: number): void {
    if (chunkCount <= this.chunkRoom) return;
    const words = this.#words;
    const flagWords = this.chunkRoom << WORDS_SHIFT;
    this.chunkRoom = Math.ceil(chunkCount * GROWTH) | 0;
    this.#words = new Int32Array(this.#occupiedAt(this.chunkRoom) + 1);
    this.#words.set(words.subarray(0, flagWords));
    this.#words.set(words.subarray(flagWords), this.#occupiedAt(0));
  }

  get wordCount(): number {
    return this.#words.length;
  }

  /** Fetches the flags that a send is likely to read into the CPU's cache. */
  prefetch(sweptChunk: number, isChoiceNext: boolean): number {
    const words = this.#words;
    if (isChoiceNext && this.chunkRoom <= MAX_PREFETCHED_CHUNKS) return touch(words, 0, words.length);
    const end = Math.min(sweptChunk + SWEPT_CHUNKS, this.chunkRoom) << WORDS_SHIFT;
    return end === 0 ? 0 : touch(words, sweptChunk << WORDS_SHIFT, end) | words[this.#occupiedAt(sweptChunk)];
  }

  word(flag: number, chunk: number): number {
    return this.#words[(chunk << WORDS_SHIFT) + flag];
  }

  setWord(flag: number, chunk: number, bits: number): void {
    this.#words[(chunk << WORDS_SHIFT) + flag] = bits;
  }

  has(flag: number, slot: number): boolean {
    return (this.word(flag, slot >> CHUNK_BITS) & (1 << slot)) !== 0;
  }

  set(flag: number, slot: number): void {
    this.#words[((slot >> CHUNK_BITS) << WORDS_SHIFT) + flag] |= 1 << slot;
  }

  clear(flag: number, slot: number): void {
    this.#words[((slot >> CHUNK_BITS) << WORDS_SHIFT) + flag] &= ~(1 << slot);
  }

  farIn(chunk: number): number {
    return this.word(HELD, chunk) & ~this.word(TRACKED, chunk);
  }

  isFar(slot: number): boolean {
    return (this.farIn(slot >> CHUNK_BITS) & (1 << slot)) !== 0;
  }

  /** The client has been sent these entities of a chunk. */
  hold(chunk: number, bits: number): void {
    this.setWord(HELD, chunk, this.word(HELD, chunk) | bits);
    this.#words[this.#occupiedAt(chunk)] |= 1 << chunk;
  }

  /** The client has acked the ids of these entities of a chunk. Those that have left its view since do not count. */
  bind(chunk: number, bits: number): void {
    this.setWord(BOUND, chunk, this.word(BOUND, chunk) | (bits & this.word(HELD, chunk)));
  }

  /** The first chunk from `from` on that may have an entity that is held, or `to`. */
  nextOccupied(from: number, to: number): number {
    for (let chunk = from; chunk < to; chunk = (chunk | 31) + 1) {
      const ahead = this.#words[this.#occupiedAt(chunk)] & (-1 << chunk);
      if (ahead !== 0) return Math.min(to, (chunk & ~31) | lowestBit(ahead));
    }
    return to;
  }

  /** Notes that the far sweep has come to a chunk, and returns the low bits of the tick at which it last did. */
  noteSwept(chunk: number, tick: number): number {
    const lastTick = this.word(SWEPT_TICK, chunk);
    this.setWord(SWEPT_TICK, chunk, tick);
    if (this.word(HELD, chunk) === 0) this.#words[this.#occupiedAt(chunk)] &= ~(1 << chunk);
    return lastTick;
  }

  /** Takes an entity out of view, with a despawn if it was ever sent. The caller removes it from any tier's members. */
  retire(slot: number): void {
    const words = this.#words;
    const chunk = slot >> CHUNK_BITS;
    const at = chunk << WORDS_SHIFT;
    const bit = 1 << slot;
    words[at + TRACKED] &= ~bit;
    if ((words[at + HELD] & bit) === 0) return;
    words[at + HELD] ^= bit;
    words[at + BOUND] &= ~bit;
    words[at + OWED] &= ~bit;
    words[at + RETIRING] |= bit;
    this.oweNotice(slot);
  }

  demote(slot: number): void {
    this.clear(TRACKED, slot);
    this.oweNotice(slot);
  }

  oweNotice(slot: number): void {
    if (!this.has(NOTICE_DUE, slot)) this.#notices[this.noticeCount++] = slot;
    this.set(NOTICE_DUE, slot);
  }

  /** The slot whose notice is the newest, or -1. `dropNotice` moves on to the next. */
  get nextNotice(): number {
    return this.noticeCount > 0 ? this.#notices[this.noticeCount - 1] : -1;
  }

  dropNotice(): void {
    this.clear(NOTICE_DUE, this.nextNotice);
    this.noticeCount--;
  }

  #occupiedAt(chunk: number): number {
    return (this.chunkRoom << WORDS_SHIFT) + (chunk >> 5);
  }
}
