export * from './certificates.ts';
export * from './fixtures.ts';
export { freeTcpPort } from '../nats-server/nats-nodes.ts';
export * from './recording-tracer.ts';
