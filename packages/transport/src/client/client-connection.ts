import type { DisconnectReason } from '../disconnect-reason.ts';
import type { DropReason } from '../drop-reason.ts';
import { DEFAULT_DATAGRAM_BYTES, MAX_BACKLOG_BYTES } from '../link/limits.ts';
import { Link, type LinkListener } from '../link/link.ts';
import { InvalidTokenError } from '../netcode/connect-token.ts';
import { encryptedType, PacketType } from '../netcode/packet.ts';
import { timeoutMsOf } from '../netcode/server-list.ts';
import { Crypto, hasAddress, type PacketBatch } from '../packet-batch.ts';
import type { PacketOutbox } from '../packet-outbox.ts';
import { ClientHandshake, type Established, type SocketFor } from './client-handshake.ts';
import { ClientPacer } from './client-pacer.ts';

/** How long a disconnect packet waits for the close frame that it may have overtaken. */
const REASON_WAIT_MS = 200;

export interface ConnectionEvents {
  onConnect(nowMs: number): void;
  /** The batch lies in `bytes` only until this returns. */
  onBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void;
  /** `bytes` may be kept. */
  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void;
  /** Called exactly once, whatever ends the connection or its handshake, and never from the constructor. */
  onDisconnect(reason: DisconnectReason, detail: string): void;
}

export interface ConnectionOptions {
  readonly token: Uint8Array;
  readonly outbox: PacketOutbox;
  /** The socket that reaches a family of addresses, or undefined to skip them. */
  readonly socketFor: SocketFor;
  readonly events: ConnectionEvents;
  readonly nowMs: number;
}

type Phase =
  | { readonly name: 'invalid'; readonly detail: string }
  | { readonly name: 'handshake'; readonly handshake: ClientHandshake }
  | { readonly name: 'connected'; readonly link: Link; readonly pacer: ClientPacer }
  | { readonly name: 'closed' };

/**
 * A client's connection to a gateway. For each batch that arrives, call `classify` on this client's rows, open the
 * batch with the cipher, then call `handle` on them. Call `update` every frame, and flush the outbox after all these.
 */
export class ClientConnection {
  readonly drops: Partial<Record<DropReason, number>> = {};
  readonly #events: ConnectionEvents;
  #phase: Phase;
  #timeoutMs = Infinity;
  #lastHeardMs = 0;
  #reasonDueMs = Infinity;

  constructor({ token, outbox, socketFor, events, nowMs }: ConnectionOptions) {
    this.#events = events;
    try {
      this.#phase = { name: 'handshake', handshake: new ClientHandshake(token, outbox, socketFor, nowMs) };
    } catch (error) {
      if (!(error instanceof InvalidTokenError)) throw error;
      this.#phase = { name: 'invalid', detail: error.message };
    }
  }

  get state(): 'connecting' | 'connected' | 'closed' {
    const { name } = this.#phase;
    return name === 'connected' || name === 'closed' ? name : 'connecting';
  }

  /** The network's round trip, without the time that acks wait at the gateway. 0 unless connected. */
  get rttMs(): number {
    return this.#phase.name === 'connected' ? this.#phase.link.rttMs : 0;
  }

  classify(batch: PacketBatch, row: number): void {
    const phase = this.#phase;
    if (phase.name === 'connected') phase.link.prefetch();
    batch.setCrypto(row, Crypto.none);
    let refusal = this.#screen(batch, row);
    if (!refusal && phase.name === 'connected') refusal = phase.link.channel.classify(batch, row);
    if (!refusal && phase.name === 'handshake') batch.setKey(row, phase.handshake.token.serverToClientKey);
    if (refusal) this.#drop(refusal);
  }

  handle(batch: PacketBatch, row: number, nowMs: number): void {
    if (batch.crypto(row) === Crypto.none) return;
    const phase = this.#phase;
    // An earlier row of this batch may have moved the connection on.
    const refusal = batch.crypto(row) === Crypto.done ? this.#screen(batch, row) : 'packet-forged';
    if (refusal) this.#drop(refusal);
    else if (phase.name === 'connected') this.#receive(phase.link, batch, row, nowMs);
    else if (phase.name === 'handshake') this.#shakeHands(phase.handshake, batch, row, nowMs);
  }

