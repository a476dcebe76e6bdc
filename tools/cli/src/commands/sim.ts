// `fraynet sim`: runs seeds of the fault simulation on a pool of threads, and prints what they came to.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { SeedResult, SimulatedGame } from '@fraynet/simulation';
import { errorMessage } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';
import { UsageError } from '../errors.ts';
import { MAX_SEED } from '../settings/table.ts';
import type { Terminal } from '../terminal.ts';
import { defineCommand } from './command.ts';

/** One fault can break an invariant for every entity. */
const SHOWN_VIOLATIONS = 20;
/** How many seeds are asked for ahead, for each job, so that a long run does not leave the other jobs idle. */
const AHEAD = 4;
/** Nearly all that a run allocates dies young, so a large nursery saves most of the collector's work. */
const YOUNG_HEAP_MB = 96;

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

interface SeedRuns {
  readonly runSeed: (seed: number) => Promise<SeedResult>;
  readonly firstSeed: number;
  readonly runs: number;
  /** How many calls of `runSeed` can work at once. */
  readonly jobs: number;
  readonly only?: SimulatedGame;
  readonly terminal: Pick<Terminal, 'print' | 'progress'>;
  /** Ends them after the run in hand. */
  readonly signal: AbortSignal;
}

/**
 * Runs consecutive seeds, and prints what they came to. Throws at the first that breaks an invariant. Results are taken
 * in the order of their seeds, so the output is the same for any number of jobs.
 */
export async function runSeeds({ runSeed, firstSeed, runs, jobs, only, terminal, signal }: SeedRuns): Promise<void> {
  const totals = new Map<string, number>();
  const digests = createHash('sha256');
  const underWay: Promise<SeedResult>[] = [];
  let passed = 0;
  for (; passed < runs && !signal.aborted; passed++) {
    const seed = firstSeed + passed;
    terminal.progress(`running: seed ${seed}, ${passed + 1} of ${runs}`);
    while (underWay.length < Math.min(AHEAD * jobs, runs - passed)) {
      const run = runSeed(seed + underWay.length);
      // A failure is thrown when its seed's turn comes.
      run.catch(() => undefined);
      underWay.push(run);
    }
    const result = await underWay[0];
    void underWay.shift();
    if (result.violations.length > 0) {
      terminal.print(failureText(result, only));
      throw new Error(`seed ${seed} broke an invariant${passed > 0 ? `, after ${passed} that held` : ''}`);
    }
    digests.update(result.digest);
    const counts = { 'virtual seconds': result.virtualSeconds, faults: result.story.length, ...result.counts };
    for (const [name, count] of Object.entries(counts)) totals.set(name, (totals.get(name) ?? 0) + count);
  }
  if (passed > 0) {
    const seeds = passed === 1 ? `seed ${firstSeed}` : `seeds ${firstSeed} to ${firstSeed + passed - 1}`;
    const table = formatTable([
      ...[...totals].map(([name, total]) => [name, total.toFixed(0)]),
      ['digest of every byte', digests.digest('hex').slice(0, 16)],
    ]);
    terminal.print(`Every invariant held for ${seeds}.\n${table}`);
  }
  if (passed < runs) throw new Error(`stopped after ${passed} of ${runs} runs`);
}

function failureText({ seed, level, violations, story }: SeedResult, only: SimulatedGame | undefined): string {
  const unshown = violations.length - SHOWN_VIOLATIONS;
  const shown = [...violations.slice(0, SHOWN_VIOLATIONS), ...(unshown > 0 ? [`and ${unshown} more`] : [])];
  return (
    section(`Violations of seed ${seed} (${level})`, shown) +
    section('Faults', story.length > 0 ? story : ['none']) +
    section('To replay it', [`fraynet sim --seed ${seed}${only ? ` --only ${only}` : ''}`])
  );
}

function section(heading: string, lines: readonly string[]): string {
  return `${heading}:\n${lines.join('\n').replace(/^/gm, '  ')}\n`;
}

/** Threads that run seeds, one at a time each. Only they load the simulator, so servers do not carry it. */
class SeedPool {
  readonly #threads: Worker[];
  readonly #idle: Worker[];
  readonly #waiting: ((thread: Worker) => void)[] = [];

  constructor(jobs: number, only: SimulatedGame | undefined) {
    const script = join(packageRoot(), 'dist', 'sim-thread.js');
    const options = { workerData: only, resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } };
    this.#threads = Array.from({ length: jobs }, () => new Worker(script, options));
    this.#idle = [...this.#threads];
  }

  /** Seeds start in the order of the calls. A thread that fails takes no more of them. */
  async run(seed: number): Promise<SeedResult> {
    const thread = this.#idle.pop() ?? (await new Promise<Worker>((resolve) => this.#waiting.push(resolve)));
    thread.postMessage(seed);
    const [result] = (await once(thread, 'message').catch((error: unknown) => {
      throw new Error(`the simulator failed on seed ${seed}: ${errorMessage(error)}`, { cause: error });
    })) as [SeedResult];
    const next = this.#waiting.shift();
    if (next) next(thread);
    else this.#idle.push(thread);
    return result;
  }

  /** The runs that have not finished never settle. */
  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.terminate()));
  }
}
