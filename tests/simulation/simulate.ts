import { runSeed } from './economy/run-seed.ts';
import { runTavern } from './lobby/run-tavern.ts';
import type { SeedResult } from './seed-result.ts';

export type SimulatedGame = 'world' | 'lobby';

/** Runs the world's game and then the lobby's, each on a cluster of its own. It stops at one that fails. */
export function simulate(seed: number, only?: SimulatedGame): SeedResult {
  if (only === 'lobby') return runTavern(seed);
  const world = runSeed(seed);
  if (only === 'world' || world.violations.length > 0) return world;
  const lobby = runTavern(seed);
  if (lobby.violations.length > 0) return lobby;
  return {
    ...world,
    story: [...world.story, ...lobby.story],
    digest: world.digest + lobby.digest,
    virtualSeconds: world.virtualSeconds + lobby.virtualSeconds,
    counts: { ...world.counts, ...lobby.counts },
  };
}
