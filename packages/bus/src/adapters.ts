// The two buses: one inside a process, and one on NATS.
export * from './embedded-bus.ts';
export * from './nats/connect-bus.ts';
