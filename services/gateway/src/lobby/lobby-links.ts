import {
  LOBBY_SLICE_MS,
  processSubject,
  type BusCodec,
  type LobbyBeacon,
  type LobbyTraffic,
  type SessionEvent,
} from '@fraynet/bus';
import { Membership, type AwakeClock } from '@fraynet/cluster';
import type { Guest } from './guest.ts';
import { LobbyLink } from './lobby-link.ts';

const SILENT_AFTER_MS = 1000;
const MAX_LOBBIES = 64;
/** A lobby that has this much to ack is given up, as if it were silent. */
const MAX_STREAM_BYTES = 16 * 1024 * 1024;

export interface LinksListener {
  onEvent(guest: Guest, event: SessionEvent): void;
  onLoose(guest: Guest, bytes: Uint8Array): void;
  /** Its lobby has gone, or no longer knows it. */
  onLost(guest: Guest): void;
}

/** Which lobbies there are, and the traffic with each. */
export class LobbyLinks {
  readonly #bus: BusCodec;
  readonly #awake: AwakeClock;
  readonly #listener: LinksListener;
  /** When each that is open was last heard. */
  readonly #open = new Membership({ maxMembers: MAX_LOBBIES, silentAfterMs: SILENT_AFTER_MS });
  readonly #links = new Map<string, LobbyLink<Guest>>();
  #streams = 0;
  #sentMs = -Infinity;

  constructor(bus: BusCodec, awake: AwakeClock, listener: LinksListener) {
    this.#bus = bus;
    this.#awake = awake;
    this.#listener = listener;
  }

  /** Whether the lobbies have acked all that this gateway has for them. */
  get isIdle(): boolean {
    return [...this.#links.values()].every(({ stream }) => stream.unackedBytes === 0);
  }

  receiveBeacon(lobby: string, { isOpen }: LobbyBeacon): void {
    if (isOpen) this.#open.hear({ id: lobby, heardMs: this.#awake.ms });
    else this.#open.delete(lobby);
    if (!isOpen) this.#giveUp(lobby);
  }

  /** The link to the open lobby that has the fewest of this gateway's guests. */
  choose(): LobbyLink<Guest> | undefined {
    const loadOf = (id: string): number => this.#links.get(id)?.guests.size ?? 0;
    const open = this.#open.live(this.#awake.ms).map(({ id }) => id);
    const lobby = open.sort((a, b) => loadOf(a) - loadOf(b)).at(0);
    if (lobby === undefined) return undefined;
    const link = this.#links.get(lobby) ?? new LobbyLink<Guest>(++this.#streams, this.#awake.ms);
    this.#links.set(lobby, link);
    return link;
  }

  receive(lobby: string, { stream, slice, loose }: LobbyTraffic): void {
    const link = this.#links.get(lobby);
    if (link?.number !== stream) return;
    if (!slice) {
      this.#giveUp(lobby);
      return;
    }
    link.answeredMs = this.#awake.ms;
    link.stream.receive(slice, (event) => {
      const guest = link.guests.get(event.connection);
      if (guest) this.#listener.onEvent(guest, event);
    });
    for (const { connection, bytes } of loose) {
      const guest = link.guests.get(connection);
      if (guest) this.#listener.onLoose(guest, bytes);
    }
  }

  /** Call on each tick. */
  publish(nowMs: number, isLast: boolean): void {
    if (nowMs - this.#sentMs < LOBBY_SLICE_MS && !isLast) return;
    this.#sentMs = nowMs;
    for (const [lobby, link] of this.#links) {
      const { number: stream, loose, guests } = link;
      const { unackedBytes } = link.stream;
      if (this.#isOld(link.answeredMs) || unackedBytes > MAX_STREAM_BYTES || guests.size + unackedBytes === 0) {
        this.#giveUp(lobby);
        continue;
      }
      link.loose = [];
      this.#bus.publish(processSubject(lobby), { lobbyTraffic: { stream, slice: link.stream.nextSlice(), loose } });
    }
  }

  #isOld(awakeMs: number): boolean {
    return this.#awake.ms - awakeMs >= SILENT_AFTER_MS;
  }

  #giveUp(lobby: string): void {
    const link = this.#links.get(lobby);
    this.#links.delete(lobby);
    for (const guest of link?.guests.values() ?? []) this.#listener.onLost(guest);
  }
}
