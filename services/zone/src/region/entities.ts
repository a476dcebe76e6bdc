import { differs } from '@fraynet/replication';
import {
  FieldError,
  shown,
  type ComponentLayout,
  type EntityId,
  type GameLayout,
  type KindLayout,
  type Row,
} from '@fraynet/schema';
import { EntityStore, grown, MAX_ENTITIES, SlotList, type KindTable } from '@fraynet/world';
import type { IdCounter } from './id-counter.ts';
import type { TickState } from './tick-state.ts';

/** In `owners`: this region's own. */
export const OWN = -1;
const GONE = -1;
// A slot's marks say which lists it is in.
const CHANGED = 1;
const MOVED = 2;

/** Ties an entity's views to its row, and notes each change. */
class EntityRow implements Row {
  slot: number;
  base: number;
  table: Pick<KindTable, 'lanes'>;
  isGhost = false;
  readonly #onTouch: (row: EntityRow, component: number) => void;

  constructor(table: KindTable, slot: number, base: number, onTouch: (row: EntityRow, component: number) => void) {
    this.slot = slot;
    this.base = base;
    this.table = table;
    this.#onTouch = onTouch;
  }

  get lanes(): Int32Array {
    return this.table.lanes;
  }

  touch(component: number): void {
    if (this.slot !== GONE) this.#onTouch(this, component);
  }
}

/** What the game sees as an `Entity`. */
export class EntityHandle {
  readonly id: EntityId;
  readonly kind: string;
  readonly #row: EntityRow;

  constructor(id: EntityId, kind: KindLayout, row: EntityRow) {
    this.id = id;
    this.kind = kind.name;
    this.#row = row;
    Object.freeze(Object.assign(this, kind.views(row, kind.components.length)));
  }

  get alive(): boolean {
    return this.#row.slot !== GONE;
  }

  static rowOf(entity: EntityHandle): EntityRow {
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
  /** By slot: how often it has been handed off. Of two copies after a crash, the one with more is the entity. */
  handoffs = new Float64Array(0);
  /** By slot: its place in the order in which the region came to own its entities. */
  orders = new Float64Array(0);
  nextOrder = 0;
  /** By slot: a number for this stay of the entity in the store, or 0 if the slot is free. */
  lives = new Float64Array(0);
  /** Its own, by kind, oldest first. */
  readonly byKind: readonly Set<EntityHandle>[];
  /** Despawned since the owner last emptied this. */
  readonly despawned: EntityId[] = [];
  readonly #layout: GameLayout;
  readonly #ids: IdCounter;
  readonly #time: TickState;
  readonly #bySlot: (EntityHandle | undefined)[] = [];
  /** These may also list a slot that has since lost its mark. */
  readonly #moved = new SlotList();
  readonly #changed = new SlotList();
  #marks = new Uint8Array(0);
  #lastLife = 0;

  constructor(layout: GameLayout, ids: IdCounter, time: TickState) {
    this.#layout = layout;
    this.#ids = ids;
    this.#time = time;
    this.store = new EntityStore(layout);
    this.byKind = layout.kinds.list.map(() => new Set());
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

  /** Works for a despawned entity too. */
  positionOf(entity: EntityHandle): { x: number; y: number; z: number } {
    const { lanes, base } = EntityHandle.rowOf(entity);
    const [x, y, z] = this.#layout.kinds.named(entity.kind).axes;
    return { x: x.load(lanes, base), y: y.load(lanes, base + 1), z: z.load(lanes, base + 2) };
  }

  cursor(kind: KindLayout): EntityCursor {
    const { store } = this;
    const row = new EntityRow(store.tables[kind.index], GONE, 0, this.#onTouch);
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
    if (this.store.size >= MAX_ENTITIES) throw new RangeError(`a region holds at most ${MAX_ENTITIES} entities`);
    const lanes = new Int32Array(kind.struct.laneCount);
    try {
      kind.struct.patch(values, lanes, 0);
    } catch (error) {
      throw FieldError.within(kind.name, error);
    }
    return this.own(this.#ids.take(), kind, lanes, 0);
  }

  /** Takes an entity as its own. If it was a ghost here, the game's object for it stays the same. */
  own(id: EntityId, kind: KindLayout, lanes: Int32Array, handoffs: number, order = this.nextOrder++): EntityHandle {
    const known = this.get(id);
    if (known && known.kind !== kind.name) this.remove(known);
    const entity = known?.alive ? known : this.addGhost(id, kind, OWN);
    const row = EntityHandle.rowOf(entity);
    row.isGhost = false;
    this.owners[row.slot] = OWN;
    this.handoffs[row.slot] = handoffs;
    this.orders[row.slot] = order;
    this.byKind[kind.index].add(entity);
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
    target.set(lanes.subarray(from, from + struct.laneCount), start);
    this.#note(slot, index, this.#time.tick);
  }

  /** Its lanes are zeros, and it is in no cell until it is located. */
  addGhost(id: EntityId, kind: KindLayout, owner: number): EntityHandle {
    const slot = this.store.add(id, kind, this.#time.tick);
    const row = new EntityRow(this.store.tables[kind.index], slot, this.store.bases[slot], this.#onTouch);
    this.owners = grown(this.owners, slot + 1);
    this.handoffs = grown(this.handoffs, slot + 1);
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
  }

  despawn(entity: EntityHandle): void {
    if (entity.alive) this.despawned.push(entity.id);
    this.remove(entity);
  }

  /** Forgets an entity, with no word to anyone. */
  remove(entity: EntityHandle): void {
    const row = EntityHandle.rowOf(entity);
    const { slot } = row;
    if (slot === GONE) return;
    const kind = this.store.kindAt(slot);
    // The game may still hold the entity, and its row is about to be another's.
    row.table = { lanes: row.lanes.slice(row.base, row.base + kind.struct.laneCount) };
    row.base = 0;
    row.slot = GONE;
    this.store.remove(slot);
    this.store.recycle(slot);
    this.#marks[slot] = this.lives[slot] = 0;
    this.#bySlot[slot] = undefined;
    this.byKind[kind.index].delete(entity);
  }

  /** The values of all its components. */
  valuesOf(entity: EntityHandle): unknown {
    const { lanes, base } = EntityHandle.rowOf(entity);
    return this.#layout.kinds.named(entity.kind).struct.load(lanes, base);
  }

  /** Brings the store's coordinates and cells up to date, as a spatial query needs. */
  locateMoved(): void {
    const moved = this.#moved;
    for (let i = 0; i < moved.length; i++) if (this.#unmark(moved.items[i], MOVED)) this.store.locate(moved.items[i]);
    moved.length = 0;
  }

  /** Calls `visit` for each of its own living entities that has changed since the last call. */
  takeChanged(visit: (slot: number) => void): void {
    const changed = this.#changed;
    for (let i = 0; i < changed.length; i++) {
      const slot = changed.items[i];
      if (this.#unmark(slot, CHANGED) && this.owners[slot] === OWN) visit(slot);
    }
    changed.length = 0;
  }

  readonly #onTouch = (row: EntityRow, component: number): void => {
    this.#time.checkRunning();
    if (row.isGhost) this.checkOwn('a write', this.at(row.slot));
    this.#note(row.slot, component, this.#time.tick);
  };

  #note(slot: number, component: number, tick: number): void {
    const marks = this.#marks[slot];
    const gained = (component === 0 ? CHANGED | MOVED : CHANGED) & ~marks;
    this.store.markChanged(slot, component, tick);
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
