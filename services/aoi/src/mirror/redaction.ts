import type { StateRowsReader } from '@fraynet/bus';
import { differs } from '@fraynet/replication';
import { loadWide, type ComponentLayout, type EntityId, type GameLayout } from '@fraynet/schema';
import { grown, VISIBLE_TO_ALL, type EntityStore } from '@fraynet/world';

// The three ways in which part of a visible entity is kept from a viewer: a reference to a hidden entity, a component
// that has `onlyFor`, and the private fields of a player's input.

/** The set of named ids is rebuilt once it has doubled, and grown by this many more. */
const SPARE_NAMES = 1024;

/** An entity outside what the aoi has asked for: who may see it, by the state of `tick` from `region`. */
interface Outsider {
  readonly region: number;
  readonly tick: number;
  readonly groups: number;
}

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
  readonly #outsiders = new Map<EntityId, Outsider>();
  /** Every id that a component names, and some stale ones. Only a change to one of these costs anything. */
  readonly #named = new Set<EntityId>();
  #maxNamed = SPARE_NAMES;
  /** The named ids whose readers have changed since the last send. */
  readonly #changed = new Set<EntityId>();
  readonly #keepsOutsiders: boolean;
  #hadHide = false;

  constructor({ kinds }: GameLayout, store: EntityStore) {
    this.#keepsOutsiders = kinds.list.some(({ referenceMask }) => referenceMask !== 0);
    this.#store = store;
  }

  /** Whether any region's game has `hide`. If none has, every reference is sent as it is. */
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
    this.#noteChange(this.#store.ids[slot]);
  }

  /** A region tells who may see each of its entities that it does not send, since a component may name one. */
  setOutsider(id: EntityId, outsider: Outsider): void {
    const last = this.#outsiders.get(id);
    const isOutdated = last !== undefined && last.region !== outsider.region && last.tick >= outsider.tick;
    if (isOutdated || !this.#keepsOutsiders || !this.#hidingRegions.has(outsider.region)) return;
    this.#outsiders.set(id, outsider);
    if (last?.groups !== outsider.groups) this.#noteChange(id);
  }

  /** An entity has been handed off. `to` is undefined unless the aoi follows that region, and so will hear of it again. */
  moveOutsider(id: EntityId, from: number, to: number | undefined): void {
    const outsider = this.#outsiders.get(id);
    if (outsider?.region !== from) return;
    if (to === undefined) this.deleteOutsider(id);
    else this.#outsiders.set(id, { ...outsider, region: to });
  }

  deleteOutsider(id: EntityId): void {
    if (this.#outsiders.delete(id)) this.#noteChange(id);
  }

  forgetOutsiders(region: number): void {
    for (const [id, outsider] of this.#outsiders) if (outsider.region === region) this.deleteOutsider(id);
  }

  /** The groups that may read a reference to the entity. */
  readersOf(id: EntityId): number {
    if (id === 0 || !this.hasHide) return VISIBLE_TO_ALL;
    const slot = this.#store.slotOf(id);
    const outsider = this.#outsiders.size === 0 ? undefined : this.#outsiders.get(id);
    return outsider?.groups ?? (slot === undefined ? 0 : this.#readers[slot]);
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

  #noteChange(id: EntityId): void {
    if (this.#named.has(id)) this.#changed.add(id);
  }
}

interface FormerGroup {
  readonly component: number;
  readonly group: number;
  readonly tick: number;
}

const NO_GROUPS: readonly FormerGroup[] = [];

/** Keeps each component that has `onlyFor` from viewers outside its group. They get zeros, which are its defaults. */
export class GroupGuards {
  readonly #store: EntityStore;
  /** By slot: the groups that its components have been for, each with the last tick at which one stopped being so. */
  readonly #formerGroups = new Map<number, FormerGroup[]>();

  constructor(store: EntityStore) {
    this.#store = store;
  }

  /** Call when a component that was for `group` has gone to another. */
  noteLeft(slot: number, component: number, group: number, tick: number): void {
    if (group === 0) return;
    const others = this.#formerGroups.get(slot)?.filter((one) => one.component !== component || one.group !== group);
    this.#formerGroups.set(slot, [...(others ?? []), { component, group, tick }]);
  }

  /** Call before the slot is freed. */
  forget(slot: number): void {
    this.#formerGroups.delete(slot);
  }

  /** The components that have been withheld from `groups` ever since `tick`. Sending them would tell when they change. */
  unseenSince(slot: number, groups: number, tick: number): number {
    let unseen = this.#withheld(slot, groups);
    for (const former of this.#formerGroups.get(slot) ?? NO_GROUPS)
      if (former.tick > tick && groups & (1 << former.group)) unseen &= ~(1 << former.component);
    return unseen;
  }

  /** Zeroes the withheld components of `mask` in a copy of the entity's row. It makes the copy if it needs one. */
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

/**
 * Keeps the private fields of a predicted player's input out of the mirror's rows, from which others' records are made.
 * So others get defaults, and are not told when those fields change. Only the player's own state has the whole input.
 */
export class PrivateInput {
  readonly component: ComponentLayout;
  readonly #store: EntityStore;
  readonly #privateLanes: readonly number[];
  readonly #public: Int32Array;
  readonly #ownRow: Int32Array;
  /** By slot: the whole input, and when it last changed. */
  #inputs = new Int32Array(0);
  #changedTicks = new Float64Array(0);

  constructor({ player, privateInputLanes }: GameLayout, component: ComponentLayout, store: EntityStore) {
    this.component = component;
    this.#store = store;
    this.#privateLanes = privateInputLanes;
    this.#public = new Int32Array(component.struct.laneCount);
    this.#ownRow = new Int32Array(player.sentLanes);
  }

  /** Reads the component from a state's rows, and returns whether what others may see of it has changed. */
  read(rows: StateRowsReader, slot: number, tick: number): boolean {
    const shown = this.#public;
    const { length } = shown;
    const inputs = (this.#inputs = grown(this.#inputs, (slot + 1) * length));
    this.#changedTicks = grown(this.#changedTicks, slot + 1);
    if (rows.lanes(inputs, slot * length, length)) this.#changedTicks[slot] = tick;
    for (let lane = 0; lane < length; lane++) shown[lane] = inputs[slot * length + lane];
    for (const lane of this.#privateLanes) shown[lane] = 0;
    const lanes = this.#store.lanesAt(slot);
    const at = this.#store.bases[slot] + this.component.at;
    if (!differs(lanes, at, shown, 0, length)) return false;
    lanes.set(shown, at);
    return true;
  }

  /** The component's mask if the whole input has changed after `tick`, and otherwise 0. */
  changedSince(slot: number, tick: number): number {
    return this.#changedTicks[slot] > tick ? 1 << this.component.index : 0;
  }

  /** Puts the private fields into a copy of a player's row. With none given, it makes one that lasts until the next call. */
  withWholeInput(slot: number, copy: Int32Array | undefined): Int32Array {
    const row = copy ?? this.#ownRow;
    const { length } = this.#public;
    const lanes = this.#store.lanesAt(slot);
    const base = this.#store.bases[slot];
    if (!copy) for (let lane = 0; lane < row.length; lane++) row[lane] = lanes[base + lane];
    for (const lane of this.#privateLanes) row[this.component.at + lane] = this.#inputs[slot * length + lane];
    return row;
  }
}
