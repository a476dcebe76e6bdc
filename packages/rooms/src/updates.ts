// What a lobby sends to a client. Times are in milliseconds on the cluster's tick timeline.
import type { Presence, Refusal } from './messages.ts';
import type { MatchRecord } from './rollback/referee.ts';
import type { FeedItem, Value } from './shapes.ts';

export interface OwnView {
  readonly account: string;
  /** Every request up to this has run, and those that were refused are listed. */
  readonly done: number;
  readonly refusals: readonly (readonly [sequence: number, reason: Refusal, detail: string])[];
  readonly invitedBy: readonly string[];
}

export interface Member {
  readonly account: string;
  /** The member's place in the group, which it keeps whoever else comes and goes. */
  readonly slot: number;
  /** In a party: whether the member stays out of its present or next room. */
  readonly sitsOut: boolean;
}

export interface GroupView {
  readonly id: string;
  readonly members: readonly Member[];
  readonly host: number;
  /** Whether a new host has yet to answer with `acceptHost`. */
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

/** An unreliable write leaves out the holder, which it does not change. */
export type ValueView = Omit<Value, 'holder'> & Partial<Value>;

/** One message from a lobby. Whatever it leaves out has not changed. */
export interface LobbyUpdate {
  /** `since` is the serial at which the player arrived. If it has changed, the lobby had given the player up. */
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
