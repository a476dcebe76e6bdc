import type { PacketBatch, PacketOutbox, Route } from '../packet-batch.ts';
import { TAG_BYTES } from './ciphers.ts';
import { CHALLENGE_BYTES } from './tokens.ts';

/*
 * Every netcode packet but the request:
 *
 *   | sequence length << 4, type | sequence, 1 to 8 bytes, little-endian | body | tag (16) |
 *
 * A sequence is handled as two unsigned 32-bit halves, since a double cannot hold it and a BigInt allocates.
 */
export const PacketType = {
  request: 0,
  denied: 1,
  challenge: 2,
  response: 3,
  keepAlive: 4,
  payload: 5,
  disconnect: 6,
} as const;
export type PacketType = (typeof PacketType)[keyof typeof PacketType];

export const MAX_PAYLOAD_BYTES = 1200;
export const KEEP_ALIVE_BYTES = 8;
const MAX_SEQUENCE_BYTES = 8;
const MIN_BODY_BYTES = [0, 0, CHALLENGE_BYTES, CHALLENGE_BYTES, KEEP_ALIVE_BYTES, 1, 0];

/** The type of a row's packet, or undefined unless it is an encrypted packet of a size that its type allows. */
export function encryptedType(batch: PacketBatch, row: number): PacketType | undefined {
  const prefix = batch.bytes[batch.start(row)];
  const type = prefix & 0xf;
  const sequenceBytes = prefix >> 4;
  if (type === PacketType.request || type > PacketType.disconnect) return undefined;
  if (sequenceBytes < 1 || sequenceBytes > MAX_SEQUENCE_BYTES) return undefined;
  const bodyBytes = batch.length(row) - 1 - sequenceBytes - TAG_BYTES;
  const maxBodyBytes = type === PacketType.payload ? MAX_PAYLOAD_BYTES : MIN_BODY_BYTES[type];
  return bodyBytes >= MIN_BODY_BYTES[type] && bodyBytes <= maxBodyBytes ? (type as PacketType) : undefined;
}

export function sequenceLow(batch: PacketBatch, row: number): number {
  return sequenceHalf(batch.bytes, batch.start(row), 0);
}

export function sequenceHigh(batch: PacketBatch, row: number): number {
  return sequenceHalf(batch.bytes, batch.start(row), 4);
}

function sequenceHalf(bytes: Uint8Array, start: number, skipped: number): number {
  let half = 0;
  for (let i = Math.min(bytes[start] >> 4, skipped + 4); i > skipped; i--) half = (half << 8) | bytes[start + i];
  return half >>> 0;
}

/** Where the row's body starts in `batch.bytes`. */
export function bodyStart(batch: PacketBatch, row: number): number {
  const start = batch.start(row);
  return start + 1 + (batch.bytes[start] >> 4);
}

export function bodyEnd(batch: PacketBatch, row: number): number {
  return batch.start(row) + batch.length(row) - TAG_BYTES;
}

/** Writes the prefix and the sequence, and returns where the body goes. */
export function writeHeader(batch: PacketBatch, row: number, type: PacketType, low: number, high: number): number {
  const { bytes } = batch;
  const start = batch.start(row);
  const sequenceBytes = high === 0 ? 4 - (Math.clz32(low | 1) >> 3) : 8 - (Math.clz32(high) >> 3);
  bytes[start] = (sequenceBytes << 4) | type;
  for (let i = 0; i < sequenceBytes; i++) bytes[start + 1 + i] = (i < 4 ? low : high) >>> (8 * (i & 3));
  return start + 1 + sequenceBytes;
}

/** Completes a row whose body ends at `end`, to be sealed with `key`. Returns the datagram's length. */
export function finishPacket(batch: PacketBatch, row: number, end: number, key: Uint8Array): number {
  batch.setKey(row, key);
  return setBodyEnd(batch, row, end);
}

/** Returns the datagram's length. */
export function setBodyEnd(batch: PacketBatch, row: number, end: number): number {
  const length = end + TAG_BYTES - batch.start(row);
  batch.setLength(row, length);
  return length;
}

/** Puts a whole packet in the outbox, to be sealed with `key`. It is for a handshake, which has no link yet. */
export function sendPacket(
  outbox: PacketOutbox,
  { socket, address }: Route,
  { type, sequence, body }: { type: PacketType; sequence: bigint; body: Uint8Array },
  key: Uint8Array,
): void {
  const { batch } = outbox;
  const row = outbox.add(socket);
  const at = writeHeader(batch, row, type, Number(sequence & 0xffffffffn), Number(sequence >> 32n));
  batch.setAddress(row, address);
  batch.bytes.set(body, at);
  finishPacket(batch, row, at + body.length, key);
}
