import { PIECE_HEADER_BYTES, PIECE_NUMBER_MASK, PieceFlag, WINDOW_BYTES, WINDOW_PIECES } from './pieces.ts';

/** A fragment smaller than this is not worth its header and its place in the window. */
const MIN_FRAGMENT_BYTES = 32;
/** What keeping a message costs beyond its bytes, so that the backlog's limit also bounds empty ones. */
export const MESSAGE_COST_BYTES = 128;

export interface Piece {
  readonly lane: SendLane;
  readonly flags: number;
  readonly number: number;
  readonly bytes: Uint8Array;
  acked: boolean;
}

/** Cuts one lane's messages into pieces, each to the room that a datagram has left, within the peer's window. */
export class SendLane {
  /** What the messages that are not wholly acked cost. */
  backlogBytes = 0;
  readonly #laneFlag: number;
  readonly #maxPieceBytes: number;
  readonly #uncut: Uint8Array[] = [];
  /** From the oldest unacked piece to the newest. */
  readonly #window: Piece[] = [];
  #windowBytes = 0;
  #uncutBytes = 0;
  #cutOffset = 0;
  #nextNumber = 0;

  constructor(unordered: boolean, maxPieceBytes: number) {
    this.#laneFlag = unordered ? PieceFlag.unordered : 0;
    this.#maxPieceBytes = maxPieceBytes;
  }

  /** About what the frames of all that is uncut would take, or 0 while the window is shut. */
  get sendableBytes(): number {
    if (this.#uncutBytes === 0) return 0;
    const open = this.#window.length < WINDOW_PIECES && this.#windowBytes + this.#maxPieceBytes <= WINDOW_BYTES;
    return open ? this.#uncutBytes : 0;
  }

  push(message: Uint8Array): void {
    this.#uncut.push(message);
    this.#uncutBytes += PIECE_HEADER_BYTES + message.length;
    this.backlogBytes += MESSAGE_COST_BYTES + message.length;
  }

  /** Leaves the next number to a piece that is sent by other means, and returns it. */
  reserveNumber(): number {
    return this.#nextNumber++;
  }

  /** The next piece, if one can be sent in a frame of at most `roomBytes`. */
  cut(roomBytes: number): Piece | undefined {
    if (this.sendableBytes === 0) return undefined;
    const message = this.#uncut[0];
    const start = this.#cutOffset;
    const length = Math.min(message.length - start, roomBytes - PIECE_HEADER_BYTES, this.#maxPieceBytes);
    const last = start + length === message.length;
    if (!last && length < MIN_FRAGMENT_BYTES) return undefined;
    const piece = {
      lane: this,
      flags: this.#laneFlag | (start === 0 ? PieceFlag.first : 0) | (last ? PieceFlag.last : 0),
      number: this.#nextNumber,
      bytes: message.subarray(start, start + length),
      acked: false,
    };
    this.#nextNumber = (this.#nextNumber + 1) & PIECE_NUMBER_MASK;
    this.#window.push(piece);
    this.#windowBytes += length;
    this.#uncutBytes -= last ? PIECE_HEADER_BYTES + length : length;
    this.#cutOffset = last ? 0 : start + length;
    if (last) this.#uncut.shift();
    return piece;
  }

  ack(piece: Piece): void {
    piece.acked = true;
    while (this.#window.length > 0 && this.#window[0].acked) {
      const { bytes, flags } = this.#window[0];
      this.#window.shift();
      this.#windowBytes -= bytes.length;
      this.backlogBytes -= bytes.length + (flags & PieceFlag.last ? MESSAGE_COST_BYTES : 0);
    }
  }
}
