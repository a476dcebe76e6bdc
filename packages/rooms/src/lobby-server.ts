// The part of a game's lobby that only servers run: its hooks, and the profiles that they give to matchmaking.
import { checkFunction, checkKeys, checkRecord, isRecord } from '@fraynet/schema';
import { lobbyLayoutOf, type LobbyDefinition, type LobbyLayout } from './lobby-definition.ts';
import type { ChatLine } from './messages.ts';

/** What a studio knows of a player, for matchmaking. A criterion is left out where either side lacks what it needs. */
export interface Profile {
  readonly rating?: number;
  /** The share of matches that the player has left early, from 0 to 1. */
  readonly disconnectRate?: number;
  readonly country?: string;
  /** Chooses the section of the matchmaking file. */
  readonly region?: string;
  readonly coordinates?: { readonly latitude: number; readonly longitude: number };
  /** Measured round trips to the studio's sites, by the site's name. They count in place of coordinates. */
  readonly rttMs?: Readonly<Record<string, number>>;
  /** For the game's own criteria. */
  readonly traits?: Readonly<Record<string, string | number | boolean>>;
}

/** A game's own criterion: how well a joining player or party suits a room's players, from 0 to 1. */
export type Criterion = (joining: readonly Profile[], seated: readonly Profile[]) => number;

type Awaitable<Value> = Value | Promise<Value>;

/** A hook that returns a promise has 2 s to settle it. */
export interface LobbyHooks {
  /** Asked when a player comes to the lobby. `data` is the studio's own bytes in the player's token. */
  readonly profile?: (player: { readonly account: string; readonly data: Uint8Array }) => Awaitable<Profile>;
  /** Gives the text to show, or null to refuse the line. If it throws, the line is refused too. */
  readonly moderate?: (line: ChatLine) => Awaitable<string | null>;
  /** The game's own matchmaking criteria, by the names under which the matchmaking file weighs them. */
  readonly criteria?: Readonly<Record<string, Criterion>>;
}

const PARTS = Symbol('lobby server');

export interface LobbyServerParts extends LobbyHooks {
  readonly layout: LobbyLayout;
}

export interface LobbyServer {
  readonly [PARTS]: LobbyServerParts;
}

/**
 * Defines the part of a lobby that only servers run. A game's server module exports the result as `lobby`.
 * @example
 * export const lobby = defineLobbyServer(hall, {
 *   profile: async ({ account }) => ({ rating: await ratingOf(account) }),
 * });
 */
export function defineLobbyServer(definition: LobbyDefinition, hooks: LobbyHooks = {}): LobbyServer {
  const layout = lobbyLayoutOf(definition);
  checkKeys('defineLobbyServer', hooks, ['profile', 'moderate', 'criteria']);
  for (const name of ['profile', 'moderate'] as const) if (hooks[name] !== undefined) checkFunction(name, hooks[name]);
  checkRecord('criteria', hooks.criteria ?? {});
  for (const [name, criterion] of Object.entries(hooks.criteria ?? {})) checkFunction(`criteria.${name}`, criterion);
  return { [PARTS]: { ...hooks, layout } };
}

export function isLobbyServer(value: unknown): value is LobbyServer {
  return isRecord(value) && PARTS in value;
}

export function partsOf(server: LobbyServer): LobbyServerParts {
  return server[PARTS];
}
