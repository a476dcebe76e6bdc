// Reads the embedded store's journals without its lock. A journal is only appended to, or replaced as a whole by a
// rename, so an open descriptor and a length hold on to its state at one moment.
import { closeSync, existsSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import type { KeyWrite, Snapshot, StoreContents } from '../backup/store-contents.ts';
import { isStoreOwnKey, WORLD_BUCKETS } from '../world/world-identity.ts';
import { ClosingRecord } from './closing-record.ts';
import { scanJournal } from './journal-format.ts';
import { journalPath } from './journal.ts';

/** How much of a journal's end is compared, to notice that a write was taken back and another put in its place. */
const END_BYTES = 4096;
/** One try takes a fraction of a millisecond, and each write is followed by a sync, so few tries fail. */
const MAX_TRIES = 5000;
const RETRY_MS = 1;

/** One bucket's journal, as it was when this was made. Nothing here waits, so that many can be opened in one instant. */
class JournalReader {
  readonly size: number;
  /** How many of its bytes have been read. */
  position = 0;
  /** Known once it has been read. */
  headRevision = 0;
  readonly path: string;
  readonly #descriptor: number | undefined;
  readonly #inode: bigint | undefined;
  readonly #end: Buffer;

  /** A bucket that has no file reads as empty. */
  constructor(dir: string, bucket: string) {
    this.path = journalPath(dir, bucket);
    try {
      this.#descriptor = openSync(this.path, 'r');
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw this.#unreadable(error);
    }
    const stats = this.#descriptor === undefined ? undefined : fstatSync(this.#descriptor, { bigint: true });
    this.size = Number(stats?.size ?? 0);
    this.#inode = stats?.ino;
    this.#end = this.#readEnd();
  }

  get hasFile(): boolean {
    return this.#descriptor !== undefined;
  }

  /** Whether the bucket has not been written since. */
  get isCurrent(): boolean {
    const stats = statSync(this.path, { bigint: true, throwIfNoEntry: false });
    return stats?.ino === this.#inode && Number(stats?.size ?? 0) === this.size;
  }

  /** Yields its writes in their order, in flat memory. A last one that was cut short is left out, as after a crash. */
  async *read(): AsyncGenerator<KeyWrite[]> {
    if (this.#descriptor === undefined) return;
    try {
      for await (const { headRevision, records, end } of scanJournal(this.#descriptor, this.size)) {
        this.headRevision ||= headRevision;
        this.position = end;
        const unixMs = Date.now();
        yield records.map(({ key, value, expiresAtUnixMs }) => ({
          key,
          value: expiresAtUnixMs < unixMs ? undefined : value,
        }));
      }
      if (!this.#readEnd().equals(this.#end)) throw new Error('its last write was taken back meanwhile; try again');
    } catch (error) {
      throw this.#unreadable(error);
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
  }

  #readEnd(): Buffer {
    const end = Buffer.alloc(Math.min(END_BYTES, this.size));
    if (this.#descriptor === undefined) return end;
    return end.subarray(0, readSync(this.#descriptor, end, 0, end.length, this.size - end.length));
  }

  #unreadable(cause: unknown): Error {
    return new Error(`cannot read ${this.path}: ${errorMessage(cause)}`, { cause });
  }
}

/** Copies the embedded store in `dir`, also while another process has it open. */
export async function* folderSnapshot(dir: string, signal?: AbortSignal): Snapshot {
  // It is read first, since a store that closes meanwhile records more than the copy has.
  const record = await ClosingRecord.read(dir);
  const readers: JournalReader[] = [];
  const closeAll = (): void => {
    for (const reader of readers.splice(0)) reader.close();
  };
  try {
    for (let tries = 1; ; tries++) {
      for (const bucket of WORLD_BUCKETS) readers.push(new JournalReader(dir, bucket));
      // If none has changed since it was opened, they were all like this when the last one was.
      if (readers.every((reader) => reader.isCurrent)) break;
      if (tries === MAX_TRIES)
        throw new Error(`found no consistent instant, as the files in ${dir} never paused; try again when fewer play`);
      closeAll();
      await sleep(RETRY_MS, undefined, { signal });
    }
    const totalBytes = readers.reduce((bytes, { size }) => bytes + size, 0);
    let doneBytes = 0;
    for (const [index, reader] of readers.entries()) {
      for await (const writes of reader.read()) {
        signal?.throwIfAborted();
        yield { bucket: WORLD_BUCKETS[index], writes, share: (doneBytes + reader.position) / totalBytes };
      }
      const { path, hasFile, headRevision, position: bytes } = reader;
      if (hasFile && record.isShort(WORLD_BUCKETS[index], { headRevision, bytes })) {
        throw new Error(
          `the store has lost data: ${path} is cut short, or older than at the store's last stop. ` +
            'Bring the whole back, or start the world to see how to go on without it',
        );
      }
      doneBytes += reader.size;
    }
  } finally {
    closeAll();
  }
}

/** `dir` is the embedded store's folder. */
export function folderContents(dir: string): StoreContents {
  return {
    hasBucket: (bucket) => Promise.resolve(existsSync(journalPath(dir, bucket))),
    snapshot: (signal) => folderSnapshot(dir, signal),
    async *keys(bucket) {
      const keys = new Set<string>();
      const reader = new JournalReader(dir, bucket);
      try {
        for await (const writes of reader.read())
          for (const { key, value } of writes) keys[value ? 'add' : 'delete'](key);
      } finally {
        reader.close();
      }
      for (const key of keys) if (!isStoreOwnKey(bucket, key)) yield key;
    },
  };
}
