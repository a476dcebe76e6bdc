import type { Counters } from '@fraynet/platform/ports';
import type { InputRowsWriter } from '@fraynet/proto';
import {
  Link,
  MAX_UNRELIABLE_BYTES,
  SecureChannel,
  timeoutMsOf,
  TokenBucket,
  type DisconnectReason,
  type DropReason,
  type LinkListener,
  type PacketBatch,
  type PacketOutbox,
} from '@fraynet/transport';
import type { Admission } from '../admission/handshakes.ts';
import type { AwakeClock } from '../awake-clock.ts';
import { View } from '../views/view.ts';
import type { ZoneLink } from '../zone/zone-link.ts';
import type { BudgetPlan } from './budget-plan.ts';
import { Downstream } from './downstream.ts';

/** Twice what a client sends at the highest send rate during an upload. */
const DATAGRAM_RATE = { perMs: 0.5, burst: 1000 };
/** A client that goes this many datagrams past the rate is not merely catching up. */
const FLOOD_DATAGRAMS = 2000;
/** A little over a client's own pace. Past it, reliable data goes unacked and waits at the client. */
const RELIABLE_RATE = { perMs: 160, burst: 128 * 1024 };
/** What a message costs the bus and the zone beyond its bytes, which holds small ones to about 600 a second. */
const MESSAGE_COST_BYTES = 256;
/** A client cannot blame the server, or pose as kicked. */
const CLIENT_REASONS: readonly DisconnectReason[] = ['timed-out', 'schema-mismatch', 'protocol-error', 'backlog'];

/** Who ended a connection, and so needs no telling. */
export type Ender = 'client' | 'zone' | 'gateway';

/** What all of a gateway's connections share. */
export interface ConnectionHost {
  readonly outbox: PacketOutbox;
  readonly plan: BudgetPlan;
  readonly zone: ZoneLink;
  readonly awake: AwakeClock;
  readonly counters: Counters;
  readonly maxConnections: number;
  end(connection: Connection, reason: DisconnectReason, detail: string, by: Ender): void;
}

/** One client, from its handshake to its end: takes in what it sends, within its limits. */
export class Connection implements LinkListener {
  readonly id: number;
  readonly clientId: bigint;
  readonly addressWords: Int32Array;
  readonly link: Link;
  readonly downstream: Downstream;
  readonly view: View;
  closed = false;
  readonly #host: ConnectionHost;
  readonly #timeoutMs: number;
  readonly #datagrams: TokenBucket;
  readonly #reliable: TokenBucket;
  readonly #input = new Uint8Array(MAX_UNRELIABLE_BYTES);
  /** -1 when no input has come since the last uplink. */
  #inputLength = -1;
  #inputAtMs = 0;
  #heardAwakeMs: number;

  constructor(id: number, { route, addressWords, token, rttMs }: Admission, host: ConnectionHost, nowMs: number) {
    const keys = { sendKey: token.serverToClientKey, receiveKey: token.clientToServerKey };
    const channel = new SecureChannel({ outbox: host.outbox, route, ...keys, firstSequence: 0 });
    const slot = { index: id % host.maxConnections, count: host.maxConnections };
    this.id = id;
    this.clientId = token.clientId;
    this.addressWords = addressWords;
    this.link = new Link({ channel, listener: this, maxDatagramBytes: host.plan.maxDatagramBytes, rttGuessMs: rttMs });
    this.downstream = new Downstream(this.link, host.plan, slot, nowMs);
    this.view = new View(id);
    this.#host = host;
    this.#timeoutMs = timeoutMsOf(token);
    this.#datagrams = new TokenBucket(DATAGRAM_RATE, nowMs);
    this.#reliable = new TokenBucket(RELIABLE_RATE, nowMs);
    this.#heardAwakeMs = host.awake.ms;
  }

  /** Takes a row that the cipher has been over. Only authentic packets count, so a forger cannot use up the limits. */
  receive(batch: PacketBatch, row: number, nowMs: number): void {
    const host = this.#host;
    const refusal = this.closed ? 'packet-unknown-source' : this.link.channel.accept(batch, row);
    if (refusal) {
      host.counters.drop(refusal);
      return;
    }
    this.#heardAwakeMs = host.awake.ms;
    this.downstream.confirmed = true;
    this.#datagrams.spend(1, nowMs);
    const allowance = this.#datagrams.available(nowMs);
    if (allowance >= 0) {
      this.link.reader.reliablePaused = host.zone.isBackedUp || this.#reliable.available(nowMs) < 0;
      this.link.receive(batch, row, nowMs);
      return;
    }
    host.counters.drop('packet-rate');
    if (allowance < -FLOOD_DATAGRAMS) {
      host.end(this, 'flooding', `over ${DATAGRAM_RATE.perMs * 1000} datagrams a second`, 'gateway');
    }
  }

  /** Hands over the newest input, once. */
  takeInput(rows: InputRowsWriter, nowMs: number): void {
    if (this.#inputLength < 0) return;
    rows.add(this.id, Math.round(nowMs - this.#inputAtMs), this.#input, this.#inputLength);
    this.#inputLength = -1;
  }

  update(nowMs: number): void {
    if (this.#host.awake.ms - this.#heardAwakeMs >= this.#timeoutMs) {
      this.#host.end(this, 'timed-out', `nothing came from the client for ${this.#timeoutMs} ms`, 'gateway');
    } else {
      this.link.detectLoss(nowMs);
      this.downstream.update(nowMs);
    }
  }

  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (overflow || end - start > MAX_UNRELIABLE_BYTES) {
      this.onDrop(overflow ? 'frame-malformed' : 'message-oversized');
      return;
    }
    const input = this.#input;
    for (let at = start; at < end; at++) input[at - start] = bytes[at];
    this.#inputLength = end - start;
    this.#inputAtMs = nowMs;
    this.view.wanted = true;
  }

  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void {
    this.#reliable.spend(MESSAGE_COST_BYTES + bytes.length, nowMs);
    this.#host.zone.push({ connection: this.id, data: { bytes, unordered } });
  }

  onVerdict(tag: number, delivered: boolean): void {
    this.view.verdicts.settle(tag, delivered);
  }

  onClose(reason: DisconnectReason, detail: string): void {
    this.#host.end(this, CLIENT_REASONS.includes(reason) ? reason : 'left', detail, 'client');
  }

  onDisconnectPacket(): void {
    this.#host.end(this, 'left', '', 'client');
  }

  onDrop(reason: DropReason): void {
    this.#host.counters.drop(reason);
  }
}
