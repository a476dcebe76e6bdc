import type { PackedBytes } from '@fraynet/bus';
import {
  availableTokens,
  fillBucket,
  isBetweenEnds,
  Link,
  MAX_BACKLOG_BYTES,
  MAX_UNRELIABLE_BYTES,
  readChannelMessage,
  readClientRequest,
  sequenceLow,
  spendTokens,
  type ChannelMessage,
  type DisconnectReason,
  type DropReason,
  type LinkListener,
  type PacketBatch,
  type PacketOutbox,
  type RowWords,
  type Slab,
} from '@fraynet/transport';
import type { Admission } from '../admission/handshakes.ts';
import type { GatewayContext } from '../gateway-options.ts';
import type { InputTraces } from '../telemetry/input-traces.ts';
import type { LinkMetrics } from '../telemetry/link-metrics.ts';
import type { UplinkProbe } from '../telemetry/uplink-probe.ts';
import { View } from '../views/view.ts';
import { Route } from '../zones/route.ts';
import { Notices, RED, type ZoneNews } from '../zones/zone-news.ts';
import type { Zones } from '../zones/zones.ts';
import { DATAGRAM_BUCKET, HEARD_AWAKE_MS, INPUT_AT_MS, RELIABLE_BUCKET } from './connection-slot.ts';
import { Downstream } from './downstream.ts';
import { BottleneckWatch, Throttle, type ThrottleHost } from './throttle.ts';

/** Twice what a client sends at the highest send rate during an upload. */
const DATAGRAM_RATE = { perMs: 0.5, burst: 1000 };
/** A client that goes this many datagrams past the rate is flooding, and not just catching up. */
const FLOOD_DATAGRAMS = 2000;
/** A little over a client's own pace. Past it, reliable data goes unacked and waits at the client. */
const RELIABLE_RATE = { perMs: 160, burst: 128 * 1024 };
/** What a message costs the bus and the zone beyond its bytes, which holds small ones to about 600 a second. */
const MESSAGE_COST_BYTES = 256;
/** An input is taken to have lain unread for this long at most. A longer wait is this gateway's stall. */
const MAX_CREDIT_MS = 25;
/** Any other reason from a client counts as `left`, so that it cannot blame the server or pose as kicked. */
const CLIENT_REASONS: readonly DisconnectReason[] = ['timed-out', 'schema-mismatch', 'protocol-error', 'backlog'];

/** Who ended a connection. The others have to be told. */
export type Ender = 'client' | 'zone' | 'gateway';

/** What all of a gateway's connections share. */
export interface ConnectionHost extends Pick<GatewayContext, 'awake' | 'counters'>, ThrottleHost {
  readonly outbox: PacketOutbox;
  /** With slots of `CONNECTION_WORDS`. */
  readonly slab: Slab;
  /** Holds all inputs until the next uplink, side by side, so that a tick's worth takes few cache lines. */
  readonly inputs: PackedBytes;
  readonly zones: Pick<Zones, 'join' | 'isBackedUp'>;
  readonly news: ZoneNews;
  readonly channels: {
    takeReliable(connection: Connection, message: ChannelMessage, nowMs: number): void;
    takeFrame(connection: Connection, frame: Uint8Array, nowMs: number): void;
  };
  readonly spares: { renew(connection: Connection): void };
  readonly metrics: LinkMetrics;
  readonly traces: InputTraces | undefined;
  readonly maxConnections: number;
  end(connection: Connection, reason: DisconnectReason, detail: string, by: Ender): void;
}

/**
 * One client, from its handshake to its end. It takes in what the client sends, within the limits above.
 * `receive` hands a packet to the link, which calls the `on...` methods. On each tick the core calls `takeInput`,
 * sometimes `review`, and then `update`.
 */
export class Connection implements LinkListener {
  readonly id: number;
  readonly link: Link;
  readonly downstream: Downstream;
  readonly view: View;
  readonly route: Route;
  /** Whether it has ended. Nothing more is taken from its client but acks, and it is sent only its reliable backlog. */
  hasEnded = false;
  /** Whether it is gone altogether, and its slot is free. */
  closed = false;
  /** How many of its inputs' traces are under way. */
  traces = 0;
  probe: UplinkProbe | undefined;
  readonly #host: ConnectionHost;
  /** These two are copied from the throttle, so that a tick need not fetch that object. */
  #patienceMs: number;
  #isCongested = false;
  /** -1 when no input has come since the last uplink. */
  #inputLength = -1;
  /** This connection's place in the host's `inputs`. */
  #inputStart = 0;
  #inputRoomBytes = 0;
  readonly clientId: bigint;
  /** Whether its token lets silence end it. */
  readonly canTimeOut: boolean;
  readonly addressWords: RowWords;
  readonly throttle: Throttle;
  readonly #notices: Notices;
  readonly #bottleneck: BottleneckWatch;

