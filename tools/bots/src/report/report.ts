// Makes, judges, stores and merges reports. A report's file is JSON: the figures, for people and scripts, and then
// `runs`, from which the figures can be made again.
import { errorMessage } from '@fraynet/telemetry';
import { z } from 'zod';
import { bottleneckWarnings } from './bottleneck.ts';
import { figuresOf, type Figures } from './figures.ts';
import { REPORT_FORMAT, runRecord, type RunRecord, type Setup } from './run-record.ts';
import { judge, parseThreshold, type Threshold, type Verdict } from './thresholds.ts';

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

/** What is read of a report's file. The figures are not, since they follow from the runs. */
const header = z.object({ format: z.int().min(1) });
const body = z.object({ runs: z.array(runRecord).min(1), thresholds: z.array(z.object({ expect: z.string() })) });

export interface BotReport extends Figures {
  readonly format: number;
  readonly warnings: readonly string[];
  readonly thresholds: readonly Verdict[];
  readonly runs: readonly RunRecord[];
}

/** The runs must belong together; see `checkMergeable`. */
export function makeReport(runs: readonly RunRecord[], thresholds: readonly Threshold[] = []): BotReport {
  const figures = figuresOf(runs.flatMap(({ processes }) => processes));
  const warnings = bottleneckWarnings(runs);
  if (runs.length > 1) {
    warnings.push(
      `Each of the ${runs.length} runs ranked only its own bots by distance, so in a crowd that they shared, ` +
        'closest16 and closest100 reach further out, and read worse, than in a single run.',
    );
  }
  return { format: REPORT_FORMAT, ...figures, warnings, thresholds: judge(figures, thresholds), runs };
}

/** Why the test failed, if it did. A threshold on `connected` or `dropped` takes the place of the rule on it. */
export function failuresOf({ count, connected, dropped, thresholds }: BotReport): string[] {
  const fields = thresholds.map(({ expect }) => parseThreshold(expect).field);
  const missed = thresholds.filter(({ passed }) => !passed).map(({ expect }) => expect);
  const failures: string[] = [];
  if (connected < count && !fields.includes('connected')) failures.push(`${connected} of ${count} bots connected`);
  if (dropped > 0 && !fields.includes('dropped')) failures.push(`${dropped} of ${count} bots were dropped`);
  if (missed.length > 0) failures.push(`${missed.length} of ${fields.length} thresholds missed: ${missed.join(', ')}`);
  return failures;
}

export interface StoredReport {
  readonly runs: readonly RunRecord[];
  readonly thresholds: readonly Threshold[];
}

/** Each run takes one line, or its thousands of numbers would bury the figures. */
export function formatReport({ runs, ...figures }: BotReport): string {
  const lines = runs.map((run) => `    ${JSON.stringify(run)}`).join(',\n');
  return `${JSON.stringify(figures, null, 2).slice(0, -'\n}'.length)},\n  "runs": [\n${lines}\n  ]\n}\n`;
}

/** Throws with the reason, which does not name the file. */
export function parseReport(text: string): StoredReport {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not JSON, or is cut short: ${errorMessage(error)}`, { cause: error });
  }
  const format = header.safeParse(document).data?.format;
  if (format === undefined) throw new Error('it has no format number; name a file that `fraynet bots --json` wrote');
  if (format > REPORT_FORMAT)
    throw new Error(`it has format ${format}, and this release reads up to ${REPORT_FORMAT}; use a newer fraynet`);
  const { data, error } = body.safeParse(document);
  if (error) throw new Error(`it is damaged at ${z.core.toDotPath(error.issues[0].path)}: ${error.issues[0].message}`);
  try {
    return { runs: data.runs, thresholds: data.thresholds.map(({ expect }) => parseThreshold(expect)) };
  } catch (cause) {
    throw new Error(`its list of thresholds ${errorMessage(cause)}`, { cause });
  }
}

/** Throws unless the runs are different parts of one test. */
export function checkMergeable(runs: readonly { readonly file: string; readonly run: RunRecord }[]): void {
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

/** The measured time of a run's longest process, since one that has lost all its bots stops early. */
export function measuredTime({ processes }: RunRecord): { startUnixMs: number; ms: number } | undefined {
  const { startUnixMs, samples } = processes.reduce((a, b) => (b.samples.seconds > a.samples.seconds ? b : a));
  return samples.seconds > 0 ? { startUnixMs, ms: 1000 * samples.seconds } : undefined;
}
