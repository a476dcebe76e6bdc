import { MAX_CHANNEL_FRAME_BYTES, writeChannelFrame, type ChannelMessage } from '../channels.ts';
import { DEFAULT_DATAGRAM_BYTES, MAX_BACKLOG_BYTES, MessageTooLargeError } from '../limits.ts';
import { newestUsed } from '../link/ack-ranges.ts';
import type { AckedOptions, Tally } from '../link/acked-link.ts';
import { Link, type LinkListener } from '../link/link.ts';
import { encryptedType, PacketType } from '../netcode/packet.ts';
import { InvalidTokenError } from '../netcode/tokens.ts';
import { Crypto, type PacketBatch, type PacketOutbox } from '../packet-batch.ts';
import { DEFAULT_POLICY } from '../policy.ts';
import type { DisconnectReason, DropReason } from '../reasons.ts';
import type { Page } from '../slab.ts';
import { ClientHandshake, type HandshakeOptions } from './client-handshake.ts';
import {
  ARRIVED,
  CLIENT_WORDS,
  COUNTED_TO,
  LAST_HEARD_MS,
  REASON_DUE_MS,
  sendUnreliable,
  sendWhatIsDue,
  slabOf,
  startPacing,
  TIMEOUT_MS,
} from './client-slot.ts';

/** How long a disconnect packet waits for the close frame that it may have overtaken. */
const REASON_WAIT_MS = 200;

/** What a connection tells its owner, which may have several while it resumes a session. */
export interface ConnectionEvents extends Pick<LinkListener, 'onMessage' | 'onChannelFrame'> {
  onConnect(nowMs: number, connection: ClientConnection): void;
  readonly onBatch: LinkListener['onUnreliable'];
  /** Called exactly once, whatever ends the connection or its handshake, and never from the constructor. */
  onDisconnect(reason: DisconnectReason, detail: string, connection: ClientConnection): void;
}

export interface ConnectionOptions extends HandshakeOptions {
  readonly events: ConnectionEvents;
  /** A short reliable message that the gateway is sure to read before anything else; see `LinkOptions`. */
  readonly greeting?: Uint8Array | undefined;
}

/**
 * A client's connection to a gateway. For each batch that arrives, call `classify` on this client's rows, open the
 * batch with the cipher, then call `handle` on them. Call `update` every frame, and flush the outbox after all these.
 */
export class ClientConnection implements LinkListener {
  /** Only while connected. */
  #link: Link | undefined;
  /** A copy of where the link's slot lies, so that prefetching the slot need not wait for the link to be fetched. */
  #page: Page | undefined;
  #at = 0;
  readonly #events: ConnectionEvents;
  readonly #outbox: PacketOutbox;
  readonly #greeting: Uint8Array | undefined;
  /** Only while connecting. */
  #handshake: ClientHandshake | undefined;
  /** In place of a handshake, if the token cannot be read. The first `update` reports it. */
  #tokenError: InvalidTokenError | undefined;
  readonly drops: Partial<Record<DropReason, number>> = {};
  /** The family of the address that it reached, once it has. */
  family: 4 | 6 | undefined;

  constructor({ events, greeting, ...handshake }: ConnectionOptions) {
    this.#events = events;
    this.#outbox = handshake.outbox;
    this.#greeting = greeting;

    try {
      this.#handshake = new ClientHandshake(handshake);
    } catch (error) {
      if (!(error instanceof InvalidTokenError)) throw error;
      this.#tokenError = error;
    }
  }

