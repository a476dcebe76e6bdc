// The two buses, one inside a process and one on NATS, and the shortcut for services that share a process on NATS.
export * from './embedded-bus.ts';
export * from './nats/connect-bus.ts';
export * from './shortcut-bus.ts';
