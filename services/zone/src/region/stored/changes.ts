// What a commit holds of a region, and how a restore applies it; see `Changes` in store.proto.
import { bytesOf, lanesOf, wholeNumbersOf } from '@fraynet/bus';
import {
  MalformedError,
  shapeOf,
  StructField,
  type ComponentLayout,
  type EntityId,
  type KindLayout,
} from '@fraynet/schema';
import type { Changes, Checkpoint, StoredColumn } from '@fraynet/store';
import { GROUP_BITS, grown } from '@fraynet/world';
import { OWN } from '../entities/entities.ts';
import type { Container } from './contents.ts';
import { rowsOf, rowTypeOf, type EntityRow, type Rows, type Sliced } from './stored-rows.ts';

/** A region as of its last commit. The rows take the place of the checkpoint's contents. */
export interface StoredRegion {
  readonly checkpoint: Checkpoint;
  readonly rows: Rows;
}

/** One component of the entities of one kind that have changed it. It keeps its memory from commit to commit. */
class ColumnWriter {
  readonly #kind: KindLayout;
  readonly #component: ComponentLayout;
  #count = 0;
  #ids = new Float64Array(0);
  #lanes = new Int32Array(0);

  constructor(kind: KindLayout, component: ComponentLayout) {
    this.#kind = kind;
    this.#component = component;
  }

  add(id: number, rows: Int32Array, base: number): void {
    const { at, struct } = this.#component;
    const { laneCount } = struct;
    const index = this.#count++;
    if (index >= this.#ids.length) {
      this.#ids = grown(this.#ids, this.#count);
      this.#lanes = grown(this.#lanes, this.#ids.length * laneCount);
    }
    const lanes = this.#lanes;
    this.#ids[index] = id;
    for (let i = 0; i < laneCount; i++) lanes[index * laneCount + i] = rows[base + at + i];
  }

