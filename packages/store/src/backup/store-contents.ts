// What tools need and the services' `Store` leaves out: all of a bucket's keys, and a copy of the whole world.

/** One write of a bucket's log. It supersedes the earlier ones of its key. */
export interface KeyWrite {
  readonly key: string;
  /** Undefined for a deletion. */
  readonly value: Uint8Array | undefined;
}

/** Some writes of one bucket, in their order. */
export interface BucketWrites {
  readonly bucket: string;
  readonly writes: readonly KeyWrite[];
}

/**
 * Yields writes that, applied in order, give all of a world's buckets as they were at one instant: what a crash of
 * everything would have left then. `share` says how far it is, from 0 to 1.
 */
export type Snapshot = AsyncIterable<BucketWrites & { readonly share: number }>;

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
