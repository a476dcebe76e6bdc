// A region's entities. Their values lie in the columns of an `EntityStore`. The game handles each through an object
// whose views tell the region of every write, which is how changes are found, undone and refused for ghosts.
import { differs } from '@fraynet/replication';
import {
  FieldError,
  shown,
  type ComponentLayout,
  type EntityId,
  type GameLayout,
  type KindLayout,
  type Overflow,
  type Row,
  type Vec3,
} from '@fraynet/schema';
import type { StoredCarried } from '@fraynet/store';
import { EntityStore, grown, MAX_ENTITIES, SlotList, type KindTable } from '@fraynet/world';
import { KeyChanges } from '../stored/key-changes.ts';
import type { TickState, Undo } from '../tick-state.ts';
import type { IdCounter } from './id-counter.ts';

/** The `owners` value of an entity that is not a ghost. */
export const OWN = -1;
/** The slot of an entity that has been removed. */
const GONE = -1;
// A slot's marks say which lists it is in.
const CHANGED = 1;
const MOVED = 2;

/** Is told before each write to a row. */
interface RowKeeper {
  touch(row: LiveRow, component: number): void;
}

/** Ties an entity's views to its row, and notes each change. */
class LiveRow implements Row {
  slot: number;
  base: number;
  table: Pick<KindTable, 'lanes'>;
  isGhost = false;
  /** The atomic call that last wrote to it, and the components that this call can already undo. */
  undoCall = 0;
  undoMask = 0;
  /** As JSON, what it has that this build has no place for. The region stores it and hands it off, unread. */
  carried = '';
  readonly #time: TickState;
  readonly #keeper: RowKeeper;

  constructor(table: KindTable, slot: number, base: number, time: TickState, keeper: RowKeeper) {
    this.slot = slot;
    this.base = base;
    this.table = table;
    this.#time = time;
    this.#keeper = keeper;
  }

  get lanes(): Int32Array {
    return this.table.lanes;
  }

  get overflow(): Overflow {
    return this.#time.overflow;
  }

  touch(component: number): void {
    if (this.slot !== GONE) this.#keeper.touch(this, component);
  }
}

/** What the game sees as an `Entity`. */
export class EntityHandle {
  readonly id: EntityId;
  readonly kind: string;
  readonly #row: LiveRow;

  constructor(id: EntityId, kind: KindLayout, row: LiveRow) {
    this.id = id;
    this.kind = kind.name;
    this.#row = row;
    Object.freeze(Object.assign(this, kind.views(row, kind.components.length)));
  }

  get alive(): boolean {
    return this.#row.slot !== GONE;
  }

  static rowOf(entity: EntityHandle): LiveRow {
    return entity.#row;
  }
}

/** One set of views that serves a region's own entities of a kind in turn. */
export interface EntityCursor {
  /** Its id, its kind and each component. */
  readonly views: object;
  moveTo(slot: number): void;
}

/** Checks that a game has passed an entity, and not an id or a player. */
export function asEntity(what: string, value: unknown): EntityHandle {
  if (value instanceof EntityHandle) return value;
  throw new TypeError(`${what} takes an entity, not ${shown(value)}`);
}

/** A region's entities and ghosts: their storage, the objects that the game handles them by, and what has changed. */
export class Entities {
  readonly store: EntityStore;
  /** By slot: the region that a ghost belongs to, or `OWN`. */
  owners = new Int16Array(0);
  /** By slot: its place in the order in which the region came to own its entities. */
  orders = new Float64Array(0);
  nextOrder = 0;
  /** By slot: a number that is new each time that an entity enters the store, or 0 if the slot is free. */
  lives = new Float64Array(0);
  /** The region's own entities, by kind, oldest first. */
  readonly byKind: readonly Set<EntityHandle>[];
  /** Those despawned since the host last took this list. */
  readonly despawned: EntityId[] = [];
  /** Those that the region has come to own, or ceased to, since the last commit. */
  readonly changes = new KeyChanges();
  /** The last tick in which a component of its own changed. */
  changedTick = -Infinity;
  /** Whole entities that this build has no place for, as JSON. They stand still until a build that has takes over. */
  readonly dormant = new Map<EntityId, StoredCarried>();
  /** The dormant entities that are in no commit yet. */
  readonly unstoredDormant: StoredCarried[] = [];
  /** False until some entity has carried anything here, which saves looking at each. */
  hasCarried = false;
  readonly #layout: GameLayout;
  readonly #ids: IdCounter;
  readonly #time: TickState;
  readonly #bySlot: (EntityHandle | undefined)[] = [];
  /** These may also list a slot that has since lost its mark. */
  readonly #moved = new SlotList();
  readonly #changed = new SlotList();
  #marks = new Uint8Array(0);
  /** The components that the atomic call `#undoCall` has written to, as they were before it. */
  readonly #lanesBefore = new SlotList();
  #undoCall = 0;
  #lastLife = 0;
  /** By kind: the highest order that it has held. */
  readonly #lastOrders: number[];

