import { reasonOfCode, type DisconnectReason } from '@fraynet/transport';
import type { BusCodec } from './bus-codec.ts';
import type { ChannelJoin, ChannelTraffic, UnreliableMessage } from './messages.ts';
import { StreamAcceptor, type AcceptedStream } from './session-streams.ts';
import { processSubject } from './subjects.ts';

/** How often a gateway and a channel's service send each other their traffic. */
export const CHANNEL_SLICE_MS = 30;
/** By the end of such a silence, the gateway's clients have moved on or timed out. */
const GONE_AFTER_MS = 5000;
/** A gateway that has this much to ack is forgotten, and starts afresh. */
const MAX_STREAM_BYTES = 64 * 1024 * 1024;

/** A service's link to one gateway. */
export interface GatewayLink<Session> extends AcceptedStream {
  /** By connection. The service adds and deletes them. */
  readonly sessions: Map<number, Session>;
  /** What goes to clients with the next slice, and is never sent again. */
  readonly unreliable: UnreliableMessage[];
  heardMs: number;
}

export interface ChannelListener<Session> {
  onJoin(link: GatewayLink<Session>, connection: number, join: ChannelJoin): void;
  onData(session: Session, bytes: Uint8Array): void;
  onUnreliable(session: Session, bytes: Uint8Array): void;
  /** With no reason, it is the link that has gone, and the player may come back by another. */
  onEnd(session: Session, reason: DisconnectReason | undefined): void;
}

/**
 * A service's end of a numbered channel to clients. The service sends a `channelOffer` with its beacons, hands each
 * `channelTraffic` to `receive`, and calls `publish` every `CHANNEL_SLICE_MS`. Times are on the service's awake clock.
 */
export class ChannelServer<Session> {
  readonly #bus: Pick<BusCodec, 'publish'>;
  readonly #listener: ChannelListener<Session>;
  readonly #acceptor = new StreamAcceptor<GatewayLink<Session>>({
    open: (accepted) => ({ ...accepted, sessions: new Map(), unreliable: [], heardMs: 0 }),
    onReplaced: (link) => this.#forget(link),
    refuse: (gateway, stream) => this.#send(gateway, { stream, unreliable: [] }),
  });

  constructor(bus: Pick<BusCodec, 'publish'>, listener: ChannelListener<Session>) {
    this.#bus = bus;
    this.#listener = listener;
  }

  /** How many gateways it has a link to. */
  get count(): number {
    return this.#acceptor.links.size;
  }

  receive(gateway: string, traffic: ChannelTraffic, awakeMs: number): void {
    const link = traffic.slice && this.#acceptor.linkFor(gateway, traffic);
    if (!link) return;
    link.heardMs = awakeMs;
    link.stream.receive(traffic.slice, ({ connection, channelJoin, data, close }) => {
      const session = link.sessions.get(connection);
      if (session && (channelJoin || close))
        this.#listener.onEnd(session, close ? reasonOfCode(close.reason) : undefined);
      if (channelJoin) this.#listener.onJoin(link, connection, channelJoin);
      else if (session && data) this.#listener.onData(session, data.bytes);
    });
    for (const { connection, bytes } of traffic.unreliable) {
      const session = link.sessions.get(connection);
      if (session) this.#listener.onUnreliable(session, bytes);
    }
  }

  publish(awakeMs: number): void {
    for (const link of this.#acceptor.links.values()) {
      const { gateway, number, stream, unreliable } = link;
      if (awakeMs - link.heardMs >= GONE_AFTER_MS || stream.unackedBytes > MAX_STREAM_BYTES) this.#forget(link);
      else this.#send(gateway, { stream: number, slice: stream.nextSlice(), unreliable: unreliable.splice(0) });
    }
  }

  /** Ends every session. The gateways then have their clients join again. */
  forgetAll(): void {
    for (const link of this.#acceptor.links.values()) this.#forget(link);
  }

  #send(gateway: string, channelTraffic: ChannelTraffic): void {
    this.#bus.publish(processSubject(gateway), { channelTraffic });
  }

  #forget(link: GatewayLink<Session>): void {
    this.#acceptor.links.delete(link.gateway);
    for (const session of link.sessions.values()) this.#listener.onEnd(session, undefined);
  }
}
