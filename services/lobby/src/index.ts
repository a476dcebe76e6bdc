export { lobbyService, tokenRoute } from './lobby-api.ts';
export { startLobby, type Lobby } from './start-lobby.ts';
