import type { EntityId, Interest } from '@fraynet/schema';
import { GROUP_BITS, groupsFor, type EntityStore } from '@fraynet/world';
import { componentBits, MEMBER_WORDS, slotOf, touch, TrackedList } from './tracked-list.ts';
import { Viewer } from './viewer.ts';

/*
 * A viewer has eight flags for each slot. A group of 32 slots has one word for each flag, so that a whole group is
 * tested at once and lies in one cache line.
 */
/** In the near or the mid tier. */
export const TRACKED = 0;
export const FAR = 1;
/** The client may have heard of the entity, so it needs a despawn. */
export const SENT = 2;
/** The client has acked a record that says which entity the handle stands for. */
export const BOUND = 3;
/** A despawn is not yet acked, so the handle may not be used again for this viewer. */
export const RETIRING = 4;
/** That despawn is yet to be sent, or was lost. */
export const DESPAWN_DUE = 5;
/** In the far tier: send it whether or not it has changed. */
export const OWED = 6;
/** In the far tier: as a tracked entry's `WAS_MOVING`. */
export const MOVING = 7;
const FLAG_BITS = 3;

/** When the flags need more rows or slots, they get this many times what is needed. */
const GROWTH = 1.1;
/** No zone promotes more for one player. Any beyond are left to their distance. */
export const MAX_PROMOTED = 64;
/** How many slots' flags are prefetched around the far cursor: behind it for the verdicts, and ahead for the sweep. */
const SLOTS_BEHIND = 128;
const SLOTS_AHEAD = 64;
/** Choosing tiers reads the flags of a few dozen slots. Up to this many, that is most of their cache lines. */
const MAX_PREFETCHED_SLOTS = 2048;

/**
 * Which entities each viewer has in which tier, and what its client is believed to know of them. All viewers share a
 * few arrays, with a row each. Select a viewer before any use of the flags or the lists.
 */
export class TierTable {
  readonly flags = new SlotFlags();
  readonly near: TrackedList;
  readonly mid: TrackedList;
  /** Keeps the reads in `prefetch` from being optimized away. */
  prefetched = 0;
  readonly #nearVisits: number;
  readonly #midVisits: number;
  readonly #freeRows: number[] = [];
  #rows = 0;
  #slotLimit = 0;

  constructor({ near, mid }: Interest) {
    this.near = new TrackedList(near.count + MAX_PROMOTED);
    this.mid = new TrackedList(mid.count);
    this.#nearVisits = Math.ceil(near.count / near.everySends);
    this.#midVisits = Math.ceil(mid.count / mid.everySends);
  }

