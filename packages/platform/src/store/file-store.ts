import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, errorMessage } from '../error-message.ts';
import { shareRuns } from '../share-runs.ts';
import { FileBucket } from './file-bucket.ts';
import { lockFolder } from './folder-lock.ts';
import { encodeHead } from './journal-format.ts';
import { checkBucketName } from './store-limits.ts';
import { BucketGoneError, StoreFullError, type BackingBucket, type BackingStore } from './store.ts';

/** A journal that is being rewritten is shorter than expected for a moment, so a short one is looked at twice. */
const SECOND_LOOK_MS = 50;

/** The disk, a quota, the size of a file, or the bucket's own limit. */
const NO_ROOM = /\b(ENOSPC|EDQUOT|EFBIG)\b|embedded store is full/;

interface OpenFile {
  readonly keys: FileBucket;
  /** Rejects unless the folder still has the file, with all that was written to it. */
  readonly checkFile: () => Promise<void>;
}

/** The store of services that share a process: one journal per bucket, in a folder that no other process may use. */
export async function openFileStore(dir: string): Promise<BackingStore> {
  const unlock = await lockFolder(dir);
  const files = new Map<string, Promise<OpenFile>>();
  let closing: Promise<void> | undefined;

  function pathOf(name: string): string {
    checkBucketName(name);
    if (closing !== undefined) throw new Error('the store is closed');
    return join(dir, `${name}.kv`);
  }

  async function bucket(name: string, { ttlMs = Infinity } = {}): Promise<BackingBucket> {
    const path = pathOf(name);
    const loading = files.get(name)?.then((file) => reloadIfGone(file, path)) ?? load(path);
    files.set(name, loading);
    return bucketOf(await loading, ttlMs);
  }

  async function close(): Promise<void> {
    await Promise.allSettled([...files.values()].map(async (file) => (await file).keys.close()));
    await unlock();
  }

  return {
    bucket,
    find: async (name) => ((await statOf(pathOf(name))) ? bucket(name) : undefined),
    async clear(name): Promise<void> {
      const path = pathOf(name);
      const file = await files.get(name)?.catch(() => undefined);
      await file?.keys.close();
      await rm(path, { force: true });
      files.delete(name);
    },
    close: () => (closing ??= close()),
  };
}

async function load(path: string): Promise<OpenFile> {
  const keys = await FileBucket.open(path);
  const { journal } = keys;
  let inode = (await statOf(path))?.ino;
  let wasGone = false;

  async function isWhole(): Promise<boolean> {
    const bytes = journal.bytes;
    const file = await statOf(path);
    // The journal writes to the file that it has open, so a copy that is put in its place does not bring it back.
    if (!file || file.size < Math.min(bytes, journal.bytes) || (wasGone && file.ino !== inode)) return false;
    inode = file.ino;
    return true;
  }

  const checkFile = shareRuns(async () => {
    wasGone = !(await isWhole()) && !(await sleep(SECOND_LOOK_MS).then(isWhole));
    if (wasGone) throw new BucketGoneError(`${path} is gone, cut short or replaced`);
  });
  return { keys, checkFile };
}

async function reloadIfGone(file: OpenFile, path: string): Promise<OpenFile> {
  try {
    await file.checkFile();
    return file;
  } catch (error) {
    if (!(error instanceof BucketGoneError)) return file;
    await file.keys.close();
    return load(path);
  }
}

function bucketOf({ keys, checkFile }: OpenFile, ttlMs: number): BackingBucket {
  /** The kernel takes writes to a file that has been deleted, and they are then lost. */
  async function stored<T>(write: Promise<T>): Promise<T> {
    const result = await write.catch((cause: unknown) => {
      throw NO_ROOM.test(errorMessage(cause)) ? new StoreFullError(errorMessage(cause), { cause }) : cause;
    });
    await checkFile();
    return result;
  }

  return {
    get: (key) => keys.get(key),
    peek: (key) => checkFile().then(() => keys.get(key)),
    isEmpty: () => Promise.resolve(keys.journal.bytes <= encodeHead(0).length),
    create: (key, value) => stored(keys.write({ key, value, ttlMs, expectedRevision: undefined })),
    update: (key, value, expectedRevision) => stored(keys.write({ key, value, ttlMs, expectedRevision })),
    put: (key, value) => stored(keys.put({ key, value, ttlMs })),
    delete: (key) => stored(keys.delete(key)),
  };
}

function statOf(path: string): Promise<{ readonly size: number; readonly ino: number } | undefined> {
  return stat(path).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  });
}
