import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

/** A real run of two bots, as the first release wrote it. Every later release must read it, so it is never rewritten. */
const EAST = readFileSync(new URL('../../samples/report-format-1.json', import.meta.url), 'utf8');
const WEST = EAST.replace(/"id": ".*?"/, '"id": "other"');

test('a report of format 1 gives the figures that it was written with, and is held to its own thresholds', async () => {
  const cwd = folderWith({ 'east.json': EAST });
  const { code, stdout } = await run('report east.json --json again.json --html page.html', { cwd });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^met +dropped==0/m)]);
  const { tester, warnings, format, ...figures } = JSON.parse(EAST);
  expect([format, tester.processes, warnings.length]).toEqual([1, 1, tester.bottlenecks]);
  expect(JSON.parse(readFileSync(join(cwd, 'again.json'), 'utf8'))).toMatchObject(figures);
  expect(readFileSync(join(cwd, 'page.html'), 'utf8')).toContain('Passed');
});

test("two machines' reports become one, under a configuration's thresholds, and neither can be added again", async () => {
  const cwd = folderWith({
    'east.json': EAST,
    'west.json': Buffer.from(`\ufeff${WEST}`, 'utf16le'),
    'gate.yaml': 'expect:\n  - connected >= 4\n  - churn.rejoinMs.p99 < 500\n',
  });
  const merged = await run('report east.json west.json --config gate.yaml --json all.json', { cwd });
  expect(merged.stdout).toMatch(/^met +connected>=4 +was 4\nMISSED .* had no samples$.*ranked only its own bots/ms);
  expect(merged).toMatchObject({ code: 1, messages: ['fraynet: 1 of 2 thresholds missed: churn.rejoinMs.p99<500'] });
  expect(await run('report all.json west.json', { cwd })).toMatchObject({
    code: 1,
    messages: [expect.stringContaining('cannot merge all.json and west.json: both hold the same run')],
  });
});

test.each([
  ['none.json', 1, 'cannot read the report none.json: there is no such file'],
  ['a.json b.json --json ./b.json', 2, '--json would overwrite the report ./b.json'],
])('"report %s" is refused', async (line, code, message) => {
  expect(await run(`report ${line}`)).toMatchObject({ code, messages: [expect.stringContaining(message)] });
});
