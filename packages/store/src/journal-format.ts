// A journal is a series of frames, little-endian. The first holds the head, and each later one a record.
//
//   frame   | body bytes u32 | CRC-32 of that u32 | CRC-32 of the body | body |
//   head    | "fraynet-kv" | version u16 | last revision f64 |
//   record  | revision f64 | expiry in Unix ms f64 | key bytes u32 | key UTF-16 | value |
//
// The length has a checksum of its own, to tell a damaged length from a last write that a crash cut short.
import { crc32 } from 'node:zlib';

const FRAME = { length: 0, lengthCrc: 4, bodyCrc: 8, body: 12 } as const;
const HEAD = { version: 10, lastRevision: 12, end: 20 } as const;
const RECORD = { revision: 0, expiry: 8, keyBytes: 16, key: 20 } as const;
const MAGIC = 'fraynet-kv';
const VERSION = 1;

export interface JournalRecord {
  readonly key: string;
  readonly value: Uint8Array;
  readonly revision: number;
  /** Infinity for a key that lasts, and -Infinity for a deletion. */
  readonly expiresAtUnixMs: number;
}

export function recordBytes({ key, value }: Pick<JournalRecord, 'key' | 'value'>): number {
  return FRAME.body + RECORD.key + 2 * key.length + value.length;
}

export function encodeHead(lastRevision: number): Buffer {
  return frame(HEAD.end, (body) => {
    body.write(MAGIC, 'latin1');
    body.writeUInt16LE(VERSION, HEAD.version);
    body.writeDoubleLE(lastRevision, HEAD.lastRevision);
  });
}

export function encodeRecord(record: JournalRecord): Buffer {
  return frame(recordBytes(record) - FRAME.body, (body) => {
    // UTF-8 would merge keys that differ in a lone surrogate.
    const keyBytes = body.write(record.key, RECORD.key, 'utf16le');
    body.writeDoubleLE(record.revision, RECORD.revision);
    body.writeDoubleLE(record.expiresAtUnixMs, RECORD.expiry);
    body.writeUInt32LE(keyBytes, RECORD.keyBytes);
    body.set(record.value, RECORD.key + keyBytes);
  });
}

/**
 * Decodes the whole frames in a piece of a journal, which begins with the frame at byte `start` of the file. `bytes` is
 * how much of the piece they take. Only the first piece has a `headRevision` other than 0.
 */
export function decodePiece(
  piece: Buffer,
  start: number,
): { headRevision: number; records: JournalRecord[]; bytes: number } {
  let [headRevision, bytes] = [0, 0];
  if (start === 0) {
    const head = bodyAt(piece, 0, start);
    if (head?.toString('latin1', 0, HEAD.version) !== MAGIC) throw new Error('it is not a Fraynet store file');
    const version = head.readUInt16LE(HEAD.version);
    if (version !== VERSION) throw new Error(`it has format version ${version}, and this Fraynet reads ${VERSION}`);
    headRevision = head.readDoubleLE(HEAD.lastRevision);
    bytes = FRAME.body + head.length;
  }
  const records: JournalRecord[] = [];
  for (let body = bodyAt(piece, bytes, start); body !== undefined; body = bodyAt(piece, bytes, start)) {
    records.push(decodeRecord(body));
    bytes += FRAME.body + body.length;
  }
  return { headRevision, records, bytes };
}

function decodeRecord(body: Buffer): JournalRecord {
  const valueOffset = RECORD.key + body.readUInt32LE(RECORD.keyBytes);
  return {
    key: body.toString('utf16le', RECORD.key, valueOffset),
    value: new Uint8Array(body.subarray(valueOffset)),
    revision: body.readDoubleLE(RECORD.revision),
    expiresAtUnixMs: body.readDoubleLE(RECORD.expiry),
  };
}

function frame(bodyBytes: number, fill: (body: Buffer) => void): Buffer {
  const bytes = Buffer.alloc(FRAME.body + bodyBytes);
  const body = bytes.subarray(FRAME.body);
  fill(body);
  bytes.writeUInt32LE(bodyBytes, FRAME.length);
  bytes.writeUInt32LE(crc32(bytes.subarray(FRAME.length, FRAME.lengthCrc)), FRAME.lengthCrc);
  bytes.writeUInt32LE(crc32(body), FRAME.bodyCrc);
  return bytes;
}

function bodyAt(piece: Buffer, offset: number, pieceStart: number): Buffer | undefined {
  const rest = piece.subarray(offset);
  // After a power cut, a file can have its new length but zeros in place of its new data.
  if (rest.length < FRAME.body || rest.every((byte) => byte === 0)) return undefined;
  if (crc32(rest.subarray(FRAME.length, FRAME.lengthCrc)) === rest.readUInt32LE(FRAME.lengthCrc)) {
    const end = FRAME.body + rest.readUInt32LE(FRAME.length);
    if (end > rest.length) return undefined;
    const body = rest.subarray(FRAME.body, end);
    if (crc32(body) === rest.readUInt32LE(FRAME.bodyCrc)) return body;
  }
  throw new Error(`it is damaged at byte ${pieceStart + offset}`);
}
