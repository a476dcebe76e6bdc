export type { Bot, BotScenario } from './bot-scenario.ts';
export {
  EntityStore,
  EVERYONE_GROUP,
  firstSlot,
  GROUP_BITS,
  groupsFor,
  MAX_ENTITIES,
  VISIBLE_TO_ALL,
  type KindTable,
} from './entity-store.ts';
export { grown } from './grown.ts';
export {
  convert,
  drop,
  pathText,
  rename,
  startsWith,
  stepsOf,
  STORED_SECTIONS,
  type DataMigration,
  type MigrationSteps,
  type StoredSection,
} from './migrations.ts';
export { Random } from '@fraynet/schema';
export {
  defineServer,
  handlersOf,
  isServerDefinition,
  type GameMigrations,
  type Handlers,
  type SaveStore,
  type ServerDefinition,
  type ServerOptions,
  type TaskOutcome,
} from './server-definition.ts';
export { SlotFilter } from './slot-filter.ts';
export { SlotList } from './slot-list.ts';
export { coneOf, rayOf, sphereOf, type Cone, type Ray, type Shape } from './shapes.ts';
export { SpatialQueries, type Found, type Placing } from './spatial-queries.ts';
export type { Durable, Entity, Player, SeenWorld, World } from './world-api.ts';
export { between, box, storedMany, turned, vec, WALKER } from './map/testing/places.ts';
