import { grown } from '@fraynet/world';
import { slotOf } from './entry.ts';
import { touch } from './touch.ts';
import { HAS_ANCHOR } from './usual-records.ts';

/*
 *   row      | end | cursor | credit | safe until | has newcomers | unused | members, in the order of their turns |
 *   member   | entry: its slot, what it is owed, and the marks below | the low bits of the tick of its last turn |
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

/** The last record may have moved it. One more tells the client that it has stopped, and that no update is missing. */
export const WAS_MOVING = HAS_ANCHOR;
/** The viewer's `BOUND` flag was not set at its last turn. */
export const UNBOUND = 2;
/** It has had no turn since it came from the far tier, or into view. */
export const NEWCOMER = 4;
/** It is here by the game's wish, at any distance. */
export const IS_PROMOTED = 8;

/** Divisible by every small number, so that a usual interval is kept exactly. */
const TURN_PARTS = 5040;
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

  /** The member whose turn is next. */
  get cursor(): number {
    return this.words[this.#at + CURSOR];
  }

  set cursor(at: number) {
    this.words[this.#at + CURSOR] = at < this.end ? at : this.start;
  }

  /** Until `Places.travelCm` passes this, no member can have left the tier's reach. */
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

  /** How many turns the next send is due, for each member to have one in `everySends` sends. */
  turnsForSend(everySends: number): number {
    const length = (this.end - this.start) >> 1;
    if (everySends === 1) return length;
    const due = this.words[this.#at + CREDIT] + (Math.ceil((length * TURN_PARTS) / everySends) | 0);
    const turns = (due / TURN_PARTS) | 0;
    this.words[this.#at + CREDIT] = due - turns * TURN_PARTS;
    return Math.min(length, turns);
  }

  /** Touches the members that have the next `turns` turns. */
  prefetch(turns: number): number {
    const { words, start, end, cursor } = this;
    const stop = cursor + Math.min(end - start, turns * MEMBER_WORDS);
    return touch(words, cursor, Math.min(stop, end)) | touch(words, start, start + stop - end);
  }
}
