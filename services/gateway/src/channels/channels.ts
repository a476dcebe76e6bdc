import {
  CHANNEL_SLICE_MS,
  processSubject,
  StreamOpener,
  type ChannelOffer,
  type ChannelTraffic,
  type Envelope,
  type OpenedStream,
  type SessionEvent,
  type UnreliableMessage,
} from '@fraynet/bus';
import { Membership, type Member } from '@fraynet/cluster';
import {
  isPeerChannel,
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  readChannelFrame,
  reasonCode,
  writeChannelMessage,
  type ChannelMessage,
  type DisconnectReason,
} from '@fraynet/transport';
import type { Connection } from '../connections/connection.ts';
import type { GatewayContext } from '../gateway-options.ts';
import { ChannelClient, PeerRelay } from './peer-relay.ts';

const SERVICES = { maxMembers: 64, silentAfterMs: 1000 };
/** A service that has this much to ack is given up, as if it were silent. */
const MAX_STREAM_BYTES = 16 * 1024 * 1024;
/** What an unreliable message costs the bus and each receiver beyond its bytes. */
const MESSAGE_COST_BYTES = 32;
/** The other half is the world's, so that what other players do on a channel never ends a session. */
const MAX_CHANNEL_BACKLOG_BYTES = MAX_BACKLOG_BYTES / 2;
/** An empty message tells a client that its service has lost it, so it must introduce itself again. */
const SERVICE_LOST = new Uint8Array(0);

/** This gateway's link to one process that offers a channel. */
interface ServiceLink {
  readonly service: string;
  readonly channel: number;
  readonly stream: OpenedStream;
  /** By connection. */
  readonly clients: Map<number, ChannelClient>;
  readonly unreliable: UnreliableMessage[];
  /** On the awake clock. */
  answeredMs: number;
}

/**
 * Relays each client's numbered channels: to its peers, or to one of the services that offer the channel. The bytes are
 * opaque here, and a connection that uses no channel costs this nothing. A client is given a service when it first sends
 * a reliable message on the channel, and keeps that one until either of them goes.
 */
export class Channels {
  /** By connection. */
  readonly clients = new Map<number, ChannelClient>();
  readonly relay: PeerRelay;
  readonly #host: GatewayContext;
  readonly #offers = new Membership<Member & { readonly channel: number }>(SERVICES);
  readonly #links = new Map<string, ServiceLink>();
  readonly #opener = new StreamOpener();
  #sentMs = -Infinity;

  constructor(host: GatewayContext) {
    this.#host = host;
    this.relay = new PeerRelay(host, this.clients);
  }

