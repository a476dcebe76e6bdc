// What a client and a lobby say to each other, as JSON in UTF-8. Times are on the cluster's tick timeline.
import { MalformedError } from '@fraynet/schema';
import type { MatchRecord } from './rollback/index.ts';

/** How many requests may be unanswered. */
export const MAX_PENDING_REQUESTS = 64;
/** A match's report is the longest. */
export const MAX_REQUEST_BYTES = 32 * 1024;
export const MAX_LISTED = 100;
/** Of an account, a mode, a group or a value that a client names. */
export const MAX_NAME_LENGTH = 64;
/** A replay's chunk is this byte and then the chunk. No JSON starts with it. */
export const RECORDING_MARK = 0;

export type ChatScope = 'lobby' | 'party' | 'room';

export interface ChatLine {
  readonly scope: ChatScope;
  readonly account: string;
  readonly text: string;
}

/** Why a lobby refuses a request. */
export type Refusal =
  | 'banned'
  | 'busy'
  | 'full'
  | 'held'
  | 'invalid'
  | 'moderated'
  | 'not-allowed'
  | 'not-found'
  | 'rate-limited'
  | 'too-long'
  | 'wrong-state';

export type Action =
  | { readonly do: 'look'; readonly mode: string | null }
  | { readonly do: 'invite' | 'accept' | 'decline' | 'remove'; readonly account: string }
  | { readonly do: 'queue'; readonly mode: string }
  /** With no group, to the whole lobby. */
  | { readonly do: 'say'; readonly group: string | null; readonly text: string }
  | { readonly do: 'leave' | 'start' | 'end' | 'acceptHost' | 'rejoin'; readonly group: string }
  | { readonly do: 'sitOut'; readonly group: string; readonly sitsOut: boolean }
  | { readonly do: 'configure'; readonly group: string; readonly settings: unknown }
  | { readonly do: 'report'; readonly group: string; readonly round: number; readonly report: unknown }
  | { readonly do: 'set'; readonly group: string; readonly name: string; readonly value: unknown }
  | { readonly do: 'hold' | 'release'; readonly group: string; readonly name: string };

export interface OnlineQuery {
  /** Only these accounts, such as the player's friends. At most 100. */
  readonly accounts?: readonly string[];
  /** Only those who are looking for a game: of this mode, or with true of any. */
  readonly lookingFor?: string | true;
}

export type ClientMessage =
  /** Repeated until it is welcomed. `cursor` is the serial of the last feed item that the client has had. */
  | { readonly type: 'hello'; readonly hash: string; readonly cursor: number }
  /** Sequences rise over the whole session, and each runs once. The client has had the outcomes below `oldest`. */
  | { readonly type: 'request'; readonly sequence: number; readonly oldest: number; readonly action: Action }
  | { readonly type: 'online'; readonly id: number; readonly query: OnlineQuery };

/** An unreliable value. Of two from one client, the higher `count` is the newer. */
export interface LooseWrite {
  readonly count: number;
  readonly group: string;
  readonly name: string;
  readonly value: unknown;
}

export interface Presence {
  readonly account: string;
  /** The mode that the player has said, or whose room is waiting for its start. */
  readonly lookingFor: string | null;
  readonly isPlaying: boolean;
}

export interface OwnView {
  readonly account: string;
  /** Every request up to this has run, and those that were refused are listed. */
  readonly done: number;
  readonly refusals: readonly (readonly [sequence: number, reason: Refusal, detail: string])[];
  readonly invitedBy: readonly string[];
}

export interface Member {
  readonly account: string;
  /** It stays the same for as long as the member does. */
  readonly slot: number;
  /** In a party: whether the member stays out of its present or next room. */
  readonly sitsOut: boolean;
}

export interface GroupView {
  readonly id: string;
  readonly members: readonly Member[];
  readonly host: number;
  /** Whether the host has yet to say that it is there. */
  readonly isHostOffered: boolean;
  readonly seed: number;
  readonly openedMs: number;
}

export interface RoomView extends GroupView {
  readonly mode: string;
  readonly settings: unknown;
  readonly isStarted: boolean;
  /** How often it has been started. */
  readonly round: number;
  readonly match: MatchRecord | null;
  readonly isRecorded: boolean;
}

export interface ValueView {
  readonly group: string;
  readonly name: string;
  /** Null until it is first written. */
  readonly write: { readonly value: unknown; readonly by: string; readonly atMs: number } | null;
  /** Left out of an unreliable write, which does not change it. */
  readonly holder?: string | null;
}

/** A line of chat, or one change of an event value. Serials rise over the whole cluster. */
export interface FeedItem {
  readonly serial: number;
  /** Null for the whole lobby. */
  readonly group: string | null;
  readonly by: string;
  readonly atMs: number;
  /** Null for chat, whose text is the value. */
  readonly name: string | null;
  readonly value: unknown;
}

/** What is absent has not changed. */
export interface LobbyUpdate {
  /** `since` is the serial at which the lobby came to know the player. It is another if it has forgotten meanwhile. */
  readonly welcome?: { readonly since: number };
  /** Why the lobby will not serve this client. */
  readonly mismatch?: string;
  readonly own?: OwnView;
  readonly party?: GroupView | null;
  readonly room?: RoomView | null;
  readonly values?: readonly ValueView[];
  readonly feed?: readonly FeedItem[];
  readonly online?: { readonly id: number; readonly players: readonly Presence[] };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function writeJson(value: object): Uint8Array {
  return encoder.encode(JSON.stringify(value));
}

/** Throws `MalformedError`. */
export function readJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch (cause) {
    throw new MalformedError('it is not JSON', { cause });
  }
}
