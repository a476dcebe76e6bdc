import { NONCE_BYTES, portableAead, TAG_BYTES, type Aead } from './aead.ts';
import { PREAMBLE_BYTES, withPreamble } from './netcode/version.ts';
import { Crypto, ROW_DATAGRAM_BYTES, type PacketBatch } from './packet-batch.ts';
import type { PacketCipher } from './packet-cipher.ts';

const SEQUENCE_BYTES = 8;
const NONCE_SEQUENCE_AT = NONCE_BYTES - SEQUENCE_BYTES;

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

  return {
    seal(batch) {
      for (let row = 0; row < batch.count; row++) {
        if (batch.crypto(row) !== Crypto.pending) continue;
        const box = prepare(batch, row);
        if (box) aead.seal(box, associated, nonce, batch.key(row));
        batch.setCrypto(row, box ? Crypto.done : Crypto.failed);
      }
    },
    open(batch) {
      for (let row = 0; row < batch.count; row++) {
        if (batch.crypto(row) !== Crypto.pending) continue;
        const box = prepare(batch, row);
        batch.setCrypto(row, box && aead.open(box, associated, nonce, batch.key(row)) ? Crypto.done : Crypto.failed);
      }
    },
  };
}

/** The packet cipher in pure JavaScript. */
export function portableCipher(protocolId: bigint): PacketCipher {
  return rowCipher(protocolId, portableAead.chacha);
}
