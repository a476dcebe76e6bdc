import { MAX_DETAIL_BYTES, MessageTooLargeError, PACKET_OVERHEAD_BYTES } from '../limits.ts';
import { TAG_BYTES } from '../netcode/ciphers.ts';
import { bodyEnd, bodyStart, encryptedType, KEEP_ALIVE_BYTES, PacketType, sequenceLow } from '../netcode/packet.ts';
import type { PacketBatch, PacketOutbox } from '../packet-batch.ts';
import { reasonCode, reasonOfCode, type DisconnectReason } from '../reasons.ts';
import type { Slab } from '../slab.ts';
import {
  ackBytes,
  isAck,
  isAckDue,
  isShortAck,
  markUsed,
  MAX_ACK_BYTES,
  MIN_ACK_BYTES,
  newestUsedMs,
  SHORT_ACK_BYTES,
  shortenAck,
  writeAck,
} from './ack-ranges.ts';
import { AckedLink, Cargo, type AckedOptions } from './acked-link.ts';
import {
  FRAGMENT_HEADER_BYTES,
  FragmentFlag,
  fragmentLength,
  fragmentNumber,
  Frame,
  MESSAGE_FRAME_HEADER_BYTES,
} from './frames.ts';
import { ReceiveQueue, type MessageListener } from './receive-queue.ts';
import { ReliableSender } from './reliable-sender.ts';
import { FRAMES_AT, GREETING_REF, QUEUES_REF } from './secure-link.ts';

/** Room for the longest ack. */
export const ACK_ONLY_DATAGRAM_BYTES = PACKET_OVERHEAD_BYTES + MAX_ACK_BYTES;
/** A greeting takes its room from the ack, and leaves enough for the shortest. */
export const MAX_GREETING_BYTES = MAX_ACK_BYTES - MIN_ACK_BYTES - FRAGMENT_HEADER_BYTES;
/** Nothing acks a close frame or a disconnect packet, so each is repeated. */
const CLOSE_COPIES = 4;
const DISCONNECT_COPIES = 3;
/** The most that is spent on bringing a datagram to the size of its neighbours. */
const MAX_PADDING_BYTES = 24;

/*
 * What a link's slot holds of frames:
 *
 *   0            1                   2                 3                4               5
 *   | kinds used | newest unreliable | newest overflow | sendable bytes | backlog bytes |
 *
 * `kinds used` has the bit of `Frame.unreliable` or `Frame.overflow` once a packet with such a message has been used.
 */
const KINDS_USED = FRAMES_AT;
const NEWEST_UNRELIABLE = FRAMES_AT + 1;
const NEWEST_OVERFLOW = FRAMES_AT + 2;
const SENDABLE_BYTES = FRAMES_AT + 3;
const BACKLOG_BYTES = FRAMES_AT + 4;

/** A link's reliable messages, each way. */
interface Queues {
  readonly sender: ReliableSender;
  readonly ordered: ReceiveQueue;
  readonly unordered: ReceiveQueue;
}

export interface LinkListener extends MessageListener {
  /** The message lies in `bytes` only until this returns. */
  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void;
  /** The frame is valid only until this returns. */
  onChannelFrame?(frame: Uint8Array, nowMs: number): void;
  onClose(reason: DisconnectReason, detail: string): void;
  /** The one verdict on an unreliable message. Delivered means that the peer used it. */
  onVerdict?(tag: number, delivered: boolean): void;
  /** The peer sent netcode's disconnect packet, which has no reason. */
  onDisconnectPacket(nowMs: number): void;
}

export interface LinkSettings {
  readonly outbox: PacketOutbox;
  /** Reliable messages go to the listener of the link that opened the slot, and all else to that of the one in use. */
  readonly listener: LinkListener;
  readonly maxDatagramBytes: number;
}

export interface LinkOptions extends AckedOptions {
  /**
   * The first ordered message, of at most `MAX_GREETING_BYTES`. Every packet but the closing ones carries it until one
   * is acked, so the peer reads it before anything else, whichever packets are lost or overtaken.
   */
  readonly greeting?: Uint8Array | undefined;
}

