/** One write of a bucket's log. It supersedes the earlier ones of its key. */
export interface KeyWrite {
  readonly key: string;
  /** Undefined for a deletion. */
  readonly value: Uint8Array | undefined;
}
