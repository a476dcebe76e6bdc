import {
  lobbyLayoutOf,
  readJson,
  writeJson,
  type Action,
  type ChatLine,
  type ClientMessage,
  type FeedItem,
  type LobbyDefinition,
  type LobbyLayout,
  type LobbyUpdate,
  type OnlineQuery,
  type Presence,
} from '@fraynet/rooms';
import type { EntityId } from '@fraynet/schema';
import { LOBBY_END, RecentMax, writeReliableParcel, type LobbyParcel } from '@fraynet/transport';
import type { Callbacks } from '../callbacks.ts';
import type { ClientCore } from '../client-core.ts';
import type { LobbySide } from '../lobby-side.ts';
import { shellOf } from '../shells.ts';
import { PartyHandle, RoomHandle, type GroupHandle } from './group-handles.ts';
import { LobbyError, type Lobby, type LobbyFailure } from './lobby-api.ts';
import { checkOnlineQuery, Requests, type LobbyLine } from './requests.ts';

/** Brings a client, or a bot, to the lobby over the connection that it has. It stays there until its session ends. */
export function joinLobby<L extends LobbyDefinition>(
  player: { readonly self: { readonly id: EntityId } },
  definition: L,
): Lobby<L> {
  const { core, flush } = shellOf(player);
  if (core.lobby) throw new Error('this client has joined the lobby already; keep what joinLobby() returned');
  const client = (core.lobby = new LobbyClient(core, lobbyLayoutOf(definition), flush));
  const lobby = {
    get isConnected(): boolean {
      return client.isConnected;
    },
    get account(): string {
      return client.account;
    },
    get party(): unknown {
      return client.party;
    },
    get room(): unknown {
      return client.room;
    },
    get invitations(): readonly string[] {
      return client.invitations;
    },
    onChange: (listener: () => void) => core.callbacks.listen('lobby', listener),
    onChat: (listener: () => void) => core.callbacks.listen('chat', listener),
    say: (text: string) => client.request({ do: 'say', group: null, text }),
    online: (query: OnlineQuery = {}) =>
      new Promise<readonly Presence[]>((resolve, reject) => {
        checkOnlineQuery(query);
        client.requests.add({ query }, client.nowMs, (outcome = []) =>
          outcome instanceof LobbyError ? reject(outcome) : resolve(outcome),
        );
      }),
    lookFor: (mode: string | null) => client.request({ do: 'look', mode }),
    invite: (account: string) => client.request({ do: 'invite', account }),
    accept: (account: string) => client.request({ do: 'accept', account }),
    decline: (account: string) => client.request({ do: 'decline', account }),
    queue: (mode: string) => client.request({ do: 'queue', mode }),
  };
  return lobby as unknown as Lobby<L>;
}

/** A gateway drops a hello while it knows no lobby, or the world has yet to admit its connection. */
const HELLO_MS = 250;

/** A client's side of the lobby, with no I/O. It follows the session from one connection and lobby to the next. */
export class LobbyClient implements LobbySide, LobbyLine {
  readonly layout: LobbyLayout;
  readonly callbacks: Callbacks;
  readonly onError: (error: unknown) => void;
  readonly requests = new Requests();
  isConnected = false;
  hasHadRoom = false;
  account = '';
  party: PartyHandle | undefined;
  room: RoomHandle | undefined;
  invitations: readonly string[] = [];
  readonly #core: ClientCore;
  readonly #flush: () => void;
  readonly #clock = new ClusterClock();
  #helloMs = -Infinity;
  #since: number | undefined;
  #cursor = 0;
  #newestItemMs = -Infinity;
  #count = 0;

  constructor(core: ClientCore, layout: LobbyLayout, flush: () => void) {
    this.layout = layout;
    this.callbacks = core.callbacks;
    this.onError = core.onError;
    this.#core = core;
    this.#flush = flush;
    if (core.disconnect) this.end();
  }

  get pendingRequests(): number {
    return this.requests.size;
  }

  get nowMs(): number {
    return this.#core.nowMs;
  }

  get clusterMs(): number {
    return this.#clock.at(this.nowMs);
  }

  flushWrites(): void {
    this.party?.flushReliable();
    this.room?.flushReliable();
  }

  request(action: Action): Promise<void> {
    this.flushWrites();
    return this.write(action);
  }

