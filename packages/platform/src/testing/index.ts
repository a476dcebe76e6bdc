export * from './certificates.ts';
export * from './fixtures.ts';
export * from './nats-nodes.ts';
