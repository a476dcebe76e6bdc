// What tools need and the services' `Store` leaves out: all of a bucket's keys, and a copy of the whole.
import { existsSync } from 'node:fs';
import { journalPath } from '../journal.ts';
import { isStoreOwnKey } from '../world-identity.ts';
import { folderSnapshot } from './folder-snapshot.ts';
import { JournalReader } from './journal-reader.ts';
import { natsSnapshot, type NatsStreams } from './nats-snapshot.ts';
import type { Snapshot } from './snapshot.ts';
import { StreamReader } from './stream-reader.ts';

/** Reads a store without changing its data, and without the lock of its folder. */
export interface StoreContents {
  hasBucket(bucket: string): Promise<boolean>;
  /**
   * Yields each key once, and none that was written after the start, so the caller may rewrite or delete the keys that
   * it is given. On NATS that also leaves out a key that another process rewrites before its turn. The store's own
   * keys are left out.
   */
  keys(bucket: string): AsyncIterable<string>;
  snapshot(signal?: AbortSignal): Snapshot;
}

export function natsContents(nats: NatsStreams): StoreContents {
  const readerOf = (bucket: string): StreamReader =>
    new StreamReader(nats.connection, nats.kvNameOf(bucket), { keysOnly: true });
  return {
    hasBucket: async (bucket) => (await readerOf(bucket).info()) !== undefined,
    snapshot: (signal) => natsSnapshot(nats, signal),
    async *keys(bucket) {
      const reader = readerOf(bucket);
      try {
        for await (const writes of reader.readTo((await reader.info())?.state.last_seq ?? 0))
          for (const { key, value } of writes) if (value && !isStoreOwnKey(bucket, key)) yield key;
      } finally {
        await reader.close();
      }
    },
  };
}

/** `dir` is the embedded store's folder. */
export function folderContents(dir: string): StoreContents {
  return {
    hasBucket: (bucket) => Promise.resolve(existsSync(journalPath(dir, bucket))),
    snapshot: (signal) => folderSnapshot(dir, signal),
    async *keys(bucket) {
      const keys = new Set<string>();
      const reader = new JournalReader(dir, bucket);
      try {
        for await (const writes of reader.read())
          for (const { key, value } of writes) keys[value ? 'add' : 'delete'](key);
      } finally {
        reader.close();
      }
      for (const key of keys) if (!isStoreOwnKey(bucket, key)) yield key;
    },
  };
}
