/** The rows that a commit removes, and those that it then writes whole. A row that was replaced is in both. */
interface TakenChanges {
  readonly removed: number[];
  readonly written: number[];
}

/**
 * Which rows of a table have changed since the last commit, by key. A row that came and went in between is forgotten,
 * so this stays as small as the table for however long the store is away.
 */
export class KeyChanges {
  /** Those that the last commit had, and that have gone since. */
  readonly #removed = new Set<number>();
  readonly #written = new Set<number>();

  get isEmpty(): boolean {
    return this.#removed.size + this.#written.size === 0;
  }

  noteAdded(key: number): void {
    this.#written.add(key);
  }

  noteRemoved(key: number): void {
    if (!this.#written.delete(key)) this.#removed.add(key);
  }

  take(): TakenChanges {
    const taken = { removed: [...this.#removed], written: [...this.#written] };
    this.#removed.clear();
    this.#written.clear();
    return taken;
  }
}