  get state(): 'connecting' | 'connected' | 'closed' {
    if (this.#link) return 'connected';
    return this.#handshake || this.#tokenError ? 'connecting' : 'closed';
  }

  /** The network's round trip, without the time that acks wait at the gateway. 0 unless connected. */
  get rttMs(): number {
    return this.#link?.rttMs ?? 0;
  }

  get jitterMs(): number {
    return this.#link?.jitterMs ?? 0;
  }

  /** When the gateway was last heard; Infinity unless connected. */
  get heardMs(): number {
    return this.#page ? this.#page.floats[(this.#at + LAST_HEARD_MS) >> 1] : Infinity;
  }

  /** What the gateway has yet to ack of reliable messages. */
  get backlogBytes(): number {
    return this.#link?.backlogBytes ?? 0;
  }

  /** Sets the silence that ends the connection, unless its token has no timeout. */
  setSilenceSeconds(seconds: number): void {
    const timeout = (this.#at + TIMEOUT_MS) >> 1;
    if (this.#page && this.#page.floats[timeout] < Infinity) this.#page.floats[timeout] = 1000 * seconds;
  }

  /** Fills in the counts of packets delivered and lost each way since the last call. Does nothing unless connected. */
  takeTallies(up: Tally, down: Tally): void {
    const link = this.#link;
    if (!link) return;
    const { ints } = link.page;
    link.takeTally(up);
    down.delivered = ints[link.at + ARRIVED];
    down.lost = ((newestUsed(link) - ints[link.at + COUNTED_TO]) | 0) - down.delivered;
    ints[link.at + ARRIVED] = 0;
    ints[link.at + COUNTED_TO] = newestUsed(link);
  }

  /** Whether a row is for this handshake, and not for an earlier connection with the same gateway. */
  isAwaiting(batch: PacketBatch, row: number): boolean {
    const handshake = this.#handshake;
    if (!handshake?.isFromServer(batch, row)) return false;
    return handshake.isChallenged || (encryptedType(batch, row) ?? PacketType.keepAlive) < PacketType.keepAlive;
  }

  classify(batch: PacketBatch, row: number): void {
    const link = this.#link;
    this.#page?.warm(this.#at, CLIENT_WORDS);
    batch.setCrypto(row, Crypto.none);
    const refusal = this.#screen(batch, row) ?? link?.classify(batch, row);
    if (refusal) this.onDrop(refusal);
    else if (!link && this.#handshake) batch.setKey(row, this.#handshake.token.serverToClientKey);
  }

  /** The datagram may have lain unread for up to `blindMs`, a whole number. */
  handle(batch: PacketBatch, row: number, nowMs: number, blindMs = 0): void {
    if (batch.crypto(row) === Crypto.none) return;
    // An earlier row of this batch may have moved the connection on.
    const refusal = batch.crypto(row) === Crypto.done ? this.#screen(batch, row) : 'packet-forged';
    if (refusal) this.onDrop(refusal);
    else if (this.#link) this.#receive(this.#link, batch, row, nowMs, blindMs);
    else if (this.#handshake) this.#shakeHands(this.#handshake, batch, row, nowMs);
  }

  update(nowMs: number): void {
    const handshake = this.#handshake;
    if (this.#link) {
      this.#page?.warm(this.#at, CLIENT_WORDS);
      this.#updateLink(this.#link, nowMs);
    } else if (handshake) {
      handshake.update(nowMs);
      this.#endIfFailed(handshake);
    } else if (this.#tokenError) {
      this.onClose('token-invalid', this.#tokenError.message);
    }
  }

  /** Sends the first `length` bytes of `message` unreliably, in one datagram. Does nothing unless connected. */
  send(message: Uint8Array, length: number, nowMs: number): void {
    if (this.#link) sendUnreliable(this.#link, message, length, nowMs);
  }

  /** Sends a message unreliably, in a datagram of its own. Throws `MessageTooLargeError`. Does nothing unless connected. */
  sendOnChannel(message: ChannelMessage, nowMs: number): void {
    if (message.bytes.length > MAX_CHANNEL_FRAME_BYTES)
      throw new MessageTooLargeError(message.bytes.length, MAX_CHANNEL_FRAME_BYTES);
    this.#link?.sendChannelFrame([writeChannelFrame(message)], nowMs);
  }

  /** Copies `bytes`. Throws `MessageTooLargeError`, or an error before `onConnect`. Does nothing once closed. */
  sendReliable(bytes: Uint8Array, options?: { readonly unordered?: boolean }): void {
    if (this.state === 'connecting') throw new Error('a reliable message was sent before onConnect');
    if (this.#link && !this.#link.queue(bytes, options?.unordered ?? false)) {
      this.#close('backlog', `over ${MAX_BACKLOG_BYTES} bytes of reliable messages were waiting for the gateway`);
    }
  }

  close(reason: DisconnectReason = 'left'): void {
    this.#close(reason, '');
  }

  /** Ends it with no word to the gateway, and no event. */
  abandon(): void {
    this.#link?.release();
    this.#link = this.#page = this.#handshake = this.#tokenError = undefined;
  }

  // The link calls these. An event handler may close the connection with frames of the same packet still to come.

  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (this.#link) this.#events.onBatch(bytes, start, end, overflow, nowMs);
  }

  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void {
    if (this.#link) this.#events.onMessage(bytes, unordered, nowMs);
  }

  onChannelFrame(frame: Uint8Array, nowMs: number): void {
    if (this.#link) this.#events.onChannelFrame?.(frame, nowMs);
  }

  onDisconnectPacket(nowMs: number): void {
    const due = (this.#at + REASON_DUE_MS) >> 1;
    if (this.#page) this.#page.floats[due] = Math.min(this.#page.floats[due], nowMs + REASON_WAIT_MS);
  }

  onClose(reason: DisconnectReason, detail: string): void {
    if (this.state === 'closed') return;
    this.abandon();
    this.#events.onDisconnect(reason, detail, this);
  }

  onDrop(reason: DropReason): void {
    this.drops[reason] = (this.drops[reason] ?? 0) + 1;
  }

  /** Why the row is to be dropped in the connection's present state, if it is. */
  #screen(batch: PacketBatch, row: number): DropReason | undefined {
    const type = encryptedType(batch, row);
    if (type === undefined) return 'packet-malformed';
    if (this.#link) {
      if (!this.#link.isFromPeer(batch, row)) return 'packet-unknown-source';
      return type >= PacketType.keepAlive ? undefined : 'packet-unexpected';
    }
    const handshake = this.#handshake;
    if (!handshake) return 'packet-unexpected';
    if (!handshake.isFromServer(batch, row)) return 'packet-unknown-source';
    // A payload counts too: the keep-alive that completes the handshake may be just ahead of it in this batch.
    const early = type > PacketType.keepAlive && batch.crypto(row) === Crypto.none;
    return early || handshake.awaits(type) ? undefined : 'packet-unexpected';
  }

  #shakeHands(handshake: ClientHandshake, batch: PacketBatch, row: number, nowMs: number): void {
    const established = handshake.receive(batch, row, nowMs);
    if (!established) {
      this.#endIfFailed(handshake);
      return;
    }
    const link = this.#linkOver(established);
    this.#handshake = undefined;
    this.family = established.route.address.family;
    this.#link = link;
    this.#page = link.page;
    this.#at = link.at;
    link.page.floats[(link.at + TIMEOUT_MS) >> 1] =
      handshake.token.timeoutSeconds > 0 ? 1000 * DEFAULT_POLICY.silenceSeconds : Infinity;
    link.page.floats[(link.at + REASON_DUE_MS) >> 1] = Infinity;
    startPacing(link, nowMs);
    this.#receive(link, batch, row, nowMs, 0);
    link.page.ints[link.at + COUNTED_TO] = newestUsed(link) - 1;
    this.#events.onConnect(nowMs, this);
    // A gateway holds a login until its first packet, so that goes now unless `onConnect` has sent one.
    if (this.state === 'connected' && link.isGreeting && link.lastSentMs < nowMs) link.sendKeepAlive(0, 0, nowMs);
  }

  #receive(link: Link, batch: PacketBatch, row: number, nowMs: number, blindMs: number): void {
    const refusal = link.accept(batch, row);
    if (refusal) {
      this.onDrop(refusal);
    } else {
      link.page.floats[(link.at + LAST_HEARD_MS) >> 1] = nowMs;
      link.page.ints[link.at + ARRIVED]++;
      link.receive(batch, row, nowMs, blindMs);
    }
  }

  #updateLink(link: Link, nowMs: number): void {
    const { page, at } = link;
    const timeoutMs = page.floats[(at + TIMEOUT_MS) >> 1];
    if (nowMs >= page.floats[(at + REASON_DUE_MS) >> 1]) {
      this.onClose('session-lost', 'the gateway disconnected without a reason');
    } else if (nowMs - page.floats[(at + LAST_HEARD_MS) >> 1] < timeoutMs) {
      sendWhatIsDue(link, nowMs);
    } else {
      this.#close('timed-out', `nothing came from the gateway for ${timeoutMs} ms`);
    }
  }

  #linkOver(established: AckedOptions): Link {
    const outbox = this.#outbox;
    const link = new Link(slabOf(outbox), { outbox, listener: this, maxDatagramBytes: DEFAULT_DATAGRAM_BYTES });
    link.open({ ...established, greeting: this.#greeting });
    return link;
  }

  #endIfFailed({ failure }: ClientHandshake): void {
    if (failure) this.onClose(failure.reason, failure.detail);
  }

  #close(reason: DisconnectReason, detail: string): void {
    const halfOpen = this.#handshake?.abandon();
    if (halfOpen) this.#link = this.#linkOver(halfOpen);
    this.#link?.sendClose(reason, detail);
    this.onClose(reason, detail);
  }
}