  /** Makes room for that many slots. */
  cover(slotLimit: number): void {
    this.#slotLimit = slotLimit;
    this.flags.cover(this.#rows, slotLimit);
  }

  /** A viewer that holds nothing. */
  open(connection: number, view: number, entity: EntityId): Viewer {
    const row = this.#freeRows.pop() ?? this.#rows++;
    this.cover(this.#slotLimit);
    this.flags.select(row);
    this.flags.clearRow();
    this.near.open(row);
    this.mid.open(row);
    return new Viewer(connection, view, entity, row);
  }

  close({ row }: Viewer): void {
    this.#freeRows.push(row);
  }

  select({ row }: Viewer): void {
    this.flags.select(row);
    this.near.select(row);
    this.mid.select(row);
  }

  /**
   * Reads a word from each cache line that the next sends of some viewers will need. Misses that are asked for
   * together overlap, where a send would wait for them one by one. Each loop finds the addresses for the next.
   */
  prefetch(viewers: readonly Viewer[], from: number, to: number): void {
    const { flags, near, mid } = this;
    const slotLimit = this.#slotLimit;
    let bits = 0;
    for (let i = from; i < to; i++) {
      const viewer = viewers[i];
      bits |= viewer.debtBytes | viewer.facing | viewer.farCount | viewer.lastSweepTick | viewer.despawnsTo;
    }
    for (let i = from; i < to; i++) {
      const { row, entity } = viewers[i];
      near.select(row);
      mid.select(row);
      bits |= near.end | mid.end | Number(entity > 0);
    }
    for (let i = from; i < to; i++) {
      const { row, farCursor, sendsToRetier } = viewers[i];
      const cursor = farCursor < slotLimit ? farCursor : 0;
      flags.select(row);
      if (sendsToRetier <= 1 && slotLimit <= MAX_PREFETCHED_SLOTS) bits |= flags.prefetch(0, slotLimit);
      else bits |= flags.prefetch(cursor - SLOTS_BEHIND, cursor + SLOTS_AHEAD);
      near.select(row);
      mid.select(row);
      bits |= near.prefetch(this.#nearVisits) | mid.prefetch(this.#midVisits);
    }
    this.prefetched = bits & 1;
  }

  /** A viewer's groups decide which entities it may see, how every reference reads, and which components are withheld. */
  regroup(viewer: Viewer, groups: number, store: EntityStore, tick: number): void {
    const { flags, near, mid } = this;
    viewer.groups = groups;
    viewer.regroupedTick = tick;
    viewer.invalidate();
    for (let slot = 0; slot < store.slotLimit; slot++) {
      this.withdrawIfHidden(viewer, slot, store);
      if (flags.has(FAR, slot) && store.kindAt(slot).censoredMask !== 0) flags.set(OWED, slot);
    }
    for (const list of [near, mid]) list.owe((slot) => componentBits(store.kindAt(slot).censoredMask));
  }

  withdrawIfHidden(viewer: Viewer, slot: number, { visibleTo }: EntityStore): void {
    if ((visibleTo[slot] & viewer.groups) === 0) this.withdraw(viewer, slot);
  }

  /** Takes an entity out of view, if it is in view. */
  withdraw(viewer: Viewer, slot: number): void {
    const { flags } = this;
    if (slot >= flags.slotLimit || !(flags.has(TRACKED, slot) || flags.has(FAR, slot))) return;
    if (flags.has(TRACKED, slot) && !this.near.remove(slot)) this.mid.remove(slot);
    this.retire(viewer, slot);
  }

  /** Takes an entity out of view, with a despawn if it was ever sent. The caller removes it from any tracked list. */
  retire(viewer: Viewer, slot: number): void {
    const { flags } = this;
    const wasSent = flags.has(SENT, slot);
    if (flags.has(FAR, slot)) viewer.farCount--;
    flags.clearAll(slot);
    if (!wasSent) return;
    flags.set(RETIRING, slot);
    this.oweDespawn(viewer, slot);
  }

  oweDespawn(viewer: Viewer, slot: number): void {
    const group = slot >> GROUP_BITS;
    const isFirst = viewer.despawnsFrom >= viewer.despawnsTo;
    this.flags.set(DESPAWN_DUE, slot);
    viewer.despawnsFrom = isFirst ? group : Math.min(viewer.despawnsFrom, group);
    viewer.despawnsTo = isFirst ? group + 1 : Math.max(viewer.despawnsTo, group + 1);
  }

  moveToFar(viewer: Viewer, slot: number): void {
    const { flags } = this;
    flags.clear(TRACKED, slot);
    flags.set(FAR, slot);
    flags.set(OWED, slot);
    viewer.farCount++;
  }

  /** Marks an entity as in the near or mid tier. The caller puts it in that list. */
  track(viewer: Viewer, slot: number): void {
    const { flags } = this;
    if (flags.has(FAR, slot)) viewer.farCount--;
    flags.clear(FAR, slot);
    flags.set(TRACKED, slot);
  }

  /** Throws unless the selected viewer's flags agree with its lists, with each other, and with what it may see. */
  checkInvariants(viewer: Viewer, { ids, visibleTo }: EntityStore): void {
    const { flags } = this;
    const listed = new Uint8Array(flags.slotLimit);
    for (const { words, start, end } of [this.near, this.mid])
      for (let at = start; at < end; at += MEMBER_WORDS) listed[slotOf(words[at])]++;
    let farCount = 0;
    for (let slot = 0; slot < flags.slotLimit; slot++) {
      const held = listed[slot] + Number(flags.has(FAR, slot));
      let fault: string | undefined;
      if (listed[slot] !== Number(flags.has(TRACKED, slot))) fault = 'is not in exactly the lists that its flag says';
      else if (held + Number(flags.has(RETIRING, slot)) > 1) fault = 'is in two tiers, or in one while it is retiring';
      else if (held > 0 && (ids[slot] === 0 || (visibleTo[slot] & viewer.groups) === 0)) fault = 'is free or hidden';
      else if (flags.has(BOUND, slot) && !flags.has(SENT, slot)) fault = 'is bound, but was never sent';
      else if (flags.has(DESPAWN_DUE, slot) && !flags.has(RETIRING, slot)) fault = 'has a despawn due, but is kept';
      if (fault) throw new Error(`in the view of entity ${viewer.entity}, slot ${slot} ${fault}`);
      farCount += held - listed[slot];
    }
    if (farCount !== viewer.farCount) throw new Error(`a far tier of ${farCount} is counted as ${viewer.farCount}`);
  }
}

/** The flags of every viewer, a row each. Its methods are about the row that was last selected. */
export class SlotFlags {
  /** Only slots below this have flags. */
  slotLimit = 0;
  #words = new Int32Array(0);
  #rowWords = 0;
  #rows = 0;
  #at = 0;

  /** Makes room. Select a row again after it. */
  cover(rows: number, slotLimit: number): void {
    if (rows <= this.#rows && slotLimit <= this.slotLimit) return;
    const groups = groupsFor(slotLimit <= this.slotLimit ? this.slotLimit : Math.ceil(slotLimit * GROWTH));
    const rowCount = rows <= this.#rows ? this.#rows : Math.ceil(rows * GROWTH);
    const rowWords = groups << FLAG_BITS;
    const words = new Int32Array(rowCount * rowWords);
    for (let row = 0; row < this.#rows; row++)
      words.set(this.#words.subarray(row * this.#rowWords, (row + 1) * this.#rowWords), row * rowWords);
    this.#words = words;
    this.#rowWords = rowWords;
    this.#rows = rowCount;
    this.slotLimit = groups << GROUP_BITS;
  }

  select(row: number): void {
    this.#at = row * this.#rowWords;
  }

  /** Fetches the flags of the slots in a range into the CPU's cache. */
  prefetch(fromSlot: number, toSlot: number): number {
    const from = Math.max(0, fromSlot) >> GROUP_BITS;
    const to = Math.min(groupsFor(toSlot) << FLAG_BITS, this.#rowWords);
    return touch(this.#words, this.#at + (from << FLAG_BITS), this.#at + to);
  }

  clearRow(): void {
    this.#words.fill(0, this.#at, this.#at + this.#rowWords);
  }

  word(flag: number, group: number): number {
    return this.#words[this.#at + (group << FLAG_BITS) + flag];
  }

  /** The first group from `from` on in which any slot has the flag, or `to`. */
  nextWith(flag: number, from: number, to: number): number {
    const words = this.#words;
    const at = this.#at + flag;
    while (from < to && words[at + (from << FLAG_BITS)] === 0) from++;
    return from;
  }

  has(flag: number, slot: number): boolean {
    return (this.#words[this.#at + ((slot >> GROUP_BITS) << FLAG_BITS) + flag] & (1 << slot)) !== 0;
  }

  set(flag: number, slot: number): void {
    this.#words[this.#at + ((slot >> GROUP_BITS) << FLAG_BITS) + flag] |= 1 << slot;
  }

  clear(flag: number, slot: number): void {
    this.#words[this.#at + ((slot >> GROUP_BITS) << FLAG_BITS) + flag] &= ~(1 << slot);
  }

  clearAll(slot: number): void {
    const words = this.#words;
    const first = this.#at + ((slot >> GROUP_BITS) << FLAG_BITS);
    for (let at = first; at < first + (1 << FLAG_BITS); at++) words[at] &= ~(1 << slot);
  }
}
