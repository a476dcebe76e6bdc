// A journal that was cut short while nothing ran looks like one whose last write a crash tore. So a store that closes in
// good order records how far each journal had come. Journals never go back, so the record stays true as a lower bound,
// also after a later crash, and a torn write always lies beyond it.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { z } from 'zod';
import { shareRuns } from '../store.ts';
import { putDraftInPlace, writeDraft, type Extent } from './journal.ts';

const FILE_NAME = 'closed.json';

const STORED = z.object({
  version: z.literal(1),
  buckets: z.record(z.string(), z.object({ headRevision: z.number(), bytes: z.number() })),
});

export class ClosingRecord {
  readonly #path: string;
  readonly #extents: Map<string, Extent>;
  readonly #save = shareRuns(() => this.#write());

  private constructor(path: string, extents: Map<string, Extent>) {
    this.#path = path;
    this.#extents = extents;
  }

  /** A folder without the file, such as an earlier version's, has an empty record. */
  static async read(dir: string): Promise<ClosingRecord> {
    const path = join(dir, FILE_NAME);
    try {
      const { buckets } = STORED.parse(JSON.parse(await readFile(path, 'utf8')));
      return new ClosingRecord(path, new Map(Object.entries(buckets)));
    } catch (cause) {
      if (errorCode(cause) === 'ENOENT') return new ClosingRecord(path, new Map());
      const reason = errorCode(cause) === undefined ? 'it is damaged, or of a later version' : errorMessage(cause);
      throw new Error(
        `cannot read ${path}: ${reason}. It shows only whether the files beside it are whole; if they are, delete it`,
        { cause },
      );
    }
  }

  /** Whether a bucket's journal has been further than it is now. */
  isShort(bucket: string, { headRevision, bytes }: Extent): boolean {
    const closed = this.#extents.get(bucket);
    if (!closed) return false;
    return headRevision === closed.headRevision ? bytes < closed.bytes : headRevision < closed.headRevision;
  }

  /** Lets a bucket's journal go back, as when it begins again. */
  async forget(bucket: string): Promise<void> {
    if (this.#extents.delete(bucket)) await this.#save();
  }

  /** Records how far the journals have come. The entry of one that is short is kept, so that it still shows. */
  async advance(extents: ReadonlyMap<string, Extent>): Promise<void> {
    for (const [bucket, extent] of extents) if (!this.isShort(bucket, extent)) this.#extents.set(bucket, extent);
    await this.#save();
  }

  async #write(): Promise<void> {
    const text = JSON.stringify({ version: 1, buckets: Object.fromEntries(this.#extents) });
    try {
      await writeDraft(this.#path, Buffer.from(`${text}\n`));
      await putDraftInPlace(this.#path);
    } catch (cause) {
      throw new Error(`cannot write ${this.#path}: ${errorMessage(cause)}`, { cause });
    }
  }
}