  update(nowMs: number): void {
    const phase = this.#phase;
    if (phase.name === 'connected') {
      if (nowMs >= this.#reasonDueMs) this.#end('session-lost', 'the gateway disconnected without a reason');
      else if (nowMs - this.#lastHeardMs < this.#timeoutMs) phase.pacer.update(nowMs);
      else this.#close('timed-out', `nothing came from the gateway for ${this.#timeoutMs} ms`);
    } else if (phase.name === 'handshake') {
      phase.handshake.update(nowMs);
      this.#endIfFailed(phase.handshake);
    } else if (phase.name === 'invalid') {
      this.#end('token-invalid', phase.detail);
    }
  }

  /** Sends the first `length` bytes of `message` unreliably, in one datagram. Does nothing unless connected. */
  send(message: Uint8Array, length: number, nowMs: number): void {
    if (this.#phase.name === 'connected') this.#phase.pacer.send(message, length, nowMs);
  }

  /** Copies `bytes`. Throws `MessageTooLargeError`, or an error before `onConnect`. Does nothing once closed. */
  sendReliable(bytes: Uint8Array, options?: { readonly unordered?: boolean }): void {
    if (this.state === 'connecting') throw new Error('a reliable message was sent before onConnect');
    if (this.#phase.name === 'connected' && !this.#phase.link.queue(bytes, options?.unordered ?? false)) {
      this.#close('backlog', `over ${MAX_BACKLOG_BYTES} bytes of reliable messages were waiting for the gateway`);
    }
  }

  close(reason: DisconnectReason = 'left'): void {
    this.#close(reason, '');
  }

  #screen(batch: PacketBatch, row: number): DropReason | undefined {
    const phase = this.#phase;
    const type = encryptedType(batch, row);
    if (type === undefined) return 'packet-malformed';
    if (phase.name === 'connected') {
      if (!hasAddress(batch, row, phase.link.channel.peerWords)) return 'packet-unknown-source';
      return type >= PacketType.keepAlive ? undefined : 'packet-unexpected';
    }
    if (phase.name !== 'handshake') return 'packet-unexpected';
    if (!phase.handshake.isFromServer(batch, row)) return 'packet-unknown-source';
    // A payload counts too: the keep-alive that completes the handshake may be just ahead of it in this batch.
    const early = type > PacketType.keepAlive && batch.crypto(row) === Crypto.none;
    return early || phase.handshake.awaits(type) ? undefined : 'packet-unexpected';
  }

  #shakeHands(handshake: ClientHandshake, batch: PacketBatch, row: number, nowMs: number): void {
    const established = handshake.receive(batch, row, nowMs);
    if (!established) {
      this.#endIfFailed(handshake);
      return;
    }
    const link = this.#linkOver(established);
    this.#phase = { name: 'connected', link, pacer: new ClientPacer(link, nowMs) };
    this.#timeoutMs = timeoutMsOf(handshake.token);
    this.#receive(link, batch, row, nowMs);
    this.#events.onConnect(nowMs);
  }

  #receive(link: Link, batch: PacketBatch, row: number, nowMs: number): void {
    const refusal = link.channel.accept(batch, row);
    if (refusal) {
      this.#drop(refusal);
    } else {
      this.#lastHeardMs = nowMs;
      link.receive(batch, row, nowMs);
    }
  }

  #linkOver({ channel, rttMs }: Established): Link {
    // An event handler may close the connection with frames of the same packet still to come.
    const listener: LinkListener = {
      onUnreliable: (bytes, start, end, overflow, nowMs) => {
        if (this.#phase.name === 'connected') this.#events.onBatch(bytes, start, end, overflow, nowMs);
      },
      onMessage: (bytes, unordered, nowMs) => {
        if (this.#phase.name === 'connected') this.#events.onMessage(bytes, unordered, nowMs);
      },
      onClose: (reason, detail) => {
        this.#end(reason, detail);
      },
      onDisconnectPacket: (nowMs) => {
        this.#reasonDueMs = Math.min(this.#reasonDueMs, nowMs + REASON_WAIT_MS);
      },
      onDrop: (reason) => {
        this.#drop(reason);
      },
    };
    return new Link({ channel, listener, maxDatagramBytes: DEFAULT_DATAGRAM_BYTES, rttGuessMs: rttMs });
  }

  #endIfFailed({ failure }: ClientHandshake): void {
    if (failure) this.#end(failure.reason, failure.detail);
  }

  #close(reason: DisconnectReason, detail: string): void {
    const phase = this.#phase;
    const halfOpen = phase.name === 'handshake' ? phase.handshake.abandon() : undefined;
    if (halfOpen) this.#linkOver(halfOpen).sendClose(reason, detail);
    if (phase.name === 'connected') phase.link.sendClose(reason, detail);
    this.#end(reason, detail);
  }

  #end(reason: DisconnectReason, detail: string): void {
    if (this.#phase.name === 'closed') return;
    this.#phase = { name: 'closed' };
    this.#events.onDisconnect(reason, detail);
  }

  #drop(reason: DropReason): void {
    this.drops[reason] = (this.drops[reason] ?? 0) + 1;
  }
}
