// fraynet: what a game's server and clients share.
export { command, component, defineGame, effect, event, q, task, timer, transfer } from '@fraynet/schema';
export type { EntityId, Game, GameMap, Input, Quaternion, Scene, Tier, Vec3 } from '@fraynet/schema';
export { defineLobby, shared } from '@fraynet/rooms';
export type { ChatLine, LobbyDefinition } from '@fraynet/rooms';
export { defineRollback } from '@fraynet/rooms/rollback';
export type { Rollback, RollbackInput, RollbackSetup, RollbackState } from '@fraynet/rooms/rollback';
export type { DisconnectReason } from '@fraynet/transport';
export { defineMap, MapError, readHeightmap } from '@fraynet/world/map';
export type { Box, Character, CollisionMap } from '@fraynet/world/map';
