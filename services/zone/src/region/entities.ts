import { itemAt } from '@fraynet/replication';
import {
  FieldError,
  MalformedError,
  shown,
  type EntityId,
  type GameLayout,
  type KindLayout,
  type Row,
} from '@fraynet/schema';
import { EntityStore, type KindTable } from '@fraynet/world';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import type { TickState } from './tick-state.ts';

/** An id is a serial number times this, plus the number of the region that spawned the entity. */
export const MAX_REGIONS = 4096;
const GONE = -1;

/** Ties an entity's views to its row, and notes each change. */
class EntityRow implements Row {
  slot: number;
  base: number;
  table: Pick<KindTable, 'lanes'>;
  isMoved = false;
  isChanged = false;
  readonly #onTouch: (row: EntityRow, component: number) => void;

  constructor(store: EntityStore, slot: number, onTouch: (row: EntityRow, component: number) => void) {
    this.slot = slot;
    this.base = store.bases[slot];
    this.table = store.tables[store.kinds[slot]];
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

/** Checks that a game has passed an entity, and not an id or a player. */
export function asEntity(what: string, value: unknown): EntityHandle {
  if (value instanceof EntityHandle) return value;
  throw new TypeError(`${what} takes an entity, not ${shown(value)}`);
}

/** A region's entities: their storage, the objects that the game handles them by, and what has changed. */
export class Entities {
  readonly store: EntityStore;
  /** By kind, oldest first. */
  readonly byKind: readonly Set<EntityHandle>[];
  /** Despawned since the owner last emptied this. */
  readonly despawned: EntityId[] = [];
  readonly #layout: GameLayout;
  readonly #region: number;
  readonly #time: TickState;
  readonly #bySlot: (EntityHandle | undefined)[] = [];
  readonly #moved: EntityRow[] = [];
  readonly #changed: EntityRow[] = [];
  #serial: number;

  constructor(layout: GameLayout, region: number, time: TickState, firstSerial: number) {
    this.#layout = layout;
    this.#region = region;
    this.#time = time;
    this.#serial = firstSerial;
    this.store = new EntityStore(layout);
    this.byKind = layout.kinds.list.map(() => new Set());
  }

  get(id: EntityId): EntityHandle | undefined {
    const slot = this.store.slotOf(id);
    return slot === undefined ? undefined : this.#bySlot[slot];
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

  spawn(kind: KindLayout, values: unknown): EntityHandle {
    this.#time.checkRunning();
    const lanes = new Int32Array(kind.struct.laneCount);
    try {
      kind.struct.patch(values, lanes, 0);
    } catch (error) {
      throw FieldError.within(kind.name, error);
    }
    return this.#add(this.#serial++ * MAX_REGIONS + this.#region, kind, lanes);
  }

  despawn(entity: EntityHandle): void {
    this.#time.checkRunning();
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
    this.#bySlot[slot] = undefined;
    this.byKind[kind.index].delete(entity);
    this.despawned.push(entity.id);
  }

  /** Brings the store's coordinates and cells up to date, as a spatial query needs. */
  locateMoved(): void {
    for (const row of this.#moved) {
      row.isMoved = false;
      if (row.slot !== GONE) this.store.locate(row.slot);
    }
    this.#moved.length = 0;
  }

  /** Calls `visit` for each living entity that has changed since the last call. */
  takeChanged(visit: (entity: EntityHandle, slot: number) => void): void {
    for (const row of this.#changed) {
      row.isChanged = false;
      if (row.slot !== GONE) visit(this.at(row.slot), row.slot);
    }
    this.#changed.length = 0;
  }

  save(out: SnapshotWriter): void {
    out.varuint(this.#serial);
    const all = this.byKind.flatMap((entities) => [...entities]);
    out.list(all, (entity) => {
      const { slot, lanes, base } = EntityHandle.rowOf(entity);
      const kind = this.store.kindAt(slot);
      out.varuint(entity.id);
      out.varuint(kind.index);
      out.lanes(lanes, base, kind.struct.laneCount);
    });
  }

  load(input: SnapshotReader): void {
    this.#serial = input.varuint();
    input.list(() => {
      const id = input.varuint();
      const kind = itemAt(this.#layout.kinds.list, input.varuint(), 'kind');
      this.#add(id, kind, input.lanes(new Int32Array(kind.struct.laneCount)));
    });
  }

  /** Reads the id of an entity that must exist. */
  loadReference(input: SnapshotReader): EntityHandle {
    const id = input.varuint();
    const entity = this.get(id);
    if (!entity) throw new MalformedError(`the snapshot refers to entity ${id}, which it does not hold`);
    return entity;
  }

  #add(id: EntityId, kind: KindLayout, lanes: Int32Array): EntityHandle {
    const slot = this.store.add(id, kind, this.#time.tick);
    const row = new EntityRow(this.store, slot, this.#onTouch);
    row.lanes.set(lanes, row.base);
    const entity = (this.#bySlot[slot] = new EntityHandle(id, kind, row));
    this.byKind[kind.index].add(entity);
    this.#note(row, 0);
    return entity;
  }

  readonly #onTouch = (row: EntityRow, component: number): void => {
    this.#time.checkRunning();
    this.#note(row, component);
  };

  #note(row: EntityRow, component: number): void {
    this.store.markChanged(row.slot, component, this.#time.tick);
    if (!row.isChanged) this.#changed.push(row);
    row.isChanged = true;
    if (component !== 0 || row.isMoved) return;
    row.isMoved = true;
    this.#moved.push(row);
  }
}
