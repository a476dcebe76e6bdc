export type { Client, OwnEntity, RemoteEntity } from './client-api.ts';
export { ClientCore } from './client-core.ts';
export { ClientTable } from './client-table.ts';
export { CommandError, ConnectError, type Disconnect } from './errors.ts';
export { gameClient } from './game-client.ts';
export type { Health, HealthLevel } from './health-monitor.ts';
export type { CommandOutcome } from './pending-commands.ts';
export { View } from './view.ts';
export { connect, type ConnectOptions } from './udp-adapter.ts';
