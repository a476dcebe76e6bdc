// An entry is JSON: its format, its index, the rows that it changes, and those that it carries on unchanged.
import { readJson, writeJson } from '@fraynet/rooms';
import { MalformedError } from '@fraynet/schema';
import { z } from 'zod';
import type { Table } from './table.ts';

const FORMAT = 1;
const ROWS = z.array(z.tuple([z.string(), z.string(), z.unknown()]));
const ENTRY = z.object({ format: z.literal(FORMAT), index: z.int().min(1), changed: ROWS, kept: ROWS });

export interface EntryRow {
  readonly table: Table<unknown>;
  readonly key: string;
  /** Null is a deletion. */
  readonly row: unknown;
}

export interface LogEntry {
  readonly index: number;
  readonly changed: readonly EntryRow[];
  readonly kept: readonly EntryRow[];
}

export function writeEntry({ index, changed, kept }: LogEntry): Uint8Array {
  const plain = ({ table, key, row }: EntryRow): unknown => [table.name, key, row];
  return writeJson({ format: FORMAT, index, changed: changed.map(plain), kept: kept.map(plain) });
}

/** Throws `MalformedError`. */
export function readEntry(bytes: Uint8Array, tables: readonly Table<unknown>[]): LogEntry {
  const { index, changed, kept } = parsed(ENTRY, readJson(bytes), 'the entry');
  function rowOf([name, key, row]: [string, string, unknown]): EntryRow {
    const table = tables.find((candidate) => candidate.name === name);
    if (!table) throw new MalformedError(`there is no table named ${name}`);
    return { table, key, row: row === null ? null : parsed(table.shape, row, `a row of ${name}`) };
  }
  return { index, changed: changed.map(rowOf), kept: kept.map(rowOf) };
}

function parsed<Value>(shape: z.ZodType<Value>, json: unknown, what: string): Value {
  const result = shape.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new MalformedError(`${what} is wrong at ${path.join('.') || 'its top'}: ${message}`);
}
