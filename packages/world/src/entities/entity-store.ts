import type { EntityId, GameLayout, KindLayout, Vec3 } from '@fraynet/schema';
import { firstSlot, GROUP_BITS, groupsFor, grown, type SlotList } from './columns.ts';
import { IdIndex } from './id-index.ts';
import { SpatialIndex } from './spatial-grid.ts';

/** The store's owner enforces this limit. Handoffs that were under way when a region filled up may exceed it. */
export const MAX_ENTITIES = 1 << 17;
export const VISIBLE_TO_ALL = -1;
/** Every player is in this visibility group, which no game can name. */
export const EVERYONE_GROUP = 1 << 31;

/** The rows of one kind. */
export interface KindTable {
  /** Replaced when it grows. */
  lanes: Int32Array;
  usedLanes: number;
  readonly freeBases: number[];
}

/**
 * Entities as columns, indexed by slot. A slot is a small number that is reused, where an id is not.
 * A column is replaced when the store grows, so do not keep one across `add`.
 */
export class EntityStore {
  /** Zero marks a free slot. */
  ids = new Float64Array(0);
  kinds = new Uint8Array(0);
  /** The outermost `Detail` that its kind is sent in; 0 if it reaches no tier. */
  reaches = new Uint8Array(0);
  /** Where the entity's row starts in its kind's table. */
  bases = new Int32Array(0);
  /** Metres, as of the last `locate`. */
  x = new Float64Array(0);
  y = new Float64Array(0);
  z = new Float64Array(0);
  /** The groups of players that may see the entity, as bits. */
  visibleTo = new Int32Array(0);
  /** An entity competes for a viewer's near and mid tiers as if its distance were divided by this. */
  weights = new Float32Array(0);
  /** When anything about the entity last changed. */
  changedTicks = new Float64Array(0);
  /** By group of slots: the latest of its `changedTicks`. */
  groupTicks = new Float64Array(0);
  /** Every slot in use is below this. */
  slotLimit = 0;
  readonly tables: readonly KindTable[];
  readonly #layouts: readonly KindLayout[];
  readonly #slots = new IdIndex();
  readonly #freeSlots: number[] = [];
  readonly #index = new SpatialIndex(this);
  /** By kind, once a search has named it. Looking for a rare kind in a crowd then costs nothing for the crowd. */
  readonly #kindIndexes: (SpatialIndex | undefined)[];
  readonly #ticksPerSlot: number;
  #componentTicks = new Float64Array(0);
  /** By group: the edition in which one of its entities last came, went or moved. `forEachMovedRun` ends an edition. */
  #movedEditions = new Float64Array(0);
  #edition = 1;

  constructor(layout: GameLayout) {
    this.#layouts = layout.kinds.list;
    this.tables = this.#layouts.map(() => ({ lanes: new Int32Array(0), usedLanes: 0, freeBases: [] }));
    this.#kindIndexes = this.#layouts.map(() => undefined);
    this.#ticksPerSlot = Math.max(...this.#layouts.map((kind) => kind.components.length));
  }

  get size(): number {
    return this.#slots.size;
  }

  slotOf(id: EntityId): number | undefined {
    return this.#slots.get(id);
  }

  kindAt(slot: number): KindLayout {
    return this.#layouts[this.kinds[slot]];
  }

  lanesAt(slot: number): Int32Array {
    return this.tables[this.kinds[slot]].lanes;
  }

