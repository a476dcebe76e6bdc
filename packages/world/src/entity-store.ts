import type { EntityId, GameLayout, KindLayout } from '@fraynet/schema';
import { grown } from './grown.ts';
import type { SlotList } from './slot-list.ts';
import { SpatialGrid } from './spatial-grid.ts';

const CHUNK_M = 126;
const FINE_CELL_M = CHUNK_M / 12;
/** Past this radius, looking up fine cells costs more than reading whole chunks. */
const FINE_RADIUS_M = 64;
/** The store's owner keeps to this. A region may go over it by the entities that were on their way when it filled up. */
export const MAX_ENTITIES = 1 << 17;
/** A value of `visibleTo`. Every player is in the group of the top bit, which no game can name. */
export const VISIBLE_TO_ALL = -1;
export const EVERYONE_GROUP = 1 << 31;

/** Slots go in groups of 32, so that a word has a bit for each, and a group at rest can be passed over whole. */
export const GROUP_BITS = 5;

export function groupsFor(slotLimit: number): number {
  return (slotLimit + (1 << GROUP_BITS) - 1) >> GROUP_BITS;
}

/** The lowest slot of those in `bits`. A shift takes its count modulo 32, so a slot's own bit is `1 << slot`. */
export function firstSlot(group: number, bits: number): number {
  return (group << GROUP_BITS) | (31 - Math.clz32(bits & -bits));
}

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
  /** When anything about the entity last changed. */
  changedTicks = new Float64Array(0);
  /** By group: the latest of those. */
  groupTicks = new Float64Array(0);
  /** Every slot in use is below this. */
  slotLimit = 0;
  readonly tables: readonly KindTable[];
  readonly #layouts: readonly KindLayout[];
  readonly #slots = new Map<EntityId, number>();
  readonly #freeSlots: number[] = [];
  readonly #chunks = new SpatialGrid(CHUNK_M);
  readonly #fineCells = new SpatialGrid(FINE_CELL_M);
  readonly #ticksPerSlot: number;
  #componentTicks = new Float64Array(0);
  /** By group: the edition in which any of its entities last came, went or was located. */
  #movedEditions = new Float64Array(0);
  #edition = 1;

  constructor(layout: GameLayout) {
    this.#layouts = layout.kinds.list;
    this.tables = this.#layouts.map(() => ({ lanes: new Int32Array(0), usedLanes: 0, freeBases: [] }));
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

  /** Adds an entity with default values, all changed at `tick`. It is in no cell until it is located. */
  add(id: EntityId, kind: KindLayout, tick: number): number {
    if (id === 0 || this.#slots.has(id)) throw new Error(`the entity id ${id} is not free`);
    const slot = this.#freeSlots.pop() ?? this.#newSlot();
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
    this.#chunks.remove(slot);
    this.#fineCells.remove(slot);
  }

  /** Lets a removed entity's slot be used again. */
  recycle(slot: number): void {
    this.#freeSlots.push(slot);
  }

  markChanged(slot: number, component: number, tick: number): void {
    this.#componentTicks[slot * this.#ticksPerSlot + component] = tick;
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
    this.#chunks.place(slot, this.x[slot], this.z[slot]);
    this.#fineCells.place(slot, this.x[slot], this.z[slot]);
  }

  /** Its coordinates alone, for an owner that never calls `collect`. */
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
   * Visits runs of whole groups that hold every entity that has come, gone or been located since an edition, which is 0
   * at first. Returns the edition to give next time.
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

  /** Fills `out` with every entity within `radiusM` of a point on the ground plane, and some beyond. */
  collect(x: number, z: number, radiusM: number, out: SlotList): void {
    (radiusM <= FINE_RADIUS_M ? this.#fineCells : this.#chunks).collect(x, z, radiusM, out);
  }

  squaredDistance(slot: number, x: number, y: number, z: number): number {
    const dx = this.x[slot] - x;
    const dy = this.y[slot] - y;
    const dz = this.z[slot] - z;
    return dx * dx + dy * dy + dz * dz;
  }

  #noteChange(slot: number, tick: number): void {
    this.changedTicks[slot] = tick;
    if (tick > this.groupTicks[slot >> GROUP_BITS]) this.groupTicks[slot >> GROUP_BITS] = tick;
  }

  #newSlot(): number {
    const count = ++this.slotLimit;
    this.ids = grown(this.ids, count);
    this.kinds = grown(this.kinds, count);
    this.reaches = grown(this.reaches, count);
    this.bases = grown(this.bases, count);
    this.x = grown(this.x, count);
    this.y = grown(this.y, count);
    this.z = grown(this.z, count);
    this.visibleTo = grown(this.visibleTo, count);
    this.changedTicks = grown(this.changedTicks, count);
    this.groupTicks = grown(this.groupTicks, groupsFor(count));
    this.#movedEditions = grown(this.#movedEditions, groupsFor(count));
    this.#componentTicks = grown(this.#componentTicks, count * this.#ticksPerSlot);
    return count - 1;
  }
}
