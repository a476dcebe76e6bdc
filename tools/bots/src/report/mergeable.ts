import type { RunRecord, Setup } from './run-record.ts';

/** Two measured times are the same if their starts, and their ends, are this close, or within that share of them. */
const SLACK_MS = 1000;
const SLACK_RATIO = 0.1;

const SETUP_NAMES: Readonly<Record<keyof Setup, string>> = {
  scenario: '--scenario',
  game: "the game's schema",
  rttMs: '--rtt',
  jitterMs: '--jitter',
  lossRatio: '--loss',
};

export interface FiledRun {
  readonly file: string;
  readonly run: RunRecord;
}

/** Throws unless the runs are different parts of one test. */
export function checkMergeable(runs: readonly FiledRun[]): void {
  runs.forEach((later, index) => {
    for (const earlier of runs.slice(0, index)) {
      const problem = conflict(earlier.run, later.run);
      if (problem !== undefined) throw new Error(`cannot merge ${earlier.file} and ${later.file}: ${problem}`);
    }
  });
}

function conflict(a: RunRecord, b: RunRecord): string | undefined {
  if (a.id === b.id) return `both hold the same run (${a.id}), whose bots would count twice`;
  for (const [key, name] of Object.entries(SETUP_NAMES) as [keyof Setup, string][])
    if (a.setup[key] !== b.setup[key]) return `they differ in ${name}: ${a.setup[key]} and ${b.setup[key]}`;
  const [first, second] = [measuredTime(a), measuredTime(b)];
  if (!first || !second) return `the ${first ? 'second' : 'first'} measured nothing`;
  const slackMs = Math.max(SLACK_MS, SLACK_RATIO * Math.max(first.ms, second.ms));
  const startsApartMs = second.startUnixMs - first.startUnixMs;
  if (Math.max(Math.abs(startsApartMs), Math.abs(startsApartMs + second.ms - first.ms)) <= slackMs) return undefined;
  const times = [first, second].map(
    ({ ms, startUnixMs }) => `${(ms / 1000).toFixed(1)} s from ${new Date(startUnixMs).toISOString()}`,
  );
  return `they measured different times, ${times.join(' and ')}; give both the same --start-at and --seconds`;
}

/** That of its longest process, since one that has lost all its bots stops early. */
export function measuredTime({ processes }: RunRecord): { startUnixMs: number; ms: number } | undefined {
  const { startUnixMs, samples } = processes.reduce((a, b) => (b.samples.seconds > a.samples.seconds ? b : a));
  return samples.seconds > 0 ? { startUnixMs, ms: 1000 * samples.seconds } : undefined;
}
