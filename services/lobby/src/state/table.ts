import type { z } from 'zod';

/** Rows by key, which are replaced and never changed. A draft lies over those that the log has committed. */
export class Table<Row> {
  readonly name: string;
  readonly shape: z.ZodType<Row>;
  readonly committed = new Map<string, Row>();
  /** Null is a deletion. */
  readonly draft = new Map<string, Row | null>();

  constructor(name: string, shape: z.ZodType<Row>) {
    this.name = name;
    this.shape = shape;
  }

  get(key: string): Row | undefined {
    const drafted = this.draft.get(key);
    return drafted === undefined ? this.committed.get(key) : (drafted ?? undefined);
  }

  set(key: string, row: Row): void {
    this.draft.set(key, row);
  }

  delete(key: string): void {
    this.draft.set(key, null);
  }
}
