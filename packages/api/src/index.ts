// fraynet: what a game's server and clients share.
export { command, component, defineGame, effect, event, q, task, timer, transfer } from '@fraynet/schema';
export type { EntityId, Game, GameMap, Input, Quaternion, Scene, Tier, Vec3 } from '@fraynet/schema';
export type { DisconnectReason } from '@fraynet/transport';
export { defineMap, MapError, readHeightmap } from '@fraynet/world/map';
export type { Box, Character, CollisionMap } from '@fraynet/world/map';
