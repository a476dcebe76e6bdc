// Replay files on disk: writing them into the folder of --record within its limit, and opening them again.
import { closeSync, constants, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { access, mkdir, open, rm, type FileHandle } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';
import {
  ChunkSort,
  FILE_START,
  frameChunk,
  MAX_CHUNK_BYTES,
  ReplayError,
  ReplayFile,
  type Chunk,
  type ReplayPort,
  type ReplaySink,
} from '@fraynet/replay';
import { fileProblem } from '../errors.ts';

const REPLAY_EXTENSION = '.replay';

const MAX_FILE_BYTES = 64 * 1024 * 1024;
/** The open files cannot be deleted, so together they aim at this share of the total. */
const OPEN_SHARE = 0.25;
const MAX_QUEUED_BYTES = 64 * 1024 * 1024;
/** Counted for each chunk, so that the limit also bounds a queue of tiny ones. */
const CHUNK_OVERHEAD_BYTES = 1024;
/** Higher levels take twice as long, to save a twentieth. */
const DEFLATE = { level: 1, chunkSize: 128 * 1024 };

const deflate = promisify(deflateRaw);

type DiskFile = Pick<FileHandle, 'writeFile' | 'close'>;

export interface Disk {
  /** Rejects if the file exists. */
  create(name: string): Promise<DiskFile>;
  remove(name: string): Promise<void>;
}

/** Makes the folder if need be. Throws unless it can be written to. */
export async function diskAt(dir: string): Promise<Disk> {
  const makeFolder = (): Promise<unknown> => mkdir(dir, { recursive: true, mode: 0o700 });
  try {
    await makeFolder();
    await access(dir, constants.W_OK);
  } catch (cause) {
    throw new Error(`cannot record in ${dir}: ${fileProblem(cause)}; give --record another folder`, { cause });
  }
  return {
    // An operator may have deleted the folder meanwhile. The files hold accounts, and what only servers may know.
    create: (name) => makeFolder().then(() => open(join(dir, name), 'ax', 0o600)),
    remove: (name) => rm(join(dir, name), { force: true }),
  };
}

interface Recording {
  readonly name: string;
  /** Undefined until the file has been made. */
  file?: DiskFile;
  bytes: number;
  hasKeyframe: boolean;
  problem?: string;
  /** Nothing may follow a write that has failed. */
  hasFailed: boolean;
}

/**
 * Writes one zone's recordings, off its thread and one call at a time, so that a disk which hangs holds up one thread of
 * Node's pool and no checkpoint. It deletes only files that it has made itself.
 */
export class ReplayFolder implements ReplayPort {
  readonly #disk: Disk;
  readonly #maxBytes: number;
  readonly #maxQueuedBytes: number;
  /** Oldest first. */
  readonly #closed: Recording[] = [];
  #openCount = 0;
  #bytes = 0;
  #queuedBytes = 0;
  #queue = Promise.resolve();

  constructor(disk: Disk, maxBytes: number, maxQueuedBytes = MAX_QUEUED_BYTES) {
    this.#disk = disk;
    this.#maxBytes = maxBytes;
    this.#maxQueuedBytes = maxQueuedBytes;
  }

  /** Resolves once all that it has been given is written. */
  get written(): Promise<void> {
    return this.#queue;
  }

  open(name: string): ReplaySink {
    const recording: Recording = { name: name + REPLAY_EXTENSION, bytes: 0, hasKeyframe: false, hasFailed: false };
    const fullBytes = (): number => Math.min(MAX_FILE_BYTES, (OPEN_SHARE * this.#maxBytes) / this.#openCount);
    let hasQueued = false;
    this.#openCount++;
    return {
      get problem(): string | undefined {
        return recording.problem;
      },
      get isFull(): boolean {
        return recording.bytes >= fullBytes();
      },
      write: (chunk) => void (hasQueued = this.#offer(recording, chunk) || hasQueued),
      close: () => {
        this.#openCount--;
        if (hasQueued) this.#queue = this.#queue.then(() => this.#close(recording));
      },
    };
  }

  /** Returns whether the chunk is queued. */
  #offer(recording: Recording, chunk: Chunk): boolean {
    const bytes = CHUNK_OVERHEAD_BYTES + chunk.bytes.length;
    if (chunk.bytes.length > MAX_CHUNK_BYTES) recording.problem ??= `a chunk is over ${MAX_CHUNK_BYTES} bytes`;
    if (this.#queuedBytes >= this.#maxQueuedBytes) recording.problem ??= 'the disk cannot keep up';
    if (recording.problem !== undefined) return false;
    this.#queuedBytes += bytes;
    this.#queue = this.#queue.then(async () => {
      try {
        if (!recording.hasFailed) await this.#write(recording, chunk);
      } catch (error) {
        recording.hasFailed = true;
        recording.problem ??= `cannot write ${recording.name}: ${fileProblem(error)}`;
      }
      this.#queuedBytes -= bytes;
    });
    return true;
  }

  async #write(recording: Recording, chunk: Chunk): Promise<void> {
    const framed = frameChunk(chunk, await deflate(chunk.bytes, DEFLATE));
    const bytes = recording.file ? framed : Buffer.concat([FILE_START, framed]);
    while (this.#bytes + bytes.length > this.#maxBytes) {
      const oldest = this.#closed.at(0);
      if (!oldest) throw new Error('the open files take all of --record-max-mb');
      await this.#remove(oldest);
      this.#closed.shift();
    }
    recording.file ??= await this.#disk.create(recording.name);
    // Counted first, since a write that fails may have written a part.
    recording.bytes += bytes.length;
    this.#bytes += bytes.length;
    await recording.file.writeFile(bytes);
    recording.hasKeyframe ||= chunk.sort === ChunkSort.keyframe;
  }

  async #close(recording: Recording): Promise<void> {
    if (!recording.file) return;
    // What a close fails to write leaves a file that is cut short, which still plays.
    await recording.file.close().catch(() => undefined);
    const keep = (): void => void this.#closed.push(recording);
    // A file with no keyframe cannot be played, and a full disk would gather one for each attempt.
    if (recording.hasKeyframe) keep();
    else await this.#remove(recording).catch(keep);
  }

  async #remove({ name, bytes }: Recording): Promise<void> {
    await this.#disk.remove(name);
    this.#bytes -= bytes;
  }
}

