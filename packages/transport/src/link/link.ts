import { TAG_BYTES } from '../aead.ts';
import { reasonCode, type DisconnectReason } from '../disconnect-reason.ts';
import { bodyEnd, bodyStart, encryptedType, KEEP_ALIVE_BYTES, PacketType, sequenceLow } from '../netcode/packet.ts';
import type { SecureChannel } from '../netcode/secure-channel.ts';
import type { PacketBatch } from '../packet-batch.ts';
import { AckWindow, MAX_ACK_BYTES, MIN_ACK_BYTES } from './ack-ranges.ts';
import { Frame, MESSAGE_FRAME_HEADER_BYTES } from './frames.ts';
import { MAX_DETAIL_BYTES, PACKET_OVERHEAD_BYTES } from './limits.ts';
import { LinkReader, type FrameListener } from './link-reader.ts';
import { PIECE_HEADER_BYTES } from './pieces.ts';
import { ReliableSender } from './reliable-sender.ts';
import { Cargo, HISTORY_PACKETS, SentPackets, type VerdictListener } from './sent-packets.ts';

/** Room for the longest ack. */
export const ACK_ONLY_DATAGRAM_BYTES = PACKET_OVERHEAD_BYTES + MAX_ACK_BYTES;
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

export interface LinkOptions {
  readonly channel: SecureChannel;
  readonly listener: LinkListener;
  readonly maxDatagramBytes: number;
  /** Stands until the first ack. */
  readonly rttGuessMs: number;
}

/**
 * Acks and channels over an established netcode connection, the same at both ends. Its owner decides when to send and
 * how much: each `send` method but `sendClose` puts exactly one datagram in the outbox.
 */
export class Link implements VerdictListener {
  readonly channel: SecureChannel;
  readonly reader: LinkReader;
  lastSentMs = -Infinity;
  /**
   * If not 0, a datagram whose message is just short of this length is padded as if it were that long. The kernel
   * sends a run of equal datagrams for little more than the cost of one.
   */
  padMessagesToBytes = 0;
  /** Of no use, but without it the reads in `prefetch` would be optimized away. */
  prefetched = false;
  readonly #listener: LinkListener;
  readonly #maxDatagramBytes: number;
  readonly #acks = new AckWindow();
  readonly #sent: SentPackets;
  readonly #reliable: ReliableSender;

