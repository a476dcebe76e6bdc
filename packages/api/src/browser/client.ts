// fraynet/client, as a bundler finds it under the condition `browser`. Its types are those of ../client.ts.
export { CommandError, connect, ConnectError, joinLobby, LobbyError } from '@fraynet/client/browser';
