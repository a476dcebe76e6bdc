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
