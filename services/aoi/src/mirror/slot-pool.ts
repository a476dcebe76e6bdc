import { CHUNK_SIZE } from '@fraynet/replication';
import { MAX_ENTITIES } from '@fraynet/world';

/** The most entities, and as many again for freed slots that are not yet reused. */
export const MAX_SLOTS = 2 * MAX_ENTITIES;

/**
 * Gives out the mirror's slots, which are the handles on the wire. Each kind takes whole chunks. So a page needs no kind
 * for each member, and the players who join while scenery is arriving do not end up in its chunks.
 */
export class SlotPool {
  readonly #quarantineTicks: number;
  /** By kind, with the next to be used last. */
  readonly #free: number[][];
  readonly #quarantined: { readonly slot: number; readonly kind: number; readonly untilTick: number }[] = [];
  #limit = 0;

  /** A freed slot is not used again for `quarantineTicks`, unless there is no other. */
  constructor(kindCount: number, quarantineTicks: number) {
    this.#quarantineTicks = quarantineTicks;
    this.#free = Array.from({ length: kindCount }, () => []);
  }

  take(kind: number): number {
    const free = this.#free[kind];
    if (free.length === 0 && this.#limit < MAX_SLOTS) {
      this.#limit += CHUNK_SIZE;
      for (let i = 1; i <= CHUNK_SIZE; i++) free.push(this.#limit - i);
    }
    const slot = free.pop() ?? this.#free.find(({ length }) => length > 0)?.pop() ?? this.#quarantined.pop()?.slot;
    if (slot === undefined) throw new Error(`all ${MAX_SLOTS} slots are in use`);
    return slot;
  }

  free(slot: number, kind: number, tick: number): void {
    this.#quarantined.push({ slot, kind, untilTick: tick + this.#quarantineTicks });
  }

  /** Call before each send. The slots that come back together are used in order, since they may well lie together. */
  settle(tick: number): void {
    const waiting = this.#quarantined.findIndex(({ untilTick }) => untilTick > tick);
    const freed = this.#quarantined.splice(0, waiting < 0 ? Infinity : waiting);
    for (const { slot, kind } of freed.sort((a, b) => b.slot - a.slot)) this.#free[kind].push(slot);
  }
}
