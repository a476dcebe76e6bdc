import { bitsFor } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import { Round } from './round.ts';

/*
 * A member takes two words:
 *
 *   | the low bits of the tick of its last visit | entry: slot (18), owed components (10), marks (4) |
 *
 * The viewer has been sent all of its changes up to that tick. Components are owed when they were lost, or when its last
 * tier left them out. The top bit of the components stands for the tenth and all after it. Read as one 64-bit number,
 * members sort by slot.
 */
export const KNOWN_TICK = 0;
export const ENTRY = 1;
export const MEMBER_WORDS = 2;
export const SLOT_SHIFT = 14;
/** All but the slot. */
export const STATE_BITS = (1 << SLOT_SHIFT) - 1;
const COMPONENTS_SHIFT = 4;
const LATER_COMPONENTS = 1 << 9;
const FIRST_COMPONENTS = LATER_COMPONENTS - 1;

/** The last record may have moved it, so one more is due, which lets the client tell a stop from a lost update. */
export const WAS_MOVING = 1;
/** The viewer's `BOUND` flag was not known to be set at its last visit. */
export const UNBOUND = 2;
/** The client has never been sent it, so it does not wait for its turn. */
export const NEWCOMER = 4;

/** A mask of all the components that the tier includes. */
export const EVERY_COMPONENT = -1;

/** The usual gap between members is judged from about 16 of them. */
const GAP_SAMPLE_BITS = 4;
const WORDS_PER_LINE = 16;

export function entryOf(slot: number, mask: number): number {
  return (slot << SLOT_SHIFT) | componentBits(mask);
}

export function componentBits(mask: number): number {
  return ((mask & FIRST_COMPONENTS) | (mask & ~FIRST_COMPONENTS ? LATER_COMPONENTS : 0)) << COMPONENTS_SHIFT;
}

export function slotOf(entry: number): number {
  return entry >>> SLOT_SHIFT;
}

export function componentsOf(entry: number): number {
  const bits = entry >> COMPONENTS_SHIFT;
  return (bits & FIRST_COMPONENTS) | (bits & LATER_COMPONENTS ? ~FIRST_COMPONENTS : 0);
}

/** Reads a word in each cache line of a range, and returns something that depends on them all. */
export function touch(words: Int32Array, from: number, to: number): number {
  if (to <= from) return 0;
  let bits = words[to - 1];
  for (let at = from; at < to; at += WORDS_PER_LINE) bits |= words[at];
  return bits;
}

/** The near or the mid tier of one viewer, in the order of slots, in which their records are smallest. */
export class Members extends Round {
  /** It is replaced when it grows. */
  words = new Int32Array(0);
  length = 0;
  hasNewcomers = false;
  /** With these two it is a `RecordGuess`. */
  windowCm = 0;
  gapOrder = 0;
  /** A view of `words`, made when it is first sorted. */
  #wholeMembers: BigUint64Array | undefined;

  entryAt(index: number): number {
    return this.words[index * MEMBER_WORDS + ENTRY];
  }

  knownTickAt(index: number): number {
    return this.words[index * MEMBER_WORDS + KNOWN_TICK];
  }

  /** Adds one at the end, whatever its slot. */
  push(entry: number, knownTick: number): void {
    this.words = grown(this.words, (this.length + 1) * MEMBER_WORDS);
    this.#put(this.length++, entry, knownTick);
  }

  /** Does nothing unless the slot is a member. */
  owe(slot: number, mask: number): void {
    const index = this.#indexOf(slot);
    if (index >= 0) this.words[index * MEMBER_WORDS + ENTRY] |= componentBits(mask);
  }

  /** Does nothing unless the slot is a member. */
  remove(slot: number): void {
    const index = this.#indexOf(slot);
    if (index < 0) return;
    this.words.copyWithin(index * MEMBER_WORDS, (index + 1) * MEMBER_WORDS, this.length-- * MEMBER_WORDS);
    if (this.cursor > index) this.cursor--;
  }

  /** Sets each member's place in a column that is indexed by slot. */
  mark(column: Uint8Array, value: number): void {
    const { words } = this;
    for (let at = ENTRY, end = this.length * MEMBER_WORDS; at < end; at += MEMBER_WORDS)
      column[slotOf(words[at])] = value;
  }