  /**
   * Adds an entity with default values, all changed at `tick`. It is in no cell until it is located. An owner that gives
   * out the slots itself names a free one, and never calls `recycle`.
   */
  add(id: EntityId, kind: KindLayout, tick: number, freeSlot?: number): number {
    if (id === 0 || this.#slots.get(id) !== undefined) throw new Error(`the entity id ${id} is not free`);
    const slot = freeSlot ?? this.#freeSlots.pop() ?? this.slotLimit;
    if (slot >= this.slotLimit) this.#grow(slot + 1);
    const table = this.tables[kind.index];
    const { laneCount } = kind.struct;
    const base = table.freeBases.pop() ?? (table.usedLanes += laneCount) - laneCount;
    table.lanes = grown(table.lanes, table.usedLanes);
    table.lanes.fill(0, base, base + laneCount);
    this.#slots.set(id, slot);
    this.ids[slot] = id;
    this.kinds[slot] = kind.index;
    this.reaches[slot] = Math.max(0, kind.components[0].reach);
    this.bases[slot] = base;
    this.visibleTo[slot] = VISIBLE_TO_ALL;
    this.weights[slot] = 1;
    this.#noteChange(slot, tick);
    this.#movedEditions[slot >> GROUP_BITS] = this.#edition;
    this.#componentTicks.fill(tick, slot * this.#ticksPerSlot, (slot + 1) * this.#ticksPerSlot);
    return slot;
  }

  remove(slot: number): void {
    if (!this.#slots.delete(this.ids[slot])) throw new Error(`slot ${slot} holds no entity`);
    this.ids[slot] = 0;
    this.#movedEditions[slot >> GROUP_BITS] = this.#edition;
    this.tables[this.kinds[slot]].freeBases.push(this.bases[slot]);
    this.#index.remove(slot);
    this.#kindIndexes[this.kinds[slot]]?.remove(slot);
  }

  /** Lets a removed entity's slot be used again. */
  recycle(slot: number): void {
    this.#freeSlots.push(slot);
  }

  markChanged(slot: number, component: number, tick: number): void {
    this.#componentTicks[slot * this.#ticksPerSlot + component] = tick;
    this.#noteChange(slot, tick);
  }

  /** A new weight is a change of the entity, though of none of its components. */
  setWeight(slot: number, weight: number, tick: number): void {
    if (this.weights[slot] === weight) return;
    this.weights[slot] = weight;
    this.#noteChange(slot, tick);
  }

  changedTick(slot: number, component: number): number {
    return this.#componentTicks[slot * this.#ticksPerSlot + component];
  }

  /** Which of the entity's first `count` components changed after `tick`, as a mask. */
  changedSince(slot: number, count: number, tick: number): number {
    const ticks = this.#componentTicks;
    const at = slot * this.#ticksPerSlot;
    let mask = 0;
    for (let component = 0; component < count; component++) {
      if (ticks[at + component] > tick) mask |= 1 << component;
    }
    return mask;
  }

  /** Brings the entity's coordinates and cells up to date with its lanes. */
  locate(slot: number): void {
    this.loadPlace(slot);
    this.#index.place(slot);
    this.#kindIndexes[this.kinds[slot]]?.place(slot);
  }

  /** Updates only the entity's coordinates, which is enough for an owner that never calls `collect`. */
  loadPlace(slot: number): void {
    const { axes } = this.kindAt(slot);
    const lanes = this.lanesAt(slot);
    const base = this.bases[slot];
    this.x[slot] = axes[0].toValue(lanes[base]);
    this.y[slot] = axes[1].toValue(lanes[base + 1]);
    this.z[slot] = axes[2].toValue(lanes[base + 2]);
    this.#movedEditions[slot >> GROUP_BITS] = this.#edition;
  }

  /**
   * Visits ranges of slots that cover every entity which has come, gone or been located since an earlier call. Pass
   * what that call returned, or 0 the first time.
   */
  forEachMovedRun(since: number, visit: (fromSlot: number, toSlot: number) => void): number {
    const editions = this.#movedEditions;
    for (let group = 0, groups = groupsFor(this.slotLimit); group < groups; group++) {
      const first = group;
      while (group < groups && editions[group] > since) group++;
      if (group > first) visit(first << GROUP_BITS, Math.min(this.slotLimit, group << GROUP_BITS));
    }
    return this.#edition++;
  }

  /**
   * Fills `out` with every entity within `radiusM` of a point on the ground plane, and some beyond. With `alongX` and
   * `alongZ`, the point is a line of that extent.
   */
  collect(x: number, z: number, radiusM: number, out: SlotList, kind?: number, alongX = 0, alongZ = 0): void {
    const index = kind === undefined ? this.#index : (this.#kindIndexes[kind] ??= this.#indexOfKind(kind));
    index.collect(x, z, radiusM, out, alongX, alongZ);
  }

  squaredDistance(slot: number, x: number, y: number, z: number): number {
    const dx = this.x[slot] - x;
    const dy = this.y[slot] - y;
    const dz = this.z[slot] - z;
    return dx * dx + dy * dy + dz * dz;
  }

  distanceBetween(slot: number, other: number): number {
    return Math.sqrt(this.squaredDistance(slot, this.x[other], this.y[other], this.z[other]));
  }

  positionAt(slot: number): Vec3 {
    return { x: this.x[slot], y: this.y[slot], z: this.z[slot] };
  }

  /** As `positionAt`, into an object that the caller has. */
  readPosition(slot: number, position: Vec3): Vec3 {
    position.x = this.x[slot];
    position.y = this.y[slot];
    position.z = this.z[slot];
    return position;
  }

  #indexOfKind(kind: number): SpatialIndex {
    const index = new SpatialIndex(this);
    for (let slot = 0; slot < this.slotLimit; slot++)
      if (this.kinds[slot] === kind && this.#index.has(slot)) index.place(slot);
    return index;
  }

  #noteChange(slot: number, tick: number): void {
    this.changedTicks[slot] = tick;
    if (tick > this.groupTicks[slot >> GROUP_BITS]) this.groupTicks[slot >> GROUP_BITS] = tick;
  }

  #grow(count: number): void {
    this.slotLimit = count;
    this.ids = grown(this.ids, count);
    this.kinds = grown(this.kinds, count);
    this.reaches = grown(this.reaches, count);
    this.bases = grown(this.bases, count);
    this.x = grown(this.x, count);
    this.y = grown(this.y, count);
    this.z = grown(this.z, count);
    this.visibleTo = grown(this.visibleTo, count);
    this.weights = grown(this.weights, count);
    this.changedTicks = grown(this.changedTicks, count);
    this.groupTicks = grown(this.groupTicks, groupsFor(count));
    this.#movedEditions = grown(this.#movedEditions, groupsFor(count));
    this.#componentTicks = grown(this.#componentTicks, count * this.#ticksPerSlot);
  }
}

