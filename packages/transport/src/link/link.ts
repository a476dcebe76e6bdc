import { TAG_BYTES } from '../aead.ts';
import { reasonCode, type DisconnectReason } from '../disconnect-reason.ts';
import { bodyEnd, bodyStart, encryptedType, KEEP_ALIVE_BYTES, PacketType, sequenceLow } from '../netcode/packet.ts';
import { SecureChannel, type ChannelOptions } from '../netcode/secure-channel.ts';
import type { PacketBatch } from '../packet-batch.ts';
import type { Page, Slab } from '../slab.ts';
import { isAckDue, markUsed, MAX_ACK_BYTES, MIN_ACK_BYTES, writeAck } from './ack-ranges.ts';
import { Frame, MESSAGE_FRAME_HEADER_BYTES } from './frames.ts';
import { MAX_DETAIL_BYTES, MessageTooLargeError, PACKET_OVERHEAD_BYTES } from './limits.ts';
import { readFrames, type FrameListener, type Reader } from './link-reader.ts';
import { PIECE_HEADER_BYTES } from './pieces.ts';
import { ReceiveLane } from './receive-lane.ts';
import { ReliableSender } from './reliable-sender.ts';
import {
  Cargo,
  detectLoss,
  forgetMessages,
  HISTORY_PACKETS,
  isOverdue,
  jitterMsOf,
  lastSentMsOf,
  recordSent,
  rttMsOf,
  startHistory,
  takeTally,
  usualAckMsOf,
  type Tally,
} from './sent-packets.ts';

/** Room for the longest ack. */
export const ACK_ONLY_DATAGRAM_BYTES = PACKET_OVERHEAD_BYTES + MAX_ACK_BYTES;
/** A greeting takes its room from the ack, and leaves enough for the shortest. */
export const MAX_GREETING_BYTES = MAX_ACK_BYTES - MIN_ACK_BYTES - PIECE_HEADER_BYTES;
/** Nothing acks a goodbye, so it is repeated. */
const CLOSE_COPIES = 4;
const DISCONNECT_COPIES = 3;
/** The most that is spent on bringing a datagram to the size of its neighbours. */
const MAX_PADDING_BYTES = 24;

export interface LinkListener extends FrameListener {
  /** The one verdict on an unreliable message. Delivered means that the peer used it. */
  onVerdict?(tag: number, delivered: boolean): void;
  /** The peer sent netcode's disconnect packet, which has no reason. */
  onDisconnectPacket(nowMs: number): void;
}

export interface LinkOptions extends ChannelOptions {
  readonly listener: LinkListener;
  readonly maxDatagramBytes: number;
  /** Stands until the first ack. */
  readonly rttGuessMs: number;
  /**
   * The first ordered message, of at most `MAX_GREETING_BYTES`. Every packet but a goodbye carries it until one is
   * acked, so the peer reads it before anything else, whichever packets are lost or overtaken.
   */
  readonly greeting?: Uint8Array | undefined;
}

/**
 * Acks and channels over an established netcode connection, the same at both ends. Its owner decides when to send and
 * how much: each `send` method but `sendClose` puts exactly one datagram in the outbox.
 *
 * A packet without reliable data touches only this object and its slot. Call `release` when the link has ended.
 */
export class Link extends SecureChannel implements Reader {
  /** About what the reliable data that could be sent now would take. */
  sendableBytes = 0;
  /** While this is true, packets with reliable data go unacked, so the peer sends it again later. */
  reliablePaused = false;
  /**
   * If not 0, a datagram whose message is just short of this length is padded as if it were that long. The kernel
   * sends a run of equal datagrams for little more than the cost of one.
   */
  padMessagesToBytes = 0;
  longHistory: Page | undefined;
  readonly listener: LinkListener;
  readonly #maxDatagramBytes: number;
  readonly #reliable: ReliableSender;
  /** The greeting's frame, until it is acked. */
  #greeting: Uint8Array | undefined;
  readonly orderedLane: ReceiveLane;
  readonly unorderedLane: ReceiveLane;

  /** The slots of `slab` must have at least `LINK_WORDS`. */
  constructor(slab: Slab, options: LinkOptions) {
    super(slab, options);
    const { listener, maxDatagramBytes, greeting } = options;
    if (greeting && greeting.length > MAX_GREETING_BYTES)
      throw new MessageTooLargeError(greeting.length, MAX_GREETING_BYTES);
    this.listener = listener;
    this.#maxDatagramBytes = maxDatagramBytes;
    // A piece is never cut again, so it must fit any later datagram that has no message.
    this.#reliable = new ReliableSender(maxDatagramBytes - ACK_ONLY_DATAGRAM_BYTES - PIECE_HEADER_BYTES);
    this.#greeting = greeting && this.#reliable.firstFrame(greeting);
    this.orderedLane = new ReceiveLane(false, listener);
    this.unorderedLane = new ReceiveLane(true, listener);
    startHistory(this, this.nextPacket, options.rttGuessMs);
  }

