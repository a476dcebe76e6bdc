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
  type RowWords,
} from '@fraynet/transport';
import type { Admission } from '../admission/handshakes.ts';
import type { AwakeClock } from '../awake-clock.ts';
import { View } from '../views/view.ts';
import type { ZoneLink } from '../zone/zone-link.ts';
import type { BudgetPlan } from './budget-plan.ts';
import { Downstream } from './downstream.ts';
import type { InputStore } from './input-store.ts';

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
  readonly inputs: InputStore;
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
  readonly addressWords: RowWords;
  readonly link: Link;
  readonly downstream: Downstream;
  readonly view: View;
  closed = false;
  readonly #host: ConnectionHost;
  readonly #timeoutMs: number;
  readonly #datagrams: TokenBucket;
  readonly #reliable: TokenBucket;
  /** Whether `#reliable` may be below zero. It spares most datagrams a look at the bucket. */
  #reliableInDebt = false;
  /** -1 when no input has come since the last uplink. */
  #inputLength = -1;
  /** This connection's place in the host's `inputs`. */
  #inputStart = 0;
  #inputRoomBytes = 0;
  #inputAtMs = 0;
  #heardAwakeMs = 0;

  constructor(id: number, { route, token, rttMs }: Admission, host: ConnectionHost, nowMs: number) {
    const keys = { sendKey: token.serverToClientKey, receiveKey: token.clientToServerKey };
    const channel = new SecureChannel({ outbox: host.outbox, route, ...keys, firstSequence: 0 });
    const slot = { index: id % host.maxConnections, count: host.maxConnections };
    this.id = id;
    this.clientId = token.clientId;
    this.addressWords = channel.peerWords;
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
      this.#reliableInDebt &&= this.#reliable.available(nowMs) < 0;
      this.link.reader.reliablePaused = this.#reliableInDebt || host.zone.isBackedUp;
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
    const waitedMs = Math.round(nowMs - this.#inputAtMs);
    rows.add(this.id, waitedMs, this.#host.inputs.bytes, this.#inputLength, this.#inputStart);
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
    const { inputs } = this.#host;
    const length = end - start;
    if (this.#inputLength < 0 || length > this.#inputRoomBytes) {
      // A second place fits any input, so no client takes a third.
      this.#inputRoomBytes = this.#inputLength < 0 ? length : MAX_UNRELIABLE_BYTES;
      this.#inputStart = inputs.reserve(this.#inputRoomBytes);
    }
    const target = inputs.bytes;
    for (let from = start, to = this.#inputStart; from < end; from++, to++) target[to] = bytes[from];
    this.#inputLength = length;
    this.#inputAtMs = nowMs;
    this.view.wanted = true;
  }

  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void {
    this.#reliable.spend(MESSAGE_COST_BYTES + bytes.length, nowMs);
    this.#reliableInDebt = true;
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
