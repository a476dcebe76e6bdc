// Reads stored contents one entity and one timer at a time, whatever schema wrote them, and folds a journal's commits
// into its checkpoint. Neither needs the game. See `Contents` and `Changes` in store.proto.
import { bytesOf, lanesOf, wholeNumbersOf } from '@fraynet/bus';
import { fieldOfShape, MalformedError, StructField, type EntityId, type Field } from '@fraynet/schema';
import type { Changes, Checkpoint, Contents, StoredColumn, StoredValue } from '@fraynet/store';
import { LRUCache } from 'lru-cache';
import { TIMER_NUMBERS } from '../entities/timers.ts';

/** The numbers stored for each entity: its id, its count of handoffs, and its order. */
export const ENTITY_NUMBERS = 3;
/** Long work yields after this many rows, so that the zone's other regions can run. */
export const SLICE_ROWS = 512;
export const NO_BYTES = new Uint8Array(0);

/** Parsed shapes are cached, since each handoff names the same few again. */
const fields = new LRUCache<string, Field>({ max: 1024, memoMethod: (shape) => fieldOfShape(shape) });

/** A kind of entity or a timer's declaration, as it was stored. */
export interface RowType {
  readonly name: string;
  readonly shape: string;
  readonly field: Field;
}

export interface EntityRow {
  readonly id: EntityId;
  /** How often it had been handed off. Only version 1 counted that. */
  readonly handoffs: number;
  readonly order: number;
  readonly type: RowType;
  readonly lanes: Int32Array;
  /** What it holds that its schema had no place for, or ''. See plain-entity.ts. */
  readonly carried: string;
}

export interface TimerRow {
  readonly id: number;
  readonly dueTick: number;
  readonly entity: EntityId;
  readonly type: RowType;
  readonly lanes: Int32Array;
}

type Packed = 'kinds' | 'timerSorts' | 'timerF64s' | 'timerLanes' | 'carried';

export interface Rows extends Omit<Contents, Packed> {
  readonly entities: readonly EntityRow[];
  /** In the order in which they were set. */
  readonly timers: readonly TimerRow[];
}

/** Throws `MalformedError`. */
export function rowTypeOf({ name, shape }: Pick<StoredValue, 'name' | 'shape'>): RowType {
  return { name, shape, field: fields.memo(shape) };
}

/** The rows have lanes of their own. Throws `MalformedError` or `MalformedRowsError`. */
export function rowsOf(contents: Contents): Rows {
  const { tick, tickHz, schemaHash, storageHash, migration, sessions, dormant } = contents;
  if (tickHz === 0) throw new MalformedError('the contents have no tick rate');
  const head = { tick, tickHz, schemaHash, storageHash, migration, sessions, dormant };
  return { entities: readEntities(contents), timers: readTimers(contents), ...head };
}

export function contentsOf({ entities, timers, ...head }: Rows): Contents {
  const byKind = new Map<string, EntityRow[]>();
  for (const row of entities) if (!byKind.get(row.type.name)?.push(row)) byKind.set(row.type.name, [row]);
  const timerSorts = [...new Map(timers.map(({ type }) => [type.name, type])).values()];
  const indexOf = ({ name }: RowType): number => timerSorts.findIndex((sort) => sort.name === name);
  const timerNumbers = timers.flatMap((row) => [row.id, row.dueTick, row.entity, indexOf(row.type)]);
  const carrying = entities.filter(({ carried }) => carried !== '');
  return {
    ...head,
    kinds: [...byKind].map(([name, rows]) => ({
      value: { name, shape: rows[0].type.shape, lanes: joinLanes(rows) },
      f64s: bytesOf(Float64Array.from(rows.flatMap(({ id, handoffs, order }) => [id, handoffs, order]))),
    })),
    carried: carrying.map(({ id, carried }) => ({ entity: id, json: carried, isUnfit: false })),
    timerSorts: timerSorts.map(({ name, shape }) => ({ name, shape, lanes: NO_BYTES })),
    timerF64s: bytesOf(Float64Array.from(timerNumbers)),
    timerLanes: joinLanes(timers),
  };
}

function readEntities({ kinds, carried }: Contents): EntityRow[] {
  const carriedById = new Map(carried.map(({ entity, json }) => [entity, json]));
  const rows: EntityRow[] = [];
  for (const { value, f64s } of kinds) {
    if (!value) throw new MalformedError('some entities have no kind');
    const type = rowTypeOf(value);
    const { laneCount } = type.field;
    const numbers = wholeNumbersOf(f64s, ENTITY_NUMBERS);
    const all = lanesOf(value.lanes, (numbers.length / ENTITY_NUMBERS) * laneCount);
    for (let at = 0, laneAt = 0; at < numbers.length; at += ENTITY_NUMBERS, laneAt += laneCount) {
      const id = numbers[at];
      if (id === 0) throw new MalformedError('an entity has no id');
      const lanes = all.subarray(laneAt, laneAt + laneCount);
      const json = carriedById.get(id) ?? '';
      rows.push({ id, handoffs: numbers[at + 1], order: numbers[at + 2], type, lanes, carried: json });
    }
  }
  return rows;
}

function readTimers({ timerSorts, timerF64s, timerLanes }: Contents): TimerRow[] {
  const sorts = timerSorts.map(rowTypeOf);
  const numbers = wholeNumbersOf(timerF64s, TIMER_NUMBERS);
  const all = lanesOf(timerLanes);
  const rows: TimerRow[] = [];
  for (let at = 0, laneAt = 0; at < numbers.length; at += TIMER_NUMBERS) {
    const type = sorts.at(numbers[at + 3]);
    if (!type) throw new MalformedError(`there is no timer number ${numbers[at + 3]}`);
    const lanes = all.slice(laneAt, (laneAt += type.field.laneCount));
    if (laneAt > all.length) throw new MalformedError("the timers' lanes are cut short");
    rows.push({ id: numbers[at], dueTick: numbers[at + 1], entity: numbers[at + 2], type, lanes });
  }
  return rows;
}

function joinLanes(rows: readonly { readonly lanes: Int32Array }[]): Uint8Array {
  const joined = new Int32Array(rows.reduce((sum, { lanes }) => sum + lanes.length, 0));
  rows.reduce((at, { lanes }) => (joined.set(lanes, at), at + lanes.length), 0);
  return bytesOf(joined);
}

/** Work that yields wherever it may be put aside for a while, as opening a large region does. */
export type Sliced<Result> = Generator<undefined, Result>;

export function atOnce<Result>(work: Generator<unknown, Result>): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

/** A region as of its last commit. The rows take the place of the checkpoint's contents. */
export interface StoredRegion {
  readonly checkpoint: Checkpoint;
  readonly rows: Rows;
}

/** Applies a checkpoint's journal, which is of the same schema. Throws `MalformedError` or `MalformedRowsError`. */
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

/** Copies a decoded message with some changes. A spread would lose the defaults, which are on its prototype. */
export function withFields<Message extends object>(message: Message, fields: Partial<Message>): Message {
  return Object.assign(Object.create(Object.getPrototypeOf(message) as object) as Message, message, fields);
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
