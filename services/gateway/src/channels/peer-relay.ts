import { isProcessId, processSubject, type Peer, type PeerGroup, type PeerMessage } from '@fraynet/bus';
import {
  FIRST_PEER_CHANNEL,
  isPeerChannel,
  MAX_MESSAGE_BYTES,
  TokenBucket,
  writeChannelFrame,
  writeChannelMessage,
  type ChannelMessage,
} from '@fraynet/transport';
import type { Connection } from '../connections/connection.ts';
import type { GatewayContext } from '../gateway-options.ts';

/** Messages that come within this time share a datagram, or a message on the bus. */
const FLUSH_MS = 10;
const MAX_WAITING_MESSAGES = 64;
/** What a client may send unreliably. It is copied to each of its peers, out of their budgets. */
const UNRELIABLE_RATE = { perMs: 16, burst: 8192 };
/** What a host may send its peers reliably, which is enough for a match's state to each late joiner once a second. */
const RELIABLE_RATE = { perMs: 128, burst: 512 * 1024 };

/** A connection whose client has used a channel. */
export class ChannelClient {
  readonly connection: Connection;
  peerGroup: PeerGroup = { id: '', slot: 0, isHost: false, peers: [], promoted: [] };
  readonly unreliableBucket: TokenBucket;
  readonly reliableBucket: TokenBucket;

  constructor(connection: Connection, nowMs: number) {
    this.connection = connection;
    this.unreliableBucket = new TokenBucket(UNRELIABLE_RATE, nowMs);
    this.reliableBucket = new TokenBucket(RELIABLE_RATE, nowMs);
  }
}

/** Carries messages between the members of a peer group with no service in the way, and all unreliable ones to clients. */
export class PeerRelay {
  readonly #host: GatewayContext;
  readonly #clients: ReadonlyMap<number, ChannelClient>;
  readonly #forGateways = new Map<string, PeerMessage[]>();
  readonly #forClients = new Map<ChannelClient, Uint8Array[]>();
  #flushedMs = -Infinity;

  /** `clients` is by connection. */
  constructor(host: GatewayContext, clients: ReadonlyMap<number, ChannelClient>) {
    this.#host = host;
    this.#clients = clients;
  }

  get nextFlushMs(): number {
    return this.#forGateways.size + this.#forClients.size > 0 ? this.#flushedMs + FLUSH_MS : Infinity;
  }

  /** It goes to all of the client's peers. */
  sendUnreliable(from: ChannelClient, bytes: Uint8Array): void {
    this.#send(from, from.peerGroup.peers, bytes, false);
  }

  /** It goes to the one peer that its channel names, and only from the group's host. */
  sendReliable(from: ChannelClient, { channel, bytes }: ChannelMessage, nowMs: number): void {
    const { isHost, peers } = from.peerGroup;
    const to = peers.filter(({ slot }) => slot === channel - FIRST_PEER_CHANNEL);
    if (isHost && from.reliableBucket.take(bytes.length, nowMs)) this.#send(from, to, bytes, true);
    else this.#host.counters.drop('peer-state-refused');
  }

  /** Takes a message for clients of this gateway. */
  receive({ group, slot, connections, bytes, isReliable }: PeerMessage): void {
    const message = { channel: FIRST_PEER_CHANNEL + slot, bytes };
    // A slot past the peers' channels would let a client speak in a service's name.
    const isValid = group !== '' && isPeerChannel(message.channel);
    for (const connection of connections) {
      const client = this.#clients.get(connection);
      if (!isValid || client?.peerGroup.id !== group) this.#host.counters.drop('peer-unwanted');
      else if (!isReliable) this.queue(client, message);
      // A host must not be able to fill another's backlog, which would end that one's session.
      else if (client.connection.link.backlogBytes > MAX_MESSAGE_BYTES / 8 || bytes.length > MAX_MESSAGE_BYTES)
        this.#host.counters.drop('peer-state-refused');
      else client.connection.link.queue(writeChannelMessage(message), true);
    }
  }

  /** Holds an unreliable message for the next flush. */
  queue(to: ChannelClient, message: ChannelMessage): void {
    const waiting = this.#forClients.get(to) ?? [];
    this.#forClients.set(to, waiting);
    if (waiting.length < MAX_WAITING_MESSAGES) waiting.push(writeChannelFrame(message));
    else this.#host.counters.drop('parcel-over-budget');
  }

  flush(nowMs: number): void {
    const { bus, counters } = this.#host;
    this.#flushedMs = nowMs;
    for (const [gateway, messages] of this.#forGateways)
      bus.publish(processSubject(gateway), { peerTraffic: { messages } });
    for (const [{ connection }, messages] of this.#forClients) {
      const unsent = connection.closed ? 0 : connection.downstream.sendChannelMessages(messages, nowMs);
      if (unsent > 0) counters.drop('parcel-over-budget', unsent);
    }
    this.#forGateways.clear();
    this.#forClients.clear();
  }

  #send({ peerGroup }: ChannelClient, peers: readonly Peer[], bytes: Uint8Array, isReliable: boolean): void {
    for (const gateway of new Set(peers.map((peer) => peer.gateway))) {
      const connections = peers.flatMap((peer) => (peer.gateway === gateway ? peer.connection : []));
      const message = { group: peerGroup.id, slot: peerGroup.slot, connections, bytes, isReliable };
      const waiting = this.#forGateways.get(gateway);
      if (gateway === this.#host.id) this.receive(message);
      else if (waiting) waiting.push(message);
      else if (isProcessId(gateway)) this.#forGateways.set(gateway, [message]);
    }
  }
}
