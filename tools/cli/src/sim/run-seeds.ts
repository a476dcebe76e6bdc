import { createHash } from 'node:crypto';
import type { SeedResult, SimulatedGame } from '@fraynet/simulation';
import { formatTable } from '@fraynet/text';
import type { Terminal } from '../output/terminal.ts';

/** One fault can break an invariant for every entity. */
const SHOWN_VIOLATIONS = 20;
/** How many seeds are asked for ahead, for each job, so that a long run does not leave the other jobs idle. */
const AHEAD = 4;

export interface SeedRuns {
  readonly runSeed: (seed: number) => Promise<SeedResult>;
  readonly firstSeed: number;
  readonly runs: number;
  /** How many calls of `runSeed` can work at once. */
  readonly jobs: number;
  readonly only?: SimulatedGame;
  readonly terminal: Pick<Terminal, 'print' | 'progress' | 'endProgress'>;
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
      terminal.endProgress();
      terminal.print(failureText(result, only));
      throw new Error(`seed ${seed} broke an invariant${passed > 0 ? `, after ${passed} that held` : ''}`);
    }
    digests.update(result.digest);
    const counts = { 'virtual seconds': result.virtualSeconds, faults: result.story.length, ...result.counts };
    for (const [name, count] of Object.entries(counts)) totals.set(name, (totals.get(name) ?? 0) + count);
  }
  terminal.endProgress();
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