  constructor(id: number, admission: Admission, host: ConnectionHost, nowMs: number) {
    const { route, addressWords, token, identity, rttMs } = admission;
    const clientIndex = { index: id % host.maxConnections, count: host.maxConnections };
    this.id = id;
    this.clientId = token.clientId;
    this.addressWords = addressWords;
    this.link = new Link(host.slab, {
      outbox: host.outbox,
      route,
      sendKey: token.serverToClientKey,
      receiveKey: token.clientToServerKey,
      firstSequence: 0,
      listener: this,
      maxDatagramBytes: host.plan.maxDatagramBytes,
      rttGuessMs: rttMs,
    });
    this.downstream = new Downstream(this.link, host.plan, clientIndex, nowMs);
    this.view = new View(this.link);
    this.route = new Route(id, identity, nowMs - rttMs);
    this.canTimeOut = token.timeoutSeconds > 0;
    this.#host = host;
    this.throttle = new Throttle(this.link, this.downstream, host, nowMs);
    this.#patienceMs = this.throttle.patienceMs;
    this.#notices = new Notices(this.link, this.route.isResume);
    this.#bottleneck = new BottleneckWatch(this.link, host.awake.ms);
    const { page, at } = this.link;
    fillBucket(page, at + DATAGRAM_BUCKET, DATAGRAM_RATE, nowMs);
    fillBucket(page, at + RELIABLE_BUCKET, RELIABLE_RATE, nowMs);
    page.floats[(at + HEARD_AWAKE_MS) >> 1] = host.awake.ms;
  }

  /** Takes a row after decryption. Only authentic packets count, so a forger cannot use up the limits. */
  receive(batch: PacketBatch, row: number, nowMs: number, blindMs: number): void {
    const host = this.#host;
    const refusal = this.closed ? 'packet-unknown-source' : this.link.accept(batch, row);
    if (refusal) {
      host.counters.drop(refusal);
      return;
    }
    const { page, at } = this.link;
    page.floats[(at + HEARD_AWAKE_MS) >> 1] = host.awake.ms;
    const isFirst = !this.downstream.confirmed;
    this.downstream.confirmed = true;
    this.probe?.note(sequenceLow(batch, row), nowMs);
    const allowance = spendTokens(page, at + DATAGRAM_BUCKET, DATAGRAM_RATE, 1, nowMs);
    if (allowance >= 0) {
      const inDebt = availableTokens(page, at + RELIABLE_BUCKET, RELIABLE_RATE, nowMs) < 0;
      // The first packet holds the greeting, if the client sends one, and a join must not go without that.
      this.link.reliablePaused = !isFirst && (inDebt || host.zones.isBackedUp);
      const hadInput = this.#inputLength >= 0;
      this.link.receive(batch, row, nowMs, blindMs);
      if (isFirst) this.#joinIfLogin();
      // The zone tells the client how early its inputs come, by the first message of each tick. That is given its earliest
      // possible arrival time. Otherwise the client would add delay to its inputs whenever this gateway was busy.
      if (!hadInput) page.floats[(at + INPUT_AT_MS) >> 1] = nowMs - Math.min(blindMs, MAX_CREDIT_MS);
      return;
    }
    host.counters.drop('packet-rate');
    if (allowance < -FLOOD_DATAGRAMS) this.#end('flooding', `over ${DATAGRAM_RATE.perMs * 1000} datagrams a second`);
  }

