// Stored contents, one entity and one timer at a time, whatever schema wrote them; see `Contents` in store.proto.
/** Work that yields wherever it may be put aside for a while. */
export type Sliced<Result> = Generator<undefined, Result>;

export function atOnce<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

import { bytesOf, lanesOf, wholeNumbersOf } from '@fraynet/bus';
import { fieldOfShape, MalformedError, type EntityId, type Field } from '@fraynet/schema';
import type { Contents, StoredValue } from '@fraynet/store';
import { LRUCache } from 'lru-cache';
import { TIMER_NUMBERS } from '../entities/timers.ts';

/** The numbers stored for each entity: its id, a count of handoffs that only version 1 used, and its order. */
export const ENTITY_NUMBERS = 3;
/** Long work yields after this many rows, so that the zone's other regions can run. */
export const SLICE_ROWS = 512;
export const NO_BYTES = new Uint8Array(0);

/** A kind of entity or a timer's declaration, as it was stored. */
export interface RowType {
  readonly name: string;
  readonly shape: string;
  readonly field: Field;
}

export interface EntityRow {
  readonly id: EntityId;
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

/** Parsed shapes are cached, since each handoff names the same few again. */
const fields = new LRUCache<string, Field>({ max: 1024, memoMethod: (shape) => fieldOfShape(shape) });

/** Throws `MalformedError`. */
export function rowTypeOf({ name, shape }: Pick<StoredValue, 'name' | 'shape'>): RowType {
  return { name, shape, field: fields.memo(shape) };
}

/** The rows have lanes of their own. Throws `MalformedError` or `MalformedRowsError`. */
export function rowsOf(contents: Contents): Rows {
  const { tick, tickHz, schemaHash, storageHash, migration, sessions, dormant } = contents;
  if (tickHz === 0) throw new MalformedError('the contents have no tick rate');
  const head = { tick, tickHz, schemaHash, storageHash, migration, sessions, dormant };
  return { ...head, entities: readEntities(contents), timers: readTimers(contents) };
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
