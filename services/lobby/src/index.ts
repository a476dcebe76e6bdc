export { LOBBY_API, lobbyService, tokenRoute } from './lobby-api.ts';
export { LobbyCore } from './lobby-core.ts';
export { parseRules, RulesError, type KnownNames, type Rules } from './matchmaking/index.ts';
export { startLobby, type Lobby } from './start-lobby.ts';
