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

  /** Appends a short run of bytes, and returns its offset. For a datagram's worth, this beats making a subarray. */
  appendCopy(source: DataView, start: number, length: number): number {
    const at = this.append(length);
    const { view } = this;
    let i = 0;
    for (; i + 4 <= length; i += 4) view.setInt32(at + i, source.getInt32(start + i, true), true);
    for (; i < length; i++) view.setUint8(at + i, source.getUint8(start + i));
    return at;
  }

  /** Empties the buffer and returns what it held, which is valid until the next `append`. */
  take(): Uint8Array {
    const taken = this.bytes.subarray(0, this.length);
    this.length = 0;
    return taken;
  }
}

/** The base of each writer of rows. */
export class RowsWriter {
  protected readonly out = new PackedBytes();

  get length(): number {
    return this.out.length;
  }

  get isEmpty(): boolean {
    return this.out.length === 0;
  }

  /** Empties the writer. The rows are valid until the next one is added. */
  take(): Uint8Array {
    return this.out.take();
  }
}

// Arrays of numbers go into byte fields as they lie in memory, which is little-endian wherever Node runs a server.

export function bytesOf(numbers: Int32Array | Float64Array): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

/** A copy. Throws `MalformedRowsError` unless there are exactly `count` lanes. */
export function lanesOf(bytes: Uint8Array, count = bytes.length >> 2): Int32Array {
  if (bytes.length !== 4 * count) throw new MalformedRowsError(`${bytes.length} bytes are not ${count} lanes`);
  return new Int32Array(new Uint8Array(bytes).buffer);
}

/** A copy. Throws `MalformedRowsError` unless they make rows of `width` whole numbers, none negative. */
export function wholeNumbersOf(bytes: Uint8Array, width: number): Float64Array {
  if (bytes.length % (8 * width) !== 0) throw new MalformedRowsError(`${bytes.length} bytes are not whole rows`);
  const numbers = new Float64Array(new Uint8Array(bytes).buffer);
  if (numbers.every((number) => Number.isSafeInteger(number) && number >= 0)) return numbers;
  throw new MalformedRowsError('an id or a tick is not a whole number');
}