  /** Valid until the next `add`. */
  take(): StoredColumn[] {
    const { name, struct } = this.#component;
    const count = this.#count;
    this.#count = 0;
    if (count === 0) return [];
    const lanes = bytesOf(this.#lanes.subarray(0, count * struct.laneCount));
    const entityF64s = bytesOf(this.#ids.subarray(0, count));
    return [{ kind: this.#kind.name, component: { name, shape: shapeOf(struct), lanes }, entityF64s }];
  }
}

type Source = Pick<Container, 'entities' | 'time'>;

/** Finds the changed components of the entities that the last commit had. */
export class ChangedColumns {
  readonly #state: Source;
  /** By kind, and then by component. */
  readonly #writers: (ColumnWriter[] | undefined)[] = [];
  #sinceTick = -Infinity;
  /** An entity with this order or a higher one is newer than the last commit, and goes into the next one whole. */
  #newOrder = 0;

  constructor(state: Source) {
    this.#state = state;
  }

  get isEmpty(): boolean {
    return this.#state.entities.changedTick <= this.#sinceTick;
  }

  /** Counts all that the region holds as stored. */
  clear(): void {
    this.#sinceTick = this.#state.time.tick;
    this.#newOrder = this.#state.entities.nextOrder;
  }

  /** Valid until the next call. */
  take(): StoredColumn[] {
    const { store, owners, orders } = this.#state.entities;
    const sinceTick = this.#sinceTick;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      if (store.groupTicks[slot >> GROUP_BITS] <= sinceTick) slot |= (1 << GROUP_BITS) - 1;
      else if (store.changedTicks[slot] > sinceTick && store.ids[slot] !== 0 && owners[slot] === OWN) {
        if (orders[slot] >= this.#newOrder) continue;
        const writers = this.#writers[store.kinds[slot]] ?? this.#addWriters(store.kindAt(slot));
        const rows = store.lanesAt(slot);
        for (let left = store.changedSince(slot, writers.length, sinceTick); left !== 0; left &= left - 1)
          writers[31 - Math.clz32(left & -left)].add(store.ids[slot], rows, store.bases[slot]);
      }
    }
    this.clear();
    return this.#writers.flatMap((writers) => writers?.flatMap((writer) => writer.take()) ?? []);
  }

  #addWriters(kind: KindLayout): ColumnWriter[] {
    return (this.#writers[kind.index] = kind.components.map((component) => new ColumnWriter(kind, component)));
  }
}

/**
 * Applies a checkpoint's journal to it. That needs no game, since a journal is of the same schema as its checkpoint.
 * Throws `MalformedError` or `MalformedRowsError`.
 */
export function* foldChanges(checkpoint: Checkpoint, commits: readonly Changes[]): Sliced<StoredRegion> {
  if (!checkpoint.contents) throw new MalformedError('the checkpoint has no contents');
  const first = rowsOf(checkpoint.contents);
  if (commits.length === 0) return { checkpoint, rows: first };
  const entities = new Map(first.entities.map((row) => [row.id, row]));
  const timers = new Map(first.timers.map((row) => [row.id, row]));
  const sessions = new Map(first.sessions.map((session) => [session.entity, session]));
  const dormant = [first.dormant];
  let last = first;
  for (const { written, columns, removedEntities, removedTimers } of commits) {
    if (!written?.contents) throw new MalformedError('a commit has no contents');
    yield;
    last = rowsOf(written.contents);
    for (const id of removedTimers) timers.delete(id);
    for (const id of removedEntities) for (const table of [entities, sessions]) table.delete(id);
    for (const row of last.entities) entities.set(row.id, row);
    for (const row of last.timers) timers.set(row.id, row);
    for (const session of last.sessions) sessions.set(session.entity, session);
    for (const column of columns) applyColumn(entities, column);
    dormant.push(last.dormant);
  }
  const tables = { entities: [...entities.values()], timers: [...timers.values()], sessions: [...sessions.values()] };
  return { checkpoint: foldTables(checkpoint, commits), rows: { ...last, ...tables, dormant: dormant.flat() } };
}

/** Copies a decoded message with some changes. A spread would lose the defaults, which are on its prototype. */
export function withFields<Message extends object>(message: Message, fields: Partial<Message>): Message {
  return Object.assign(Object.create(Object.getPrototypeOf(message) as object) as Message, message, fields);
}

type Table = 'tasks' | 'leavers' | 'kept' | 'outbox' | 'receipts';
type Removed = 'removedTasks' | 'removedLeavers' | 'removedKept' | 'removedOutbox';
type RowOf<Name extends Table> = Checkpoint[Name][number];

/** Folds all of a checkpoint but its contents. */
function foldTables(checkpoint: Checkpoint, commits: readonly Changes[]): Checkpoint {
  const writes = commits.flatMap(({ written }) => written ?? []);
  const fold = <Name extends Table>(name: Name, key: keyof RowOf<Name>, removed?: Removed): RowOf<Name>[] => {
    const rows = new Map<unknown, RowOf<Name>>();
    for (const [index, part] of [checkpoint, ...writes].entries()) {
      if (removed && index > 0) for (const gone of commits[index - 1][removed]) rows.delete(gone);
      for (const row of part[name] as RowOf<Name>[]) rows.set(row[key], row);
    }
    return [...rows.values()];
  };
  return withFields(writes[writes.length - 1], {
    departures: [checkpoint, ...writes].flatMap(({ departures }) => departures),
    tasks: fold('tasks', 'id', 'removedTasks'),
    leavers: fold('leavers', 'id', 'removedLeavers'),
    kept: fold('kept', 'id', 'removedKept'),
    outbox: fold('outbox', 'serial', 'removedOutbox'),
    receipts: fold('receipts', 'region'),
  });
}

function applyColumn(entities: ReadonlyMap<EntityId, EntityRow>, { kind, component, entityF64s }: StoredColumn): void {
  if (!component) throw new MalformedError('a column has no component');
  const { laneCount } = rowTypeOf(component).field;
  const ids = wholeNumbersOf(entityF64s, 1);
  const lanes = lanesOf(component.lanes, ids.length * laneCount);
  let at: number | undefined;
  for (let i = 0; i < ids.length; i++) {
    const row = entities.get(ids[i]);
    if (row?.type.name !== kind) continue;
    const { field } = row.type;
    const member = at === undefined && field instanceof StructField ? field.member(component.name) : undefined;
    if (member?.field.laneCount === laneCount) ({ at } = member);
    if (at === undefined) throw new MalformedError(`a commit's ${kind}.${component.name} is not as in its checkpoint`);
    for (let lane = 0; lane < laneCount; lane++) row.lanes[at + lane] = lanes[i * laneCount + lane];
  }
}
