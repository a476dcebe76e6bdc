const FIRST_BYTES = 64 * 1024;

/** Holds all connections' inputs until the next uplink, side by side, so that a tick's worth takes few cache lines. */
export class InputStore {
  bytes = new Uint8Array(FIRST_BYTES);
  #usedBytes = 0;

  /** Returns where `length` bytes start that are the caller's until `clear`. It may replace `bytes`. */
  reserve(length: number): number {
    const start = this.#usedBytes;
    this.#usedBytes += length;
    if (this.#usedBytes > this.bytes.length) {
      const grown = new Uint8Array(2 * this.#usedBytes);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    return start;
  }

  clear(): void {
    this.#usedBytes = 0;
  }
}
