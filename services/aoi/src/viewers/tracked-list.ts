import { grown } from '@fraynet/world';

/*
 * An entry names an entity and some of its components in one word. A tracked list uses it for what a viewer is owed,
 * and the batch log for what an item held.
 *
 *   | slot (18) | components (10) | marks (4) |
 *
 * The top bit of the components stands for the tenth and all after it.
 */
export const SLOT_SHIFT = 14;
const COMPONENTS_SHIFT = 4;
const LATER_COMPONENTS = 1 << 9;
const FIRST_COMPONENTS = LATER_COMPONENTS - 1;
export const COMPONENT_BITS = (LATER_COMPONENTS | FIRST_COMPONENTS) << COMPONENTS_SHIFT;
/** All but the slot. */
export const STATE_BITS = (1 << SLOT_SHIFT) - 1;

/** A mask of all the components that the tier includes. */
export const EVERY_COMPONENT = -1;
/** In the batch log, the entry of an item that is never sent again. A despawn is an entry with no components. */
export const NO_ENTRY = -1;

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

/*
 * A tracked list has a row for each viewer:
 *
 *   row      | end | cursor | credit | safe until | has newcomers | unused | members, in the order of their visits |
 *   member   | entry: its slot, what it is owed, and the marks below | the low bits of the tick of its last visit |
 *
 * The viewer has been sent all of a member's changes up to that tick. Components are owed when they were lost, or when
 * the member's last tier left them out.
 */
const END = 0;
const CURSOR = 1;
const CREDIT = 2;
const SAFE_UNTIL = 3;
const HAS_NEWCOMERS = 4;
const HEAD_WORDS = 6;
export const KNOWN_TICK = 1;
export const MEMBER_WORDS = 2;

/** The last record may have moved it, so one more is due, which lets the client tell a stop from a lost update. */
export const WAS_MOVING = 1;
/** The viewer's `BOUND` flag was not set at its last visit. */
export const UNBOUND = 2;
/** It has not been visited since it came from the far tier, or into view. */
export const NEWCOMER = 4;
/** The game has promoted it, so it is a member at any distance. */
export const IS_PROMOTED = 8;

/**
 * A list's credit is the part of a visit that is left over for the next send. It is counted in this fraction of a
 * visit, which every small number divides, so that common intervals are kept exactly.
 */
const VISIT_PARTS = 5040;
const WORDS_PER_LINE = 16;

/** The near or the mid tier of every viewer, a row each. Its methods are about the row that was last selected. */
export class TrackedList {
  /** Positions in a list are offsets into this. It is replaced when it grows. */
  words = new Int32Array(0);
  readonly #rowWords: number;
  #at = 0;

  constructor(maxMembers: number) {
    this.#rowWords = Math.ceil((HEAD_WORDS + maxMembers * MEMBER_WORDS) / WORDS_PER_LINE) * WORDS_PER_LINE;
  }

  get start(): number {
    return this.#at + HEAD_WORDS;
  }

  get end(): number {
    return this.words[this.#at + END];
  }

  /** The member that is visited next. */
  get cursor(): number {
    return this.words[this.#at + CURSOR];
  }

  set cursor(at: number) {
    this.words[this.#at + CURSOR] = at < this.end ? at : this.start;
  }

  /** Until `SpatialIndex.travelCm` passes this, no member can have left the tier's reach. */
  get safeUntilCm(): number {
    return this.words[this.#at + SAFE_UNTIL];
  }

  set safeUntilCm(travelCm: number) {
    this.words[this.#at + SAFE_UNTIL] = travelCm;
  }

  get hasNewcomers(): boolean {
    return this.words[this.#at + HAS_NEWCOMERS] !== 0;
  }

  set hasNewcomers(has: boolean) {
    this.words[this.#at + HAS_NEWCOMERS] = Number(has);
  }

  select(row: number): void {
    this.#at = row * this.#rowWords;
  }

  /** Selects a row, and empties it. */
  open(row: number): void {
    this.words = grown(this.words, (row + 1) * this.#rowWords);
    this.select(row);
    this.words.fill(0, this.#at, this.start);
    this.words[this.#at + END] = this.words[this.#at + CURSOR] = this.start;
  }

  /** Puts a member in place of another, or at the end. */
  put(at: number, entry: number, knownTick: number): void {
    if (at === this.end) this.words[this.#at + END] += MEMBER_WORDS;
    if (this.end > this.#at + this.#rowWords) throw new Error('a tier has more members than its row can hold');
    this.words[at] = entry;
    this.words[at + KNOWN_TICK] = knownTick;
    if (entry & NEWCOMER) this.hasNewcomers = true;
  }

  removeAt(at: number): void {
    const { cursor, end } = this;
    this.words.copyWithin(at, at + MEMBER_WORDS, end);
    this.words[this.#at + END] = end - MEMBER_WORDS;
    this.cursor = cursor > at ? cursor - MEMBER_WORDS : cursor;
  }

  /** Returns whether it was a member. */
  remove(slot: number): boolean {
    const { words, end } = this;
    let at = this.start;
    while (at < end && slotOf(words[at]) !== slot) at += MEMBER_WORDS;
    if (at < end) this.removeAt(at);
    return at < end;
  }

  /** Adds to what each member is owed. `bitsOf` gives components as an entry holds them. */
  owe(bitsOf: (slot: number) => number): void {
    const { words, end } = this;
    for (let at = this.start; at < end; at += MEMBER_WORDS) words[at] |= bitsOf(slotOf(words[at]));
  }

  /** How many visits this send should make, so that each member has one in `everySends` sends. */
  visitsDue(everySends: number): number {
    const length = (this.end - this.start) >> 1;
    if (everySends === 1) return length;
    const due = this.words[this.#at + CREDIT] + (Math.ceil((length * VISIT_PARTS) / everySends) | 0);
    const visits = (due / VISIT_PARTS) | 0;
    this.words[this.#at + CREDIT] = due - visits * VISIT_PARTS;
    return Math.min(length, visits);
  }

  /** How many ticks ago the stalest member was visited, or -1 if none has been. */
  greatestAge(tick: number): number {
    const { words, end } = this;
    let age = -1;
    for (let at = this.start; at < end; at += MEMBER_WORDS)
      if ((words[at] & NEWCOMER) === 0) age = Math.max(age, (tick - words[at + KNOWN_TICK]) | 0);
    return age;
  }

  /** Fetches the members that are visited next into the CPU's cache. */
  prefetch(visits: number): number {
    const { words, start, end, cursor } = this;
    const stop = cursor + Math.min(end - start, visits * MEMBER_WORDS);
    return touch(words, cursor, Math.min(stop, end)) | touch(words, start, start + stop - end);
  }
}

/** Reads a word in each cache line of a range, and returns something that depends on them all. */
export function touch(words: Int32Array, from: number, to: number): number {
  if (to <= from) return 0;
  let bits = words[to - 1];
  for (let at = from; at < to; at += WORDS_PER_LINE) bits |= words[at];
  return bits;
}
