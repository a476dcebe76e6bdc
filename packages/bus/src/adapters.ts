export { EmbeddedBus } from './embedded-bus.ts';
export { natsAuthenticator } from './nats/nats-security.ts';
export { connectBus, NatsRefusal, parseNatsUrls, type ConnectOptions } from './nats/connect-bus.ts';
