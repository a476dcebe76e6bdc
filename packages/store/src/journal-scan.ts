import { read } from 'node:fs';
import { promisify } from 'node:util';
import { decodePiece, type JournalRecord } from './journal-format.ts';

/** What is read at a time, unless no record ends in it. The larger is more than the largest record. */
const SMALL_PIECE_BYTES = 64 * 1024;
export const PIECE_BYTES = 2 * 1024 * 1024;

export interface JournalPiece {
  /** The highest revision that had been given when the file was begun. Only the first piece has one other than 0. */
  readonly headRevision: number;
  readonly records: JournalRecord[];
  /** Where in the file its last record ends. */
  readonly end: number;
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
    const { headRevision, records, bytes } = decodePiece(await readAt(end, pieceBytes), end);
    if (bytes === 0 && pieceBytes === PIECE_BYTES) break;
    pieceBytes = bytes === 0 ? PIECE_BYTES : SMALL_PIECE_BYTES;
    end += bytes;
    yield { headRevision, records, end };
  } while (end < size);
  // A power cut can leave zeros at the end. Zeros with records after them are damage.
  for (let at = end + PIECE_BYTES; at < size; at += PIECE_BYTES)
    if ((await readAt(at, PIECE_BYTES)).some(Boolean)) throw new Error(`it is damaged at byte ${end}`);
}
