export { LOBBY_API, lobbyService, tokenRoute } from './lobby-api.ts';
export { LobbyCore } from './lobby-core.ts';
export { parseRules, RulesError, type KnownNames } from './matchmaking/parse-rules.ts';
export type { Rules } from './matchmaking/rules.ts';
export { startLobby, type Lobby } from './start-lobby.ts';