/**
 * One end of an established connection; a client and a gateway use the same class. It carries unreliable messages, each
 * of which gets a verdict, and reliable ones in an ordered and an unordered queue. frames.ts has the format.
 *
 * Call `open` first. A link that is never opened is a cursor, which `moveTo` puts at the slot of any other in its slab.
 *
 * To receive, call `classify` on a row, open the batch with the cipher, then call `accept` and, if that has no
 * objection, `receive`. The link never sends by itself: its owner decides when and how much, and each `send` method but
 * `sendClose` puts exactly one datagram in the outbox. Call `detectLoss` every tick or so, and `release` at the end.
 *
 * It is the top of three layers: `SecureLink` seals packets, `AckedLink` follows their delivery, and this class reads
 * and writes their frames. They are subclasses, and not three objects, so that a packet without reliable data touches
 * only one object and its slot.
 */
export class Link extends AckedLink {
  /** Set it before `receive`. If true, a packet with reliable data goes unacked, so the peer sends it again later. */
  reliablePaused = false;
  /**
   * Set it before `sendMessage`. If not 0, a datagram whose message is just short of this length is padded as if it
   * were that long. The kernel sends a run of equal datagrams for little more than the cost of one.
   */
  padMessagesToBytes = 0;
  readonly #listener: LinkListener;
  readonly #maxDatagramBytes: number;

  /** The slots of `slab` must have at least `LINK_WORDS`. */
  constructor(slab: Slab, { outbox, listener, maxDatagramBytes }: LinkSettings) {
    super(slab, outbox);
    this.#listener = listener;
    this.#maxDatagramBytes = maxDatagramBytes;
  }

