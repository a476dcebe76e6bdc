import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { StoredReport } from '@fraynet/bots';
import { loadBots, type BotsPackage } from '../load-test/bots-package.ts';
import { prepareResults, printReport, RESULT_SETTINGS, writeReport } from '../load-test/results.ts';
import { checkDecoded, decodeText } from '@fraynet/text';
import { fileProblem } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { defineCommand } from './command.ts';

/** A process of bots leaves a few hundred kilobytes. */
const MAX_REPORT_BYTES = 256 * 1024 * 1024;

export const report = defineCommand({
  name: 'report',
  summary: 'merge, check and plot the reports of load tests',
  details:
    'Reads reports that `fraynet bots --json` wrote at the same time, and makes one of them all. ' +
    'With no --expect, it checks the thresholds that they hold. Its exit code is that of `fraynet bots`.',
  examples: ['report.json --html report.html', "east.json west.json --json all.json --expect 'missedInputRatio<0.01'"],
  argument: ['<FILE...>', 'the reports'],
  settings: RESULT_SETTINGS,
  async run({ args: files, settings, terminal }) {
    const library = await loadBots();
    const given = await prepareResults(library, settings);
    // A single report may be written again in place, as when one configuration serves both commands.
    for (const flag of files.length > 1 ? (['json', 'html'] as const) : (['html'] as const)) {
      const path = settings[flag];
      if (path !== undefined && files.some((file) => resolve(file) === resolve(path)))
        throw new UsageError(`--${flag} would overwrite the report ${path}; name another file`);
    }
    const stored: StoredReport[] = [];
    for (const file of files) stored.push(await readReport(library, file));
    library.checkMergeable(stored.flatMap(({ runs }, i) => runs.map((run) => ({ file: files[i], run }))));

    const merged = library.makeReport(
      stored.flatMap(({ runs }) => runs),
      given.length > 0 ? given : stored.flatMap(({ thresholds }) => thresholds),
    );
    printReport(library, merged, terminal);
    await writeReport(library, merged, settings);
    const failures = library.failuresOf(merged);
    if (failures.length > 0) throw new Error(failures.join('; '));
  },
});

async function readReport(library: BotsPackage, file: string): Promise<StoredReport> {
  try {
    if ((await stat(file)).size > MAX_REPORT_BYTES) throw new Error(`it is over ${MAX_REPORT_BYTES} bytes`);
    return library.parseReport(checkDecoded(decodeText(await readFile(file))));
  } catch (error) {
    throw new Error(`cannot read the report ${file}: ${fileProblem(error)}`, { cause: error });
  }
}
