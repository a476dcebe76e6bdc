import { hexToBytes } from '@noble/ciphers/utils.js';
import { KEY_BYTES } from './aead.ts';

const KEY_DIGITS = 2 * KEY_BYTES;

/** Reads the text of a key file, which `what` names. No error shows any of it: it may be a real key with one slip. */
export function parsePrivateKey(text: string, what: string): Uint8Array {
  const digits = text.replace(/\s/g, '').replace(/^0x/i, '');
  const isHex = /^[0-9a-f]*$/i.test(digits);
  if (isHex && digits.length === KEY_DIGITS) return hexToBytes(digits);
  throw new RangeError(
    `${what} must hold ${KEY_DIGITS} hex digits, but holds ${isHex ? digits.length : 'other characters'}; ` +
      'make one with `fraynet key FILE`',
  );
}

export function checkPrivateKey(key: Uint8Array): void {
  if (key.length !== KEY_BYTES) throw new RangeError(`the private key has ${key.length} bytes; it needs ${KEY_BYTES}`);
}

/** Throws unless `value` is a whole number from `min` to `max`. */
export function checkWhole(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new RangeError(`${name} is ${value}; it must be a whole number from ${min} to ${max}`);
  }
}
