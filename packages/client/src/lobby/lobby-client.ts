import {
  LOBBY_CHANNEL,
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
} from '@fraynet/rooms';
import type { EntityId } from '@fraynet/schema';
import { RecentMax, writeChannelMessage, type ChannelMessage } from '@fraynet/transport';
import type { ClientCore, LobbySide } from '../client-core.ts';
import { coreOf } from '../connect/game-client.ts';
import { PartyHandle, RoomHandle, type GroupClient, type GroupHandle } from './group-handles.ts';
import { LobbyError, type Lobby } from './lobby-api.ts';
import { Requests } from './requests.ts';

/** A gateway drops a hello while it knows no lobby, or before the world has admitted the client, so it is repeated. */
const HELLO_MS = 250;
/** The cluster's time is judged by the world's state that came the quickest in this long. */
const CLOCK_WINDOW_MS = 2000;

/**
 * Brings a client, or a bot, to the lobby over the connection that it has. It stays there until its session ends.
 * @example
 * const lobby = joinLobby(client, hall);
 * await lobby.queue('raid');
 * await lobby.room?.say('hello');
 */
export function joinLobby<L extends LobbyDefinition>(
  player: { readonly self: { readonly id: EntityId } },
  definition: L,
): Lobby<L> {
  const { core, flush } = coreOf(player);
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
    online: (query: OnlineQuery = {}) => client.requests.search(query, client.nowMs),
    lookFor: (mode: string | null) => client.request({ do: 'look', mode }),
    invite: (account: string) => client.request({ do: 'invite', account }),
    accept: (account: string) => client.request({ do: 'accept', account }),
    decline: (account: string) => client.request({ do: 'decline', account }),
    queue: (mode: string) => client.request({ do: 'queue', mode }),
  };
  return lobby as unknown as Lobby<L>;
}

/**
 * A client's side of the lobby, with no I/O. It follows the session from one connection and lobby to the next.
 *
 * `poll` says hello until a lobby answers with a welcome, and the requests that have waited are then sent. From there
 * on, `receive` applies each update to the party, the room and the requests. `reconnect` starts again with a hello,
 * and `end` fails whatever is unanswered.
 */
class LobbyClient implements LobbySide, GroupClient {
  readonly onError: (error: unknown) => void;
  readonly requests = new Requests();
  isConnected = false;
  hasHadRoom = false;
  account = '';
  party: PartyHandle | undefined;
  room: RoomHandle | undefined;
  invitations: readonly string[] = [];
  readonly #core: ClientCore;
  readonly layout: LobbyLayout;
  readonly #flush: () => void;
  /** How far the cluster's tick timeline is ahead of this client's clock. */
  readonly #clusterOffsetMs = new RecentMax(CLOCK_WINDOW_MS);
  #observedTick = 0;
  #helloMs = -Infinity;
  /** The serial at which the player arrived, and that of the last feed item that it has had. */
  #since: number | undefined;
  #cursor = 0;
  #newestItemMs = -Infinity;
  #count = 0;

  constructor(core: ClientCore, layout: LobbyLayout, flush: () => void) {
    this.layout = layout;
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
    return this.nowMs + this.#clusterOffsetMs.value;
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
    return this.requests.act(action, this.nowMs, onSettled);
  }

  send(message: ChannelMessage, isReliable: boolean): void {
    const { connection } = this.#core;
    if (isReliable) {
      connection.sendReliable(writeChannelMessage(message), { unordered: message.channel !== LOBBY_CHANNEL });
    } else {
      connection.sendOnChannel(message, this.nowMs);
      this.#flush();
    }
  }

  nextCount(): number {
    return ++this.#count;
  }

  receive(message: ChannelMessage, isReliable: boolean): void {
    if (message.channel !== LOBBY_CHANNEL) this.room?.takeFromPeer(message, isReliable);
    else if (message.bytes.length === 0) this.reconnect();
    else this.#take(readJson(message.bytes) as LobbyUpdate);
  }

  /** Call when the connection or the lobby has changed. The party and the room are kept, and a match goes on. */
  reconnect(): void {
    this.isConnected = false;
    this.#helloMs = Math.min(this.#helloMs, this.nowMs);
    this.requests.disconnect();
    this.#core.callbacks.announce('lobby', undefined);
  }

  observe(): void {
    const { replica, layout, connection } = this.#core;
    const tick = replica?.serverTick ?? 0;
    if (tick === this.#observedTick) return;
    this.#observedTick = tick;
    this.#clusterOffsetMs.note(tick * layout.tickMs + connection.rttMs / 2 - this.nowMs, this.nowMs);
  }

  poll(): void {
    const { nowMs } = this;
    if (!this.isConnected && nowMs >= this.#helloMs) {
      this.#helloMs = nowMs + HELLO_MS;
      const hello: ClientMessage = { type: 'hello', hash: this.layout.hash, cursor: this.#cursor };
      this.send({ channel: LOBBY_CHANNEL, bytes: writeJson(hello) }, true);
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
    // During a deploy, a lobby that refused this client's definition may be followed by one that accepts it.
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
    if (hasNews || values.some(({ holder }) => holder !== undefined)) this.#core.callbacks.announce('lobby', undefined);
    // Serials start again if the store is deleted. So an item is also new if it is later than any before it.
    for (const item of feed) if (item.serial > this.#cursor || item.atMs > this.#newestItemMs) this.#takeItem(item);
    if (own) this.requests.takeOutcomes(own);
    if (online) this.requests.settle(online.id, online.players);
    if (!welcome) return;
    this.isConnected = true;
    this.requests.connect((bytes) => this.send({ channel: LOBBY_CHANNEL, bytes }, true));
  }

  #takeItem({ serial, group, by, atMs, name, value }: FeedItem): void {
    const scope = group === null ? 'lobby' : group === this.party?.id ? 'party' : 'room';
    this.#cursor = serial;
    this.#newestItemMs = Math.max(this.#newestItemMs, atMs);
    if (name === null)
      this.#core.callbacks.announce('chat', { scope, account: by, text: String(value) } satisfies ChatLine);
    else this.#groupWith(group)?.values[name]?.announce({ value, by, atMs });
  }

  #groupWith(id: string | null): GroupHandle | undefined {
    return [this.party, this.room].find((group) => group?.id === id);
  }

  #leaveGroups(isPartyLeft: boolean, isRoomLeft: boolean): void {
    for (const group of [isPartyLeft && this.party, isRoomLeft && this.room]) {
      if (!group) continue;
      group.close();
      this.#core.callbacks.later(() => group.notify());
    }
    if (isPartyLeft) this.party = undefined;
    if (isRoomLeft) this.room = undefined;
  }
}
