export { joinLobby } from './join-lobby.ts';
export type { AtomicValue, Lobby, Party, Room, SharedValue } from './lobby-api.ts';
export { LobbyError } from './lobby-error.ts';
