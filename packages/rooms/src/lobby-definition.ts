import type { None } from '@fraynet/schema';
import { LobbyLayout } from './lobby-layout.ts';
import type { LobbyOptions, LobbySpec, SharedValues } from './lobby-options.ts';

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
