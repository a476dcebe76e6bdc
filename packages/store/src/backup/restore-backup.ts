// A restore that seems stuck may be run again while it still lives. The later one takes the store over, and the earlier
// stops at its next look at the identity. Its last writes can still land after the later one has cleared the store, so
// each restore counts its own writes against the buckets' revisions, and begins again if there were others.
import { errorMessage } from '@fraynet/telemetry';
import type { BackingStore, Bucket } from '../store.ts';
import {
  acceptTruncations,
  describeWorld,
  inspect,
  markBuckets,
  MARKED_BUCKETS,
  newIdentity,
  PROBE_KEY,
  readIdentityEntry,
  WORLD_BUCKETS,
  writeIdentity,
  type StoredIdentity,
  type WorldNames,
} from '../world/world-identity.ts';
import type { BackupEntry, BackupFile, BackupSummary, ProgressOptions } from './backup-file.ts';

/** Writes in flight. A server that syncs each one must get through them all within a call's 2 s. */
const MAX_WRITES = 64;

/** An earlier restore spoils one pass at most. */
const MAX_PASSES = 3;

const EMPTY = new Uint8Array();

interface CountedBucket {
  readonly bucket: Bucket;
  readonly firstRevision: number;
  writes: number;
}

/** Puts a backup that has passed its `check` into an empty store. Until it is all there, no service starts on the store. */
export async function restoreBackup(
  file: BackupFile,
  store: BackingStore,
  options: ProgressOptions = {},
): Promise<void> {
  for (let pass = 1; ; pass++) {
    const storeId = await beginRestore(store);
    try {
      const summary = await writeEntries(file, store, storeId, options);
      if (summary) await finishRestore(store, storeId, summary);
      if (summary) return;
      if (pass === MAX_PASSES) throw new Error('another process keeps writing to the store, and must be stopped');
    } catch (error) {
      const reason = options.signal?.aborted === true ? 'interrupted' : errorMessage(error);
      const failure = await describeFailure(reason, store, storeId);
      if (failure === undefined) return;
      throw new Error(failure, { cause: error });
    }
  }
}

/**
 * Marks an empty store as being restored, so that no service starts on it, and resolves to its new id. It takes the place
 * of an earlier restore, which may still run, and removes what that wrote. Open the buckets only after this.
 */
export async function beginRestore(store: BackingStore): Promise<string> {
  const found = await inspect(store);
  const earlier = 'identity' in found && found.identity.state === 'restoring' ? found : undefined;
  if (!earlier && ('identity' in found || found.kind !== 'empty')) {
    const held = 'identity' in found ? describeWorld(found.identity) : 'a world';
    throw new Error(`the store already holds ${held}; restore into an empty one, such as a new --data or --namespace`);
  }
  const identity: StoredIdentity = { ...newIdentity({}), state: 'restoring' };
  // First, so that the earlier restore cannot call the store whole once any of its data has gone.
  const revision = await writeIdentity(store, identity, earlier?.revision);
  if (revision === undefined)
    throw new Error('another process began to use the store meanwhile; stop it, and restore into an empty store');
  if (earlier) await Promise.all([...MARKED_BUCKETS.map((name) => store.clear(name)), store.clear('world', revision)]);
  await acceptTruncations(store);
  return identity.storeId;
}

/** Makes a store a world of that game and protocol id, unless another restore has taken it over since it got `storeId`. */
export async function finishRestore(store: BackingStore, storeId: string, names: WorldNames): Promise<StoredIdentity> {
  const entry = await readIdentityEntry(store);
  const identity = { ...newIdentity(names), storeId };
  if (entry?.identity.storeId !== storeId || !(await markBuckets(store, { identity, revision: entry.revision })))
    throw new Error('another restore has taken the store over');
  return { ...identity, state: 'whole' };
}

/** Resolves to undefined if the store holds more or less than was written. */
async function writeEntries(
  file: BackupFile,
  store: BackingStore,
  storeId: string,
  options: ProgressOptions,
): Promise<BackupSummary | undefined> {
  const world = await store.bucket('world');
  const checkIsOurs = async (): Promise<void> => {
    const entry = await readIdentityEntry({ find: () => Promise.resolve(world) });
    if (entry?.identity.storeId !== storeId) throw new Error('the store has lost its identity');
  };
  const buckets: Record<string, CountedBucket> = {};
  for (const name of WORLD_BUCKETS) {
    await checkIsOurs();
    const bucket = await store.bucket(name);
    buckets[name] = { bucket, firstRevision: await bucket.put(PROBE_KEY, EMPTY), writes: 0 };
  }

  const writeOne = ({ bucket: name, key, value }: BackupEntry): Promise<unknown> => {
    buckets[name].writes++;
    return value ? buckets[name].bucket.put(key, value) : buckets[name].bucket.delete(key);
  };
  const write = async (entries: readonly BackupEntry[]): Promise<void> => {
    // Writes that are in flight together have no order, so only the last of each key is made.
    const latest = [...new Map(entries.map((entry) => [`${entry.bucket} ${entry.key}`, entry])).values()];
    while (latest.length > 0) {
      await checkIsOurs();
      await Promise.all(latest.splice(0, MAX_WRITES).map(writeOne));
    }
  };
  const summary = await file.read('restoring', write, options);
  const areExact = await Promise.all(Object.values(buckets).map(hasOnlyOwnWrites));
  await checkIsOurs();
  return areExact.includes(false) ? undefined : summary;
}

/** Says what has become of the store. Undefined if it is whole after all, and only the answer to the last write was lost. */
async function describeFailure(reason: string, store: BackingStore, storeId: string): Promise<string | undefined> {
  const identity = (await readIdentityEntry(store).catch(() => undefined))?.identity;
  if (identity === undefined) return `${reason}. The restore may be incomplete; run this again`;
  if (identity.storeId === storeId) {
    if (identity.state === 'whole') return undefined;
    return `${reason}. The store is half restored, and no service will start on it; run this again`;
  }
  if (identity.state === 'restoring')
    return 'another restore has taken the store over, so this one has stopped; go by what that one says';
  return (
    'another restore took the store over and has finished, and the last writes of this one may have come after it. ' +
    'Restore again, into a new --data or --namespace'
  );
}

/** Each write takes one revision, so two probes show whether any other was made between them. A purge removes the first. */
async function hasOnlyOwnWrites({ bucket, firstRevision, writes }: CountedBucket): Promise<boolean> {
  const lastRevision = await bucket.update(PROBE_KEY, EMPTY, firstRevision);
  if (lastRevision !== firstRevision + writes + 1) return false;
  await bucket.delete(PROBE_KEY);
  return true;
}
