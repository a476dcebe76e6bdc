// A journal is a series of frames (see framing.ts), little-endian. The first holds the head, and each later one a record.
//
//   frame   | body bytes u32 | CRC-32 of that u32 | CRC-32 of the body | body |
//   head    | "fraynet-kv" | version u16 | last revision f64 |
//   record  | revision f64 | expiry in Unix ms f64 | key bytes u32 | key UTF-16 | value |
import { read } from 'node:fs';
import { promisify } from 'node:util';
import { frameBytes, hasIntactBody, isBlank, sealFrame } from '../framing.ts';

const FRAME = { bodyBytes: 0, headerCrc: 4, bodyCrc: 8, body: 12 } as const;
const HEAD = { version: 10, lastRevision: 12, end: 20 } as const;
const RECORD = { revision: 0, expiry: 8, keyBytes: 16, key: 20 } as const;
const MAGIC = 'fraynet-kv';
const VERSION = 1;

/** What is read at a time, unless no record ends in it. The larger is more than the largest record. */
const SMALL_PIECE_BYTES = 64 * 1024;
export const PIECE_BYTES = 2 * 1024 * 1024;

export interface JournalRecord {
  readonly key: string;
  readonly value: Uint8Array;
  readonly revision: number;
  /** Infinity for a key that lasts, and -Infinity for a deletion. */
  readonly expiresAtUnixMs: number;
}

interface JournalPiece {
  /** The highest revision that had been given when the file was begun. Only the first piece has one other than 0. */
  readonly headRevision: number;
  readonly records: JournalRecord[];
  /** Where in the file its last record ends. */
  readonly end: number;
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

/** Decodes the whole frames in a piece of a journal, which begins with the frame at byte `start` of the file. */
export function decodePiece(piece: Buffer, start: number): JournalPiece {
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
  return { headRevision, records, end: start + bytes };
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
  fill(bytes.subarray(FRAME.body));
  return sealFrame(FRAME, bytes);
}

function bodyAt(piece: Buffer, offset: number, pieceStart: number): Buffer | undefined {
  const rest = piece.subarray(offset);
  if (rest.length < FRAME.body || isBlank(rest)) return undefined;
  const end = frameBytes(FRAME, rest);
  if (end !== undefined && end > rest.length) return undefined;
  if (end !== undefined && hasIntactBody(FRAME, rest.subarray(0, end))) return rest.subarray(FRAME.body, end);
  throw new Error(`it is damaged at byte ${pieceStart + offset}`);
}

/**
 * Yields the records in the first `size` bytes of a journal, in flat memory. A last write that was cut short is left out,
 * and any other damage throws.
 */
export async function* scanJournal(descriptor: number, size: number): AsyncGenerator<JournalPiece> {
  const buffer = Buffer.allocUnsafe(Math.min(size, PIECE_BYTES));
  const readAt = async (at: number, most: number): Promise<Buffer> =>
    buffer.subarray(0, (await promisify(read)(descriptor, buffer, 0, Math.min(most, size - at), at)).bytesRead);
  let [end, pieceBytes] = [0, SMALL_PIECE_BYTES];
  do {
    const piece = decodePiece(await readAt(end, pieceBytes), end);
    if (piece.end === end && pieceBytes === PIECE_BYTES) break;
    pieceBytes = piece.end === end ? PIECE_BYTES : SMALL_PIECE_BYTES;
    end = piece.end;
    yield piece;
  } while (end < size);
  // A power cut can leave zeros at the end. Zeros with records after them are damage.
  for (let at = end + PIECE_BYTES; at < size; at += PIECE_BYTES)
    if (!isBlank(await readAt(at, PIECE_BYTES))) throw new Error(`it is damaged at byte ${end}`);
}
