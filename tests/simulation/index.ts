export { StoredLobby } from './lobby/stored-lobby.ts';
export { dice, testLobby, testLobbyServer, worldServer, type LobbyGame, type TestLobby } from './lobby/game.ts';
export type { SeedResult } from './seeded-run.ts';
export { simulate, type SimulatedGame } from './simulate.ts';
