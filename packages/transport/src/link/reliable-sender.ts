import { MAX_BACKLOG_BYTES, MAX_RELIABLE_BYTES, MessageTooLargeError } from '../limits.ts';
import {
  MAX_PIECES_PER_PACKET,
  PIECE_HEADER_BYTES,
  PIECE_NUMBER_MASK,
  PieceFlag,
  WHOLE_MESSAGE,
  WINDOW_BYTES,
  WINDOW_PIECES,
  writePiece,
} from './frames.ts';

/** A fragment smaller than this is not worth its header and its place in the window. */
const MIN_FRAGMENT_BYTES = 32;
/** What keeping a message costs beyond its bytes, so that the backlog's limit also bounds empty ones. */
const MESSAGE_COST_BYTES = 128;

interface Piece {
  readonly lane: SendLane;
  readonly flags: number;
  readonly number: number;
  readonly bytes: Uint8Array;
  acked: boolean;
}

/** Cuts one lane's messages into pieces, each to the room that a datagram has left, within the peer's window. */
class SendLane {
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

/** Sends each piece of both lanes until a packet that holds it is delivered. */
export class ReliableSender {
  deliveries = 0;
  lossesInARow = 0;
  readonly #ordered: SendLane;
  readonly #unordered: SendLane;
  readonly #inFlight = new Map<number, Piece[]>();
  readonly #lost: Piece[] = [];
  #lostBytes = 0;
  #isOrderedNext = true;

  constructor(maxPieceBytes: number) {
    this.#ordered = new SendLane(false, maxPieceBytes);
    this.#unordered = new SendLane(true, maxPieceBytes);
  }

  /** About what the frames of all that could be sent now would take. */
  get sendableBytes(): number {
    return this.#lostBytes + this.#ordered.sendableBytes + this.#unordered.sendableBytes;
  }

  get backlogBytes(): number {
    return this.#ordered.backlogBytes + this.#unordered.backlogBytes;
  }

  /** Keeps a copy of `message`, or returns false if the backlog has no room for it. */
  push(message: Uint8Array, unordered: boolean): boolean {
    if (message.length > MAX_RELIABLE_BYTES) throw new MessageTooLargeError(message.length, MAX_RELIABLE_BYTES);
    if (this.backlogBytes + MESSAGE_COST_BYTES + message.length > MAX_BACKLOG_BYTES) return false;
    (unordered ? this.#unordered : this.#ordered).push(new Uint8Array(message));
    return true;
  }

  /** Returns the frame of the first ordered message, which the caller must deliver itself. Call it before `push`. */
  firstFrame(message: Uint8Array): Uint8Array {
    const frame = new Uint8Array(PIECE_HEADER_BYTES + message.length);
    writePiece(frame, 0, WHOLE_MESSAGE, this.#ordered.reserveNumber(), message);
    return frame;
  }

  /** Fills a packet up to `limit`, and returns where its pieces end. If there are any, it must get a verdict. */
  write(packet: number, bytes: Uint8Array, start: number, limit: number): number {
    const pieces: Piece[] = [];
    let at = start;
    while (pieces.length < MAX_PIECES_PER_PACKET) {
      const piece = this.#nextPiece(limit - at);
      if (!piece) break;
      at = writePiece(bytes, at, piece.flags, piece.number, piece.bytes);
      pieces.push(piece);
    }
    if (pieces.length > 0) this.#inFlight.set(packet, pieces);
    return at;
  }

  settle(packet: number, delivered: boolean): void {
    if (delivered) this.deliveries++;
    this.lossesInARow = delivered ? 0 : this.lossesInARow + 1;
    for (const piece of this.#inFlight.get(packet) ?? []) {
      if (delivered) {
        piece.lane.ack(piece);
      } else {
        this.#lost.push(piece);
        this.#lostBytes += PIECE_HEADER_BYTES + piece.bytes.length;
      }
    }
    this.#inFlight.delete(packet);
  }

  /** Nothing new passes a lost piece, or a large one might never find room. The lanes take turns at the rest. */
  #nextPiece(roomBytes: number): Piece | undefined {
    if (this.#lost.length > 0) {
      const frameBytes = PIECE_HEADER_BYTES + this.#lost[0].bytes.length;
      if (frameBytes > roomBytes) return undefined;
      this.#lostBytes -= frameBytes;
      return this.#lost.shift();
    }
    const piece = this.#isOrderedNext
      ? (this.#ordered.cut(roomBytes) ?? this.#unordered.cut(roomBytes))
      : (this.#unordered.cut(roomBytes) ?? this.#ordered.cut(roomBytes));
    if (piece) this.#isOrderedNext = piece.lane === this.#unordered;
    return piece;
  }
}
