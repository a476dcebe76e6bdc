export { lobbyService, tokenRoute } from './lobby-api.ts';
export { parseRules, RulesError, type KnownNames, type Rules } from './matchmaking/index.ts';
export { startLobby, type Lobby } from './start-lobby.ts';
