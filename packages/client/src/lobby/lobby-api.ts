// The lobby as a game's client sees it: the public types that `joinLobby` returns.
import type {
  ChatLine,
  LobbyDefinition,
  LobbySpecOf,
  Member,
  Mode,
  OnlineQuery,
  Presence,
  Refusal,
  Shared,
  SharedValues,
} from '@fraynet/rooms';
import type { Rollback } from '@fraynet/rooms/rollback';
import type { DeepReadonly, Fields, None, Values } from '@fraynet/schema';
import type { Match } from '../rollback/match.ts';

export interface ValueChange {
  /** The account that wrote it. */
  readonly by: string;
  /** When it was written, on the group's clock. It is the same for every member. */
  readonly atMs: number;
}

export interface SharedValue<Value> {
  /** The value that the lobby last sent. Even for the member who calls `set`, it changes only then. */
  readonly value: DeepReadonly<Value>;
  /** Resolves once the lobby has this value or a later one; for an unreliable value, at once. Throws `FieldError`. */
  set(value: DeepReadonly<Value>): Promise<void>;
  onChange(listener: (value: DeepReadonly<Value>, change: ValueChange) => void): () => void;
}

export interface AtomicValue<Value> extends SharedValue<Value> {
  /** The account that alone may write it, until it releases it or leaves. */
  readonly holder: string | null;
  /** Resolves to false if another member holds it. */
  hold(): Promise<boolean>;
  release(): Promise<void>;
}

type Handles<V> = {
  readonly [Name in keyof V]: V[Name] extends Shared<infer Value, infer Access>
    ? Access extends 'atomic'
      ? AtomicValue<Value>
      : SharedValue<Value>
    : never;
};

/** What parties and rooms have in common. Its properties change in place. */
export interface Group<V extends SharedValues> {
  readonly id: string;
  readonly members: readonly Member[];
  /** This player's slot, and the host's. */
  readonly slot: number;
  readonly hostSlot: number;
  readonly isHost: boolean;
  readonly values: Handles<V>;
  /** The time since the group began, on a clock that its members share. It never goes back. */
  readonly clockMs: number;
  /** Numbers from 0 up to 1 that are the same for every member who gives the same moment, such as a change's `atMs`. */
  randomAt(atMs: number): () => number;
  say(text: string): Promise<void>;
  leave(): Promise<void>;
}

export interface Party<L extends LobbyDefinition> extends Group<LobbySpecOf<L>['partyValues']> {
  /** Stays out of the party's present or next room; or with false, joins it, even while its match runs. */
  sitOut(sitsOut: boolean): Promise<void>;
  /** Takes a member out of the party. Only the host may. */
  remove(account: string): Promise<void>;
}

export type ModeName<L extends LobbyDefinition> = keyof LobbySpecOf<L>['modes'] & string;

type SettingsOf<M extends Mode> = DeepReadonly<Values<M extends { settings: infer F extends Fields } ? F : None>>;

interface RoomOf<Name extends string, M extends Mode> extends Group<
  M extends { values: infer V extends SharedValues } ? V : None
> {
  readonly mode: Name;
  readonly settings: SettingsOf<M>;
  readonly isStarted: boolean;
  /** The present or the last match, in a mode with rollback. Each start makes a new one. */
  readonly match: (M extends { rollback: infer R extends Rollback } ? Match<R> : never) | undefined;
  /** These three are for the host. A room that has ended can be started again. */
  configure(settings: SettingsOf<M>): Promise<void>;
  start(): Promise<void>;
  end(): Promise<void>;
}

export type Room<L extends LobbyDefinition, Name extends ModeName<L> = ModeName<L>> = Name extends unknown
  ? RoomOf<Name, LobbySpecOf<L>['modes'][Name]>
  : never;

/**
 * A player in the lobby. Each request runs once and in order, and its promise resolves when the properties show its
 * result, or rejects with a `LobbyError`; none hangs. Each `on` method returns the way to stop listening.
 */
export interface Lobby<L extends LobbyDefinition> {
  /** False until a lobby has answered, and while the player moves to another. Requests wait meanwhile. */
  readonly isConnected: boolean;
  /** The player's own account. It is empty until a lobby has answered. */
  readonly account: string;
  readonly party: Party<L> | undefined;
  /** While a room waits, matchmaking may move all its players to another. */
  readonly room: Room<L> | undefined;
  /** The accounts that have invited this player to a party. */
  readonly invitations: readonly string[];

  /** Called after any of those has changed, or any property of the party or the room. */
  onChange(listener: () => void): () => void;
  onChat(listener: (line: ChatLine) => void): () => void;
  /** Says a line to everyone in the lobby. */
  say(text: string): Promise<void>;
  /** Finds up to 100 of the players who are in the lobby. */
  online(query?: OnlineQuery): Promise<readonly Presence[]>;
  /** Shows this player as looking for a game of that mode, until it has a room. */
  lookFor(mode: ModeName<L> | null): Promise<void>;
  invite(account: string): Promise<void>;
  accept(account: string): Promise<void>;
  decline(account: string): Promise<void>;
  /** Puts the player, or the party of which it is the host, in the best open room of the mode or in a new one. */
  queue(mode: ModeName<L>): Promise<void>;
}

/** Why the lobby refused a request, or why no answer came. Only after `outcome-unknown` may the request have run. */
export type LobbyFailure =
  Refusal | 'mismatch' | 'not-connected' | 'outcome-unknown' | 'too-many-pending' | 'unavailable';

export class LobbyError extends Error {
  override readonly name = 'LobbyError';
  readonly reason: LobbyFailure;

  constructor(reason: LobbyFailure, detail: string) {
    super(`${reason}: ${detail}`);
    this.reason = reason;
  }
}
