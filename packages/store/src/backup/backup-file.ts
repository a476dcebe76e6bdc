import { open, stat, type FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { decodeBackup, type BackupEntry, type BackupSummary } from './backup-format.ts';

const CHUNK_BYTES = 64 * 1024;

/** How a long job is watched and stopped. */
export interface JobOptions {
  readonly signal?: AbortSignal;
  /** Each stage's `share` goes from 0 to 1. */
  readonly onProgress?: (stage: 'copying' | 'checking' | 'restoring', share: number) => void;
}

/** An open backup. It stays the same file, even if a newer backup is renamed over it meanwhile. */
export class BackupFile {
  readonly bytes: number;
  readonly #handle: FileHandle;
  #position = 0;

  private constructor(handle: FileHandle, bytes: number) {
    this.#handle = handle;
    this.bytes = bytes;
  }

  static async open(path: string): Promise<BackupFile> {
    const stats = await stat(path);
    // A pipe could not be read twice, and opening one may wait for ever.
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    return new BackupFile(await open(path, 'r'), stats.size);
  }

  /** Reads all of it, and throws unless it is a whole backup that this version can restore. */
  check(options: JobOptions = {}): Promise<BackupSummary> {
    return this.read('checking', () => undefined, options);
  }

  /** Hands over its entries, some at a time, and waits for `use` each time. */
  async read(
    stage: 'checking' | 'restoring',
    use: (entries: readonly BackupEntry[]) => Promise<void> | undefined,
    { signal, onProgress }: JobOptions = {},
  ): Promise<BackupSummary> {
    const source = Readable.from(this.#chunks(), { objectMode: false });
    try {
      for (const batches = decodeBackup(source); ;) {
        const batch = await batches.next();
        if (batch.done === true) return batch.value;
        signal?.throwIfAborted();
        await use(batch.value);
        onProgress?.(stage, Math.min(1, this.#position / this.bytes));
      }
    } finally {
      source.destroy();
    }
  }

  close(): Promise<void> {
    return this.#handle.close();
  }

  /** The handle's own stream would close it. */
  async *#chunks(): AsyncGenerator<Buffer> {
    for (let position = 0; ; this.#position = position) {
      const { buffer, bytesRead } = await this.#handle.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
}
