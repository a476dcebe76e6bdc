export * from './fixtures.ts';
export * from './nats-nodes.ts';
