import type { Bucket, StoreEntry } from './store.ts';

/** A call to a bucket as data, which is how a core that does no I/O makes one. */
export type BucketRequest =
  | { readonly op: 'get' | 'delete'; readonly key: string }
  | { readonly op: 'put'; readonly key: string; readonly value: Uint8Array }
  /** Writes only at that revision, or with 0 only if the key is absent. */
  | { readonly op: 'swap'; readonly key: string; readonly value: Uint8Array; readonly revision: number };

/** The reply has no revision if the key is absent, or a swap did not write. */
export async function askBucket(bucket: Bucket, request: BucketRequest): Promise<Partial<StoreEntry>> {
  const { key } = request;
  if (request.op === 'put') return { revision: await bucket.put(key, request.value) };
  if (request.op === 'swap') {
    const { value, revision } = request;
    return { revision: await (revision === 0 ? bucket.create(key, value) : bucket.update(key, value, revision)) };
  }
  if (request.op === 'get') return (await bucket.get(key)) ?? {};
  await bucket.delete(key);
  return {};
}
