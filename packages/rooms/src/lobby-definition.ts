import type { Fields, None } from '@fraynet/schema';
import { LobbyLayout } from './lobby-layout.ts';
import type { Rollback } from './rollback/index.ts';
import type { Shared } from './shared-value.ts';

export type SharedValues = Readonly<Record<string, Shared>>;

/** A kind of room, which has its own matchmaking pool. */
export interface Mode {
  /** The host can start with `min`, and a room seats `max`: at most 64, or from 2 to 8 with `rollback`. */
  readonly players: { readonly min: number; readonly max: number };
  /** What the host decides before the start. */
  readonly settings?: Fields;
  readonly values?: SharedValues;
  /** The game that the members play among themselves once the host has started it. */
  readonly rollback?: Rollback;
  /** Whether matchmaking fills the free seats of a room that has started. Default false. */
  readonly backfill?: boolean;
}

export interface LobbySpec {
  readonly partyValues: SharedValues;
  readonly modes: Readonly<Record<string, Mode>>;
}

export interface LobbyOptions<S extends LobbySpec = LobbySpec> {
  readonly party?: {
    /** From 2 to 8. Default 4. */
    readonly size?: number;
    readonly values?: S['partyValues'];
  };
  readonly modes?: S['modes'];
  readonly chat?: {
    /** In characters, at most 500. Default 200. */
    readonly maxLength?: number;
    /** How many lines one player may say; five may come at once. Default 1. */
    readonly perSecond?: number;
  };
}

const LAYOUT = Symbol('lobby layout');
declare const SPEC: unique symbol;

export interface LobbyDefinition<S extends LobbySpec = LobbySpec> {
  readonly [LAYOUT]: LobbyLayout;
  /** Carries the types, and is absent at run time. */
  readonly [SPEC]?: S;
}

export type LobbySpecOf<L extends LobbyDefinition> = L extends LobbyDefinition<infer S> ? S : never;

/** Defines a game's parties, rooms and chat, for its lobby and its clients. */
export function defineLobby<PartyValues extends SharedValues = None, Modes extends LobbySpec['modes'] = None>(
  options: LobbyOptions<{ partyValues: PartyValues; modes: Modes }>,
): LobbyDefinition<{ partyValues: NoInfer<PartyValues>; modes: NoInfer<Modes> }> {
  return { [LAYOUT]: new LobbyLayout(options) };
}

export function lobbyLayoutOf(definition: LobbyDefinition): LobbyLayout {
  if (LAYOUT in Object(definition)) return definition[LAYOUT];
  throw new TypeError('the lobby must be what defineLobby() returned');
}