  write(action: Action, onSettled?: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      this.requests.add({ action }, this.nowMs, (outcome) => {
        onSettled?.();
        if (outcome instanceof LobbyError) reject(outcome);
        else resolve();
      });
    });
  }

  attempt(action: Action, done?: (failure: LobbyFailure | undefined) => void): void {
    this.requests.add({ action }, this.nowMs, (outcome) =>
      done?.(outcome instanceof LobbyError ? outcome.reason : undefined),
    );
  }

  send(parcel: LobbyParcel, isReliable: boolean): void {
    const { connection } = this.#core;
    if (isReliable) {
      connection.sendReliable(writeReliableParcel(parcel), { unordered: parcel.end !== LOBBY_END });
    } else {
      connection.sendLooseParcel(parcel, this.nowMs);
      this.#flush();
    }
  }

  nextCount(): number {
    return ++this.#count;
  }

  receive(parcel: LobbyParcel, isReliable: boolean): void {
    if (parcel.end !== LOBBY_END) this.room?.takeFromPeer(parcel, isReliable);
    else if (parcel.bytes.length === 0) this.reconnect();
    else this.#take(readJson(parcel.bytes) as LobbyUpdate);
  }

  /** The party and the room stay as they are meanwhile, and a match goes on. */
  reconnect(): void {
    this.isConnected = false;
    this.#helloMs = Math.min(this.#helloMs, this.nowMs);
    this.requests.disconnect();
    this.callbacks.announce('lobby', undefined);
  }

  observe(): void {
    const { replica, layout, connection } = this.#core;
    this.#clock.observe(replica?.serverTick ?? 0, layout.tickMs, connection.rttMs, this.nowMs);
  }

  poll(): void {
    const { nowMs } = this;
    if (!this.isConnected && nowMs >= this.#helloMs) {
      this.#helloMs = nowMs + HELLO_MS;
      const hello: ClientMessage = { type: 'hello', hash: this.layout.hash, cursor: this.#cursor };
      this.send({ end: LOBBY_END, bytes: writeJson(hello) }, true);
    }
    this.requests.expire(nowMs);
    this.party?.poll();
    this.room?.poll();
  }

  end(ending = new LobbyError('not-connected', 'the session has ended')): void {
    this.reconnect();
    this.#helloMs = Infinity;
    this.requests.end(ending);
    this.#leaveGroups(true, true);
  }

  #take({ welcome, mismatch, own, party, room, values = [], feed = [], online }: LobbyUpdate): void {
    if (this.#core.disconnect) return;
    if (mismatch !== undefined) this.end(new LobbyError('mismatch', mismatch));
    // In a deploy, the lobby that follows one of another definition may have this client's.
    if (welcome) this.requests.reopen();
    if (welcome && welcome.since !== (this.#since ?? welcome.since)) this.requests.abandonSent();
    const invitations = own?.invitedBy ?? this.invitations;
    const hasNews =
      Boolean(welcome) || party !== undefined || room !== undefined || String(invitations) !== String(this.invitations);
    this.#since = welcome?.since ?? this.#since;
    this.account = own?.account ?? this.account;
    this.invitations = invitations;
    this.#leaveGroups(
      party !== undefined && party?.id !== this.party?.id,
      room !== undefined && room?.id !== this.room?.id,
    );
    const mode = room && this.layout.modes.get(room.mode);
    if (party) (this.party ??= new PartyHandle(party, this.layout.party, this)).take(party);
    if (room && mode) (this.room ??= new RoomHandle(room, mode, this)).take(room);
    this.hasHadRoom ||= this.room !== undefined;
    for (const value of values) this.#groupWith(value.group)?.values[value.name]?.take(value);
    if (hasNews || values.some(({ holder }) => holder !== undefined)) this.callbacks.announce('lobby', undefined);
    // Serials start again if the store is deleted, but an item that is sent twice is never the newest.
    for (const item of feed) if (item.serial > this.#cursor || item.atMs > this.#newestItemMs) this.#takeItem(item);
    if (own) this.requests.takeOutcomes(own);
    if (online) this.requests.settle(online.id, online.players);
    if (!welcome) return;
    this.isConnected = true;
    this.requests.connect((bytes) => this.send({ end: LOBBY_END, bytes }, true));
  }

  #takeItem({ serial, group, by, atMs, name, value }: FeedItem): void {
    const scope = group === null ? 'lobby' : group === this.party?.id ? 'party' : 'room';
    this.#cursor = serial;
    this.#newestItemMs = Math.max(this.#newestItemMs, atMs);
    if (name === null) this.callbacks.announce('chat', { scope, account: by, text: String(value) } satisfies ChatLine);
    else this.#groupWith(group)?.values[name]?.announce({ value, by, atMs });
  }

  #groupWith(id: string | null): GroupHandle | undefined {
    return [this.party, this.room].find((group) => group?.id === id);
  }

  #leaveGroups(isPartyLeft: boolean, isRoomLeft: boolean): void {
    for (const group of [isPartyLeft && this.party, isRoomLeft && this.room]) {
      if (!group) continue;
      group.close();
      this.callbacks.later(() => group.notify());
    }
    if (isPartyLeft) this.party = undefined;
    if (isRoomLeft) this.room = undefined;
  }
}

const WINDOW_MS = 2000;

/** The cluster's timeline in ms, by the promptest of the world's recent states. */
export class ClusterClock {
  readonly #offsetMs = new RecentMax(WINDOW_MS);
  #tick = 0;

  observe(tick: number, tickMs: number, rttMs: number, nowMs: number): void {
    if (tick === this.#tick) return;
    this.#tick = tick;
    this.#offsetMs.note(tick * tickMs + rttMs / 2 - nowMs, nowMs);
  }

  at(nowMs: number): number {
    return nowMs + this.#offsetMs.value;
  }
}
