import type { BusCodec, Envelope, SessionEvent } from '@fraynet/bus';
import type { AwakeClock } from '@fraynet/cluster';
import type { Counters } from '@fraynet/telemetry';
import {
  LOBBY_END,
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  readLooseParcels,
  reasonCode,
  writeReliableParcel,
  type DisconnectReason,
  type LobbyParcel,
} from '@fraynet/transport';
import type { Connection, ConnectionHost } from '../connections/connection.ts';
import { Guest } from './guest.ts';
import type { LobbyLink } from './lobby-link.ts';
import { LobbyLinks } from './lobby-links.ts';
import { PeerRelay } from './peer-relay.ts';

/** What a parcel costs the bus and each receiver beyond its bytes. */
const PARCEL_COST_BYTES = 32;
/** The other half is the world's, so that what other players do in the lobby never ends a session. */
const MAX_LOBBY_BACKLOG_BYTES = MAX_BACKLOG_BYTES / 2;
const SAY_HELLO_AGAIN = new Uint8Array(0);

export interface GuestsHost extends Pick<ConnectionHost, 'end'> {
  readonly id: string;
  readonly bus: BusCodec;
  readonly awake: AwakeClock;
  readonly counters: Counters;
}

/** The connections that use the lobby. Their bytes are opaque here, and any other connection costs this nothing. */
export class Guests {
  readonly links: LobbyLinks;
  readonly relay: PeerRelay;
  readonly #host: GuestsHost;
  readonly #byConnection = new Map<number, Guest>();

  constructor(host: GuestsHost) {
    this.#host = host;
    this.relay = new PeerRelay(host.id, host.bus, host.counters, this.#byConnection);
    this.links = new LobbyLinks(host.bus, host.awake, {
      onEvent: (guest, event) => this.#takeEvent(guest, event),
      onLoose: (guest, bytes) => this.relay.queue(guest, { end: LOBBY_END, bytes }),
      onLost: (guest) => this.#lose(guest),
    });
  }

  all(): Iterable<Guest> {
    return this.#byConnection.values();
  }

  /** Returns whether the message was the lobby's business. */
  receiveBus({ sender, lobbyBeacon, lobbyTraffic, peerTraffic }: Envelope): boolean {
    if (lobbyBeacon) this.links.receiveBeacon(sender, lobbyBeacon);
    else if (lobbyTraffic) this.links.receive(sender, lobbyTraffic);
    else if (peerTraffic) for (const parcel of peerTraffic.parcels) this.relay.receive(parcel);
    else return false;
    return true;
  }

  /** Only a player whom the world has admitted gets through, so a ban holds here too. A hello is repeated. */
  takeReliable(connection: Connection, parcel: LobbyParcel, nowMs: number): void {
    if (!connection.view.accepted) return;
    const guest = this.#byConnection.get(connection.id) ?? new Guest(connection, nowMs);
    this.#byConnection.set(connection.id, guest);
    if (parcel.end !== LOBBY_END) {
      this.relay.sendState(guest, parcel, nowMs);
      return;
    }
    const link = guest.link ?? this.#introduce(guest);
    if (link) link.stream.push({ connection: connection.id, data: { bytes: parcel.bytes, unordered: false } });
    else this.#host.counters.drop('no-lobby');
  }

  takeFrame(connection: Connection, frame: Uint8Array, nowMs: number): void {
    const { counters } = this.#host;
    const guest = this.#byConnection.get(connection.id);
    const parcels = readLooseParcels(frame);
    if (!parcels) counters.drop('frame-malformed');
    for (const { end, bytes } of parcels ?? []) {
      if (!guest?.looseBucket.take(PARCEL_COST_BYTES + bytes.length, nowMs)) counters.drop('parcel-rate');
      else if (end === LOBBY_END) guest.link?.loose.push({ connection: connection.id, bytes });
      else this.relay.sendInputs(guest, bytes);
    }
  }

  end({ id }: Connection, reason: DisconnectReason): void {
    const link = this.#byConnection.get(id)?.link;
    this.#byConnection.delete(id);
    link?.guests.delete(id);
    link?.stream.push({ connection: id, close: { reason: reasonCode(reason), detail: '' } });
  }

  #introduce(guest: Guest): LobbyLink<Guest> | undefined {
    const { id, route, link } = guest.connection;
    const { account, session, generation, data } = route.identity;
    const facts = { account, session, generation, data, entity: route.entity, rttMs: Math.round(link.rttMs) };
    guest.link = this.links.choose();
    guest.link?.guests.set(id, guest);
    guest.link?.stream.push({ connection: id, guest: facts });
    return guest.link;
  }

  #takeEvent(guest: Guest, { data, company, close }: SessionEvent): void {
    if (data && guest.connection.link.backlogBytes > MAX_LOBBY_BACKLOG_BYTES) this.#setAside(guest);
    else if (data && data.bytes.length <= MAX_MESSAGE_BYTES) this.#tell(guest, data.bytes);
    else if (company) guest.company = company;
    else if (close) this.#lose(guest);
    else this.#host.counters.drop('bus-unexpected');
  }

  /** Its client says hello once it has caught up, and is then sent the state as it is and the events that it missed. */
  #setAside(guest: Guest): void {
    const close = { reason: reasonCode('superseded'), detail: '' };
    this.#host.counters.drop('lobby-backlog');
    guest.link?.stream.push({ connection: guest.connection.id, close });
    this.#lose(guest);
  }

  #lose(guest: Guest): void {
    guest.link?.guests.delete(guest.connection.id);
    guest.link = undefined;
    this.#tell(guest, SAY_HELLO_AGAIN);
  }

  #tell({ connection }: Guest, bytes: Uint8Array): void {
    if (connection.hasEnded || connection.link.queue(writeReliableParcel({ end: LOBBY_END, bytes }), false)) return;
    this.#host.end(connection, 'backlog', `over ${MAX_BACKLOG_BYTES} bytes were waiting for the client`, 'gateway');
  }
}
