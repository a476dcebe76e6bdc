// A backup is gzipped lines of JSON, so that `zcat` and `jq` can read it. A later entry supersedes earlier ones of its key.
//
//   head    {"format":"fraynet-backup","version":1}
//   entry   {"bucket":"players","key":"ann","text":"..."}, or with "base64" for other bytes, or with neither for a deletion
//   end     {"end":{"entries":1,"takenAt":"2030-01-31T18:00:00.000Z","game":"shop","protocolId":"1"}}
//   sum     {"sha256":"..."}, of all the lines before it
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { open, stat, type FileHandle } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { z } from 'zod';
import { MAX_VALUE_BYTES } from '../store.ts';
import { WORLD_BUCKETS } from '../world/world-identity.ts';
import type { BucketWrites, KeyWrite } from './store-contents.ts';

const FORMAT = 'fraynet-backup';
const VERSION = 1;

/** JSON takes up to six characters for a byte. */
const MAX_LINE_BYTES = 7 * MAX_VALUE_BYTES;
const NEWLINE = 0x0a;
const CHUNK_BYTES = 64 * 1024;

const HEAD = z.object({ format: z.literal(FORMAT), version: z.number() });
const ENTRY = z.strictObject({
  bucket: z.string(),
  key: z.string(),
  text: z.string().optional(),
  base64: z.string().optional(),
});
const SUMMARY = z.object({
  entries: z.number(),
  takenAt: z.string(),
  game: z.string().optional(),
  protocolId: z.string().optional(),
});
const END = z.object({ end: SUMMARY });
const SUM = z.object({ sha256: z.string() });

/** What a backup says of itself. It has no game or protocol id if its store had recorded none. */
export type BackupSummary = z.infer<typeof SUMMARY>;

export type BackupEntry = KeyWrite & { readonly bucket: string };

/** The file is no backup at all, as opposed to a backup that cannot be used. */
export class NotABackupError extends Error {
  constructor() {
    super('it is not a Fraynet backup; give a file that `fraynet backup` wrote, still compressed');
  }
}

/** How a backup, a check or a restore is watched and stopped. */
export interface ProgressOptions {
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
  check(options: ProgressOptions = {}): Promise<BackupSummary> {
    return this.read('checking', () => undefined, options);
  }

  /** Hands over its entries, some at a time, and waits for `use` each time. */
  async read(
    stage: 'checking' | 'restoring',
    use: (entries: readonly BackupEntry[]) => Promise<void> | undefined,
    { signal, onProgress }: ProgressOptions = {},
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

/** Yields a backup's text, to be gzipped. `summarize` is called once `batches` has ended. */
export async function* encodeBackup(
  batches: AsyncIterable<BucketWrites>,
  summarize: () => Promise<Omit<BackupSummary, 'entries'>>,
): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  const lines = (values: readonly object[]): Buffer => {
    const bytes = Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(''));
    hash.update(bytes);
    return bytes;
  };
  yield lines([{ format: FORMAT, version: VERSION }]);
  let entries = 0;
  for await (const { bucket, writes } of batches) {
    entries += writes.length;
    yield lines(writes.map(({ key, value }) => ({ bucket, key, ...fieldOf(value) })));
  }
  yield lines([{ end: { entries, ...(await summarize()) } }]);
  yield lines([{ sha256: hash.copy().digest('hex') }]);
}

/**
 * Yields the entries of a backup file, some at a time, and returns its summary. Damage may show only at the end, so go
 * through a file once before acting on it. An error's message goes after the file's name.
 */
async function* decodeBackup(file: Readable): AsyncGenerator<BackupEntry[], BackupSummary> {
  const hash = createHash('sha256');
  let lineCount = 0;
  let summary: BackupSummary | undefined;
  let isSummed = false as boolean;
  let unknownBucket: string | undefined;

  function take(line: Buffer): BackupEntry[] {
    const value = parseJson(line);
    if (++lineCount === 1) {
      checkHead(value);
    } else if (summary) {
      if (isSummed) throw damaged('it goes on after its end');
      if (SUM.safeParse(value).data?.sha256 !== hash.copy().digest('hex')) throw damaged('its checksum is wrong');
      isSummed = true;
    } else {
      const entry = ENTRY.safeParse(value).data;
      if (entry) return [entryOf(entry)];
      summary = END.safeParse(value).data?.end;
      if (!summary) throw damaged(`line ${lineCount} is no entry`);
    }
    return [];
  }

  try {
    for await (const lines of linesOf(pipeline(file, createGunzip({ chunkSize: 64 * 1024 }), () => undefined))) {
      const entries = lines.flatMap((line) => {
        const taken = take(line);
        hash.update(line);
        return taken;
      });
      unknownBucket ??= entries.find(({ bucket }) => !WORLD_BUCKETS.some((name) => name === bucket))?.bucket;
      yield entries;
    }
  } catch (error) {
    if (errorCode(error) === 'Z_BUF_ERROR') throw damaged('it is cut short');
    if (errorCode(error) !== 'Z_DATA_ERROR' && !(error instanceof RangeError)) throw error;
    const isForeign = lineCount === 0 && (error instanceof RangeError || errorMessage(error).includes('header check'));
    throw isForeign ? new NotABackupError() : damaged(errorMessage(error));
  }
  if (lineCount === 0) throw new NotABackupError();
  if (!summary || !isSummed) throw damaged('it is cut short');
  // Only now is it known that the name is not damage.
  if (unknownBucket !== undefined) throw tooNew(`it has the bucket ${JSON.stringify(unknownBucket)}`);
  return summary;
}

/** Each line keeps its newline. What follows the last one is left out. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer[]> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  for await (const chunk of chunks) {
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE) + 1; end > 0; end = chunk.indexOf(NEWLINE, end) + 1) {
      const rest = chunk.subarray(start, end);
      lines.push(pending.length > 0 ? Buffer.concat([...pending, rest]) : rest);
      [pending, pendingBytes, start] = [[], 0, end];
    }
    pending.push(chunk.subarray(start));
    pendingBytes += chunk.length - start;
    if (pendingBytes > MAX_LINE_BYTES) throw new RangeError(`a line is over ${MAX_LINE_BYTES} bytes`);
    if (lines.length > 0) yield lines;
  }
}

function checkHead(value: unknown): void {
  const head = HEAD.safeParse(value).data;
  if (!head) throw new NotABackupError();
  if (head.version !== VERSION) throw tooNew(`it has format version ${head.version}, not ${VERSION}`);
}

function fieldOf(value: Uint8Array | undefined): { text?: string; base64?: string } {
  if (value === undefined) return {};
  const bytes = Buffer.from(value.buffer, value.byteOffset, value.length);
  return isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString('base64') };
}

function entryOf({ bucket, key, text, base64 }: z.infer<typeof ENTRY>): BackupEntry {
  if (text !== undefined) return { bucket, key, value: Buffer.from(text) };
  return { bucket, key, value: base64 === undefined ? undefined : Buffer.from(base64, 'base64') };
}

function parseJson(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    return undefined;
  }
}

function damaged(reason: string): Error {
  return new Error(`it is damaged (${reason}); use another copy`);
}

function tooNew(reason: string): Error {
  return new Error(`a later Fraynet wrote it (${reason}); restore it with that version`);
}
