export * from './json.ts';
export * from './limits.ts';
export * from './lobby-definition.ts';
export * from './lobby-schema.ts';
export * from './lobby-server.ts';
export * from './messages.ts';
export type * from './shapes.ts';
export type * from './updates.ts';
