export type { Bot, BotScenario } from './bot-scenario.ts';
export { EntityStore, EVERYONE_GROUP, MAX_ENTITIES, VISIBLE_TO_ALL, type KindTable } from './entity-store.ts';
export { grown } from './grown.ts';
export { Random } from './random.ts';
export { defineServer, handlersOf, isServerDefinition } from './server-definition.ts';
export type { Handlers, SaveStore, ServerDefinition, ServerOptions, TaskOutcome } from './server-definition.ts';
export { SlotList } from './slot-list.ts';
export { SpatialQueries, type Ray } from './spatial-queries.ts';
export type { Durable, Entity, Player, World } from './world-api.ts';
