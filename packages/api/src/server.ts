// fraynet/server: what only a game's servers and its backend run.
export { convert, defineServer, drop, rename } from '@fraynet/world';
export { defineLobbyServer } from '@fraynet/rooms';
export type { LobbyServer, Profile } from '@fraynet/rooms';
export type { Policy } from '@fraynet/transport';
export type {
  Bot,
  BotScenario,
  Durable,
  Entity,
  GameMigrations,
  Player,
  SaveStore,
  SeenWorld,
  ServerDefinition,
  World,
} from '@fraynet/world';
export { createToken, type TokenOptions } from './create-token.ts';
