import { loadWide, type ComponentLayout, type EntityId } from '@fraynet/schema';
import { grown, VISIBLE_TO_ALL, type EntityStore } from '@fraynet/world';

/** The set of named ids is rebuilt once it has doubled, and grown by this many more. */
const SPARE_NAMES = 1024;

/**
 * Decides who may read each entity reference in the mirror's components, and has a component sent again when the answer
 * changes. In a game that has `hide`, an entity that the aoi cannot vouch for counts as hidden from everyone.
 */
export class References {
  readonly #store: EntityStore;
  /** Those of the mirrored regions whose game has `hide`. They differ only during a deploy. */
  readonly #hidingRegions = new Set<number>();
  /** By slot: the groups that may read a reference to its entity. */
  #readers = new Int32Array(0);
  /** Every id that a component names, and some that one used to. Other entities come and go at no cost. */
  readonly #named = new Set<EntityId>();
  #maxNamed = SPARE_NAMES;
  /** The named ids that read differently since the last send. */
  readonly #changed = new Set<EntityId>();
  #hadHide = false;

  constructor(store: EntityStore) {
    this.#store = store;
  }

  /** Without it, every reference is sent as it is. */
  get hasHide(): boolean {
    return this.#hidingRegions.size > 0;
  }

  noteRegion(region: number, hasHide: boolean): void {
    if (hasHide) this.#hidingRegions.add(region);
    else this.#hidingRegions.delete(region);
  }

  /** Call when a component has changed. */
  noteComponent(slot: number, { references }: ComponentLayout): void {
    if (!this.#hadHide) return;
    const store = this.#store;
    for (const at of references) this.#named.add(loadWide(store.lanesAt(slot), store.bases[slot] + at));
  }

  /** Call with no groups when the aoi loses track of the entity, and before its slot is freed. */
  setReaders(slot: number, groups: number): void {
    if (slot >= this.#readers.length) this.#readers = grown(this.#readers, slot + 1);
    if (this.#readers[slot] === groups) return;
    this.#readers[slot] = groups;
    const id = this.#store.ids[slot];
    if (this.#named.has(id)) this.#changed.add(id);
  }

  /** The groups that may read a reference to the entity. */
  readersOf(id: EntityId): number {
    if (id === 0 || !this.hasHide) return VISIBLE_TO_ALL;
    const slot = this.#store.slotOf(id);
    return slot === undefined ? 0 : this.#readers[slot];
  }

  /** The groups that may read every reference in the components of `mask`. */
  readersOfAll(slot: number, mask: number): number {
    if (!this.hasHide) return VISIBLE_TO_ALL;
    const store = this.#store;
    const { components, referenceMask } = store.kindAt(slot);
    let groups = VISIBLE_TO_ALL;
    for (let left = mask & referenceMask; left !== 0; left &= left - 1) {
      for (const at of components[31 - Math.clz32(left & -left)].references)
        groups &= this.readersOf(loadWide(store.lanesAt(slot), store.bases[slot] + at));
    }
    return groups;
  }

  /** Call before each send. It marks as changed each component in which a reference has come to read differently. */
  markChanged(tick: number): void {
    const store = this.#store;
    const named = this.#named;
    const changed = this.#changed;
    const isAllChanged = this.hasHide !== this.#hadHide;
    if (!isAllChanged && changed.size === 0 && named.size <= this.#maxNamed) return;
    const hasHide = (this.#hadHide = this.hasHide);
    named.clear();
    for (let slot = 0; slot < store.slotLimit; slot++) {
      const kind = store.kindAt(slot);
      if (store.ids[slot] === 0 || kind.referenceMask === 0) continue;
      for (let index = 0; kind.referenceMask >> index !== 0; index++) {
        for (const at of kind.components[index].references) {
          const id = loadWide(store.lanesAt(slot), store.bases[slot] + at);
          if (id === 0) continue;
          if (hasHide) named.add(id);
          if (isAllChanged || changed.has(id)) store.markChanged(slot, index, tick);
        }
      }
    }
    changed.clear();
    this.#maxNamed = 2 * named.size + SPARE_NAMES;
  }
}
