import { processSubject, type BusCodec, type Guest, type LobbyTraffic } from '@fraynet/bus';
import { reasonOfCode, type DisconnectReason } from '@fraynet/transport';
import { GatewayLink } from './gateway-link.ts';
import type { Session } from './session.ts';

/** By then the gateway's clients have moved on, or timed out. */
const GONE_AFTER_MS = 5000;
const MAX_GATEWAYS = 1024;
/** A gateway that has this much to ack is forgotten, and starts afresh. */
const MAX_STREAM_BYTES = 64 * 1024 * 1024;

export interface GatewayListener {
  onGuest(link: GatewayLink<Session>, connection: number, guest: Guest): void;
  onData(session: Session, bytes: Uint8Array): void;
  onLoose(session: Session, bytes: Uint8Array): void;
  /** With no reason, it is the link that has gone, and the player may come back by another. */
  onEnd(session: Session, reason: DisconnectReason | undefined): void;
}

export class GatewayLinks {
  readonly #bus: BusCodec;
  readonly #listener: GatewayListener;
  readonly #links = new Map<string, GatewayLink<Session>>();

  constructor(bus: BusCodec, listener: GatewayListener) {
    this.#bus = bus;
    this.#listener = listener;
  }

  get count(): number {
    return this.#links.size;
  }

  receive(gateway: string, { stream, slice, loose }: LobbyTraffic, steadyMs: number): void {
    const known = this.#links.get(gateway);
    if (!slice || stream < (known?.number ?? 0)) return;
    if (known && stream > known.number) this.#forget(known);
    const link = stream === known?.number ? known : new GatewayLink<Session>(gateway, stream);
    if (link !== known && (slice.ack > 0 || slice.first > 0 || this.#links.size >= MAX_GATEWAYS)) {
      this.#bus.publish(processSubject(gateway), { lobbyTraffic: { stream, loose: [] } });
      return;
    }
    this.#links.set(gateway, link);
    link.heardSteadyMs = steadyMs;
    link.stream.receive(slice, ({ connection, guest, data, close }) => {
      const session = link.sessions.get(connection);
      if (session && (guest || close)) this.#listener.onEnd(session, close ? reasonOfCode(close.reason) : undefined);
      if (guest) this.#listener.onGuest(link, connection, guest);
      else if (session && data) this.#listener.onData(session, data.bytes);
    });
    for (const { connection, bytes } of loose) {
      const session = link.sessions.get(connection);
      if (session) this.#listener.onLoose(session, bytes);
    }
  }

  publish(steadyMs: number): void {
    for (const link of this.#links.values()) {
      const { gateway, number: stream, loose } = link;
      link.loose = [];
      if (steadyMs - link.heardSteadyMs >= GONE_AFTER_MS || link.stream.unackedBytes > MAX_STREAM_BYTES)
        this.#forget(link);
      else
        this.#bus.publish(processSubject(gateway), { lobbyTraffic: { stream, slice: link.stream.nextSlice(), loose } });
    }
  }

  forgetAll(): void {
    for (const link of this.#links.values()) this.#forget(link);
  }

  #forget(link: GatewayLink<Session>): void {
    this.#links.delete(link.gateway);
    for (const session of link.sessions.values()) this.#listener.onEnd(session, undefined);
  }
}
