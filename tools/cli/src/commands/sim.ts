import { errorMessage } from '@fraynet/platform';
import { MAX_SEED } from '../settings/table.ts';
import { runSeeds } from '../sim/run-seeds.ts';
import { UsageError } from '../usage-error.ts';
import { defineCommand } from './command.ts';

export const sim = defineCommand({
  name: 'sim',
  summary: 'run the seeded fault simulation',
  details:
    'Runs the cores of a whole cluster in virtual time, under crashes, pauses and loss that the seed chooses, ' +
    'and checks its invariants. The same seed gives the same run. Stops at the first that breaks one, and exits 1.',
  examples: ['--seed 7', '--seed 1 --runs 100'],
  settings: ['seed', 'runs'],
  async run({ settings: { seed, runs }, terminal, lifetime }) {
    if (seed + runs - 1 > MAX_SEED)
      throw new UsageError(`${runs} runs from seed ${seed} would pass the last seed, ${MAX_SEED}; lower one of them`);
    // Loaded late, so that servers do not carry the simulator.
    const { simulate } = await import('@fraynet/sim').catch((error: unknown) => {
      throw new Error(`cannot load the simulator: ${errorMessage(error)}`, { cause: error });
    });
    await runSeeds({ runSeed: simulate, firstSeed: seed, runs, terminal, signal: lifetime.signal });
  },
});
