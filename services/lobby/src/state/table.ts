import type { z } from 'zod';

/** Rows by key, which are replaced and never changed. A draft lies over those that the log has committed. */
export class Table<Row> {
  readonly name: string;
  readonly shape: z.ZodType<Row>;
  readonly committed = new Map<string, Row>();
  /** Null is a deletion. */
  readonly draft = new Map<string, Row | null>();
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
