export * from './jaeger.ts';
export * from './nats-cluster.ts';
export * from './nats-server.ts';
export * from './provide-program.ts';
export * from './spawn-tethered.ts';
