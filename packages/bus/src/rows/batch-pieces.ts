import type { Batches } from '../messages.ts';
import { MalformedRowsError, PackedBytes, viewOf } from './packed-bytes.ts';

/*
 * In a crowd, most of what viewers are sent is the same records. So the bus carries each piece once, and each batch
 * as a list of pieces, which the gateway joins without knowing what they mean.
 *
 *   pieces      the pieces' bytes end to end, then 8 bytes of padding
 *   piece_ends  u32 each: where the piece ends, and the next begins
 *   rows        one per batch, a viewer's batches together and in order:
 *
 *   0            4       8      9          10       12      14
 *   | connection | batch | view | overflow | length | count | piece numbers, u16 each |        little-endian
 */
const BATCH = 4;
const VIEW = 8;
const OVERFLOW = 9;
const LENGTH = 10;
const COUNT = 12;
const HEADER_BYTES = 14;
export const MAX_PIECES = 0x10000;

/** Pieces are copied eight bytes at a time, so a copy may read and write this far past a piece's end. */
export const COPY_SLACK_BYTES = 8;

export class BatchesWriter {
  readonly #pieces = new PackedBytes();
  readonly #ends = new PackedBytes();
  readonly #rows = new PackedBytes();
  #pieceCount = 0;
  /** Pieces come from one array after another, so its view is kept. */
  #source: Uint8Array = new Uint8Array(0);
  #sourceView = viewOf(this.#source);

  get isEmpty(): boolean {
    return this.#rows.length === 0;
  }

  /** How many more pieces this message can number. */
  get piecesLeft(): number {
    return MAX_PIECES - this.#pieceCount;
  }

  /** Where the next batch's row will begin. */
  get nextRowAt(): number {
    return this.#rows.length;
  }

