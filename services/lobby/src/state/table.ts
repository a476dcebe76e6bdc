// Tables of rows, and the entries of the shared log that change them. An entry is JSON: its format, its index, the rows
// that it changes, and those that it carries on unchanged from the entry that it overwrites.
import { readJson, writeJson } from '@fraynet/rooms';
import { checkShape } from '@fraynet/rooms/shapes';
import { MalformedError } from '@fraynet/schema';
import { z } from 'zod';

const FORMAT = 1;
const ROWS = z.array(z.tuple([z.string(), z.string(), z.unknown()]));
const ENTRY = z.object({ format: z.literal(FORMAT), index: z.int().min(1), changed: ROWS, kept: ROWS });

/** Rows by key. A row is replaced, and never changed in place. Drafted rows hide those that the log has committed. */
export class Table<Row> {
  readonly name: string;
  readonly shape: z.ZodType<Row>;
  readonly committed = new Map<string, Row>();
  /** The changes for the log's next entry, in which null deletes a row. */
  readonly draft = new Map<string, Row | null>();
  /** The index of the log's entry that last wrote each committed row. */
  readonly writtenAt = new Map<string, number>();
  /** What the draft held before the changes since `mark`. */
  readonly #before = new Map<string, Row | null | undefined>();

  constructor(name: string, shape: z.ZodType<Row>) {
    this.name = name;
    this.shape = shape;
  }

  get(key: string): Row | undefined {
    const drafted = this.draft.get(key);
    return drafted === undefined ? this.committed.get(key) : (drafted ?? undefined);
  }

  set(key: string, row: Row): void {
    this.#change(key, row);
  }

  delete(key: string): void {
    this.#change(key, null);
  }

  mark(): void {
    if (this.#before.size > 0) this.#before.clear();
  }

  /** Takes back the changes since `mark`, and returns their keys. */
  undo(): string[] {
    for (const [key, row] of this.#before) {
      if (row === undefined) this.draft.delete(key);
      else this.draft.set(key, row);
    }
    return [...this.#before.keys()];
  }

  #change(key: string, row: Row | null): void {
    if (!this.#before.has(key)) this.#before.set(key, this.draft.get(key));
    this.draft.set(key, row);
  }
}

export interface EntryRow {
  readonly table: Table<unknown>;
  readonly key: string;
  /** Null deletes the row. */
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
  const { index, changed, kept } = checkShape(ENTRY, readJson(bytes), 'the entry');
  function rowOf([name, key, row]: [string, string, unknown]): EntryRow {
    const table = tables.find((candidate) => candidate.name === name);
    if (!table) throw new MalformedError(`there is no table named ${name}`);
    return { table, key, row: row === null ? null : checkShape(table.shape, row, `a row of ${name}`) };
  }
  return { index, changed: changed.map(rowOf), kept: kept.map(rowOf) };
}
