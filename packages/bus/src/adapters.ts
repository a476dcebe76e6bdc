export { EmbeddedBus } from './embedded-bus.ts';
export { NatsBus } from './nats/nats-bus.ts';
export { natsAuthenticator, natsTls } from './nats/nats-security.ts';
export { parseNatsUrls } from './nats/nats-urls.ts';
