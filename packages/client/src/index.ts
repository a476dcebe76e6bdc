export type { Client, OwnEntity, RemoteEntity } from './client-api.ts';
export { ClientCore } from './client-core.ts';
export { ClientTable } from './client-table.ts';
export { CommandError, ConnectError, type Disconnect } from './errors.ts';
export { gameClient } from './game-client.ts';
export type { GameView, Pen } from './game-view.ts';
export type { Health, HealthLevel } from './health-monitor.ts';
export type { ConnectOptions } from './join.ts';
export {
  LobbyError,
  type AtomicValue,
  type Lobby,
  type Party,
  type Room,
  type SharedValue,
} from './lobby/lobby-api.ts';
export { joinLobby } from './lobby/lobby-client.ts';
export type { Match } from './rollback/match.ts';
export { SHELLS } from './shells.ts';
export type { CommandOutcome } from './pending-commands.ts';
export { View } from './view.ts';
export { connect } from './udp-adapter.ts';
