import type { ChannelJoin, GatewayLink, SessionEvent } from '@fraynet/bus';
import { writeJson, type ClientMessage, type LobbyLayout, type LobbyUpdate } from '@fraynet/rooms';
import { TokenBucket } from '@fraynet/transport';
import type { Attachment } from '../edits/players.ts';
import type { Party, Player, Room } from '../state/rows.ts';

/** Past this, a player's requests wait their turn. */
export const REQUEST_RATE = { perMs: 0.03, burst: 30 };
const CHAT_BURST = 5;

/** One connection of a player, at the lobby that serves it. All that outlasts it is in the log. */
export class Session {
  readonly account: string;
  readonly data: Uint8Array;
  readonly attachment: Attachment;
  readonly link: GatewayLink<Session>;
  /** It is open once the log has its attachment. */
  phase: 'new' | 'greeting' | 'open' | 'ended' = 'new';
  /** Each with its size in bytes. */
  readonly inbox: (Exclude<ClientMessage, { type: 'hello' }> & { readonly size: number })[] = [];
  /** Whether the first of those is with the moderation hook. */
  isModerating = false;
  /** Whether a message found the inbox full, so that none after it may run. */
  hasOverflowed = false;
  /** How many of its requests wait for the log. */
  submitted = 0;
  readonly requests: TokenBucket;
  readonly chat: TokenBucket;
  /** By name: the count of its newest write of each unreliable value. */
  readonly looseCounts = new Map<string, number>();
  /** The serial of the last feed item that it has been sent. */
  cursor = 0;
  /** The rows that it has last been told of, and the last peer group that its gateway has, as JSON. */
  readonly told: { player?: Player; party?: Party; room?: Room; peerGroup?: string } = {};

  constructor(
    lobby: string,
    link: GatewayLink<Session>,
    connection: number,
    guest: ChannelJoin,
    layout: LobbyLayout,
    nowMs: number,
  ) {
    const { session, generation, entity, rttMs } = guest;
    this.account = guest.account;
    this.data = new Uint8Array(guest.data);
    this.attachment = { session, generation, gateway: link.gateway, connection, lobby, entity, rttMs };
    this.link = link;
    this.requests = new TokenBucket(REQUEST_RATE, nowMs);
    this.chat = new TokenBucket({ perMs: layout.chat.perSecond / 1000, burst: CHAT_BURST }, nowMs);
  }

  send(update: LobbyUpdate): void {
    this.push({ data: { bytes: writeJson(update), unordered: false } });
  }

  push(body: Omit<SessionEvent, 'connection'>): void {
    this.link.stream.push({ connection: this.attachment.connection, ...body });
  }
}
