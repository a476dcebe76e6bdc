import { firstSlot, GROUP_BITS, groupsFor, type EntityStore } from './entity-store.ts';
import { grown } from './grown.ts';
import type { SlotList } from './slot-list.ts';

/** The entities whose places pass a test. It tests again only around those that have moved, so rest costs nothing. */
export class SlotFilter {
  readonly #store: EntityStore;
  readonly #test: (slot: number) => boolean;
  /** A word for each group. */
  #bits = new Int32Array(0);
  #edition = 0;

  constructor(store: EntityStore, test: (slot: number) => boolean) {
    this.#store = store;
    this.#test = test;
  }

  /** Fills `out`, in the order of slots. */
  collect(out: SlotList): void {
    const store = this.#store;
    const groups = groupsFor(store.slotLimit);
    const bits = (this.#bits = grown(this.#bits, groups));
    this.#edition = store.forEachMovedRun(this.#edition, (from, to) => {
      bits.fill(0, from >> GROUP_BITS, groupsFor(to));
      for (let slot = from; slot < to; slot++)
        if (store.ids[slot] !== 0 && this.#test(slot)) bits[slot >> GROUP_BITS] |= 1 << slot;
    });
    out.length = 0;
    for (let group = 0; group < groups; group++)
      for (let left = bits[group]; left !== 0; left &= left - 1) out.push(firstSlot(group, left));
  }
}
