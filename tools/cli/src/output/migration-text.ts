import { escapeControls } from '@fraynet/telemetry/adapters';
import type { MigrationReport } from '@fraynet/zone';

const BAR_WIDTH = 30;

/** Without a total, as for a studio's own database, it only counts. */
export function progressBar(done: number, total: number | undefined): string {
  if (total === undefined) return `${numeral(done)} done`;
  const filled = Math.floor(BAR_WIDTH * Math.min(1, done / Math.max(1, total)));
  return `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '.')}] ${numeral(done)} of ${numeral(total)}`;
}

export function migrationText(report: MigrationReport, isDryRun: boolean): string {
  const lines = (['players', 'regions'] as const).map((what) => {
    const { seen, migrated, unfit } = report[what];
    return `${what}: ${numeral(seen)} read, ${numeral(migrated)} ${isDryRun ? 'to migrate' : 'migrated'}, ${numeral(unfit)} unfit`;
  });
  const section = (title: string, rows: readonly string[]): void => {
    if (rows.length > 0) lines.push('', title, ...rows);
  };
  const counted = (counts: ReadonlyMap<string, number>): string[] =>
    [...counts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([text, count]) => `  ${text} (${numeral(count)})`);
  section(isDryRun ? 'Would change:' : 'Changed:', counted(report.changes));
  section('Not in this game, and carried along:', counted(report.carried));
  section(
    'Does not fit:',
    [...report.problems].flatMap(([field, { count, remedy, examples }]) => [
      `  ${field} (${numeral(count)}): ${remedy}`,
      ...examples.map(({ owner, reason, value }) => `    ${owner}: ${reason}${value && `; it holds ${value}`}`),
    ]),
  );
  if (report.notes.size > 0) lines.push('', ...report.notes);
  return lines.map((line) => `${escapeControls(line)}\n`).join('');
}

function numeral(count: number): string {
  return count.toLocaleString('en-US');
}
