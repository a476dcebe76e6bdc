import { availableParallelism } from 'node:os';
import { MAX_SEED } from '../settings/table.ts';
import { runSeeds } from '../sim/run-seeds.ts';
import { SeedPool } from '../sim/seed-pool.ts';
import { UsageError } from '../usage-error.ts';
import { defineCommand } from './command.ts';

export const sim = defineCommand({
  name: 'sim',
  summary: 'run the seeded fault simulation',
  details:
    'Runs the cores of a whole cluster in virtual time, under crashes, pauses and loss that the seed chooses, ' +
    'and checks its invariants. The same seed gives the same run. Stops at the first that breaks one, and exits 1.',
  examples: ['--seed 7', '--seed 1 --runs 100', '--runs 2000 --only world --jobs 8'],
  settings: ['seed', 'runs', 'jobs', 'only'],
  async run({ settings: { seed, runs, jobs = availableParallelism(), only }, terminal, lifetime }) {
    if (seed + runs - 1 > MAX_SEED)
      throw new UsageError(`${runs} runs from seed ${seed} would pass the last seed, ${MAX_SEED}; lower one of them`);
    const pool = new SeedPool(Math.min(jobs, runs), only);
    try {
      const { signal } = lifetime;
      await runSeeds({ runSeed: (each) => pool.run(each), firstSeed: seed, runs, jobs, only, terminal, signal });
    } finally {
      await pool.close();
    }
  },
});
