import type { ChannelJoin, GatewayLink, SessionEvent } from '@fraynet/bus';
import { writeJson, type Action, type ClientMessage, type LobbyLayout, type LobbyUpdate } from '@fraynet/rooms';
import { TokenBucket } from '@fraynet/transport';
import type { Attachment } from '../edits/players.ts';
import type { Party, Player, Room } from '../state/rows.ts';

/** Past this, a player's requests wait their turn. */
const REQUEST_RATE = { perMs: 0.03, burst: 30 };
const CHAT_BURST = 5;
const SEARCH_COST = 10;
/** A request costs 1 for each so many bytes that it makes the lobby send. That is about a quarter of a default budget. */
const BYTES_PER_REQUEST = 256;
/** A peer sends four reports a second, and a vote among them must not wait. */
const MAX_REPORT_COST = 5;
/** These cost 1, as they do not make the lobby send the party or the room again. */
const SMALL_ACTIONS = new Set<Action['do']>(['look', 'invite', 'decline', 'say', 'hold', 'release']);

/** A request or a search, with its size in bytes. */
type Queued = Exclude<ClientMessage, { type: 'hello' }> & { readonly size: number };

/** A lobby session is one connection of a player, at the lobby that serves it. All that outlasts it is in the log. */
export class Session {
  readonly account: string;
  readonly data: Uint8Array;
  readonly attachment: Attachment;
  readonly link: GatewayLink<Session>;
  /** It is `greeting` from its hello until the log has its attachment, and then `open`. */
  phase: 'new' | 'greeting' | 'open' | 'ended' = 'new';
  readonly inbox: Queued[] = [];
  /** Whether the moderation hook has one of its lines, for which the inbox must wait. */
  isModerating = false;
  /** Whether a message found the inbox full, so that none after it may run. */
  hasOverflowed = false;
  /** How many of its requests wait for the log. */
  submitted = 0;
  readonly chatAllowance: TokenBucket;
  /** The `count` of its newest write of each unreliable value, by the value's name. */
  readonly writeCounts = new Map<string, number>();
  /** The serial of the last feed item that it has been sent. */
  cursor = 0;
  /** The rows that it has last been told of, and the last peer group that its gateway has, as JSON. */
  readonly told: { player?: Player; party?: Party; room?: Room; peerGroup?: string } = {};
  readonly #allowance: TokenBucket;

  constructor(
    link: GatewayLink<Session>,
    { account, data, session, generation, entity, rttMs }: ChannelJoin,
    { connection, lobby }: Pick<Attachment, 'connection' | 'lobby'>,
    chat: LobbyLayout['chat'],
    nowMs: number,
  ) {
    this.account = account;
    this.data = new Uint8Array(data);
    this.attachment = { session, generation, gateway: link.gateway, connection, lobby, entity, rttMs };
    this.link = link;
    this.#allowance = new TokenBucket(REQUEST_RATE, nowMs);
    this.chatAllowance = new TokenBucket({ perMs: chat.perSecond / 1000, burst: CHAT_BURST }, nowMs);
  }

  /** Takes the first message from the inbox, unless the player's allowance cannot pay for it yet. */
  nextMessage(nowMs: number): Queued | undefined {
    const message = this.inbox.at(0);
    return message && this.#allowance.take(this.#costOf(message), nowMs) ? this.inbox.shift() : undefined;
  }

  send(update: LobbyUpdate): void {
    this.sendWritten(writeJson(update));
  }

  /** Sends an update's bytes, which other sessions may share. */
  sendWritten(bytes: Uint8Array): void {
    this.push({ data: { bytes, unordered: false } });
  }

  push(body: Omit<SessionEvent, 'connection'>): void {
    this.link.stream.push({ connection: this.attachment.connection, ...body });
  }

  /** Each member is sent whatever a request changes, so the size of that is what the request costs. */
  #costOf(message: Queued): number {
    if (message.type === 'online') return SEARCH_COST;
    const verb = message.action?.do;
    if (!verb || SMALL_ACTIONS.has(verb)) return 1;
    const bytes = message.size + (verb === 'set' ? 0 : writeJson([this.told.party, this.told.room]).length);
    const most = verb === 'report' ? MAX_REPORT_COST : REQUEST_RATE.burst;
    return Math.min(Math.max(1, Math.floor(bytes / BYTES_PER_REQUEST)), most);
  }
}
