import type { EntityId, Interest } from '@fraynet/schema';
import { GROUP_BITS } from '@fraynet/world';
import { DESPAWN_DUE, FAR, OWED, RETIRING, SENT, SlotFlags, TRACKED } from './slot-flags.ts';
import { TrackedList } from './tracked-list.ts';
import { Viewer } from './viewer.ts';

/** No zone promotes more for one player. Any beyond are left to their distance. */
export const MAX_PROMOTED = 64;
/** Around the far cursor: where the verdicts of a send usually apply, and how far its turns go. */
const SLOTS_BEHIND = 128;
const SLOTS_AHEAD = 64;
/** Choosing tiers reads the flags of a few dozen slots. Up to this many, that is most of their cache lines. */
const MAX_PREFETCHED_SLOTS = 2048;

/**
 * Which entities each viewer has in which tier, and what its client is believed to know of them. All viewers share a
 * few arrays, with a row each. Select a viewer before any use of the flags or the lists.
 */
export class Holdings {
  readonly flags = new SlotFlags();
  readonly near: TrackedList;
  readonly mid: TrackedList;
  /** Of no use, but without it the reads in `prefetch` would be optimized away. */
  prefetched = 0;
  readonly #nearTurns: number;
  readonly #midTurns: number;
  readonly #freeRows: number[] = [];
  #rows = 0;
  #slotLimit = 0;

  constructor({ near, mid }: Interest) {
    this.near = new TrackedList(near.count + MAX_PROMOTED);
    this.mid = new TrackedList(mid.count);
    this.#nearTurns = Math.ceil(near.count / near.everySends);
    this.#midTurns = Math.ceil(mid.count / mid.everySends);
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
      bits |= viewer.debtBytes | viewer.facing | viewer.farCount | viewer.lastLapTick | viewer.despawnsTo;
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
      bits |= near.prefetch(this.#nearTurns) | mid.prefetch(this.#midTurns);
    }
    this.prefetched = bits & 1;
  }

  /** Takes an entity out of view, if it is in view. */
  withdraw(viewer: Viewer, slot: number): void {
    const { flags } = this;
    if (slot >= flags.slotLimit || !(flags.has(TRACKED, slot) || flags.has(FAR, slot))) return;
    if (flags.has(TRACKED, slot) && !this.near.remove(slot)) this.mid.remove(slot);
    this.retire(viewer, slot);
  }

  /** The same, for an entity in view that no tracked list is going to keep. */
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

  /** The caller puts it in a list. */
  track(viewer: Viewer, slot: number): void {
    const { flags } = this;
    if (flags.has(FAR, slot)) viewer.farCount--;
    flags.clear(FAR, slot);
    flags.set(TRACKED, slot);
  }
}
