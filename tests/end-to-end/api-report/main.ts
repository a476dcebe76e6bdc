// Writes the report of the public API. With --check it changes nothing, and fails if that is stale.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { commandSection, librarySections, routeSection } from './sections.ts';

const FILE = 'packages/api/api-report.md';
const TITLE = '# The public API\n\n`npm run api` writes this file, and CI compares it with the code.\n';

const path = join(packageRoot(), FILE);
const report = [TITLE, ...librarySections(), commandSection(), routeSection()].join('\n');
if (!process.argv.includes('--check')) {
  writeFileSync(path, report);
} else if (readFileSync(path, 'utf8') !== report) {
  spawnSync('diff', ['-u', path, '-'], { input: report, stdio: ['pipe', 'inherit', 'inherit'] });
  console.error(`the public API differs from ${FILE}; if the change is meant and breaks no game, run \`npm run api\``);
  process.exitCode = 1;
}
