import { join } from 'node:path';
import { FileBucket } from './file-bucket.ts';
import { lockFolder } from './folder-lock.ts';
import { Journal } from './journal.ts';
import { checkBucketName } from './store-limits.ts';
import type { Bucket, Store } from './store.ts';

/** The store of services that share a process: one journal per bucket, in a folder that no other process may use. */
export async function openFileStore(dir: string): Promise<Store> {
  const unlock = await lockFolder(dir);
  const buckets = new Map<string, Promise<FileBucket>>();
  let closing: Promise<void> | undefined;

  async function load(name: string): Promise<FileBucket> {
    const { journal, contents } = await Journal.open(join(dir, `${name}.kv`));
    return new FileBucket(journal, contents);
  }

  async function close(): Promise<void> {
    await Promise.allSettled([...buckets.values()].map(async (bucket) => (await bucket).close()));
    await unlock();
  }

  return {
    async bucket(name, { ttlMs = Infinity } = {}): Promise<Bucket> {
      checkBucketName(name);
      if (closing !== undefined) throw new Error('the store is closed');
      const loading = buckets.get(name) ?? load(name);
      buckets.set(name, loading);
      const bucket = await loading;
      return {
        get: (key) => bucket.get(key),
        create: (key, value) => bucket.write({ key, value, ttlMs, expectedRevision: undefined }),
        update: (key, value, expectedRevision) => bucket.write({ key, value, ttlMs, expectedRevision }),
        put: (key, value) => bucket.put({ key, value, ttlMs }),
        delete: (key) => bucket.delete(key),
      };
    },
    close: () => (closing ??= close()),
  };
}
