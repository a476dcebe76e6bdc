import { chacha20poly1305, xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { Crypto, ROW_DATAGRAM_BYTES, type PacketBatch, type PacketCipher } from '../packet-batch.ts';

// netcode's encryption: the ciphers of its tokens and packets, and the preamble that both authenticate.

export const KEY_BYTES = 32;
export const TAG_BYTES = 16;
export const NONCE_BYTES = 12;
export const EXTENDED_NONCE_BYTES = 24;
const SEQUENCE_BYTES = 8;
const NONCE_SEQUENCE_AT = NONCE_BYTES - SEQUENCE_BYTES;

/** `NETCODE 1.02` and a zero byte. */
export const VERSION = Uint8Array.from('NETCODE 1.02\0', (character) => character.charCodeAt(0));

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

/** An authenticated cipher that works in place. `box` is the text followed by its 16-byte tag. */
export interface Aead {
  seal(box: Uint8Array, associated: Uint8Array, nonce: Uint8Array, key: Uint8Array): void;
  /** Returns false if the tag is wrong, and `box` is then of no use. */
  open(box: Uint8Array, associated: Uint8Array, nonce: Uint8Array, key: Uint8Array): boolean;
}

/** The ciphers of netcode's two kinds of token. */
export interface TokenAead {
  /** XChaCha20-Poly1305, for connect tokens. */
  readonly xchacha: Aead;
  /** ChaCha20-Poly1305 (IETF), for challenge tokens. */
  readonly chacha: Aead;
}

function nobleAead(cipher: typeof chacha20poly1305): Aead {
  return {
    seal(box, associated, nonce, key) {
      cipher(key, nonce, associated).encrypt(box.subarray(0, -TAG_BYTES), box);
    },
    open(box, associated, nonce, key) {
      const keyed = cipher(key, nonce, associated);
      try {
        keyed.decrypt(box, box.subarray(0, -TAG_BYTES));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Pure JavaScript, so it runs wherever the client does. */
export const portableAead: TokenAead = { xchacha: nobleAead(xchacha20poly1305), chacha: nobleAead(chacha20poly1305) };

/** A packet cipher that calls `aead`, which must be ChaCha20-Poly1305 (IETF), once for each row. */
export function rowCipher(protocolId: bigint, aead: Aead): PacketCipher {
  const associated = withPreamble(protocolId, 1);
  const nonce = new Uint8Array(NONCE_BYTES);

  /** Sets the nonce and associated data for a row, and returns its body and tag unless it is malformed. */
  function prepare(batch: PacketBatch, row: number): Uint8Array | undefined {
    const { bytes } = batch;
    const start = batch.start(row);
    const length = batch.length(row);
    const sequenceBytes = bytes[start] >> 4;
    if (sequenceBytes < 1 || sequenceBytes > SEQUENCE_BYTES) return undefined;
    if (length < 1 + sequenceBytes + TAG_BYTES || length > ROW_DATAGRAM_BYTES) return undefined;
    associated[PREAMBLE_BYTES] = bytes[start];
    for (let i = 0; i < SEQUENCE_BYTES; i++)
      nonce[NONCE_SEQUENCE_AT + i] = i < sequenceBytes ? bytes[start + 1 + i] : 0;
    return bytes.subarray(start + 1 + sequenceBytes, start + length);
  }

  function run(batch: PacketBatch, isSealing: boolean): void {
    for (let row = 0; row < batch.count; row++) {
      if (batch.crypto(row) !== Crypto.pending) continue;
      const box = prepare(batch, row);
      if (box && isSealing) aead.seal(box, associated, nonce, batch.key(row));
      const isDone = box && (isSealing || aead.open(box, associated, nonce, batch.key(row)));
      batch.setCrypto(row, isDone ? Crypto.done : Crypto.failed);
    }
  }

  return { seal: (batch) => run(batch, true), open: (batch) => run(batch, false) };
}

/** The packet cipher in pure JavaScript. */
export function portableCipher(protocolId: bigint): PacketCipher {
  return rowCipher(protocolId, portableAead.chacha);
}