  /** Whether the services have acked all that this gateway has for them. */
  get isIdle(): boolean {
    return [...this.#links.values()].every(({ stream }) => stream.unackedBytes === 0);
  }

  /** Only a player whom the world has admitted gets through, so a ban holds here too. */
  takeReliable(connection: Connection, message: ChannelMessage, nowMs: number): void {
    if (!connection.view.accepted) return;
    const client = this.clients.get(connection.id) ?? new ChannelClient(connection, nowMs);
    this.clients.set(connection.id, client);
    if (isPeerChannel(message.channel)) {
      this.relay.sendReliable(client, message, nowMs);
      return;
    }
    const link = this.#linkOf(connection, message.channel) ?? this.#join(client, message.channel);
    if (link) link.stream.push({ connection: connection.id, data: { bytes: message.bytes, unordered: false } });
    else this.#host.counters.drop('no-lobby');
  }

  takeFrame(connection: Connection, frame: Uint8Array, nowMs: number): void {
    const { counters } = this.#host;
    const client = this.clients.get(connection.id);
    const messages = readChannelFrame(frame);
    if (!messages) counters.drop('frame-malformed');
    for (const { channel, bytes } of messages ?? []) {
      if (!client?.unreliableBucket.take(MESSAGE_COST_BYTES + bytes.length, nowMs)) counters.drop('parcel-rate');
      else if (isPeerChannel(channel)) this.relay.sendUnreliable(client, bytes);
      else this.#linkOf(connection, channel)?.unreliable.push({ connection: connection.id, bytes });
    }
  }

  /** Tells each of the connection's services that it has ended. */
  end({ id }: Connection, reason: DisconnectReason): void {
    if (!this.clients.delete(id)) return;
    for (const { clients, stream } of this.#links.values())
      if (clients.delete(id)) stream.push({ connection: id, close: { reason: reasonCode(reason), detail: '' } });
  }

  /** Returns whether the message was about channels. */
  receiveBus({ sender, channelOffer, channelTraffic, peerTraffic }: Envelope): boolean {
    if (channelOffer) this.#receiveOffer(sender, channelOffer);
    else if (channelTraffic) this.#receiveTraffic(sender, channelTraffic);
    else if (peerTraffic) for (const message of peerTraffic.messages) this.relay.receive(message);
    else return false;
    return true;
  }

  /** Call on each tick. The last ticks of a gateway that is stopping do not wait for the next slice. */
  publish(nowMs: number, isStopping: boolean): void {
    if (nowMs - this.#sentMs < CHANNEL_SLICE_MS && !isStopping) return;
    const { bus, awake } = this.#host;
    this.#sentMs = nowMs;
    for (const { service, stream, clients, unreliable, answeredMs } of this.#links.values()) {
      const isSilent = awake.ms - answeredMs >= SERVICES.silentAfterMs;
      const isUnused = clients.size === 0 && stream.unackedBytes === 0;
      if (isSilent || isUnused || stream.unackedBytes > MAX_STREAM_BYTES) this.#giveUp(service);
      else
        bus.publish(processSubject(service), {
          channelTraffic: { ...stream.nextFrame(), unreliable: unreliable.splice(0) },
        });
    }
  }

  #linkOf({ id }: Connection, channel: number): ServiceLink | undefined {
    for (const link of this.#links.values()) if (link.channel === channel && link.clients.has(id)) return link;
    return undefined;
  }

  /** Introduces a client to the channel's service that has the fewest of this gateway's clients. */
  #join(client: ChannelClient, channel: number): ServiceLink | undefined {
    const awakeMs = this.#host.awake.ms;
    const loadOf = ({ id }: Member): number => this.#links.get(id)?.clients.size ?? 0;
    const offers = this.#offers.live(awakeMs).filter((offer) => offer.channel === channel);
    const service = offers.sort((a, b) => loadOf(a) - loadOf(b)).at(0)?.id;
    if (service === undefined) return undefined;
    const link: ServiceLink = this.#links.get(service) ?? {
      service,
      channel,
      stream: this.#opener.open(),
      clients: new Map(),
      unreliable: [],
      answeredMs: awakeMs,
    };
    this.#links.set(service, link);

    const { id, route } = client.connection;
    const { rttMs } = client.connection.link;
    const { account, session, generation, data } = route.identity;
    const channelJoin = { account, session, generation, data, entity: route.entity, rttMs: Math.round(rttMs) };
    link.clients.set(id, client);
    link.stream.push({ connection: id, channelJoin });
    return link;
  }

  #receiveOffer(service: string, { channel, isOpen }: ChannelOffer): void {
    if (isOpen) {
      this.#offers.hear({ id: service, heardMs: this.#host.awake.ms, channel });
    } else {
      this.#offers.delete(service);
      this.#giveUp(service);
    }
  }

  #receiveTraffic(service: string, traffic: ChannelTraffic): void {
    const link = this.#links.get(service);
    if (link?.stream.number !== traffic.stream) return;
    link.answeredMs = this.#host.awake.ms;
    if (!link.stream.receiveFrame(traffic, (event) => this.#receiveEvent(link, event))) this.#giveUp(service);
    for (const { connection, bytes } of traffic.unreliable) {
      const client = link.clients.get(connection);
      if (client) this.relay.queue(client, { channel: link.channel, bytes });
    }
  }

  #receiveEvent(link: ServiceLink, { connection, data, peerGroup, close }: SessionEvent): void {
    const client = link.clients.get(connection);
    if (!client) return;
    if (data && client.connection.link.backlogBytes > MAX_CHANNEL_BACKLOG_BYTES) {
      // The client introduces itself again once it has caught up, and its service then sends what it missed.
      this.#host.counters.drop('lobby-backlog');
      link.stream.push({ connection, close: { reason: reasonCode('superseded'), detail: '' } });
      this.#lose(link, client);
    } else if (data && data.bytes.length <= MAX_MESSAGE_BYTES) this.#tell(client, link.channel, data.bytes);
    else if (peerGroup) client.peerGroup = peerGroup;
    else if (close) this.#lose(link, client);
    else this.#host.counters.drop('bus-unexpected');
  }

  #giveUp(service: string): void {
    const link = this.#links.get(service);
    this.#links.delete(service);
    link?.clients.forEach((client) => this.#lose(link, client));
  }

  #lose(link: ServiceLink, client: ChannelClient): void {
    link.clients.delete(client.connection.id);
    this.#tell(client, link.channel, SERVICE_LOST);
  }

  #tell({ connection }: ChannelClient, channel: number, bytes: Uint8Array): void {
    if (!connection.hasEnded) connection.queueOrEnd(writeChannelMessage({ channel, bytes }), false);
  }
}