  /** Adds the first `length` bytes of `source` as a piece, and returns its number. */
  addPiece(source: Uint8Array, length: number): number {
    if (this.piecesLeft === 0) throw new RangeError(`a message holds at most ${MAX_PIECES} pieces`);
    const at = this.#pieces.append(length);
    if (source !== this.#source) this.#sourceView = viewOf((this.#source = source));
    const from = this.#sourceView;
    const { bytes, view } = this.#pieces;
    if (length < 4) {
      for (let i = 0; i < length; i++) bytes[at + i] = source[i];
    } else {
      // The last word may overlap the one before it.
      for (let i = 0; i < length - 4; i += 4) view.setInt32(at + i, from.getInt32(i, true), true);
      view.setInt32(at + length - 4, from.getInt32(length - 4, true), true);
    }
    const endAt = this.#ends.append(4);
    this.#ends.view.setUint32(endAt, at + length, true);
    return this.#pieceCount++;
  }

  /** Adds a batch made of the first `count` of `pieces`, which come to `length` bytes. */
  addBatch(to: BatchAddress, pieces: Uint16Array, count: number, length: number): void {
    const at = this.#rows.append(HEADER_BYTES + 2 * count);
    const { view } = this.#rows;
    view.setUint32(at, to.connection, true);
    view.setUint32(at + BATCH, to.batch, true);
    view.setUint8(at + VIEW, to.view);
    view.setUint8(at + OVERFLOW, to.overflow ? 1 : 0);
    view.setUint16(at + LENGTH, length, true);
    view.setUint16(at + COUNT, count, true);
    const listAt = at + HEADER_BYTES;
    for (let i = 1; i < count; i += 2) view.setInt32(listAt + 2 * i - 2, pieces[i - 1] | (pieces[i] << 16), true);
    if (count & 1) view.setUint16(listAt + 2 * count - 2, pieces[count - 1], true);
  }

  /** Empties the writer. The message is valid until the next piece or batch is added. */
  take(tick: number): Batches {
    this.#pieces.append(COPY_SLACK_BYTES);
    this.#pieceCount = 0;
    return { tick, pieces: this.#pieces.take(), pieceEnds: this.#ends.take(), rows: this.#rows.take() };
  }
}

/** Visits the pieces of the batch whose row begins at `at`, in rows that a `BatchesWriter` made. */
export function piecesOfRow(rows: Uint8Array, at: number, visit: (piece: number) => void): void {
  const view = viewOf(rows);
  const end = at + HEADER_BYTES + 2 * view.getUint16(at + COUNT, true);
  for (let listAt = at + HEADER_BYTES; listAt < end; listAt += 2) visit(view.getUint16(listAt, true));
}

export interface BatchAddress {
  readonly connection: number;
  readonly view: number;
  /** Counts the view's batches from 0, and wraps at 2^32. */
  readonly batch: number;
  /** False for a tick's first batch, which holds the player's own state. */
  readonly overflow: boolean;
}

/** A cursor over a message's batches: call `next`, read the fields, then `copyTo` if the batch is wanted. */
export class BatchesReader implements BatchAddress {
  connection = 0;
  view = 0;
  batch = 0;
  overflow = false;
  length = 0;
  readonly #join: JoinPieces;
  readonly #pieces: DataView;
  readonly #rows: DataView;
  readonly #rowsLength: number;
  readonly #starts: Int32Array;
  #listAt = 0;
  #nextAt = 0;

  constructor(message: Batches, join: JoinPieces = joinPieces) {
    this.#join = join;
    this.#pieces = viewOf(message.pieces);
    this.#rows = viewOf(message.rows);
    this.#rowsLength = message.rows.length;
    const ends = viewOf(message.pieceEnds);
    if (ends.byteLength % 4 !== 0) throw new MalformedRowsError(`${ends.byteLength} bytes are not whole piece ends`);
    this.#starts = new Int32Array((ends.byteLength >>> 2) + 1);
    for (let i = 1; i < this.#starts.length; i++) {
      const end = ends.getUint32(4 * (i - 1), true);
      if (end < this.#starts[i - 1] || end > message.pieces.length - COPY_SLACK_BYTES) {
        throw new MalformedRowsError(`piece ${i - 1} ends at byte ${end}, outside the pieces`);
      }
      this.#starts[i] = end;
    }
  }

  /** Goes back to before the first batch. */
  rewind(): void {
    this.#nextAt = 0;
  }

  next(): boolean {
    const rows = this.#rows;
    const at = this.#nextAt;
    if (at === this.#rowsLength) return false;
    this.#listAt = at + HEADER_BYTES;
    this.#nextAt = this.#listAt + (this.#listAt > this.#rowsLength ? 0 : 2 * rows.getUint16(at + COUNT, true));
    if (this.#nextAt > this.#rowsLength) throw new MalformedRowsError(`the batch row at byte ${at} is cut short`);
    this.connection = rows.getUint32(at, true);
    this.batch = rows.getUint32(at + BATCH, true);
    this.view = rows.getUint8(at + VIEW);
    this.overflow = rows.getUint8(at + OVERFLOW) !== 0;
    this.length = rows.getUint16(at + LENGTH, true);
    return true;
  }

  /**
   * Writes the batch's `length` bytes at `at`, and may scribble on the `COPY_SLACK_BYTES` after them.
   * Returns false if the row's pieces do not come to that length; what was written is then of no use.
   */
  copyTo(target: DataView, at: number): boolean {
    const starts = this.#starts;
    const end = at + this.length;
    return this.#join(this.#pieces, starts, starts.length - 1, this.#rows, this.#listAt, this.#nextAt, target, at, end);
  }
}

/**
 * Fills `target` from `at` to `end` with the pieces whose numbers lie in `list` from `listAt` to `listEnd`. Piece n
 * lies from `starts[n]` to `starts[n + 1]`. Returns whether they all exist and fill that room exactly.
 */
function joinPieces(
  pieces: DataView,
  starts: Int32Array,
  pieceCount: number,
  list: DataView,
  listAt: number,
  listEnd: number,
  target: DataView,
  at: number,
  end: number,
): boolean {
  for (; listAt < listEnd; listAt += 2) {
    const piece = list.getUint16(listAt, true);
    if (piece >= pieceCount) return false;
    const from = starts[piece];
    const length = starts[piece + 1] - from;
    if (at + length > end) return false;
    for (let i = 0; i < length; i += 8) {
      target.setInt32(at + i, pieces.getInt32(from + i, true), true);
      target.setInt32(at + i + 4, pieces.getInt32(from + i + 4, true), true);
    }
    at += length;
  }
  return at === end;
}

export type JoinPieces = typeof joinPieces;
