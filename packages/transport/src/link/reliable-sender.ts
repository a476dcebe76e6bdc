import { MAX_BACKLOG_BYTES, MAX_RELIABLE_BYTES, MessageTooLargeError } from './limits.ts';
import { MAX_PIECES_PER_PACKET, PIECE_HEADER_BYTES, WHOLE_MESSAGE, writePiece } from './pieces.ts';
import { MESSAGE_COST_BYTES, SendLane, type Piece } from './send-lane.ts';

/** Sends each piece of both lanes until a packet that holds it is delivered. */
export class ReliableSender {
  deliveries = 0;
  lossesInARow = 0;
  readonly #ordered: SendLane;
  readonly #unordered: SendLane;
  readonly #inFlight = new Map<number, Piece[]>();
  readonly #lost: Piece[] = [];
  #lostBytes = 0;
  #orderedsTurn = true;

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
    const piece = this.#orderedsTurn
      ? (this.#ordered.cut(roomBytes) ?? this.#unordered.cut(roomBytes))
      : (this.#unordered.cut(roomBytes) ?? this.#ordered.cut(roomBytes));
    if (piece) this.#orderedsTurn = piece.lane === this.#unordered;
    return piece;
  }
}