  constructor(layout: GameLayout, ids: IdCounter, time: TickState) {
    this.#layout = layout;
    this.#ids = ids;
    this.#time = time;
    this.store = new EntityStore(layout);
    this.byKind = layout.kinds.list.map(() => new Set());
    this.#lastOrders = layout.kinds.list.map(() => -1);
  }

  get isFull(): boolean {
    return this.store.size >= MAX_ENTITIES;
  }

  /** Whether `takeChanged` may have any to visit. */
  get hasUnvisited(): boolean {
    return this.#changed.length > 0;
  }

  get(id: EntityId): EntityHandle | undefined {
    const slot = this.store.slotOf(id);
    return slot === undefined ? undefined : this.#bySlot[slot];
  }

  /** Undefined for a ghost too. */
  owned(id: EntityId): EntityHandle | undefined {
    const slot = this.store.slotOf(id);
    return slot === undefined || this.owners[slot] !== OWN ? undefined : this.#bySlot[slot];
  }

  isGhost(entity: EntityHandle): boolean {
    return EntityHandle.rowOf(entity).isGhost;
  }

  /** Throws for a ghost. */
  checkOwn(what: string, entity: EntityHandle): EntityHandle {
    if (!this.isGhost(entity)) return entity;
    throw new TypeError(`${what}: entity ${entity.id} is a ghost, which another region owns; use world.affect()`);
  }

  at(slot: number): EntityHandle {
    const entity = this.#bySlot[slot];
    if (!entity) throw new Error(`slot ${slot} is empty`);
    return entity;
  }

  /** Undefined once it is despawned. */
  slotOf(entity: EntityHandle): number | undefined {
    const { slot } = EntityHandle.rowOf(entity);
    return slot === GONE ? undefined : slot;
  }

  /** The last tick in which a living entity changed. */
  changedTickOf(entity: EntityHandle): number {
    return this.store.changedTicks[EntityHandle.rowOf(entity).slot];
  }

  /** Works for a despawned entity too. */
  positionOf(entity: EntityHandle): Vec3 {
    const { lanes, base } = EntityHandle.rowOf(entity);
    const [x, y, z] = this.#layout.kinds.named(entity.kind).axes;
    return { x: x.load(lanes, base), y: y.load(lanes, base + 1), z: z.load(lanes, base + 2) };
  }

  carriedBy(entity: EntityHandle): string {
    return EntityHandle.rowOf(entity).carried;
  }

  /** Call only as the region comes to own the entity, since a commit holds this only with a whole entity. */
  setCarried(entity: EntityHandle, json: string): void {
    this.hasCarried ||= json !== '';
    EntityHandle.rowOf(entity).carried = json;
  }

