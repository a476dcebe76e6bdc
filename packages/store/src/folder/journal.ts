// A journal is the file of one bucket. It is only appended to, or replaced as a whole by a rename.
import { existsSync } from 'node:fs';
import { open, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { BucketGoneError } from '../store.ts';
import {
  decodePiece,
  encodeHead,
  encodeRecord,
  PIECE_BYTES,
  recordBytes,
  scanJournal,
  type JournalRecord,
} from './journal-format.ts';

/** What is encoded in one turn of the event loop, which the services' ticks share. */
const SLICE_BYTES = 128 * 1024;

type Slices = Iterable<Buffer> | AsyncIterable<Buffer>;

/** A journal could not be replaced, and is as it was. */
export class DraftError extends Error {}

/** Where a record lies in its journal. */
export interface RecordPlace {
  position: number;
  readonly bytes: number;
}

/** How far a journal has come. A rewrite raises its head's revision, and any other write its length. */
export interface Extent {
  readonly headRevision: number;
  readonly bytes: number;
}

export function journalPath(dir: string, bucket: string): string {
  return join(dir, `${bucket}.kv`);
}

/** A write that has resolved is on the disk. Only reads and checks may overlap other calls. */
export class Journal {
  /** The highest revision that it had ever given when it was opened, even if that record has gone. */
  openedAtRevision = 0;
  readonly #path: string;
  #headRevision = 0;
  #bytes = 0;
  #reader: FileHandle;
  /** The inode of the file that `#reader` has open. No other file can get that number meanwhile. */
  #inode = 0n;
  /** Open only while the file is known to end at `#bytes`. */
  #writer: FileHandle | undefined;
  /** Set while one file takes the place of another, when no place is valid. */
  #swapping: Promise<unknown> | undefined;
  #swapsBegun = 0;

  private constructor(path: string, reader: FileHandle) {
    this.#path = path;
    this.#reader = reader;
  }

  /** Calls `onRecord` for each record in the file, oldest first. */
  static async open(path: string, onRecord: (record: JournalRecord, place: RecordPlace) => void): Promise<Journal> {
    if (!existsSync(path)) {
      await writeDraft(path, encodeHead(0));
      await putDraftInPlace(path);
    }
    const journal = new Journal(path, await open(path, 'r'));
    try {
      const { size, ino } = await journal.#reader.stat({ bigint: true });
      journal.#inode = ino;
      for await (const { headRevision, records, end } of scanJournal(journal.#reader.fd, Number(size))) {
        placesOf(records, end).forEach((place, i) => onRecord(records[i], place));
        journal.openedAtRevision = Math.max(journal.openedAtRevision, headRevision, records.at(-1)?.revision ?? 0);
        journal.#headRevision ||= headRevision;
        journal.#bytes = end;
      }
      return journal;
    } catch (error) {
      await journal.close();
      throw new Error(
        `cannot read ${path}: ${errorMessage(error)}. It was left as it is; ` +
          'restore it, or move it away and start with --adopt to go on without it',
        { cause: error },
      );
    }
  }

  get extent(): Extent {
    return { headRevision: this.#headRevision, bytes: this.#bytes };
  }

  /** Throws a BucketGoneError unless its path leads to the very file that it has open, with all that was written to it. */
  async checkInPlace(): Promise<void> {
    for (;;) {
      while (this.#swapping) await this.#swapping;
      const [swapsBegun, bytes] = [this.#swapsBegun, this.#bytes];
      const file = await stat(this.#path, { bigint: true }).catch((error: unknown) => {
        if (errorCode(error) !== 'ENOENT') throw error;
      });
      if (swapsBegun !== this.#swapsBegun) continue;
      if (file?.ino === this.#inode && file.size >= bytes) return;
      throw new BucketGoneError(`${this.#path} is gone, cut short or replaced`);
    }
  }

  /** Reads the record that `find` gives, which is asked only once places are valid. */
  async read(find: () => RecordPlace | undefined): Promise<JournalRecord | undefined> {
    while (this.#swapping) await this.#swapping;
    const place = find();
    if (!place) return undefined;
    const { position, bytes } = place;
    const { buffer, bytesRead } = await this.#reader.read(Buffer.allocUnsafe(bytes), 0, bytes, position);
    const record = decodePiece(buffer.subarray(0, bytesRead), position).records.at(0);
    if (!record) throw new Error(`${this.#path} is cut short at byte ${position}`);
    return record;
  }

  async append(records: readonly JournalRecord[]): Promise<RecordPlace[]> {
    // A write must not go into a stranger's file, or hide a cut by making the file long again.
    await this.checkInPlace();
    try {
      if (this.#writer === undefined) {
        this.#writer = await open(this.#path, 'r+');
        // Cuts off what a crash or a failed write left behind.
        await this.#writer.truncate(this.#bytes);
      }
      const end = await writeSlices(this.#writer, this.#bytes, encodeSlices(records));
      await this.#writer.datasync();
      this.#bytes = end;
      return placesOf(records, end);
    } catch (error) {
      // Records that were written whole would be read at the next start, though their writes have failed.
      await this.#writer?.truncate(this.#bytes).catch(() => undefined);
      await this.#closeWriter();
      throw error;
    }
  }

  /**
   * Swaps the file for one that holds only the records at `places`, which are in the file's order, and moves each of those
   * to its new position. A crash leaves either the old file or the new.
   */
  async compact(places: readonly RecordPlace[], lastRevision: number): Promise<void> {
    await this.checkInPlace();
    const end = await writeDraft(this.#path, encodeHead(lastRevision), this.#copy(places));
    const swap = async (): Promise<void> => {
      // Windows does not replace a file that is open.
      await this.close();
      try {
        await putDraftInPlace(this.#path, () => {
          places.reduceRight((at, place) => (place.position = at - place.bytes), end);
          this.#headRevision = lastRevision;
          this.#bytes = end;
        });
      } finally {
        this.#reader = await open(this.#path, 'r');
        this.#inode = (await this.#reader.stat({ bigint: true })).ino;
      }
    };
    this.#swapsBegun++;
    const swapped = swap();
    this.#swapping = swapped.catch(() => undefined).finally(() => (this.#swapping = undefined));
    await swapped;
  }

  async close(): Promise<void> {
    await Promise.all([this.#closeWriter(), this.#reader.close()]);
  }

  async #closeWriter(): Promise<void> {
    const writer = this.#writer;
    this.#writer = undefined;
    await writer?.close();
  }

  /** Yields the bytes at those places, many at a time. */
  async *#copy(places: readonly RecordPlace[]): AsyncGenerator<Buffer> {
    const window = Buffer.allocUnsafe(Math.min(PIECE_BYTES, this.#bytes));
    for (let next = 0; next < places.length;) {
      const start = places[next].position;
      const { bytesRead } = await this.#reader.read(window, 0, window.length, start);
      let kept = 0;
      for (; next < places.length && places[next].position + places[next].bytes <= start + bytesRead; next++) {
        const from = places[next].position - start;
        kept += window.copy(window, kept, from, from + places[next].bytes);
      }
      if (kept === 0) throw new Error(`${this.#path} is cut short at byte ${start}`);
      yield window.subarray(0, kept);
    }
  }
}

/** The places of records that follow each other up to `end`. */
function placesOf(records: readonly JournalRecord[], end: number): RecordPlace[] {
  let position = end - records.reduce((sum, record) => sum + recordBytes(record), 0);
  return records.map(recordBytes).map((bytes) => ({ position: (position += bytes) - bytes, bytes }));
}

/** Writes `PATH.new`, which is to take the place of `path`, and resolves to its length. Throws `DraftError`. */
export async function writeDraft(path: string, head: Buffer, rest: Slices = []): Promise<number> {
  try {
    const draft = await open(`${path}.new`, 'w', 0o600);
    try {
      const end = await writeSlices(draft, await writeSlices(draft, 0, [head]), rest);
      await draft.sync();
      return end;
    } finally {
      await draft.close();
    }
  } catch (error) {
    // Half a draft would take up the room that is left.
    await rm(`${path}.new`, { force: true });
    throw new DraftError(errorMessage(error), { cause: error });
  }
}

/** Renames `PATH.new` to `path`, durably. */
export async function putDraftInPlace(path: string, onRenamed?: () => void): Promise<void> {
  await rename(`${path}.new`, path);
  onRenamed?.();
  await syncFolder(dirname(path));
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
async function writeSlices(file: FileHandle, start: number, slices: Slices): Promise<number> {
  let end = start;
  for await (const slice of slices) {
    for (let done = 0; done < slice.length;)
      done += (await file.write(slice, done, slice.length - done, end + done)).bytesWritten;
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
