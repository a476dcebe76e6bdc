// Writes a snapshot of a world to a backup file, which is read back and checked before it takes the place of an older one.
import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { realpath, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { syncFolder } from '../folder/journal.ts';
import { isStoreOwnKey, openExistingWorld, type ReadableBucket } from '../world/world-identity.ts';
import { BackupFile, encodeBackup, NotABackupError, type BackupSummary, type ProgressOptions } from './backup-file.ts';
import type { BucketWrites, Snapshot } from './store-contents.ts';

/** The fastest. The default takes three times as long, for a file that is a fifth smaller. */
const GZIP_LEVEL = 1;

/** What was at `path` stays there until the new backup is whole, on the disk, and has been read back. */
export async function writeBackup(
  path: string,
  snapshot: Snapshot,
  options: ProgressOptions = {},
): Promise<BackupSummary & { readonly bytes: number }> {
  const target = await replaceable(path);
  const draft = `${target}.${randomBytes(4).toString('hex')}.part`;
  // The store's own keys, by bucket. They are not copied, but they show whether the snapshot is of a whole world.
  const ownKeys = new Map<string, Map<string, Uint8Array | undefined>>();

  async function* worldWrites(): AsyncGenerator<BucketWrites> {
    for await (const { bucket, writes, share } of snapshot) {
      if (writes.length === 0) continue;
      const own = ownKeys.get(bucket) ?? new Map<string, Uint8Array | undefined>();
      ownKeys.set(bucket, own);
      for (const { key, value } of writes)
        if (isStoreOwnKey(bucket, key)) own.set(key, value && Uint8Array.from(value));
      yield { bucket, writes: writes.filter(({ key }) => !isStoreOwnKey(bucket, key)) };
      options.onProgress?.('copying', share);
    }
  }

  async function summarize(): Promise<Omit<BackupSummary, 'entries'>> {
    // The copy itself is judged, since a store that has lost a bucket or is half restored would make a bad backup.
    const identity = await openExistingWorld({ find: (bucket) => Promise.resolve(bucketOf(ownKeys.get(bucket))) });
    return { takenAt: new Date().toISOString(), game: identity?.game, protocolId: identity?.protocolId };
  }

  try {
    await pipeline(
      encodeBackup(worldWrites(), summarize),
      createGzip({ level: GZIP_LEVEL }),
      createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }),
      { signal: options.signal },
    );
    const written = await BackupFile.open(draft);
    const summary = await written.check(options).finally(() => written.close());
    await rename(draft, target);
    await syncFolder(dirname(target));
    return { ...summary, bytes: written.bytes };
  } catch (error) {
    await rm(draft, { force: true });
    if (error instanceof Error && 'syscall' in error)
      throw new Error(`cannot write ${path}: ${errorMessage(error)}`, { cause: error });
    throw error;
  }
}

/** Resolves to the file that `path` leads to. A slip in a command line must not cost a file that is no backup. */
async function replaceable(path: string): Promise<string> {
  let file: BackupFile;
  try {
    file = await BackupFile.open(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return path;
    throw new Error(`cannot write ${path}: ${errorMessage(error)}`, { cause: error });
  }
  // With the signal aborted, only its start is read.
  const problem: unknown = await file.check({ signal: AbortSignal.abort() }).catch((error: unknown) => error);
  await file.close();
  if (problem instanceof NotABackupError)
    throw new Error(`${path} exists and is not a Fraynet backup; choose another name, or remove it`);
  return realpath(path);
}

/** A bucket of the copy, as far as the check of a world looks at it. */
function bucketOf(own: ReadonlyMap<string, Uint8Array | undefined> | undefined): ReadableBucket | undefined {
  if (own === undefined) return undefined;
  const get: ReadableBucket['get'] = (key) => {
    const value = own.get(key);
    return Promise.resolve(value && { value, revision: 1 });
  };
  return { get, peek: get, isEmpty: () => Promise.resolve(false) };
}