  /** Keeps the members that have `value` in such a column, and zeroes it for them. The others become all of `leavers`. */
  keepOnly(column: Uint8Array, value: number, leavers: Members): void {
    const { words, length, cursor } = this;
    const left = (leavers.words = grown(leavers.words, (length + 1) * MEMBER_WORDS));
    let keptAt = 0;
    let leftAt = 0;
    for (let at = 0; at < length * MEMBER_WORDS; at += MEMBER_WORDS) {
      if (at === cursor * MEMBER_WORDS) this.cursor = keptAt / MEMBER_WORDS;
      const entry = words[at + ENTRY];
      const stays = Number(column[slotOf(entry)] === value);
      words[keptAt + KNOWN_TICK] = left[leftAt + KNOWN_TICK] = words[at + KNOWN_TICK];
      words[keptAt + ENTRY] = left[leftAt + ENTRY] = entry;
      column[slotOf(entry)] &= stays - 1;
      keptAt += stays * MEMBER_WORDS;
      leftAt += (1 - stays) * MEMBER_WORDS;
    }
    this.length = keptAt >> 1;
    leavers.length = leftAt >> 1;
    if (cursor >= length) this.cursor = 0;
  }

  /** Takes in all of `arrivals`, and empties it. */
  merge(arrivals: Members): void {
    if (arrivals.length === 0) return;
    arrivals.#sort();
    const { cursor } = this;
    let oldEnd = this.length * MEMBER_WORDS;
    this.length += arrivals.length;
    const words = (this.words = grown(this.words, this.length * MEMBER_WORDS));
    for (let i = arrivals.length - 1; i >= 0; i--) {
      const entry = arrivals.entryAt(i);
      const gap = i * MEMBER_WORDS;
      for (; oldEnd > 0 && words[oldEnd - 1] >>> 0 > entry >>> 0; oldEnd -= MEMBER_WORDS) {
        words[oldEnd + gap + KNOWN_TICK] = words[oldEnd - MEMBER_WORDS + KNOWN_TICK];
        words[oldEnd + gap + ENTRY] = words[oldEnd - MEMBER_WORDS + ENTRY];
      }
      words[oldEnd + gap + KNOWN_TICK] = arrivals.knownTickAt(i);
      words[oldEnd + gap + ENTRY] = entry;
      if (oldEnd < cursor * MEMBER_WORDS) this.cursor++;
      if (entry & NEWCOMER) this.hasNewcomers = true;
    }
    arrivals.length = 0;
    this.#measureGaps();
  }

  /** Fetches all the members into the CPU's cache, or a good part of them from the cursor on. */
  prefetch(isAll: boolean): number {
    const { words } = this;
    const end = this.length * MEMBER_WORDS;
    const from = isAll ? 0 : this.cursor * MEMBER_WORDS;
    const to = isAll ? end : from + ((3 * end) >> 3);
    return touch(words, from, Math.min(to, end)) | touch(words, 0, to - end);
  }

  /** How many ticks ago the stalest member was visited, or -1 if there is none. */
  greatestAge(tick: number): number {
    let age = -1;
    for (let i = 0; i < this.length; i++) age = Math.max(age, (tick - this.knownTickAt(i)) | 0);
    return age;
  }

  #put(index: number, entry: number, knownTick: number): void {
    this.words[index * MEMBER_WORDS + ENTRY] = entry;
    this.words[index * MEMBER_WORDS + KNOWN_TICK] = knownTick;
  }

  /** -1 if it is not a member. */
  #indexOf(slot: number): number {
    let low = 0;
    let high = this.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (slotOf(this.entryAt(middle)) < slot) low = middle + 1;
      else high = middle;
    }
    return low < this.length && slotOf(this.entryAt(low)) === slot ? low : -1;
  }

  #sort(): void {
    if (this.length === 1) return;
    if (this.#wholeMembers?.byteLength !== this.words.byteLength)
      this.#wholeMembers = new BigUint64Array(this.words.buffer);
    this.#wholeMembers.subarray(0, this.length).sort();
  }

  #measureGaps(): void {
    const stride = 1 + (this.length >> GAP_SAMPLE_BITS);
    let bits = 0;
    let count = 0;
    for (let i = 1; i < this.length; i += stride, count++)
      bits += bitsFor(slotOf(this.entryAt(i)) - slotOf(this.entryAt(i - 1)) - 1);
    this.gapOrder = (bits / count) | 0;
  }
}
