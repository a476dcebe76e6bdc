import { reasonOfCode, type DisconnectReason } from '../disconnect-reason.ts';
import { READER_AT } from '../slot-layout.ts';
import { ackBytes, isAck, markUsed, newestUsedMs } from './ack-ranges.ts';
import { Frame, MESSAGE_FRAME_HEADER_BYTES } from './frames.ts';
import { MAX_DETAIL_BYTES } from './limits.ts';
import { PIECE_HEADER_BYTES, PieceFlag, pieceLength, pieceNumber } from './pieces.ts';
import type { MessageListener, ReceiveLane } from './receive-lane.ts';
import { receiveAck, type Sender } from './sent-packets.ts';

/*
 * A link's slot holds this for the unreliable channel, and then for the overflow channel:
 *
 *   0         1                    2
 *   | started | newest packet used |
 */
const STARTED = 0;
const NEWEST = 1;
const UNRELIABLE_CHANNEL = READER_AT;
const OVERFLOW_CHANNEL = READER_AT + 2;

export interface FrameListener extends MessageListener {
  /** The message lies in `bytes` only until this returns. */
  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void;
  /** The frame is valid only until this returns. */
  onChannelFrame?(frame: Uint8Array, nowMs: number): void;
  onClose(reason: DisconnectReason, detail: string): void;
}

export interface Reader extends Sender {
  readonly listener: FrameListener;
  readonly reliablePaused: boolean;
  readonly orderedLane: ReceiveLane;
  readonly unorderedLane: ReceiveLane;
}

/** Reads the frames of an authentic payload, and marks the packet for an ack if it used everything. */
export function readFrames(
  link: Reader,
  packet: number,
  bytes: Uint8Array,
  start: number,
  end: number,
  blindMs: number,
  nowMs: number,
): void {
  // A packet without an ack is one of a burst, and came with the one before it.
  const sinceLastMs = nowMs - newestUsedMs(link);
  let unreadMs = sinceLastMs <= blindMs ? sinceLastMs | 0 : 0;
  let usedAll = true;
  let wantsAck = false;
  for (let at = start; at < end;) {
    const type = bytes[at];
    const frameEnd = endOfFrame(bytes, at, end);
    if (frameEnd > end || (isAck(type) && at !== start)) {
      link.listener.onDrop('frame-malformed');
      return;
    }
    if (isAck(type)) {
      unreadMs = receiveAck(link, bytes, at, blindMs, nowMs);
    } else if (type === Frame.close) {
      const detail = bytes.subarray(at + 2, Math.min(end, at + 2 + MAX_DETAIL_BYTES));
      link.listener.onClose(reasonOfCode(bytes[at + 1]), new TextDecoder().decode(detail));
    } else if (type === Frame.channels) {
      link.listener.onChannelFrame?.(bytes.subarray(at + MESSAGE_FRAME_HEADER_BYTES, end), nowMs);
      wantsAck = true;
    } else if (type !== Frame.padding) {
      const used =
        type >= Frame.piece
          ? readPiece(link, bytes, at, frameEnd, nowMs)
          : readMessage(link, packet, bytes, at, end, nowMs);
      usedAll &&= used;
      wantsAck = true;
    }
    at = frameEnd;
  }
  if (usedAll) markUsed(link, packet, wantsAck, unreadMs, nowMs);
}

function readPiece(link: Reader, bytes: Uint8Array, at: number, end: number, nowMs: number): boolean {
  if (link.reliablePaused) {
    link.listener.onDrop('reliable-paused');
    return false;
  }
  const lane = bytes[at] & PieceFlag.unordered ? link.unorderedLane : link.orderedLane;
  const used = lane.receive(bytes[at], pieceNumber(bytes, at), bytes.subarray(at + PIECE_HEADER_BYTES, end), nowMs);
  if (!used) link.listener.onDrop('reliable-window');
  return used;
}

function readMessage(link: Reader, packet: number, bytes: Uint8Array, at: number, end: number, nowMs: number): boolean {
  const { ints } = link.page;
  const overflow = bytes[at] === Frame.overflow;
  const channel = link.at + (overflow ? OVERFLOW_CHANNEL : UNRELIABLE_CHANNEL);
  if (ints[channel + STARTED] !== 0 && ((packet - ints[channel + NEWEST]) | 0) < 0) {
    link.listener.onDrop('frame-stale');
    return false;
  }
  ints[channel + STARTED] = 1;
  ints[channel + NEWEST] = packet;
  link.listener.onUnreliable(bytes, at + MESSAGE_FRAME_HEADER_BYTES, end, overflow, nowMs);
  return true;
}

/** Beyond `end` if the frame is cut short, or of no known type. */
function endOfFrame(bytes: Uint8Array, at: number, end: number): number {
  const type = bytes[at];
  if (isAck(type)) return at + ackBytes(type);
  if (type === Frame.unreliable || type === Frame.overflow || type === Frame.channels) return end;
  if (type >= Frame.piece) return at + PIECE_HEADER_BYTES + pieceLength(bytes, at);
  if (type === Frame.padding) return at + 1;
  return type === Frame.close ? Math.max(end, at + 2) : end + 1;
}
