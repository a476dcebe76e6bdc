/** What fits a NATS message with its headers. The embedded store shares it, so that both take the same data. */
export const MAX_VALUE_BYTES = 1_000_000;

export function checkValueSize(value: Uint8Array): void {
  if (value.length > MAX_VALUE_BYTES) {
    throw new RangeError(`a value has ${value.length} bytes, over the store's limit of ${MAX_VALUE_BYTES}`);
  }
}

/** A name becomes that of a file or a stream, on file systems that may ignore case. */
export function checkBucketName(name: string): void {
  if (!/^[a-z0-9_-]{1,64}$/.test(name)) {
    throw new RangeError(`${JSON.stringify(name)} is not a bucket name: use 1 to 64 of a-z, 0-9, _ and -`);
  }
}
