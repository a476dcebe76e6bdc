import { isProcessId, processSubject, type BusCodec, type Peer, type PeerParcel } from '@fraynet/bus';
import type { Counters } from '@fraynet/telemetry';
import {
  FIRST_SEAT_END,
  MAX_MESSAGE_BYTES,
  writeLooseParcel,
  writeReliableParcel,
  type LobbyParcel,
} from '@fraynet/transport';
import type { Guest } from './guest.ts';

/** Parcels that come within this time share a datagram, or a message on the bus. */
const FLUSH_MS = 10;
const MAX_WAITING_PARCELS = 64;

/** Carries parcels between the members of rooms, with no lobby in the way, and unreliable ones to their clients. */
export class PeerRelay {
  readonly #id: string;
  readonly #bus: BusCodec;
  readonly #counters: Counters;
  readonly #guests: ReadonlyMap<number, Guest>;
  readonly #forGateways = new Map<string, PeerParcel[]>();
  readonly #forGuests = new Map<Guest, Uint8Array[]>();
  #flushedMs = -Infinity;

  constructor(id: string, bus: BusCodec, counters: Counters, guests: ReadonlyMap<number, Guest>) {
    this.#id = id;
    this.#bus = bus;
    this.#counters = counters;
    this.#guests = guests;
  }

  get nextFlushMs(): number {
    return this.#forGateways.size + this.#forGuests.size > 0 ? this.#flushedMs + FLUSH_MS : Infinity;
  }

  sendInputs(guest: Guest, bytes: Uint8Array): void {
    this.#send(guest, guest.company.peers, bytes, false);
  }

  sendState(guest: Guest, { end, bytes }: LobbyParcel, nowMs: number): void {
    const { isHost, peers } = guest.company;
    const joiners = peers.filter(({ seat }) => seat === end - FIRST_SEAT_END);
    if (isHost && guest.stateBucket.take(bytes.length, nowMs)) this.#send(guest, joiners, bytes, true);
    else this.#counters.drop('peer-state-refused');
  }

  receive({ room, seat, connections, bytes, isReliable }: PeerParcel): void {
    const parcel = { end: FIRST_SEAT_END + seat, bytes };
    for (const connection of connections) {
      const guest = this.#guests.get(connection);
      if (room === '' || guest?.company.room !== room) this.#counters.drop('peer-unwanted');
      else if (!isReliable) this.queue(guest, parcel);
      // A host must not be able to fill another's backlog, which would end that one's session.
      else if (guest.connection.link.backlogBytes > MAX_MESSAGE_BYTES / 8 || bytes.length > MAX_MESSAGE_BYTES)
        this.#counters.drop('peer-state-refused');
      else guest.connection.link.queue(writeReliableParcel(parcel), true);
    }
  }

  queue(guest: Guest, parcel: LobbyParcel): void {
    const waiting = this.#forGuests.get(guest) ?? [];
    this.#forGuests.set(guest, waiting);
    if (waiting.length < MAX_WAITING_PARCELS) waiting.push(writeLooseParcel(parcel));
    else this.#counters.drop('parcel-over-budget');
  }

  flush(nowMs: number): void {
    this.#flushedMs = nowMs;
    for (const [gateway, parcels] of this.#forGateways)
      this.#bus.publish(processSubject(gateway), { peerTraffic: { parcels } });
    for (const [{ connection }, parcels] of this.#forGuests) {
      const unsent = connection.closed ? 0 : connection.downstream.sendParcels(parcels, nowMs);
      if (unsent > 0) this.#counters.drop('parcel-over-budget', unsent);
    }
    this.#forGateways.clear();
    this.#forGuests.clear();
  }

  #send({ company: { room, seat } }: Guest, peers: readonly Peer[], bytes: Uint8Array, isReliable: boolean): void {
    for (const gateway of new Set(peers.map((peer) => peer.gateway))) {
      const connections = peers.flatMap((peer) => (peer.gateway === gateway ? peer.connection : []));
      const parcel = { room, seat, connections, bytes, isReliable };
      const waiting = this.#forGateways.get(gateway);
      if (gateway === this.#id) this.receive(parcel);
      else if (waiting) waiting.push(parcel);
      else if (isProcessId(gateway)) this.#forGateways.set(gateway, [parcel]);
    }
  }
}
