export type { Client, ClientStats, OwnEntity, RemoteEntity } from './client-api.ts';
export { ClientCore, type ClientOptions } from './client-core.ts';
export { CommandError, ConnectError, type CommandFailure, type Disconnect } from './errors.ts';
export { gameClient } from './game-client.ts';
export type { CommandOutcome } from './pending-commands.ts';
export { View } from './view.ts';
export { connect, type ConnectOptions } from './udp-adapter.ts';