/** The entities whose positions pass a test. Only groups in which one has moved are tested again. */
export class SlotFilter {
  readonly #store: EntityStore;
  readonly #test: (slot: number) => boolean;
  readonly #among: SlotFilter | undefined;
  #bits = new Int32Array(0);
  #edition = 0;

  /** With `among`, it tests only those that pass that filter too. */
  constructor(store: EntityStore, test: (slot: number) => boolean, among?: SlotFilter) {
    this.#store = store;
    this.#test = test;
    this.#among = among;
  }

  /** Returns a word for each group, with a bit for each slot that passes. It is valid until the next call. */
  update(): Int32Array {
    const { ids, slotLimit } = this.#store;
    const among = this.#among?.update();
    const bits = (this.#bits = grown(this.#bits, groupsFor(slotLimit)));
    this.#edition = this.#store.forEachMovedRun(this.#edition, (from, to) => {
      for (let group = from >> GROUP_BITS; group < groupsFor(to); group++) {
        let passed = 0;
        for (let left = among ? among[group] : -1; left !== 0; left &= left - 1) {
          const slot = firstSlot(group, left);
          if (slot < to && ids[slot] !== 0 && this.#test(slot)) passed |= 1 << slot;
        }
        bits[group] = passed;
      }
    });
    return bits;
  }

  /** Fills `out`, in the order of slots. */
  collect(out: SlotList): void {
    const bits = this.update();
    out.length = 0;
    for (let group = 0, groups = groupsFor(this.#store.slotLimit); group < groups; group++)
      for (let left = bits[group]; left !== 0; left &= left - 1) out.push(firstSlot(group, left));
  }
}
