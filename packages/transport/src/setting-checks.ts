import { KEY_BYTES } from './aead.ts';

export function checkPrivateKey(key: Uint8Array): void {
  if (key.length !== KEY_BYTES) throw new RangeError(`the private key has ${key.length} bytes; it needs ${KEY_BYTES}`);
}

/** Throws unless `value` is a whole number from `min` to `max`. */
export function checkWhole(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new RangeError(`${name} is ${value}; it must be a whole number from ${min} to ${max}`);
  }
}
