// fraynet/client: what a game's players run.
export { CommandError, connect, ConnectError } from '@fraynet/client';
export type {
  Client,
  ConnectOptions,
  Disconnect,
  GameView,
  Health,
  HealthLevel,
  OwnEntity,
  Pen,
  RemoteEntity,
} from '@fraynet/client';
export type { Limits } from '@fraynet/transport';