  constructor({ channel, listener, maxDatagramBytes, rttGuessMs }: LinkOptions) {
    this.channel = channel;
    this.#listener = listener;
    this.#maxDatagramBytes = maxDatagramBytes;
    this.#sent = new SentPackets(channel.nextPacket, rttGuessMs, this);
    // A piece is never cut again, so it must fit any later datagram that has no message.
    this.#reliable = new ReliableSender(maxDatagramBytes - ACK_ONLY_DATAGRAM_BYTES - PIECE_HEADER_BYTES);
    this.reader = new LinkReader(this.#acks, this.#sent, listener);
  }

  get rttMs(): number {
    return this.#sent.rtt.meanMs;
  }

  get ackDue(): boolean {
    return this.#acks.due;
  }

  /** About what the reliable data that could be sent now would take. */
  get sendableBytes(): number {
    return this.#reliable.sendableBytes;
  }

  /** The limit that `sendFrames` needs in order to send an ack and all the reliable data that a datagram can take. */
  get wantedDatagramBytes(): number {
    return Math.min(ACK_ONLY_DATAGRAM_BYTES + this.sendableBytes, this.#maxDatagramBytes);
  }

  /**
   * Reads a little of each object that a packet is about to need. Among thousands of links, each is cold when its turn
   * comes, and cache misses that are asked for together overlap, where the packet would wait for them one by one.
   */
  prefetch(): void {
    const sum = this.#sent.prefetch() + this.#acks.prefetch() + this.channel.prefetch() + this.sendableBytes;
    this.prefetched = sum + this.lastSentMs > 0 || this.reader.reliablePaused;
  }

  /** Takes a keep-alive, payload or disconnect packet that `channel` has accepted. */
  receive(batch: PacketBatch, row: number, nowMs: number): void {
    const type = encryptedType(batch, row);
    const packet = sequenceLow(batch, row) | 0;
    if (type === PacketType.payload) {
      this.reader.read(packet, batch.bytes, bodyStart(batch, row), bodyEnd(batch, row), nowMs);
    } else if (type === PacketType.keepAlive) {
      // Left out, it would split the runs of every ack.
      this.#acks.add(packet, false, nowMs);
    } else {
      this.#listener.onDisconnectPacket(nowMs);
    }
  }

  /** Gives up on packets whose acks are overdue. Call it every tick or so. */
  detectLoss(nowMs: number): void {
    this.#sent.detectLoss(nowMs);
  }

  /** Copies a reliable message into the backlog, or returns false if that is full. Throws `MessageTooLargeError`. */
  queue(message: Uint8Array, unordered: boolean): boolean {
    return this.#reliable.push(message, unordered);
  }

  /**
   * Sends an unreliable message of `length` bytes, with an ack and reliable data as far as `limitBytes` of datagram
   * allow. Returns where in `channel.batch.bytes` the caller must put the message before it next uses the outbox.
   */
  sendMessage(length: number, overflow: boolean, tag: number, limitBytes: number, nowMs: number): number {
    const { channel } = this;
    const { bytes } = channel.batch;
    const packet = channel.nextPacket;
    const start = channel.begin(PacketType.payload);
    const limit = this.#bodyLimit(limitBytes) - MESSAGE_FRAME_HEADER_BYTES - length;
    // The datagram that leads a tick has just said all that an ack could.
    const ackEnd = overflow ? start : this.#acks.write(bytes, start, limit, nowMs);
    let at = this.sendableBytes > 0 ? this.#reliable.write(packet, bytes, ackEnd, limit) : ackEnd;
    this.#record(at > ackEnd ? Cargo.message | Cargo.pieces : Cargo.message, tag, nowMs);
    const paddedAt = start + MIN_ACK_BYTES + this.padMessagesToBytes - length;
    if (this.padMessagesToBytes > 0 && paddedAt - at <= MAX_PADDING_BYTES && paddedAt <= limit) {
      while (at < paddedAt) bytes[at++] = Frame.padding;
    }
    bytes[at++] = overflow ? Frame.overflow : Frame.unreliable;
    channel.finish(at + length);
    return at;
  }

  /** Turns the message that `sendMessage` has just made room for into padding. It gets no verdict. */
  withdrawMessage(at: number, length: number): void {
    this.channel.batch.bytes.fill(Frame.padding, at - MESSAGE_FRAME_HEADER_BYTES, at + length);
    this.#sent.forgetMessages(1);
  }

  /** No message sent so far will get a verdict. */
  forgetMessages(): void {
    this.#sent.forgetMessages(HISTORY_PACKETS);
  }

  /** Sends an ack and reliable data in a datagram of at most `limitBytes`. */
  sendFrames(limitBytes: number, nowMs: number): void {
    const { channel } = this;
    const { bytes } = channel.batch;
    const packet = channel.nextPacket;
    const start = channel.begin(PacketType.payload);
    const limit = this.#bodyLimit(limitBytes);
    const ackEnd = this.#acks.write(bytes, start, limit, nowMs);
    let at = this.#reliable.write(packet, bytes, ackEnd, limit);
    this.#record(at > ackEnd ? Cargo.pieces : Cargo.none, 0, nowMs);
    if (at === start) bytes[at++] = Frame.padding;
    channel.finish(at);
  }

  /** A client sends zeros for both numbers. */
  sendKeepAlive(clientIndex: number, maxClients: number, nowMs: number): void {
    const at = this.channel.begin(PacketType.keepAlive);
    this.channel.batch.view.setUint32(at, clientIndex, true);
    this.channel.batch.view.setUint32(at + 4, maxClients, true);
    this.channel.finish(at + KEEP_ALIVE_BYTES);
    this.#record(Cargo.none, 0, nowMs);
  }

  /** Gives waiting reliable data one last datagram, then says why the link ends. Nothing may be sent afterwards. */
  sendClose(reason: DisconnectReason, detail: string): void {
    const { channel } = this;
    const { bytes } = channel.batch;
    if (this.sendableBytes > 0) {
      const packet = channel.nextPacket;
      const start = channel.begin(PacketType.payload);
      channel.finish(this.#reliable.write(packet, bytes, start, this.#bodyLimit(this.#maxDatagramBytes)));
    }
    for (let i = 0; i < CLOSE_COPIES; i++) {
      const at = channel.begin(PacketType.payload);
      bytes[at] = Frame.close;
      bytes[at + 1] = reasonCode(reason);
      const { written } = new TextEncoder().encodeInto(detail, bytes.subarray(at + 2, at + 2 + MAX_DETAIL_BYTES));
      channel.finish(at + 2 + written);
    }
    for (let i = 0; i < DISCONNECT_COPIES; i++) channel.finish(channel.begin(PacketType.disconnect));
  }

  onVerdict(packet: number, cargo: number, tag: number, delivered: boolean): void {
    if (cargo & Cargo.pieces) this.#reliable.settle(packet, delivered);
    if (cargo & Cargo.message) this.#listener.onVerdict?.(tag, delivered);
  }

  #bodyLimit(limitBytes: number): number {
    return this.channel.datagramStart + Math.min(limitBytes, this.#maxDatagramBytes) - TAG_BYTES;
  }

  #record(cargo: number, tag: number, nowMs: number): void {
    this.#sent.add(cargo, tag, nowMs);
    this.lastSentMs = nowMs;
  }
}
