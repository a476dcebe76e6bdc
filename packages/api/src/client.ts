// fraynet/client: what a game's players run.
export { CommandError, connect, ConnectError, joinLobby, LobbyError } from '@fraynet/client';
export type {
  AtomicValue,
  Client,
  ConnectOptions,
  Disconnect,
  GameView,
  Health,
  HealthLevel,
  Lobby,
  Match,
  OwnEntity,
  Party,
  Pen,
  RemoteEntity,
  Room,
  SharedValue,
} from '@fraynet/client';
export type { Member, Presence } from '@fraynet/rooms';
export type { Limits } from '@fraynet/transport';