  cursor(kind: KindLayout): EntityCursor {
    const { store } = this;
    const row = new LiveRow(store.tables[kind.index], GONE, 0, this.#time, this);
    return {
      views: Object.freeze({
        get id(): EntityId {
          return store.ids[row.slot];
        },
        kind: kind.name,
        ...kind.views(row, kind.components.length),
      }),
      moveTo(slot: number): void {
        row.slot = slot;
        row.base = store.bases[slot];
      },
    };
  }

  spawn(kind: KindLayout, values: unknown): EntityHandle {
    this.#time.checkRunning();
    if (this.isFull) throw new RangeError(`a region holds at most ${MAX_ENTITIES} entities`);
    const lanes = new Int32Array(kind.struct.laneCount);
    try {
      kind.struct.patch(values, lanes, 0, this.#time.overflow);
    } catch (error) {
      throw FieldError.within(kind.name, error);
    }
    const entity = this.own(this.#ids.takeForEntity(), kind, lanes);
    this.#time.undo?.push(() => this.remove(entity));
    return entity;
  }

  /** Takes an entity as its own. If it was a ghost here, the game's object for it stays the same. */
  own(id: EntityId, kind: KindLayout, lanes: Int32Array, order = this.nextOrder++): EntityHandle {
    const known = this.get(id);
    if (known && known.kind !== kind.name) this.remove(known);
    const entity = known?.alive ? known : this.addGhost(id, kind, OWN);
    const row = EntityHandle.rowOf(entity);
    row.isGhost = false;
    this.owners[row.slot] = OWN;
    this.orders[row.slot] = order;
    this.#list(entity, kind, order);
    this.changes.noteAdded(id);
    this.overwrite(entity, lanes);
    return entity;
  }

  overwrite(entity: EntityHandle, lanes: Int32Array): void {
    const row = EntityHandle.rowOf(entity);
    row.lanes.set(lanes, row.base);
    // Between ticks, it is the next tick that has to tell of the change.
    const tick = this.#time.tick + (this.#time.isRunning ? 0 : 1);
    for (const { index } of this.store.kindAt(row.slot).components) this.#note(row.slot, index, tick);
  }

  /** Sets one component from its lanes, which start at `from`. */
  setComponent(slot: number, { index, at, struct }: ComponentLayout, lanes: Int32Array, from: number): void {
    const target = this.store.lanesAt(slot);
    const start = this.store.bases[slot] + at;
    if (!differs(target, start, lanes, from, struct.laneCount)) return;
    for (let i = 0; i < struct.laneCount; i++) target[start + i] = lanes[from + i];
    this.#note(slot, index, this.#time.tick);
  }

  /** The ghost's lanes are zeros, and it is in no cell until it is located. */
  addGhost(id: EntityId, kind: KindLayout, owner: number): EntityHandle {
    const slot = this.store.add(id, kind, this.#time.tick);
    const row = new LiveRow(this.store.tables[kind.index], slot, this.store.bases[slot], this.#time, this);
    this.owners = grown(this.owners, slot + 1);
    this.orders = grown(this.orders, slot + 1);
    this.#marks = grown(this.#marks, slot + 1);
    this.lives = grown(this.lives, slot + 1);
    this.lives[slot] = ++this.#lastLife;
    this.owners[slot] = owner;
    row.isGhost = true;
    return (this.#bySlot[slot] = new EntityHandle(id, kind, row));
  }

  makeGhost(entity: EntityHandle, owner: number): void {
    const row = EntityHandle.rowOf(entity);
    row.isGhost = true;
    this.owners[row.slot] = owner;
    this.byKind[this.store.kinds[row.slot]].delete(entity);
    this.changes.noteRemoved(entity.id);
    // This has it tested again by the filters that take only the region's own entities.
    this.store.locate(row.slot);
  }

  despawn(entity: EntityHandle): void {
    if (!entity.alive) return;
    this.#time.undo?.push(this.#revivalOf(entity));
    this.despawned.push(entity.id);
    this.remove(entity);
  }

  /** Removes an entity without listing it as despawned. */
  remove(entity: EntityHandle): void {
    const row = EntityHandle.rowOf(entity);
    const { slot } = row;
    if (slot === GONE) return;
    const kind = this.store.kindAt(slot);
    // The game may still hold the entity when its lanes go to another, so it gets a copy.
    row.table = { lanes: row.lanes.slice(row.base, row.base + kind.struct.laneCount) };
    row.base = 0;
    row.slot = GONE;
    this.store.remove(slot);
    this.store.recycle(slot);
    this.#marks[slot] = this.lives[slot] = 0;
    this.#bySlot[slot] = undefined;
    if (this.byKind[kind.index].delete(entity)) this.changes.noteRemoved(entity.id);
  }

  /** The values of all its components. */
  valuesOf(entity: EntityHandle): unknown {
    return this.#layout.kinds.named(entity.kind).struct.load(this.lanesOf(entity), 0);
  }

  /** A view of all its components. */
  lanesOf(entity: EntityHandle): Int32Array {
    const { lanes, base } = EntityHandle.rowOf(entity);
    return lanes.subarray(base, base + this.#layout.kinds.named(entity.kind).struct.laneCount);
  }

  /** Brings the store's coordinates and cells up to date, as a spatial query needs. */
  locateMoved(): void {
    const moved = this.#moved;
    for (let i = 0; i < moved.length; i++) if (this.#unmark(moved.items[i], MOVED)) this.store.locate(moved.items[i]);
    moved.length = 0;
  }

  /** Calls `visit` for each of its own living entities that has changed since it was last visited. */
  takeChanged(visit: (slot: number) => void): void {
    const changed = this.#changed;
    for (let i = 0; i < changed.length; i++) {
      const slot = changed.items[i];
      if (this.#unmark(slot, CHANGED) && this.owners[slot] === OWN) visit(slot);
    }
    changed.length = 0;
  }

  /** Views call this before each write. */
  touch(row: LiveRow, component: number): void {
    this.#time.checkRunning();
    if (row.isGhost) this.checkOwn('a write', this.at(row.slot));
    if (this.#time.undo) this.#keepForUndo(row, component, this.#time.undo);
    this.#note(row.slot, component, this.#time.tick);
  }

  #keepForUndo(row: LiveRow, component: number, undo: Undo): void {
    const { atomicCalls } = this.#time;
    const kept = row.undoCall === atomicCalls ? row.undoMask : 0;
    if (kept & (1 << component)) return;
    row.undoCall = atomicCalls;
    row.undoMask = kept | (1 << component);
    const layout = this.store.kindAt(row.slot).components[component];
    const before = this.#lanesBefore;
    if (this.#undoCall !== atomicCalls) before.length = 0;
    this.#undoCall = atomicCalls;
    const from = before.length;
    for (let i = 0; i < layout.struct.laneCount; i++) before.push(row.lanes[row.base + layout.at + i]);
    undo.push(() => this.setComponent(row.slot, layout, before.items, from));
  }

  /** What undoes a despawn. Steps are undone in reverse, so the entity's slot is the next free one by then. */
  #revivalOf(entity: EntityHandle): () => void {
    const { store } = this;
    const row = EntityHandle.rowOf(entity);
    const kind = store.kindAt(row.slot);
    const lanes = row.lanes.slice(row.base, row.base + kind.struct.laneCount);
    const [life, order, visibleTo] = [this.lives[row.slot], this.orders[row.slot], store.visibleTo[row.slot]];
    return () => {
      const slot = (row.slot = store.add(entity.id, kind, this.#time.tick));
      row.base = store.bases[slot];
      row.table = store.tables[kind.index];
      this.#bySlot[slot] = entity;
      this.lives[slot] = life;
      store.visibleTo[slot] = visibleTo;
      this.own(entity.id, kind, lanes, order);
      this.despawned.pop();
    };
  }

  /** A set keeps the order of adding. So when an undo brings an entity back, the younger ones are added again. */
  #list(entity: EntityHandle, { index }: KindLayout, order: number): void {
    const listed = this.byKind[index];
    const isYounger = (other: EntityHandle): boolean => this.orders[EntityHandle.rowOf(other).slot] > order;
    const younger = order < this.#lastOrders[index] ? [...listed].filter(isYounger) : [];
    this.#lastOrders[index] = Math.max(order, this.#lastOrders[index]);
    listed.add(entity);
    for (const other of younger) if (listed.delete(other)) listed.add(other);
  }

  #note(slot: number, component: number, tick: number): void {
    const marks = this.#marks[slot];
    const gained = (component === 0 ? CHANGED | MOVED : CHANGED) & ~marks;
    this.store.markChanged(slot, component, tick);
    this.changedTick = tick;
    this.#marks[slot] = marks | gained;
    if (gained & CHANGED) this.#changed.push(slot);
    if (gained & MOVED) this.#moved.push(slot);
  }

  /** Returns whether the slot had the mark. */
  #unmark(slot: number, mark: number): boolean {
    const marks = this.#marks[slot];
    this.#marks[slot] = marks & ~mark;
    return (marks & mark) !== 0;
  }
}
