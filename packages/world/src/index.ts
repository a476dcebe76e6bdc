export * from './entities/columns.ts';
export * from './entities/entity-store.ts';
export * from './entities/id-index.ts';
export * from './entities/spatial-queries.ts';
export type * from './server/bot-scenario.ts';
export * from './server/migrations.ts';
export * from './server/server-definition.ts';
export type * from './server/world-api.ts';
