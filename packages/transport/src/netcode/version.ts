/** `NETCODE 1.02` and a zero byte. */
export const VERSION = Uint8Array.from('NETCODE 1.02\0', (letter) => letter.charCodeAt(0));

/** The version and the protocol id: tokens, requests and all associated data start with them. */
export const PREAMBLE_BYTES = VERSION.length + 8;

/** A buffer that starts with the preamble, and has `extraBytes` of zeros after it. */
export function withPreamble(protocolId: bigint, extraBytes: number): Uint8Array {
  if (BigInt.asUintN(64, protocolId) !== protocolId) {
    throw new RangeError(`the protocol id is ${protocolId}; it must be from 0 to 2^64 - 1`);
  }
  const bytes = new Uint8Array(PREAMBLE_BYTES + extraBytes);
  bytes.set(VERSION);
  new DataView(bytes.buffer).setBigUint64(VERSION.length, protocolId, true);
  return bytes;
}

export function hasVersion(bytes: Uint8Array, at: number): boolean {
  for (let i = 0; i < VERSION.length; i++) if (bytes[at + i] !== VERSION[i]) return false;
  return true;
}