  get rttMs(): number {
    return rttMsOf(this);
  }

  get jitterMs(): number {
    return jitterMsOf(this);
  }

  /** How long an ack usually takes at most. */
  get usualAckMs(): number {
    return usualAckMsOf(this);
  }

  /** How many packets with reliable data have been delivered, and how many have been lost since the last of those. */
  get reliableProgress(): Readonly<{ deliveries: number; lossesInARow: number }> {
    return this.#reliable;
  }

  get lastSentMs(): number {
    return lastSentMsOf(this);
  }

  /** Whether it has a greeting that the peer has yet to ack. */
  get isGreeting(): boolean {
    return this.#greeting !== undefined;
  }

  get ackDue(): boolean {
    return isAckDue(this);
  }

  /** What is kept of reliable messages that cannot be handed on yet. */
  get heldBytes(): number {
    return this.orderedLane.heldBytes + this.unorderedLane.heldBytes;
  }

  /** The limit that `sendFrames` needs in order to send an ack and all the reliable data that a datagram can take. */
  get wantedDatagramBytes(): number {
    return Math.min(ACK_ONLY_DATAGRAM_BYTES + this.sendableBytes, this.#maxDatagramBytes);
  }

  get channelFrameBytes(): number {
    return this.#maxDatagramBytes - ACK_ONLY_DATAGRAM_BYTES - MESSAGE_FRAME_HEADER_BYTES;
  }

  /** Takes a keep-alive, payload or disconnect packet that has passed `accept`, and lay unread for up to `blindMs`. */
  receive(batch: PacketBatch, row: number, nowMs: number, blindMs = 0): void {
    const type = encryptedType(batch, row);
    const packet = sequenceLow(batch, row) | 0;
    if (type === PacketType.payload) {
      readFrames(this, packet, batch.bytes, bodyStart(batch, row), bodyEnd(batch, row), blindMs, nowMs);
    } else if (type === PacketType.keepAlive) {
      // Left out, it would split the runs of every ack.
      markUsed(this, packet, false, 0, nowMs);
    } else {
      this.listener.onDisconnectPacket(nowMs);
    }
  }

  /** Gives up on packets whose acks are overdue. Call it every tick or so. */
  detectLoss(nowMs: number): void {
    detectLoss(this, nowMs);
  }

  /** Whether the peer has acked nothing of what was sent up to `patienceMs` ago, or since. */
  isOverdue(patienceMs: number, nowMs: number): boolean {
    return isOverdue(this, patienceMs, nowMs);
  }

  takeTally(tally: Tally): void {
    takeTally(this, tally);
  }

  get backlogBytes(): number {
    return this.#reliable.backlogBytes;
  }

  /** Copies a reliable message into the backlog, or returns false if that is full. Throws `MessageTooLargeError`. */
  queue(message: Uint8Array, unordered: boolean): boolean {
    const queued = this.#reliable.push(message, unordered);
    this.sendableBytes = this.#reliable.sendableBytes;
    return queued;
  }

  /**
   * Sends an unreliable message of `length` bytes, with an ack and reliable data as far as `limitBytes` of datagram
   * allow. Returns where in `batch.bytes` the caller must put the message before it next uses the outbox.
   */
  sendMessage(length: number, overflow: boolean, tag: number, limitBytes: number, nowMs: number): number {
    const { bytes } = this.batch;
    const packet = this.nextPacket;
    const start = this.begin(PacketType.payload);
    const limit = this.#bodyLimit(limitBytes) - MESSAGE_FRAME_HEADER_BYTES - length;
    // The datagram that leads a tick has just said all that an ack could.
    const headEnd = overflow && !this.#greeting ? start : this.#writeHead(bytes, start, limit, nowMs);
    let at = this.sendableBytes > 0 ? this.#writePieces(packet, headEnd, limit) : headEnd;
    const cargo = at > headEnd || this.#greeting ? Cargo.message | Cargo.pieces : Cargo.message;
    const paddedAt = start + MIN_ACK_BYTES + this.padMessagesToBytes - length;
    if (this.padMessagesToBytes > 0 && paddedAt - at <= MAX_PADDING_BYTES && paddedAt <= limit) {
      while (at < paddedAt) bytes[at++] = Frame.padding;
    }
    bytes[at++] = overflow ? Frame.overflow : Frame.unreliable;
    this.finish(at + length);
    recordSent(this, cargo, this.datagramBytes, tag, nowMs);
    return at;
  }

  /** Turns the message that `sendMessage` has just made room for into padding. It gets no verdict. */
  withdrawMessage(at: number, length: number): void {
    this.batch.bytes.fill(Frame.padding, at - MESSAGE_FRAME_HEADER_BYTES, at + length);
    forgetMessages(this, 1);
  }

  /** No message sent so far will get a verdict. */
  forgetMessages(): void {
    forgetMessages(this, HISTORY_PACKETS);
  }

  /** Sends an ack and reliable data in a datagram of at most `limitBytes`. */
  sendFrames(limitBytes: number, nowMs: number): void {
    const { bytes } = this.batch;
    const packet = this.nextPacket;
    const start = this.begin(PacketType.payload);
    const limit = this.#bodyLimit(limitBytes);
    const headEnd = this.#writeHead(bytes, start, limit, nowMs);
    let at = this.#writePieces(packet, headEnd, limit);
    const cargo = at > headEnd || this.#greeting ? Cargo.pieces : Cargo.none;
    if (at === start) bytes[at++] = Frame.padding;
    this.finish(at);
    recordSent(this, cargo, this.datagramBytes, 0, nowMs);
  }

  /** Sends an ack and channel messages, which must fit `channelFrameBytes` together. They get no verdict. */
  sendChannelFrame(messages: readonly Uint8Array[], nowMs: number): void {
    const { bytes } = this.batch;
    const start = this.begin(PacketType.payload);
    let at = this.#writeHead(bytes, start, start + MAX_ACK_BYTES, nowMs);
    bytes[at++] = Frame.channels;
    for (const message of messages) {
      bytes.set(message, at);
      at += message.length;
    }
    this.finish(at);
    recordSent(this, Cargo.none, this.datagramBytes, 0, nowMs);
  }

  /** A client sends zeros for both numbers. netcode's keep-alive cannot hold a greeting, so a payload stands in for it. */
  sendKeepAlive(clientIndex: number, maxClients: number, nowMs: number): void {
    if (this.#greeting) {
      this.sendFrames(this.#maxDatagramBytes, nowMs);
      return;
    }
    const at = this.begin(PacketType.keepAlive);
    this.batch.view.setUint32(at, clientIndex, true);
    this.batch.view.setUint32(at + 4, maxClients, true);
    this.finish(at + KEEP_ALIVE_BYTES);
    recordSent(this, Cargo.none, 0, 0, nowMs);
  }

  /** Gives waiting reliable data one last datagram, then says why the link ends. Nothing may be sent afterwards. */
  sendClose(reason: DisconnectReason, detail: string): void {
    const { bytes } = this.batch;
    if (this.sendableBytes > 0) {
      const packet = this.nextPacket;
      const start = this.begin(PacketType.payload);
      if (this.#greeting) bytes.set(this.#greeting, start);
      const headEnd = start + (this.#greeting?.length ?? 0);
      this.finish(this.#writePieces(packet, headEnd, this.#bodyLimit(this.#maxDatagramBytes)));
    }
    for (let i = 0; i < CLOSE_COPIES; i++) {
      const at = this.begin(PacketType.payload);
      bytes[at] = Frame.close;
      bytes[at + 1] = reasonCode(reason);
      const { written } = new TextEncoder().encodeInto(detail, bytes.subarray(at + 2, at + 2 + MAX_DETAIL_BYTES));
      this.finish(at + 2 + written);
    }
    for (let i = 0; i < DISCONNECT_COPIES; i++) this.finish(this.begin(PacketType.disconnect));
  }

  onVerdict(packet: number, cargo: number, tag: number, delivered: boolean): void {
    if (cargo & Cargo.pieces) {
      if (delivered) this.#greeting = undefined;
      this.#reliable.settle(packet, delivered);
      this.sendableBytes = this.#reliable.sendableBytes;
    }
    if (cargo & Cargo.message) this.listener.onVerdict?.(tag, delivered);
  }

  #bodyLimit(limitBytes: number): number {
    return this.datagramStart + Math.min(limitBytes, this.#maxDatagramBytes) - TAG_BYTES;
  }

  /** Writes the ack and any greeting, which together take no more than the longest ack. Returns where they end. */
  #writeHead(bytes: Uint8Array, start: number, limit: number, nowMs: number): number {
    const greeting = this.#greeting;
    if (!greeting) return writeAck(this, bytes, start, limit, nowMs);
    const ackEnd = writeAck(this, bytes, start, Math.min(limit, start + MAX_ACK_BYTES) - greeting.length, nowMs);
    bytes.set(greeting, ackEnd);
    return ackEnd + greeting.length;
  }

  #writePieces(packet: number, start: number, limit: number): number {
    const end = this.#reliable.write(packet, this.batch.bytes, start, limit);
    this.sendableBytes = this.#reliable.sendableBytes;
    return end;
  }
}
