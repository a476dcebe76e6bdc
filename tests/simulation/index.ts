export { StoredLobby } from './lobby/stored-lobby.ts';
export {
  dice,
  tavernLobby,
  tavernLobbyServer,
  tavernServer,
  type Tavern,
  type TavernLobby,
} from './lobby/tavern-game.ts';
export type { SeedResult } from './seed-result.ts';
export { simulate, type SimulatedGame } from './simulate.ts';
