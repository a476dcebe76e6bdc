import { errorMessage } from '../error-message.ts';
import type { BackingStore, Bucket } from '../store/store.ts';
import { beginRestore, finishRestore, WORLD_BUCKETS } from '../store/world-identity.ts';
import type { BackupFile, JobOptions } from './backup-file.ts';
import type { BackupEntry } from './backup-format.ts';

/** Writes in flight. A server that syncs each one must get through them all within a call's 2 s. */
const MAX_WRITES = 64;

/** Puts a backup that has passed its `check` into an empty store. Until it is all there, no service starts on the store. */
export async function restoreBackup(file: BackupFile, store: BackingStore, options: JobOptions = {}): Promise<void> {
  await beginRestore(store);
  try {
    const buckets: Record<string, Bucket> = {};
    for (const name of WORLD_BUCKETS) buckets[name] = await store.bucket(name);

    const write = async (entries: readonly BackupEntry[]): Promise<void> => {
      // Writes that are in flight together have no order, so only the last of each key is made.
      const latest = [...new Map(entries.map((entry) => [`${entry.bucket} ${entry.key}`, entry])).values()];
      while (latest.length > 0) {
        const writes = latest.splice(0, MAX_WRITES).map(async ({ bucket, key, value }) => {
          await (value ? buckets[bucket].put(key, value) : buckets[bucket].delete(key));
        });
        await Promise.all(writes);
      }
    };
    await finishRestore(store, await file.read('restoring', write, options));
  } catch (error) {
    const reason = options.signal?.aborted === true ? 'interrupted' : errorMessage(error);
    throw new Error(`${reason}. The store is half restored, and no service will start on it; run this again`, {
      cause: error,
    });
  }
}
