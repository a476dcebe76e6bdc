/** A packed field does not match its layout. */
export class MalformedRowsError extends Error {
  override readonly name = 'MalformedRowsError';
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** A buffer that grows as rows are appended, and is reused from tick to tick. */
export class PackedBytes {
  bytes = new Uint8Array(4096);
  view = viewOf(this.bytes);
  length = 0;

  /** Appends `count` bytes and returns their offset. It may replace `bytes` and `view`. */
  append(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      const grown = new Uint8Array(this.length * 2);
      grown.set(this.bytes);
      this.bytes = grown;
      this.view = viewOf(grown);
    }
    return at;
  }

  /** Empties the buffer and returns what it held, which is valid until the next `append`. */
  take(): Uint8Array {
    const taken = this.bytes.subarray(0, this.length);
    this.length = 0;
    return taken;
  }
}
