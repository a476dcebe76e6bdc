import type { Batches } from '../messages.ts';
import { MalformedRowsError, PackedBytes, viewOf } from './packed-bytes.ts';

/*
 * In a crowd, many viewers are sent the same events and pages. So the bus carries each piece once, and each batch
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

  get isEmpty(): boolean {
    return this.#rows.length === 0;
  }

  /** How many more pieces this message can number. */
  get piecesLeft(): number {
    return MAX_PIECES - this.#pieceCount;
  }

  /** Adds the bytes of `source` from `start` up to `end` as a piece, and returns its number. */
  addPiece(source: DataView, start: number, end: number): number {
    if (this.piecesLeft === 0) throw new RangeError(`a message holds at most ${MAX_PIECES} pieces`);
    const length = end - start;
    const at = this.#pieces.appendCopy(source, start, length);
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

export interface BatchAddress {
  readonly connection: number;
  readonly view: number;
  /** Counts the view's batches from 0, and wraps at 2^32. */
  readonly batch: number;
  /** False for a tick's first batch, which holds the player's own state. */
  readonly overflow: boolean;
}

/** A cursor over a message's batches: call `next`, read the fields, then give it to a `BatchJoiner` or pass on. */
export class BatchesReader implements BatchAddress {
  connection = 0;
  view = 0;
  batch = 0;
  overflow = false;
  length = 0;
  /** Where the batch's piece numbers lie in `rows`. */
  listAt = 0;
  listEnd = 0;
  readonly message: Batches;
  readonly pieces: DataView;
  readonly pieceEnds: DataView;
  readonly rows: DataView;
  readonly #rowsLength: number;

  constructor(message: Batches) {
    this.message = message;
    this.pieces = viewOf(message.pieces);
    this.pieceEnds = viewOf(message.pieceEnds);
    this.rows = viewOf(message.rows);
    this.#rowsLength = message.rows.length;
    const endBytes = message.pieceEnds.length;
    if (endBytes % 4 !== 0) throw new MalformedRowsError(`${endBytes} bytes are not whole piece ends`);
    // Each other end is checked when its piece is copied.
    const lastEnd = endBytes > 0 ? this.pieceEnds.getUint32(endBytes - 4, true) : -COPY_SLACK_BYTES;
    if (lastEnd > message.pieces.length - COPY_SLACK_BYTES)
      throw new MalformedRowsError(`the last piece ends at byte ${lastEnd}, outside the pieces`);
  }

  /** Goes back to before the first batch, or to before the one whose piece numbers begin at `listAt`. */
  rewind(listAt = HEADER_BYTES): void {
    this.listEnd = listAt - HEADER_BYTES;
  }

  next(): boolean {
    const { rows } = this;
    const at = this.listEnd;
    if (at === this.#rowsLength) return false;
    this.listAt = at + HEADER_BYTES;
    this.listEnd = this.listAt + (this.listAt > this.#rowsLength ? 0 : 2 * rows.getUint16(at + COUNT, true));
    if (this.listEnd > this.#rowsLength) throw new MalformedRowsError(`the batch row at byte ${at} is cut short`);
    this.connection = rows.getUint32(at, true);
    this.batch = rows.getUint32(at + BATCH, true);
    this.view = rows.getUint8(at + VIEW);
    this.overflow = rows.getUint8(at + OVERFLOW) !== 0;
    this.length = rows.getUint16(at + LENGTH, true);
    return true;
  }
}

// A batch that is to be joined, as the addon too reads it:  | list at | list end | target at | target end |
const LIST_AT = 0;
const LIST_END = 1;
const TARGET_AT = 2;
const TARGET_END = 3;
const JOB_WORDS = 4;
const MAX_JOBS = 256;

/** Joins batches from their pieces, many at a time, so that the addon can do that in one call. */
export class BatchJoiner {
  readonly #target: DataView;
  readonly #onMalformed: (batch: BatchAddress, at: number, length: number) => void;
  readonly #joinPieces: JoinPieces;
  readonly #jobs = new Int32Array(MAX_JOBS * JOB_WORDS);
  #count = 0;
  #reader: BatchesReader | undefined;

  /** `onMalformed` is told of each batch whose pieces do not come to its length. What was written is of no use. */
  constructor(
    target: DataView,
    onMalformed: (batch: BatchAddress, at: number, length: number) => void,
    join: JoinPieces = joinPieces,
  ) {
    this.#target = target;
    this.#onMalformed = onMalformed;
    this.#joinPieces = join;
  }

  /**
   * The batch under the reader's cursor will be written at `at` in the target, by the next `join` at the latest. That
   * may scribble on the `COPY_SLACK_BYTES` after it.
   */
  add(reader: BatchesReader, at: number): void {
    if (reader !== this.#reader || this.#count === MAX_JOBS) {
      this.join();
      this.#reader = reader;
    }
    const jobs = this.#jobs;
    const job = JOB_WORDS * this.#count++;
    jobs[job + LIST_AT] = reader.listAt;
    jobs[job + LIST_END] = reader.listEnd;
    jobs[job + TARGET_AT] = at;
    jobs[job + TARGET_END] = at + reader.length;
  }

  join(): void {
    const reader = this.#reader;
    if (!reader) return;
    const { pieces, pieceEnds, rows } = reader;
    for (let first = 0; first < this.#count; first++) {
      first = this.#joinPieces(pieces, pieceEnds, rows, this.#target, this.#jobs, first, this.#count);
      if (first < this.#count) this.#refuse(reader, first * JOB_WORDS);
    }
    this.#count = 0;
    this.#reader = undefined;
  }

  /** The reader may be in the middle of a pass, so the batch is read again with another. */
  #refuse({ message }: BatchesReader, job: number): void {
    const malformed = new BatchesReader(message);
    malformed.rewind(this.#jobs[job + LIST_AT]);
    malformed.next();
    this.#onMalformed(malformed, this.#jobs[job + TARGET_AT], malformed.length);
  }
}

/**
 * Does the jobs from `first` up to `count`: fills each one's room in `target` with the pieces that its list in `rows`
 * names. Returns the number of the first job whose pieces do not all exist and fill its room exactly, or else `count`.
 */
function joinPieces(
  pieces: DataView,
  pieceEnds: DataView,
  rows: DataView,
  target: DataView,
  jobs: Int32Array,
  first: number,
  count: number,
): number {
  const pieceCount = pieceEnds.byteLength >>> 2;
  const lastEnd = pieces.byteLength - COPY_SLACK_BYTES;
  for (let job = first; job < count; job++) {
    let at = jobs[job * JOB_WORDS + TARGET_AT];
    const end = jobs[job * JOB_WORDS + TARGET_END];
    for (let listAt = jobs[job * JOB_WORDS + LIST_AT]; listAt < jobs[job * JOB_WORDS + LIST_END]; listAt += 2) {
      const piece = rows.getUint16(listAt, true);
      if (piece >= pieceCount) return job;
      const from = piece > 0 ? pieceEnds.getUint32(4 * piece - 4, true) : 0;
      const length = pieceEnds.getUint32(4 * piece, true) - from;
      if (length < 0 || from + length > lastEnd || at + length > end) return job;
      for (let i = 0; i < length; i += 8) {
        target.setInt32(at + i, pieces.getInt32(from + i, true), true);
        target.setInt32(at + i + 4, pieces.getInt32(from + i + 4, true), true);
      }
      at += length;
    }
    if (at !== end) return job;
  }
  return count;
}

export type JoinPieces = typeof joinPieces;
