// A report's file is JSON: the figures, for people and scripts, then `runs`, from which they can be made again.
import { errorMessage } from '@fraynet/telemetry';
import { z } from 'zod';
import type { BotReport } from './report.ts';
import { REPORT_FORMAT, runRecord, type RunRecord } from './run-record.ts';
import { parseThreshold, type Threshold } from './thresholds.ts';

const header = z.object({ format: z.int().min(1) });
const body = z.object({ runs: z.array(runRecord).min(1), thresholds: z.array(z.object({ expect: z.string() })) });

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
