import type { EntityId, Interest } from '@fraynet/schema';
import { DESPAWN_DUE, FAR, GROUP_BITS, OWED, RETIRING, SENT, SlotFlags, TRACKED } from './slot-flags.ts';
import { TrackedList } from './tracked-list.ts';
import { Viewer } from './viewer.ts';

/** No zone promotes more for one player. Any beyond are left to their distance. */
export const MAX_PROMOTED = 64;
/** How far past its cursor a send usually takes the far tier. */
const FAR_PREFETCH_SLOTS = 64;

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

  constructor({ near, mid }: Interest) {
    this.near = new TrackedList(near.count + MAX_PROMOTED);
    this.mid = new TrackedList(mid.count);
    this.#nearTurns = Math.ceil(near.count / near.everySends);
    this.#midTurns = Math.ceil(mid.count / mid.everySends);
  }

  /** Makes room for that many slots, and for one at least. */
  cover(slotLimit: number): void {
    this.flags.cover(this.#rows, Math.max(1, slotLimit));
  }

  /** A viewer that holds nothing. */
  open(connection: number, view: number, entity: EntityId): Viewer {
    const row = this.#freeRows.pop() ?? this.#rows++;
    this.cover(0);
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
    let bits = 0;
    for (let i = from; i < to; i++) {
      const viewer = viewers[i];
      bits |= viewer.debtBytes | viewer.facing | viewer.farCount | viewer.lastLapTick | viewer.despawnsTo;
    }
    for (let i = from; i < to; i++) {
      const { row, entity, farCursor } = viewers[i];
      near.select(row);
      mid.select(row);
      flags.select(row);
      const first = farCursor < flags.slotLimit ? farCursor : 0;
      const last = Math.min(first + FAR_PREFETCH_SLOTS, flags.slotLimit - 1);
      bits |= near.end | mid.end | flags.word(FAR, first >> GROUP_BITS) | flags.word(FAR, last >> GROUP_BITS);
      bits |= Number(entity > 0);
    }
    for (let i = from; i < to; i++) {
      near.select(viewers[i].row);
      mid.select(viewers[i].row);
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
