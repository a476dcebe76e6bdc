export {
  freeTcpPort,
  startNatsCluster,
  startNatsNode,
  type NatsCluster,
  type NatsNode,
} from './nats-server/nats-nodes.ts';
export { provideNatsServer } from './nats-server/provide-nats-server.ts';
export { startNatsServer, type NatsServer, type NatsServerOptions } from './nats-server/start-nats-server.ts';
export { ARCHIVE_EXTENSION, GO_PLATFORM, type Program } from './program.ts';
export { provideProgram } from './provide-program.ts';
export { spawnTethered, type TetheredProcess } from './spawn-tethered.ts';
export { JAEGER, startJaeger } from './start-jaeger.ts';
export { envWithoutSettings } from './plain-env.ts';
