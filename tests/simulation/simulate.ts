import { runEconomy } from './economy/run-economy.ts';
import { runLobby } from './lobby/run-lobby.ts';
import type { SeedResult } from './seeded-run.ts';

export type SimulatedGame = 'world' | 'lobby';

/** Runs the economy's game, which tests the world, and then the lobby's, each on a cluster of its own. It stops at one that fails. */
export function simulate(seed: number, only?: SimulatedGame): SeedResult {
  if (only === 'lobby') return runLobby(seed);
  const world = runEconomy(seed);
  if (only === 'world' || world.violations.length > 0) return world;
  const lobby = runLobby(seed);
  if (lobby.violations.length > 0) return lobby;
  return {
    ...world,
    story: [...world.story, ...lobby.story],
    digest: world.digest + lobby.digest,
    virtualSeconds: world.virtualSeconds + lobby.virtualSeconds,
    counts: { ...world.counts, ...lobby.counts },
  };
}
