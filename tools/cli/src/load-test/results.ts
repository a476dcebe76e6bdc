// What `bots` and `report` both do with a report: check it, print it and write it.
import { resolve } from 'node:path';
import type { BotReport, Threshold } from '@fraynet/bots';
import { errorMessage } from '@fraynet/telemetry';
import { escapeControls } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';
import type { Terminal } from '../output/terminal.ts';
import { checkResultFile, writeResultFile } from '../result-file.ts';
import type { Settings } from '../settings/table.ts';
import { UsageError } from '../usage-error.ts';
import type { BotsPackage } from './bots-package.ts';

export const RESULT_SETTINGS = ['json', 'html', 'expect'] as const;

type ResultSettings = Pick<Settings, (typeof RESULT_SETTINGS)[number]>;

/** Finds now what would otherwise spoil the end of a long run. Returns the thresholds. */
export async function prepareResults(
  bots: BotsPackage,
  { json, html, expect = [] }: ResultSettings,
): Promise<Threshold[]> {
  let thresholds: Threshold[];
  try {
    thresholds = expect.map(bots.parseThreshold);
  } catch (error) {
    throw new UsageError(`--expect ${errorMessage(error)}`);
  }
  if (json !== undefined && html !== undefined && resolve(json) === resolve(html))
    throw new UsageError(`--json and --html both name ${json}; give each a file of its own`);
  for (const path of [json, html]) if (path !== undefined) await checkResultFile(path);
  return thresholds;
}

export function printReport(bots: BotsPackage, report: BotReport, terminal: Terminal): void {
  // A stored report may hold any text.
  const table = (rows: readonly string[][]): string => formatTable(rows.map((row) => row.map(escapeControls)));
  const warnings = report.warnings.map((warning) => `warning: ${escapeControls(warning)}\n`);
  const parts = [table(bots.summaryRows(report)), table(report.thresholds.map(bots.verdictRow)), warnings.join('')];
  terminal.print(parts.filter((part) => part !== '').join('\n'));
}

export async function writeReport(bots: BotsPackage, report: BotReport, { json, html }: ResultSettings): Promise<void> {
  if (json !== undefined) await writeResultFile(json, bots.formatReport(report));
  if (html !== undefined) await writeResultFile(html, bots.reportPage(report));
}
