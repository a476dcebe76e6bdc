import { existsSync } from 'node:fs';
import { open, readFile, rename, rm, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorMessage } from '../error-message.ts';
import { decodeJournal, encodeHead, encodeRecord, type JournalContents, type JournalRecord } from './journal-format.ts';

/** What is encoded in one turn of the event loop, which the services' ticks share. */
const SLICE_BYTES = 128 * 1024;

/** A journal could not be replaced, and is as it was. */
export class DraftError extends Error {}

/** One bucket's file. A write that has resolved is on the disk. Calls must not overlap. */
export class Journal {
  readonly #path: string;
  #bytes: number;
  /** Open only while the file is known to end at `#bytes`. */
  #file: FileHandle | undefined;

  private constructor(path: string, bytes: number) {
    this.#path = path;
    this.#bytes = bytes;
  }

  static async open(path: string): Promise<{ journal: Journal; contents: JournalContents }> {
    if (!existsSync(path)) await new Journal(path, 0).replace([], 0);
    const file = await readFile(path);
    try {
      const contents = decodeJournal(file);
      return { journal: new Journal(path, contents.intactBytes), contents };
    } catch (error) {
      throw new Error(
        `cannot read ${path}: ${errorMessage(error)}. It was left as it is; restore it, or move it away and start with --adopt to go on without it`,
        { cause: error },
      );
    }
  }

  get bytes(): number {
    return this.#bytes;
  }

  async append(records: readonly JournalRecord[]): Promise<void> {
    try {
      if (this.#file === undefined) {
        this.#file = await open(this.#path, 'r+');
        // Cuts off what a crash or a failed write left behind.
        await this.#file.truncate(this.#bytes);
      }
      const end = await writeSlices(this.#file, this.#bytes, encodeSlices(records));
      await this.#file.datasync();
      this.#bytes = end;
    } catch (error) {
      // Records that were written whole would be read at the next start, though their writes have failed.
      await this.#file?.truncate(this.#bytes).catch(() => undefined);
      await this.close();
      throw error;
    }
  }

  /** Swaps the file for one that holds only `records`. A crash leaves either the old one or the new. */
  async replace(records: readonly JournalRecord[], lastRevision: number): Promise<void> {
    const draftPath = `${this.#path}.new`;
    const end = await writeDraft(draftPath, records, lastRevision).catch(async (error: unknown) => {
      // Half a draft would take up the room that is left.
      await rm(draftPath, { force: true });
      throw new DraftError(errorMessage(error), { cause: error });
    });
    await this.close();
    await rename(draftPath, this.#path);
    this.#bytes = end;
    await syncFolder(dirname(this.#path));
  }

  async close(): Promise<void> {
    const file = this.#file;
    this.#file = undefined;
    await file?.close();
  }
}

/** Resolves to its length. */
async function writeDraft(path: string, records: readonly JournalRecord[], lastRevision: number): Promise<number> {
  const draft = await open(path, 'w', 0o600);
  try {
    const end = await writeSlices(
      draft,
      await writeSlices(draft, 0, [encodeHead(lastRevision)]),
      encodeSlices(records),
    );
    await draft.sync();
    return end;
  } finally {
    await draft.close();
  }
}

function* encodeSlices(records: readonly JournalRecord[]): Generator<Buffer> {
  let frames: Buffer[] = [];
  let bytes = 0;
  for (const record of records) {
    const frame = encodeRecord(record);
    frames.push(frame);
    bytes += frame.length;
    if (bytes < SLICE_BYTES) continue;
    yield Buffer.concat(frames);
    frames = [];
    bytes = 0;
  }
  yield Buffer.concat(frames);
}

/** Resolves to where they end. */
async function writeSlices(file: FileHandle, start: number, slices: Iterable<Buffer>): Promise<number> {
  let end = start;
  for (const slice of slices) {
    for (let done = 0; done < slice.length;) {
      done += (await file.write(slice, done, slice.length - done, end + done)).bytesWritten;
    }
    end += slice.length;
  }
  return end;
}

/** A rename lasts only once its folder is synced. Windows has no such call. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}