  override open(options: LinkOptions): void {
    const { greeting } = options;
    if (greeting && greeting.length > MAX_GREETING_BYTES)
      throw new MessageTooLargeError(greeting.length, MAX_GREETING_BYTES);
    super.open(options);
    const queues: Queues = {
      // A fragment is never cut again, so it must fit any later datagram that has no message.
      sender: new ReliableSender(this.#maxDatagramBytes - ACK_ONLY_DATAGRAM_BYTES - FRAGMENT_HEADER_BYTES),
      ordered: new ReceiveQueue(false, this.#listener),
      unordered: new ReceiveQueue(true, this.#listener),
    };
    this.setRef(QUEUES_REF, queues);
    this.setRef(GREETING_REF, greeting && queues.sender.firstFrame(greeting));
  }

  /** About what the reliable data that could be sent now would take. */
  get sendableBytes(): number {
    return this.int(SENDABLE_BYTES);
  }

  /** How many packets with reliable data have been delivered, and how many have been lost since the last of those. */
  get reliableProgress(): Readonly<{ deliveries: number; lossesInARow: number }> {
    return this.#queues().sender;
  }

  /** Whether it has a greeting that the peer has yet to ack. */
  get isGreeting(): boolean {
    return this.#greeting() !== undefined;
  }

  get ackDue(): boolean {
    return isAckDue(this);
  }

  /** What is kept of reliable messages that cannot be handed on yet. */
  get heldBytes(): number {
    return this.#queues().ordered.heldBytes + this.#queues().unordered.heldBytes;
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
      this.#readFrames(packet, batch.bytes, bodyStart(batch, row), bodyEnd(batch, row), blindMs, nowMs);
    } else if (type === PacketType.keepAlive) {
      // A keep-alive needs no ack, but leaving it out would split the runs of every ack.
      markUsed(this, packet, false, 0, nowMs);
    } else {
      this.#listener.onDisconnectPacket(nowMs);
    }
  }

  get backlogBytes(): number {
    return this.int(BACKLOG_BYTES);
  }

  /** Copies a reliable message into the backlog, or returns false if that is full. Throws `MessageTooLargeError`. */
  queue(message: Uint8Array, unordered: boolean): boolean {
    const queued = this.#queues().sender.push(message, unordered);
    this.#noteBacklog();
    return queued;
  }

  /**
   * Sends an unreliable message of `length` bytes, with an ack and reliable data as far as `limitBytes` of datagram
   * allow. Returns where in `batch.bytes` the caller must put the message before the outbox seals it.
   */
  sendMessage(length: number, overflow: boolean, tag: number, limitBytes: number, nowMs: number): number {
    const { bytes } = this.batch;
    const packet = this.nextPacket;
    const start = this.begin(PacketType.payload);
    const limit = this.#bodyLimit(limitBytes) - MESSAGE_FRAME_HEADER_BYTES - length;
    // An overflow datagram follows one that has just carried the ack.
    const headEnd = overflow && !this.isGreeting ? start : this.#writeHead(bytes, start, limit, nowMs);
    let at = this.sendableBytes > 0 ? this.#writeFragments(packet, headEnd, limit) : headEnd;
    const cargo = at > headEnd || this.isGreeting ? Cargo.message | Cargo.fragments : Cargo.message;
    const paddedAt = start + MIN_ACK_BYTES + this.padMessagesToBytes - length;
    const isPadded = this.padMessagesToBytes > 0 && paddedAt - at <= MAX_PADDING_BYTES && paddedAt <= limit;
    while (isPadded && at < paddedAt) bytes[at++] = Frame.padding;
    if (!overflow && !isPadded && shortenAck(bytes, start, at)) at = start + SHORT_ACK_BYTES;
    else bytes[at++] = overflow ? Frame.overflow : Frame.unreliable;
    this.finish(at + length);
    this.recordSent(cargo, tag, nowMs);
    return at;
  }

  /** Turns a message of `sendMessage` that is still in the outbox into padding. It gets no verdict. */
  withdrawMessage(at: number, length: number, tag: number): void {
    const { batch } = this;
    const start = bodyStart(batch, batch.rowAt(at));
    batch.bytes.fill(
      Frame.padding,
      isShortAck(batch.bytes[start]) ? start : at - MESSAGE_FRAME_HEADER_BYTES,
      at + length,
    );
    this.forgetMessages(tag);
  }

  /** Sends an ack and reliable data in a datagram of at most `limitBytes`. */
  sendFrames(limitBytes: number, nowMs: number): void {
    const { bytes } = this.batch;
    const packet = this.nextPacket;
    const start = this.begin(PacketType.payload);
    const limit = this.#bodyLimit(limitBytes);
    const headEnd = this.#writeHead(bytes, start, limit, nowMs);
    let at = this.#writeFragments(packet, headEnd, limit);
    const cargo = at > headEnd || this.isGreeting ? Cargo.fragments : Cargo.none;
    if (at === start) bytes[at++] = Frame.padding;
    this.finish(at);
    this.recordSent(cargo, 0, nowMs);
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
    this.recordSent(Cargo.none, 0, nowMs);
  }

  /** A client sends zeros for both numbers. netcode's keep-alive cannot hold a greeting, so a payload stands in for it. */
  sendKeepAlive(clientIndex: number, maxClients: number, nowMs: number): void {
    if (this.isGreeting) {
      this.sendFrames(this.#maxDatagramBytes, nowMs);
      return;
    }
    const at = this.begin(PacketType.keepAlive);
    this.batch.view.setUint32(at, clientIndex, true);
    this.batch.view.setUint32(at + 4, maxClients, true);
    this.finish(at + KEEP_ALIVE_BYTES);
    this.recordSent(Cargo.none, 0, nowMs);
  }

  /** Gives waiting reliable data one last datagram, then says why the link ends. Nothing may be sent afterwards. */
  sendClose(reason: DisconnectReason, detail: string): void {
    const { bytes } = this.batch;
    if (this.sendableBytes > 0) {
      const packet = this.nextPacket;
      const start = this.begin(PacketType.payload);
      const greeting = this.#greeting();
      if (greeting) bytes.set(greeting, start);
      const headEnd = start + (greeting?.length ?? 0);
      this.finish(this.#writeFragments(packet, headEnd, this.#bodyLimit(this.#maxDatagramBytes)));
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

  protected onVerdict(packet: number, cargo: number, tag: number, delivered: boolean): void {
    if (cargo & Cargo.fragments) {
      if (delivered) this.setRef(GREETING_REF, undefined);
      this.#queues().sender.settle(packet, delivered);
      this.#noteBacklog();
    }
    if (cargo & Cargo.message) this.#listener.onVerdict?.(tag, delivered);
  }

  #queues(): Queues {
    return this.ref(QUEUES_REF) as Queues;
  }

  /** The greeting's frame, until it is acked. */
  #greeting(): Uint8Array | undefined {
    return this.ref(GREETING_REF) as Uint8Array | undefined;
  }

  #noteBacklog(): void {
    const { sender } = this.#queues();
    this.setInt(SENDABLE_BYTES, sender.sendableBytes);
    this.setInt(BACKLOG_BYTES, sender.backlogBytes);
  }

  #bodyLimit(limitBytes: number): number {
    return this.datagramStart + Math.min(limitBytes, this.#maxDatagramBytes) - TAG_BYTES;
  }

  /** Writes the ack and any greeting, which together take no more than the longest ack. Returns where they end. */
  #writeHead(bytes: Uint8Array, start: number, limit: number, nowMs: number): number {
    const greeting = this.#greeting();
    if (!greeting) return writeAck(this, bytes, start, limit, nowMs);
    const ackEnd = writeAck(this, bytes, start, Math.min(limit, start + MAX_ACK_BYTES) - greeting.length, nowMs);
    bytes.set(greeting, ackEnd);
    return ackEnd + greeting.length;
  }

  #writeFragments(packet: number, start: number, limit: number): number {
    const end = this.#queues().sender.write(packet, this.batch.bytes, start, limit);
    this.#noteBacklog();
    return end;
  }

  /** Reads the frames of an authentic payload, and marks the packet for an ack if it used everything. */
  #readFrames(packet: number, bytes: Uint8Array, start: number, end: number, blindMs: number, nowMs: number): void {
    // A packet without an ack is one of a burst, and came with the one before it.
    const sinceLastMs = nowMs - newestUsedMs(this);
    let unreadMs = sinceLastMs <= blindMs ? sinceLastMs | 0 : 0;
    let usedAll = true;
    let wantsAck = false;
    for (let at = start; at < end;) {
      const type = bytes[at];
      const frameEnd = endOfFrame(bytes, at, end);
      if (frameEnd > end || (isAck(type) && at !== start)) {
        this.#listener.onDrop('frame-malformed');
        return;
      }
      if (isAck(type)) unreadMs = this.receiveAck(bytes, at, blindMs, nowMs);
      if (isShortAck(type) || type === Frame.unreliable || type === Frame.overflow) {
        const messageAt = at + (isShortAck(type) ? SHORT_ACK_BYTES : MESSAGE_FRAME_HEADER_BYTES);
        usedAll = this.#readMessage(packet, bytes, messageAt, end, type === Frame.overflow, nowMs) && usedAll;
        wantsAck = true;
      } else if (type >= Frame.fragment) {
        usedAll = this.#readFragment(bytes, at, frameEnd, nowMs) && usedAll;
        wantsAck = true;
      } else if (type === Frame.close) {
        const detail = bytes.subarray(at + 2, Math.min(end, at + 2 + MAX_DETAIL_BYTES));
        this.#listener.onClose(reasonOfCode(bytes[at + 1]), new TextDecoder().decode(detail));
      } else if (type === Frame.channels) {
        this.#listener.onChannelFrame?.(bytes.subarray(at + MESSAGE_FRAME_HEADER_BYTES, end), nowMs);
        wantsAck = true;
      }
      at = frameEnd;
    }
    if (usedAll) markUsed(this, packet, wantsAck, unreadMs, nowMs);
  }

