export { joinLobby } from './lobby-client.ts';
export { LobbyError, type AtomicValue, type Lobby, type Party, type Room, type SharedValue } from './lobby-api.ts';
