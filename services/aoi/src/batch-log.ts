import { BINDING } from '@fraynet/replication';
import type { SlotList } from '@fraynet/world';
import { touch } from './touch.ts';

/*
 * An entry says what an item of a batch was about, in one word:
 *
 *   | slot (21) | binding (1) | components (9) |
 *
 * The top bit of the components stands for the ninth and all after it. A despawn has no components.
 */
const SLOT_SHIFT = 10;
const BINDS = 1 << 9;
const LATER_COMPONENTS = 1 << 8;
const FIRST_COMPONENTS = LATER_COMPONENTS - 1;
/** The entry of an item that is never repeated. */
export const NO_ENTRY = -1;

export function recordEntry(slot: number, mask: number): number {
  const later = mask & ~BINDING & ~FIRST_COMPONENTS ? LATER_COMPONENTS : 0;
  return (slot << SLOT_SHIFT) | (mask & BINDING ? BINDS : 0) | later | (mask & FIRST_COMPONENTS);
}

export function despawnEntry(slot: number): number {
  return slot << SLOT_SHIFT;
}

export function slotOf(entry: number): number {
  return entry >> SLOT_SHIFT;
}

/** Zero for a despawn. */
export function componentsOf(entry: number): number {
  return (entry & FIRST_COMPONENTS) | (entry & LATER_COMPONENTS ? ~FIRST_COMPONENTS : 0);
}

/** A batch with no verdict after this many more counts as lost. */
const MAX_PENDING_BATCHES = 512;
const HAS_OWN_STATE = 0;
const OWN_TICK = 1;
const AWAITED_COUNT = 2;
const ENTRY_COUNT = 3;
const HEAD_WORDS = 4;

/**
 * What each of a viewer's batches held, kept in a ring until its verdict comes. Verdicts are taken in order.
 *
 *   | has own state | its tick's low bits | awaited count | entry count | awaited entries | all entries |
 *
 * Delivery matters only for the few awaited entries, which are bindings and despawns, so it reads no others.
 */
export class BatchLog {
  /** The number of the oldest batch that has no verdict. It wraps at 2^32. */
  oldest = 0;
  pending = 0;
  #ring = new Int32Array(512);
  #start = 0;
  #length = 0;

  get isFull(): boolean {
    return this.pending > MAX_PENDING_BATCHES;
  }

  /** See `Viewer.prefetch`. */
  prefetch(): number {
    const end = (this.#start + this.#length) & (this.#ring.length - 1);
    return (this.#word(0) & 1) + touch(this.#ring, end, end + 128);
  }

  /** Notes a batch, and returns its number. `ownTick` is -1 for one without own state. */
  add(ownTick: number, awaited: SlotList, entries: Int32Array, count: number): number {
    const words = HEAD_WORDS + awaited.length + count;
    while (this.#length + words > this.#ring.length) this.#grow();
    const ring = this.#ring;
    const wrap = ring.length - 1;
    let at = this.#start + this.#length;
    ring[(at + HAS_OWN_STATE) & wrap] = ownTick < 0 ? 0 : 1;
    ring[(at + OWN_TICK) & wrap] = ownTick;
    ring[(at + AWAITED_COUNT) & wrap] = awaited.length;
    ring[(at + ENTRY_COUNT) & wrap] = count;
    at += HEAD_WORDS;
    for (let i = 0; i < awaited.length; i++) ring[at++ & wrap] = awaited.items[i];
    if ((at & wrap) + count <= ring.length) ring.set(entries.subarray(0, count), at & wrap);
    else for (let i = 0; i < count; i++) ring[(at + i) & wrap] = entries[i];
    this.#length += words;
    return (this.oldest + this.pending++) >>> 0;
  }

  /** Forgets the oldest batch, leaving its awaited entries in `out`. Returns the tick of its own state, or -1. */
  takeDelivered(out: SlotList, nowTick: number): number {
    const ownTick = this.#word(HAS_OWN_STATE) === 0 ? -1 : nowTick - ((nowTick - this.#word(OWN_TICK)) | 0);
    this.#take(HEAD_WORDS, this.#word(AWAITED_COUNT), out);
    return ownTick;
  }

  /** Forgets the oldest batch, leaving all its entries in `out`. */
  takeLost(out: SlotList): void {
    this.#take(HEAD_WORDS + this.#word(AWAITED_COUNT), this.#word(ENTRY_COUNT), out);
  }

  #take(from: number, count: number, out: SlotList): void {
    out.length = 0;
    for (let i = from; i < from + count; i++) if (this.#word(i) !== NO_ENTRY) out.push(this.#word(i));
    const words = HEAD_WORDS + this.#word(AWAITED_COUNT) + this.#word(ENTRY_COUNT);
    this.#start = (this.#start + words) & (this.#ring.length - 1);
    this.#length -= words;
    this.oldest = (this.oldest + 1) >>> 0;
    this.pending--;
  }

  #word(offset: number): number {
    return this.#ring[(this.#start + offset) & (this.#ring.length - 1)];
  }

  #grow(): void {
    const ring = new Int32Array(2 * this.#ring.length);
    for (let i = 0; i < this.#length; i++) ring[i] = this.#word(i);
    this.#ring = ring;
    this.#start = 0;
  }
}
