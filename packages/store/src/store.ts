// The store is a set of named buckets, each of durable keys with compare-and-swap. It lies in a folder (see folder/) or on
// JetStream (see jetstream/). Services get it through `openWorld`, which guards it against loss (see world/).

export interface StoreEntry {
  readonly value: Uint8Array;
  readonly revision: number;
}

/** Keys are any text. A call rejects when the store cannot be reached, and the outcome of a write is then unknown. */
export interface Bucket {
  get(key: string): Promise<StoreEntry | undefined>;
  /** Writes only if the key is absent. Resolves to the new revision, or to undefined if it is present. */
  create(key: string, value: Uint8Array): Promise<number | undefined>;
  /** Writes only if the key is at `revision`. Resolves to the new revision, or to undefined if it is not. */
  update(key: string, value: Uint8Array, revision: number): Promise<number | undefined>;
  /** Writes whatever is there. Resolves to the new revision. */
  put(key: string, value: Uint8Array): Promise<number>;
  /** An absent key is no error. JetStream keeps a marker of about 100 bytes until the key is written again or expires. */
  delete(key: string): Promise<void>;
}

/**
 * - `lost`: a bucket has vanished or come back empty, so every call rejects.
 * - `full`: writes fail for lack of room.
 * - `silent`: it has not answered for a long time, which is all that a nats-server with a full disk shows.
 */
export type StoreFault = 'lost' | 'full' | 'silent';

/** Durable keys with compare-and-swap, shared by every service of a cluster. */
export interface Store {
  /** Opens or creates a bucket. With `ttlMs`, a key lasts at least that long after its last write, then goes. */
  bucket(name: string, options?: { readonly ttlMs?: number }): Promise<Bucket>;
  /** Undefined while the store is sound. Only the store that services are given keeps track of it. */
  readonly fault?: StoreFault | undefined;
  close(): Promise<void>;
}

/** The files or JetStream themselves, with what it takes to tell an empty store from one that has gone. */
export interface BackingStore extends Store {
  bucket(name: string, options?: { readonly ttlMs?: number }): Promise<BackingBucket>;
  /** Opens a bucket only if it exists, and changes nothing. */
  find(name: string): Promise<BackingBucket | undefined>;
  /** Removes every key of a bucket, or those last written before a revision. Whoever had it open must open it again. */
  clear(name: string, beforeRevision?: number): Promise<void>;
}

/** A bucket's file that holds less than when its store was last closed. */
export interface Truncation {
  readonly path: string;
  /** Goes on with what is left, as if it were whole. */
  accept(): Promise<void>;
}

export interface BackingBucket extends Bucket {
  /** Set if the bucket's file is truncated, which only a store of files can tell. */
  readonly truncation?: Truncation | undefined;
  /** Like `get`, but it never writes to confirm its answer, which may be out of date while a leader changes. */
  peek(key: string): Promise<StoreEntry | undefined>;
  /** Whether it shows no trace of any key, not even of a deleted one. */
  isEmpty(): Promise<boolean>;
}

/** The stream or the file of an open bucket is no longer there. */
export class BucketGoneError extends Error {}

/** A write found no room. */
export class StoreFullError extends Error {}

/** The store did not answer, and may do so later. */
export class StoreSilentError extends Error {}

/** Some of the data of the store with that id is missing. It may come back. */
export class StoreLostError extends Error {
  readonly storeId: string;

  constructor(message: string, storeId: string) {
    super(message);
    this.storeId = storeId;
  }
}

/** What fits a NATS message with its headers. The embedded store shares it, so that both take the same data. */
export const MAX_VALUE_BYTES = 1_000_000;

export function checkValueSize(value: Uint8Array): void {
  if (value.length > MAX_VALUE_BYTES) {
    throw new RangeError(`a value has ${value.length} bytes, over the store's limit of ${MAX_VALUE_BYTES}`);
  }
}

/** A bucket's name becomes that of a file or a stream, on file systems that may ignore case. */
export function checkBucketName(name: string): void {
  if (!/^[a-z0-9_-]{1,64}$/.test(name)) {
    throw new RangeError(`${JSON.stringify(name)} is not a bucket name: use 1 to 64 of a-z, 0-9, _ and -`);
  }
}

/**
 * Wraps a check so that only one run of it is under way. Each caller gets the result of a run that began after its call,
 * and all who call during one run share the next.
 */
export function shareRuns<T>(run: () => Promise<T>): () => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    if (next) return next;
    const result = last.then(() => {
      next = undefined;
      return run();
    });
    last = result.catch(() => undefined);
    return (next = result);
  };
}
