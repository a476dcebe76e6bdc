import { bottleneckWarnings } from './bottleneck.ts';
import { figuresOf } from './figures.ts';
import type { BotReport } from './report.ts';
import { REPORT_FORMAT, type RunRecord } from './run-record.ts';
import { judge, parseThreshold, type Threshold } from './thresholds.ts';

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
