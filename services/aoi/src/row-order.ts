import type { EntityId } from '@fraynet/schema';
import { grown, type EntityStore } from '@fraynet/world';

/** Finds the slots of a list's entities. Lists come in much the same order each time, which spares looking most up. */
export class RowOrder {
  readonly #store: EntityStore;
  /** By slot: the one that came after it last time. */
  #next = new Int32Array(0);
  #last = 0;

  constructor(store: EntityStore) {
    this.#store = store;
  }

  slotOf(id: EntityId): number | undefined {
    const store = this.#store;
    if (this.#next.length < store.slotLimit) this.#next = grown(this.#next, store.slotLimit);
    if (store.slotLimit === 0 || id === 0) return undefined;
    const expected = this.#next[this.#last];
    const slot = store.ids[expected] === id ? expected : store.slotOf(id);
    if (slot !== undefined) this.#last = this.#next[this.#last] = slot;
    return slot;
  }
}
