// A value that is over the store's limit is compressed. If it still is, it goes into other keys in parts, and its own key
// then names those. So one compare-and-swap still changes all of it.
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { MAX_VALUE_BYTES, type Bucket, type StoreEntry } from './store.ts';

const GZIP_START = Buffer.of(0x1f, 0x8b);
const POINTER = /^parts (?<id>[0-9a-f-]{36}) (?<count>\d{1,4})$/;
const MAX_POINTER_BYTES = 64;
/** A writer may delete the parts between two reads, once it has replaced them. */
const MAX_READS = 3;

/**
 * Lets a bucket whose values are JSON hold any size. A writer must have read the value that it replaces, or the old parts
 * are left behind.
 */
export function withLargeValues(bucket: Bucket, parts: Bucket): Bucket {
  /** By key: the parts that its value had when it was last read or written here. */
  const known = new LRUCache<string, string[]>({ max: 4096 });
  const discard = (keys: readonly string[]): Promise<unknown> =>
    Promise.allSettled(keys.map((key) => parts.delete(key)));

  async function get(key: string): Promise<StoreEntry | undefined> {
    for (let reads = 0; reads < MAX_READS; reads++) {
      const entry = await bucket.get(key);
      if (!entry) return undefined;
      const { value, revision } = entry;
      const keys = partKeysOf(value);
      if (keys.length === 0) return GZIP_START.equals(value.subarray(0, 2)) ? unpack(value, revision) : entry;
      known.set(key, keys);
      const found: Uint8Array[] = [];
      for (const part of keys) found.push((await parts.get(part))?.value ?? new Uint8Array(0));
      if (found.every(({ length }) => length > 0)) return unpack(Buffer.concat(found), revision);
    }
    throw new Error(`a part of the value of ${JSON.stringify(key)} is missing`);
  }

  async function write<Revision extends number | undefined>(
    key: string,
    value: Uint8Array,
    store: (value: Uint8Array) => Promise<Revision>,
  ): Promise<Revision> {
    const old = known.get(key);
    const own = value.length > MAX_VALUE_BYTES ? await pack(value) : value;
    const keys = partKeysOf(own);
    // After an error nobody knows whether the key names the new parts or the old, so both stay.
    const revision = await store(own);
    if (revision !== undefined && keys.length > 0) known.set(key, keys);
    else if (revision !== undefined) known.delete(key);
    const unused = revision === undefined ? keys : (old ?? []);
    if (unused.length > 0) await discard(unused);
    return revision;
  }

  async function pack(value: Uint8Array): Promise<Uint8Array> {
    const packed = await promisify(gzip)(value);
    if (packed.length <= MAX_VALUE_BYTES) return packed;
    const pointer = Buffer.from(`parts ${randomUUID()} ${Math.ceil(packed.length / MAX_VALUE_BYTES)}`);
    const keys = partKeysOf(pointer);
    for (const [index, key] of keys.entries()) {
      await parts
        .put(key, packed.subarray(index * MAX_VALUE_BYTES, (index + 1) * MAX_VALUE_BYTES))
        .catch(async (error: unknown) => {
          await discard(keys.slice(0, index + 1));
          throw error;
        });
    }
    return pointer;
  }

  return {
    get,
    create: (key, value) => write(key, value, (own) => bucket.create(key, own)),
    update: (key, value, revision) => write(key, value, (own) => bucket.update(key, own, revision)),
    put: (key, value) => write(key, value, (own) => bucket.put(key, own)),
    delete: (key) => bucket.delete(key),
  };
}

/** What is damaged is passed on as it is, for its reader to report. */
async function unpack(packed: Uint8Array, revision: number): Promise<StoreEntry> {
  return { value: await promisify(gunzip)(packed).catch(() => packed), revision };
}

function partKeysOf(value: Uint8Array): string[] {
  const found = value.length > MAX_POINTER_BYTES ? undefined : POINTER.exec(Buffer.from(value).toString())?.groups;
  return found ? Array.from({ length: Number(found.count) }, (_, index) => `part-${found.id}-${index}`) : [];
}
