// fraynet/client: what a game's players run.
export { CommandError, connect, ConnectError } from '@fraynet/client';
export type { Client, ConnectOptions, Disconnect, OwnEntity, RemoteEntity } from '@fraynet/client';
