import { reasonOfCode, type DisconnectReason } from '../disconnect-reason.ts';
import { ackBytes, isAck, type AckWindow } from './ack-ranges.ts';
import { Frame, MESSAGE_FRAME_HEADER_BYTES } from './frames.ts';
import { MAX_DETAIL_BYTES } from './limits.ts';
import { PIECE_HEADER_BYTES, PieceFlag, pieceLength, pieceNumber } from './pieces.ts';
import { ReceiveLane, type MessageListener } from './receive-lane.ts';
import type { SentPackets } from './sent-packets.ts';

export interface FrameListener extends MessageListener {
  /** The message lies in `bytes` only until this returns. */
  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void;
  onClose(reason: DisconnectReason, detail: string): void;
}

/** Reads the frames of authentic payloads, and marks for an ack each packet of which it used everything. */
export class LinkReader {
  /** While this is true, packets with reliable data go unacked, so the peer sends it again later. */
  reliablePaused = false;
  readonly #acks: AckWindow;
  readonly #sent: SentPackets;
  readonly #listener: FrameListener;
  readonly #ordered: ReceiveLane;
  readonly #unordered: ReceiveLane;
  #newestUnreliable: number | undefined;
  #newestOverflow: number | undefined;

  constructor(acks: AckWindow, sent: SentPackets, listener: FrameListener) {
    this.#acks = acks;
    this.#sent = sent;
    this.#listener = listener;
    this.#ordered = new ReceiveLane(false, listener);
    this.#unordered = new ReceiveLane(true, listener);
  }

  /** What is kept of reliable messages that cannot be handed on yet. */
  get heldBytes(): number {
    return this.#ordered.heldBytes + this.#unordered.heldBytes;
  }

  read(packet: number, bytes: Uint8Array, start: number, end: number, nowMs: number): void {
    let usedAll = true;
    let wantsAck = false;
    for (let at = start; at < end;) {
      const type = bytes[at];
      const frameEnd = endOfFrame(bytes, at, end);
      if (frameEnd > end || (isAck(type) && at !== start)) {
        this.#listener.onDrop('frame-malformed');
        return;
      }
      if (isAck(type)) {
        this.#sent.receiveAck(bytes, at, nowMs);
      } else if (type === Frame.close) {
        const detail = bytes.subarray(at + 2, Math.min(end, at + 2 + MAX_DETAIL_BYTES));
        this.#listener.onClose(reasonOfCode(bytes[at + 1]), new TextDecoder().decode(detail));
      } else if (type !== Frame.padding) {
        const used =
          type >= Frame.piece
            ? this.#readPiece(bytes, at, frameEnd, nowMs)
            : this.#readMessage(packet, bytes, at, end, nowMs);
        usedAll &&= used;
        wantsAck = true;
      }
      at = frameEnd;
    }
    if (usedAll) this.#acks.add(packet, wantsAck, nowMs);
  }

  #readPiece(bytes: Uint8Array, at: number, end: number, nowMs: number): boolean {
    if (this.reliablePaused) {
      this.#listener.onDrop('reliable-paused');
      return false;
    }
    const lane = bytes[at] & PieceFlag.unordered ? this.#unordered : this.#ordered;
    const used = lane.receive(bytes[at], pieceNumber(bytes, at), bytes.subarray(at + PIECE_HEADER_BYTES, end), nowMs);
    if (!used) this.#listener.onDrop('reliable-window');
    return used;
  }

  #readMessage(packet: number, bytes: Uint8Array, at: number, end: number, nowMs: number): boolean {
    const overflow = bytes[at] === Frame.overflow;
    const newest = overflow ? this.#newestOverflow : this.#newestUnreliable;
    if (newest !== undefined && ((packet - newest) | 0) < 0) {
      this.#listener.onDrop('frame-stale');
      return false;
    }
    if (overflow) this.#newestOverflow = packet;
    else this.#newestUnreliable = packet;
    this.#listener.onUnreliable(bytes, at + MESSAGE_FRAME_HEADER_BYTES, end, overflow, nowMs);
    return true;
  }
}

/** Beyond `end` if the frame is cut short, or of no known type. */
function endOfFrame(bytes: Uint8Array, at: number, end: number): number {
  const type = bytes[at];
  if (isAck(type)) return at + ackBytes(type);
  if (type === Frame.unreliable || type === Frame.overflow) return end;
  if (type >= Frame.piece) return at + PIECE_HEADER_BYTES + pieceLength(bytes, at);
  if (type === Frame.padding) return at + 1;
  return type === Frame.close ? Math.max(end, at + 2) : end + 1;
}