export interface OpenReplays {
  readonly files: ReplayFile[];
  /** A sentence for each path that could not be opened. */
  readonly problems: string[];
}

/** Each path is a file, or a folder of them. A file that is still being written is read as far as it has got. */
export function openReplays(paths: readonly string[]): OpenReplays {
  const files: ReplayFile[] = [];
  const problems: string[] = [];
  const seen = new Set<string>();
  const tryPath = (path: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      problems.push(`${path} ${error instanceof ReplayError ? error.message : unreadable(error).message}`);
    }
  };
  const add = (path: string): void => {
    if (seen.has(resolve(path))) return;
    seen.add(resolve(path));
    tryPath(path, () => files.push(openFile(path)));
  };
  for (const path of paths) tryPath(path, () => pathsAt(path).forEach(add));
  return { files, problems };
}

function pathsAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => name.endsWith(REPLAY_EXTENSION));
  if (names.length === 0) throw new ReplayError(`has no ${REPLAY_EXTENSION} files`);
  return names.sort().map((name) => join(path, name));
}

function openFile(path: string): ReplayFile {
  const stats = statSync(path);
  if (!stats.isFile()) throw new ReplayError('is not a regular file');
  const { size: length } = stats;
  // Opened for each read, since a folder may have more files than a process may hold open.
  const read = (at: number, count: number): Uint8Array => {
    const bytes = new Uint8Array(Math.max(0, Math.min(count, length - at)));
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, at));
    } catch (error) {
      throw unreadable(error);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  };
  return new ReplayFile(path, { length, read });
}

function unreadable(cause: unknown): ReplayError {
  return new ReplayError(`cannot be read: ${fileProblem(cause)}`, { cause });
}
