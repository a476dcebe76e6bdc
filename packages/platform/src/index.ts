export { checkExposure, isLoopback, type ApiAccess } from './api/api-access.ts';
export { ApiError } from './api/api-error.ts';
export type * from './api/grpc.ts';
export type { JsonRoute } from './api/json-route.ts';
export { grpcClient, listenGrpc } from './api/load-grpc.ts';
export type { Bus } from './bus/bus.ts';
export { EmbeddedBus } from './bus/embedded-bus.ts';
export { closest } from './closest.ts';
export { errorCode, errorMessage } from './error-message.ts';
export { startNatsCluster, startNatsNode, type NatsCluster, type NatsNode } from './nats-server/nats-nodes.ts';
export { provideNatsServer } from './nats-server/provide-nats-server.ts';
export { startNatsServer, type NatsServer } from './nats-server/start-nats-server.ts';
export { connectNats, type NatsAdapters, type NatsOptions } from './nats/connect-nats.ts';
export { checkNamespace } from './nats/namespace.ts';
export { natsAuthenticator } from './nats/nats-security.ts';
export { parseNatsUrls } from './nats/nats-urls.ts';
export { packageRoot } from './package-root.ts';
export * from './ports.ts';
export { newProcessId } from './process-id.ts';
export { processStat } from './process-stat.ts';
export { ARCHIVE_EXTENSION, GO_PLATFORM, type Program } from './programs/program.ts';
export { provideProgram } from './programs/provide-program.ts';
export { runLoop } from './run-loop.ts';
export { runOnBus, waitUntil, type BusCore, type RunningCore } from './run-on-bus.ts';
export type { Facts, Service, ServiceContext } from './service.ts';
export { shareRuns } from './share-runs.ts';
export { spawnTethered, type TetheredProcess } from './spawn-tethered.ts';
export * from './backup/index.ts';
export { openFileStore } from './store/file-store.ts';
export { withLargeValues } from './store/large-values.ts';
export { lockFolder } from './store/folder-lock.ts';
export { askBucket } from './store/ask-bucket.ts';
export { openWorld, type OpenWorldOptions, type WorldAdapters } from './store/open-world.ts';
export { answerWhileWaiting } from './store/roll-call.ts';
export { BucketGoneError, StoreLostError, StoreSilentError } from './store/store.ts';
export type { BackingBucket, BackingStore, Bucket, Store, StoreFault } from './store/store.ts';
export {
  CLAIMS_LEASE_KEY,
  openExistingWorld,
  readIdentity,
  storeBeganUnixMs,
  WORLD_BUCKETS,
  type WorldIdentity,
} from './store/world-identity.ts';
export { createLog, LOG_LEVELS, type AdjustableLog, type LogLevel } from './telemetry/create-log.ts';
export { listenHttp, listenPages, type Pages } from './telemetry/http-listener.ts';
export { escapeControls, writeLogLine, type LogOutput } from './telemetry/log-line.ts';
export type { ServicesByRole } from './telemetry/prometheus.ts';
export * from './tracing/index.ts';
export * from './udp/index.ts';
export { asGameCode, catchGameErrors } from './watchdog/game-errors.ts';
export { killWhenStuck, startWatchdog } from './watchdog/start-watchdog.ts';
export { withWebSocket } from './websocket/with-websocket.ts';
