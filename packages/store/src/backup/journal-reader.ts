// Reads the embedded store's journals without its lock. A journal is only appended to, or replaced as a whole by a
// rename, so an open descriptor and a length hold on to its state at one moment.
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { scanJournal } from '../journal-scan.ts';
import { journalPath } from '../journal.ts';
import type { KeyWrite } from './snapshot.ts';

/** How much of a journal's end is compared, to notice that a write was taken back and another put in its place. */
const END_BYTES = 4096;

/** One bucket's journal, as it was when this was made. Nothing here waits, so that many can be opened in one instant. */
export class JournalReader {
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
