// The embedded store, for services that share a process: one journal for each bucket, in a folder that is locked.
import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { errorMessage } from '@fraynet/telemetry';
import {
  BucketGoneError,
  checkBucketName,
  shareRuns,
  StoreFullError,
  type BackingBucket,
  type BackingStore,
} from '../store.ts';
import { ClosingRecord } from './closing-record.ts';
import { FileBucket } from './file-bucket.ts';
import { lockFolder } from './folder-lock.ts';
import { encodeHead } from './journal-format.ts';
import { journalPath, type Extent } from './journal.ts';

/** Matches the errors of a full disk, a quota, a limit on a file's size, and the bucket's own limit. */
const NO_ROOM = /\b(ENOSPC|EDQUOT|EFBIG)\b|embedded store is full/;

interface OpenFile {
  readonly name: string;
  readonly path: string;
  readonly keys: FileBucket;
  /** Rejects unless the folder still has the file, with all that was written to it. */
  readonly checkFile: () => Promise<void>;
  /** Whether it was shorter than the closing record says, and that has not been accepted. */
  isTruncated: boolean;
  hasBeenWritten: boolean;
}

export async function openFileStore(dir: string): Promise<BackingStore> {
  const unlock = await lockFolder(dir);
  const record = await ClosingRecord.read(dir).catch(async (error: unknown) => {
    await unlock();
    throw error;
  });
  const files = new Map<string, Promise<OpenFile>>();
  let closing: Promise<void> | undefined;

  function pathOf(name: string): string {
    checkBucketName(name);
    if (closing !== undefined) throw new Error('the store is closed');
    return journalPath(dir, name);
  }

  async function load(name: string, path: string): Promise<OpenFile> {
    try {
      if (!isPresent(path)) await record.forget(name);
      const keys = await FileBucket.open(path);
      const checkFile = shareRuns(() => keys.journal.checkInPlace());
      const isTruncated = record.isShort(name, keys.journal.extent);
      return { name, path, keys, checkFile, isTruncated, hasBeenWritten: false };
    } catch (cause) {
      if (!NO_ROOM.test(errorMessage(cause))) throw cause;
      const problem = `cannot create ${path} (${errorMessage(cause)})`;
      throw new Error(`${problem}; make room on its disk, or choose another --data`, { cause });
    }
  }

  async function reloadIfGone(file: OpenFile): Promise<OpenFile> {
    const problem: unknown = await file.checkFile().catch((error: unknown) => error);
    if (!(problem instanceof BucketGoneError)) return file;
    await file.keys.close();
    return load(file.name, file.path);
  }

  /** A truncated bucket whose keys expire is emptied, not refused. Its user notices an empty bucket, but not a partial one. */
  async function emptyIfTruncated(file: OpenFile): Promise<OpenFile> {
    if (!file.isTruncated) return file;
    await file.keys.close();
    await rm(file.path, { force: true });
    return load(file.name, file.path);
  }

  function opened(name: string, hasTtl = false): Promise<OpenFile> {
    const path = pathOf(name);
    const found = files.get(name)?.then(reloadIfGone, () => load(name, path)) ?? load(name, path);
    const loading = hasTtl ? found.then(emptyIfTruncated) : found;
    files.set(name, loading);
    return loading;
  }

  async function bucket(name: string, { ttlMs = Infinity } = {}): Promise<BackingBucket> {
    return bucketOf(await opened(name, ttlMs < Infinity), ttlMs, record);
  }

  async function close(): Promise<void> {
    const extents = new Map<string, Extent>();
    const closings = [...files.values()].map(async (loading) => {
      const { name, keys, hasBeenWritten } = await loading;
      await keys.close();
      extents.set(name, keys.journal.extent);
      return hasBeenWritten;
    });
    const hasChanged = (await Promise.allSettled(closings)).some((end) => end.status === 'fulfilled' && end.value);
    // The data is stored either way, so a full disk is no failure here. The earlier record stays true.
    if (hasChanged) await record.advance(extents).catch(() => undefined);
    await unlock();
  }

  return {
    bucket,
    find: async (name) => (isPresent(pathOf(name)) ? bucket(name) : undefined),
    async clear(name, beforeRevision): Promise<void> {
      const path = pathOf(name);
      if (beforeRevision !== undefined) return (await opened(name)).keys.deleteBefore(beforeRevision);
      const file = await files.get(name)?.catch(() => undefined);
      await file?.keys.close();
      await rm(path, { force: true });
      files.delete(name);
    },
    close: () => (closing ??= close()),
  };
}

function bucketOf(file: OpenFile, ttlMs: number, record: ClosingRecord): BackingBucket {
  const { name, path, keys, checkFile } = file;

  /** The kernel takes writes to a file that has been deleted, and they are then lost. */
  async function stored<T>(write: Promise<T>): Promise<T> {
    file.hasBeenWritten = true;
    const result = await write.catch((cause: unknown) => {
      const reason = errorMessage(cause);
      throw NO_ROOM.test(reason) ? new StoreFullError(`${path}: ${reason}`, { cause }) : cause;
    });
    await checkFile();
    return result;
  }

  async function accept(): Promise<void> {
    await record.forget(name);
    file.isTruncated = false;
  }

  return {
    truncation: file.isTruncated ? { path, accept } : undefined,
    get: (key) => keys.get(key),
    peek: (key) => checkFile().then(() => keys.get(key)),
    isEmpty: () => Promise.resolve(keys.journal.extent.bytes <= encodeHead(0).length),
    create: (key, value) => stored(keys.write({ key, value, ttlMs, expectedRevision: undefined })),
    update: (key, value, expectedRevision) => stored(keys.write({ key, value, ttlMs, expectedRevision })),
    put: (key, value) => stored(keys.put({ key, value, ttlMs })),
    delete: (key) => stored(keys.delete(key)),
  };
}

function isPresent(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false }) !== undefined;
}
