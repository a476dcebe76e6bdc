export type { Client, OwnEntity, RemoteEntity } from './api/client.ts';
export { ClientCore } from './client-core.ts';
export { ClientTable } from './replica/client-table.ts';
export { CommandError, ConnectError, type Disconnect } from './api/errors.ts';
export { gameClient, CORES } from './connect/game-client.ts';
export type { GameView, Pen } from './api/game-view.ts';
export type { Health, HealthLevel } from './session/health-monitor.ts';
export type { ConnectOptions } from './connect/join.ts';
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
export type { CommandOutcome } from './session/reliable-messages.ts';
export { View } from './interpolation/view.ts';
export { connect } from './connect/udp-host.ts';
