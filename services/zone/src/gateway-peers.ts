import type { Counters, Log } from '@fraynet/platform/ports';
import { readInputRows, SessionStream, type SessionEvent, type StreamSlice, type Uplink } from '@fraynet/proto';
import { reasonCode, reasonOfCode, type DisconnectReason } from '@fraynet/transport';
import type { Arrival } from './region/region.ts';

const MAX_GATEWAYS = 1024;
const SILENCE_SECONDS = 15;
/** A gateway that leaves this much unacked has lost its sessions. */
const MAX_UNACKED_BYTES = 512 * 1024 * 1024;
/** A gateway that has been quiet for longer than this is not waited for. */
const PUNCTUAL_TICKS = 2;

interface Peer {
  readonly id: string;
  readonly number: number;
  readonly stream: SessionStream;
  /** By connection. */
  readonly seats: Map<number, number>;
  silentTicks: number;
}

export interface PeerPorts {
  arrive(arrival: Arrival): void;
  inputs(seat: number, bytes: Uint8Array, start: number, end: number, waitedMs: number): void;
  /** With no slice, the gateway is told that its stream is unknown. */
  downlink(gateway: string, stream: number, slice: StreamSlice | undefined): void;
  readonly log: Log;
  readonly counters: Counters;
}

/** The gateways that feed a region, and the way between their connections and its seats. */
export class GatewayPeers {
  readonly #ports: PeerPorts;
  readonly #silenceTicks: number;
  readonly #peers = new Map<string, Peer>();
  readonly #routes = new Map<number, { readonly peer: Peer; readonly connection: number }>();
  #nextSeat: number;

  constructor(tickHz: number, firstSeat: number, ports: PeerPorts) {
    this.#nextSeat = firstSeat;
    this.#ports = ports;
    this.#silenceTicks = SILENCE_SECONDS * tickHz;
  }

  /** Whether a gateway that is usually on time has yet to send this tick's inputs. */
  get isAwaitingInputs(): boolean {
    for (const { silentTicks, seats } of this.#peers.values()) {
      if (seats.size > 0 && silentTicks > 0 && silentTicks <= PUNCTUAL_TICKS) return true;
    }
    return false;
  }

  receive(gateway: string, uplink: Uplink): void {
    const peer = this.#peerFor(gateway, uplink);
    if (!peer) return;
    peer.silentTicks = 0;
    if (uplink.slice) peer.stream.receive(uplink.slice, (event) => this.#onEvent(peer, event));
    readInputRows(uplink.inputs, (connection, waitedMs, start, end) => {
      this.#ports.inputs(peer.seats.get(connection) ?? 0, uplink.inputs, start, end, waitedMs);
    });
  }

  push(seat: number, body: Omit<SessionEvent, 'connection'>): void {
    const route = this.#routes.get(seat);
    route?.peer.stream.push({ connection: route.connection, ...body });
  }

  close(seat: number, reason: DisconnectReason, detail: string): void {
    this.push(seat, { close: { reason: reasonCode(reason), detail } });
    this.#unroute(seat);
  }

  /** Sends each gateway its slice for the tick. Silence is counted in these calls, so the zone's own pause is not. */
  flush(): void {
    for (const peer of this.#peers.values()) {
      if (++peer.silentTicks > this.#silenceTicks || peer.stream.unackedBytes > MAX_UNACKED_BYTES) {
        if (peer.seats.size > 0) {
          this.#ports.log.warn({ gateway: peer.id, players: peer.seats.size }, 'a gateway has stopped answering');
        }
        this.#forget(peer);
      } else {
        this.#ports.downlink(peer.id, peer.number, peer.stream.nextSlice());
      }
    }
  }

  #peerFor(id: string, { stream: number, slice }: Uplink): Peer | undefined {
    const known = this.#peers.get(id);
    if (known?.number === number) return known;
    if (known) this.#forget(known);
    if (slice && (slice.first > 0 || slice.ack > 0)) {
      this.#ports.downlink(id, number, undefined);
      return undefined;
    }
    if (this.#peers.size >= MAX_GATEWAYS) {
      this.#ports.counters.drop('too-many-gateways');
      return undefined;
    }
    const peer = { id, number, stream: new SessionStream(), seats: new Map<number, number>(), silentTicks: 0 };
    this.#peers.set(id, peer);
    return peer;
  }

  // Bytes are copied, since a view would keep the whole bus message alive.
  #onEvent(peer: Peer, { connection, join, data, close }: SessionEvent): void {
    const seat = peer.seats.get(connection);
    if (seat === undefined) {
      // Anything but a join has crossed with the zone's own close.
      if (!join) return;
      const { account, session, generation } = join;
      const login = { account, session, generation, data: Uint8Array.from(join.data) };
      peer.seats.set(connection, this.#nextSeat);
      this.#routes.set(this.#nextSeat, { peer, connection });
      this.#ports.arrive({ type: 'join', seat: this.#nextSeat++, login });
    } else if (data) {
      this.#ports.arrive({ type: 'command', seat, bytes: new Uint8Array(data.bytes) });
    } else if (close) {
      this.#leave(seat, reasonOfCode(close.reason));
    }
  }

  #forget(peer: Peer): void {
    this.#peers.delete(peer.id);
    for (const seat of peer.seats.values()) this.#leave(seat, 'session-lost');
  }

  #leave(seat: number, reason: DisconnectReason): void {
    this.#unroute(seat);
    this.#ports.arrive({ type: 'leave', seat, reason });
  }

  #unroute(seat: number): void {
    const route = this.#routes.get(seat);
    route?.peer.seats.delete(route.connection);
    this.#routes.delete(seat);
  }

  /** Ends every session, in the region and at its gateway. */
  closeAll(reason: DisconnectReason): void {
    for (const seat of this.#routes.keys()) {
      this.close(seat, reason, '');
      this.#ports.arrive({ type: 'leave', seat, reason });
    }
  }
}
