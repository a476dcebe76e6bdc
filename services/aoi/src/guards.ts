import { grown, type EntityStore } from '@fraynet/world';

/** Keeps each component that has `onlyFor` from the viewers outside its group. They get zeros, which are its defaults. */
export class Guards {
  readonly #store: EntityStore;
  /** By slot: when any of its components last went to another group. */
  #regroupedTicks = new Float64Array(0);

  constructor(store: EntityStore) {
    this.#store = store;
  }

  noteNewGroup(slot: number, tick: number): void {
    this.#regroupedTicks = grown(this.#regroupedTicks, slot + 1);
    this.#regroupedTicks[slot] = tick;
  }

  /** The components that have been withheld from `groups` ever since `tick`. Sending them would tell when they change. */
  unseenSince(slot: number, groups: number, tick: number): number {
    const isRegrouped = slot < this.#regroupedTicks.length && this.#regroupedTicks[slot] > tick;
    return isRegrouped ? 0 : this.#withheld(slot, groups);
  }

  /** Blanks what is withheld of `mask` in a copy of the entity's row, which is made only if needed and not given. */
  blank(slot: number, mask: number, groups: number, copy: Int32Array | undefined): Int32Array | undefined {
    const withheld = mask & this.#withheld(slot, groups);
    if (withheld === 0) return copy;
    const store = this.#store;
    const kind = store.kindAt(slot);
    const row = copy ?? store.lanesAt(slot).slice(store.bases[slot], store.bases[slot] + kind.sentLanes);
    for (const { index, at, struct } of kind.components)
      if (withheld & (1 << index)) row.fill(0, at, at + struct.laneCount);
    return row;
  }

  #withheld(slot: number, groups: number): number {
    const store = this.#store;
    let mask = 0;
    for (const { index, groupAt } of store.kindAt(slot).components) {
      if (groupAt === undefined) continue;
      const group = store.lanesAt(slot)[store.bases[slot] + groupAt];
      if (group === 0 || (groups & (1 << group)) === 0) mask |= 1 << index;
    }
    return mask;
  }
}