  /** Adds the newest input, if one has come since the last call, to the uplink of the player's region. */
  takeInput(nowMs: number): void {
    if (this.#inputLength < 0) return;
    const waitedMs = Math.round(nowMs - this.link.page.floats[(this.link.at + INPUT_AT_MS) >> 1]);
    const { regionLink, entity } = this.route;
    if (entity !== 0 && regionLink) {
      regionLink.inputRows.add(entity, waitedMs, this.#host.inputs.bytes, this.#inputLength, this.#inputStart);
      this.#host.traces?.offer(this, waitedMs, nowMs);
    }
    this.#inputLength = -1;
  }

  /** The work that is done only a few times a second. */
  review(nowMs: number): void {
    const { news, awake, metrics, traces } = this.#host;
    const { policy } = news;
    const { link, route } = this;
    this.#adjust(nowMs);
    if (this.hasEnded) return;
    if (route.entity !== 0) route.regionLink?.linkRows.add(route.entity, link.rttMs, link.jitterMs);
    this.sendNews();
    metrics.review(this, policy, traces?.follows(this) ?? false);
    const stuckMs = this.#bottleneck.review(this.#silentMs, this.throttle.isHolding, awake.ms);
    const seconds = policy.bottleneckSeconds;
    if (seconds > 0 && stuckMs >= 1000 * seconds)
      this.#end('bottleneck', `the client acked no reliable data for ${seconds} s`);
  }

  /** Queues a reliable message for the client. If the backlog has no room, it ends the connection and returns false. */
  queueOrEnd(bytes: Uint8Array, unordered: boolean): boolean {
    if (this.link.queue(bytes, unordered)) return true;
    this.#end('backlog', `over ${MAX_BACKLOG_BYTES} bytes were waiting for the client`);
    return false;
  }

  /** Tells the client of any change in the policy, or in its host's health. */
  sendNews(): void {
    const { news } = this.#host;
    const { regionLink } = this.route;
    if (regionLink && !this.hasEnded)
      this.#notices.send(news.policy, this.view.isStarved ? RED : news.healthOf(regionLink.region));
  }

  update(silenceMs: number, nowMs: number): void {
    const { link } = this;
    if (this.#silentMs >= silenceMs && this.canTimeOut) {
      this.#end('timed-out', `nothing came from the client for ${silenceMs} ms`);
      return;
    }
    link.detectLoss(nowMs);
    if (this.#isCongested || link.isOverdue(this.#patienceMs, nowMs)) this.#adjust(nowMs);
    this.downstream.update(nowMs);
  }

  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean): void {
    if (this.hasEnded) return;
    if (overflow || end - start > MAX_UNRELIABLE_BYTES) {
      this.onDrop(overflow ? 'frame-malformed' : 'message-oversized');
      return;
    }
    const { inputs, metrics } = this.#host;
    const length = end - start;
    metrics.up.unreliable.count += length;
    if (this.#inputLength < 0 || length > this.#inputRoomBytes) {
      // A second place is made large enough for any input, so that no client takes more than two in a tick.
      this.#inputRoomBytes = this.#inputLength < 0 ? length : MAX_UNRELIABLE_BYTES;
      this.#inputStart = inputs.append(this.#inputRoomBytes);
    }
    const target = inputs.bytes;
    for (let from = start, to = this.#inputStart; from < end; from++, to++) target[to] = bytes[from];
    this.#inputLength = length;
    // A client may try several spare tokens at once, and only the connection that it uses may take its session.
    if (!this.view.wanted) this.#host.zones.join(this.route);
    this.view.wanted = true;
  }

  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void {
    if (this.hasEnded) return;
    const { page, at } = this.link;
    spendTokens(page, at + RELIABLE_BUCKET, RELIABLE_RATE, MESSAGE_COST_BYTES + bytes.length, nowMs);
    this.#host.metrics.up.reliable.count += bytes.length;
    if (!isBetweenEnds(bytes)) {
      this.#joinIfLogin();
      this.route.push({ data: { bytes, unordered } });
      return;
    }
    const message = readChannelMessage(bytes);
    const request = readClientRequest(bytes);
    if (message) this.#host.channels.takeReliable(this, message, nowMs);
    else if (!request) this.#host.counters.drop('request-malformed');
    else if (request.kind === 'spares') this.#host.spares.renew(this);
    else if (request.kind === 'limits') this.throttle.limit(request.limits, this.#host.news.policy);
    else if (this.route.schema) this.#host.counters.drop('request-malformed');
    else this.route.schema = request.schema;
  }

  onChannelFrame(frame: Uint8Array, nowMs: number): void {
    if (!this.hasEnded) this.#host.channels.takeFrame(this, frame, nowMs);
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

  #end(reason: DisconnectReason, detail: string): void {
    this.#host.end(this, reason, detail, 'gateway');
  }

  get #silentMs(): number {
    return this.#host.awake.ms - this.link.page.floats[(this.link.at + HEARD_AWAKE_MS) >> 1];
  }

  /**
   * A login joins only after its first packet. A client repeats its greeting in every packet until one is acked, so by
   * then its schema is known, if it names one. The zone can thus refuse a mismatch before it touches the account.
   */
  #joinIfLogin(): void {
    if (!this.route.isResume && !this.hasEnded) this.#host.zones.join(this.route);
  }

  #adjust(nowMs: number): void {
    const { throttle } = this;
    throttle.adjust(this.#host.news.policy, this.#silentMs, nowMs);
    this.#patienceMs = throttle.patienceMs;
    this.#isCongested = throttle.isCongested;
  }
}
