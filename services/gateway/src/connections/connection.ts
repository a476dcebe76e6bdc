import {
  isBetweenEnds,
  MAX_BACKLOG_BYTES,
  readChannelMessage,
  readClientRequest,
  type ChannelMessage,
  type DisconnectReason,
  type Link,
  type RowWords,
} from '@fraynet/transport';
import type { Admission } from '../admission/handshakes.ts';
import type { UplinkProbe } from '../telemetry/uplink-probe.ts';
import { RegionDwell, type View } from '../views/view.ts';
import { Route } from '../zones/route.ts';
import { doubtNotices } from '../zones/zone-news.ts';
import { ConnectionCursor, type CursorHost, type Ender, type SlotOwner } from './connection-cursor.ts';
import { Flag, hasFlag, setFlag } from './connection-slot.ts';
import type { Downstream } from './downstream.ts';
import { BottleneckWatch, type Throttle } from './throttle.ts';

/** What all of a gateway's connections share. */
export interface ConnectionHost extends CursorHost {
  readonly channels: {
    takeReliable(connection: Connection, message: ChannelMessage, nowMs: number): void;
    takeFrame(connection: Connection, frame: Uint8Array, nowMs: number): void;
  };
  readonly spares: { renew(connection: Connection): void };
  end(connection: Connection, reason: DisconnectReason, detail: string, by: Ender): void;
}

/**
 * One client, from its handshake to its end. It holds a slot, on which a `ConnectionCursor` does the work of every
 * tick, and it has all that is needed less often: its route, its reliable messages, and its end.
 */
export class Connection implements SlotOwner {
  readonly id: number;
  readonly link: Link;
  readonly downstream: Downstream;
  readonly view: View;
  readonly route: Route;
  readonly throttle: Throttle;
  probe: UplinkProbe | undefined;
  readonly #host: ConnectionHost;
  readonly #bottleneck: BottleneckWatch;
  readonly dwell = new RegionDwell();
  readonly clientId: bigint;
  readonly addressWords: RowWords;

  constructor(id: number, admission: Admission, host: ConnectionHost, nowMs: number) {
    const { route, addressWords, token, identity, rttMs } = admission;
    const cursor = new ConnectionCursor<Connection>(host);
    const link = (this.link = cursor.link);
    this.id = id;
    this.clientId = token.clientId;
    this.addressWords = addressWords;
    this.downstream = cursor.downstream;
    this.view = cursor.view;
    this.throttle = cursor.throttle;
    this.#host = host;
    const keys = { sendKey: token.serverToClientKey, receiveKey: token.clientToServerKey };
    link.open({ route, ...keys, firstSequence: 0, rttGuessMs: rttMs });
    cursor.start(this, nowMs);
    setFlag(link, Flag.canTimeOut, token.timeoutSeconds > 0);
    this.view.entity = identity.entity;
    this.route = new Route(id, link, identity, nowMs - rttMs);
    if (this.route.isResume) doubtNotices(link);
    this.#bottleneck = new BottleneckWatch(link, host.awake.ms);
  }

  /** Whether it has ended. Nothing more is taken from its client but acks, and it is sent only its reliable backlog. */
  get hasEnded(): boolean {
    return hasFlag(this.link, Flag.ended);
  }

  /** Whether it is gone altogether. */
  get closed(): boolean {
    return !hasFlag(this.link, Flag.open);
  }

  /** Whether its token lets silence end it. */
  get canTimeOut(): boolean {
    return hasFlag(this.link, Flag.canTimeOut);
  }

  checkBottleneck(silentMs: number): void {
    const { news, awake } = this.#host;
    const stuckMs = this.#bottleneck.review(silentMs, this.throttle.isHolding, awake.ms);
    const seconds = news.policy.bottleneckSeconds;
    if (seconds > 0 && stuckMs >= 1000 * seconds)
      this.end('bottleneck', `the client acked no reliable data for ${seconds} s`);
  }

  /** Queues a reliable message for the client. If the backlog has no room, it ends the connection and returns false. */
  queueOrEnd(bytes: Uint8Array, unordered: boolean): boolean {
    this.downstream.expectReply();
    if (this.link.queue(bytes, unordered)) return true;
    this.end('backlog', `over ${MAX_BACKLOG_BYTES} bytes were waiting for the client`);
    return false;
  }

  takeMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void {
    if (!isBetweenEnds(bytes)) {
      this.joinIfLogin();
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

  takeChannelFrame(frame: Uint8Array, nowMs: number): void {
    this.#host.channels.takeFrame(this, frame, nowMs);
  }

  /**
   * A login joins only after its first packet. A client repeats its greeting in every packet until one is acked, so by
   * then its schema is known, if it names one. The zone can thus refuse a mismatch before it touches the account.
   */
  joinIfLogin(): void {
    if (!this.route.isResume && !this.hasEnded) this.#host.zones.join(this.route);
  }

  end(reason: DisconnectReason, detail: string, by: Ender = 'gateway'): void {
    this.#host.end(this, reason, detail, by);
  }
}
