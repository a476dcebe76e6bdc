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

/** Durable keys with compare-and-swap, shared by every service of a cluster. */
export interface Store {
  /** Opens or creates a bucket. With `ttlMs`, a key lasts at least that long after its last write, then goes. */
  bucket(name: string, options?: { readonly ttlMs?: number }): Promise<Bucket>;
  close(): Promise<void>;
}