  #readFragment(bytes: Uint8Array, at: number, end: number, nowMs: number): boolean {
    if (this.reliablePaused) {
      this.#listener.onDrop('reliable-paused');
      return false;
    }
    const queue = bytes[at] & FragmentFlag.unordered ? this.#queues().unordered : this.#queues().ordered;
    const used = queue.receive(
      bytes[at],
      fragmentNumber(bytes, at),
      bytes.subarray(at + FRAGMENT_HEADER_BYTES, end),
      nowMs,
    );
    if (!used) this.#listener.onDrop('reliable-window');
    return used;
  }

  #readMessage(packet: number, bytes: Uint8Array, at: number, end: number, overflow: boolean, nowMs: number): boolean {
    const { ints } = this.page;
    const kind = overflow ? Frame.overflow : Frame.unreliable;
    const newest = this.at + (overflow ? NEWEST_OVERFLOW : NEWEST_UNRELIABLE);
    if (ints[this.at + KINDS_USED] & kind && ((packet - ints[newest]) | 0) < 0) {
      this.#listener.onDrop('frame-stale');
      return false;
    }
    ints[this.at + KINDS_USED] |= kind;
    ints[newest] = packet;
    this.#listener.onUnreliable(bytes, at, end, overflow, nowMs);
    return true;
  }
}

/** Beyond `end` if the frame is cut short, or of no known type. */
function endOfFrame(bytes: Uint8Array, at: number, end: number): number {
  const type = bytes[at];
  if (isShortAck(type)) return Math.max(end, at + SHORT_ACK_BYTES);
  if (isAck(type)) return at + ackBytes(type);
  if (type === Frame.unreliable || type === Frame.overflow || type === Frame.channels) return end;
  if (type >= Frame.fragment) return at + FRAGMENT_HEADER_BYTES + fragmentLength(bytes, at);
  if (type === Frame.padding) return at + 1;
  return type === Frame.close ? Math.max(end, at + 2) : end + 1;
}
