import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { parseRules, type Rules } from '@fraynet/lobby';
import { Counters } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, recordingLog, scratchDir } from '@fraynet/test-support';
import { expect, onTestFinished, test, vi } from 'vitest';
import { UsageError } from '../errors.ts';
import { watchRules } from './rules-file.ts';

const KNOWN = { modes: ['dungeon'], criteria: ['roles'] };
const rulesOf = (...texts: string[]): Rules[] => texts.map((text) => parseRules(text, KNOWN));

function saved(content: string | Buffer): string {
  const file = join(scratchDir(), 'rules.yaml');
  writeFileSync(file, content);
  return file;
}

async function watch(file: string) {
  const { log, lines } = recordingLog();
  const counters = new Counters();
  const seen: Rules[] = [];
  onTestFinished(await watchRules(file, KNOWN, (rules) => seen.push(rules), log, counters));
  return { seen, lines, counters };
}

test.each([
  ['UTF-8 with a mark and CRLF', '\ufeffdisconnect_rate:\r\n  weight: "7"\r\n'],
  ['UTF-16', Buffer.from('\ufeffDisconnectRate: 7\r\n', 'utf16le')],
  ['UTF-8 with a stray byte in a comment', Buffer.from('disconnect-rate: 7 # it\x92s high', 'latin1')],
  ['JSON with comments and tabs', '// ours\n{\n\t/* a\n b */ "disconnectRate": { "weight": 7, },\n}'],
  ['text with no-break spaces', 'disconnect-rate:\n\u00a0\u00a0weight:\u00a07\u00a0\n'],
])('the file may be %s', async (_, content) => {
  expect((await watch(saved(content))).seen).toEqual(rulesOf('disconnect-rate: 7'));
});

test('a region whose name is not UTF-8 is refused, and not taken for another region', async () => {
  const file = saved(Buffer.from('regions:\n  québec: { rating: 1 }', 'latin1'));
  await expect(watch(file)).rejects.toThrow('line 2 is not UTF-8 text; save the file as UTF-8');
});

test("the example's file is valid", async () => {
  const { seen } = await watch(join(packageRoot(), 'examples/coop/matchmaking.yaml'));
  expect(seen[0].get('eu')?.get('dungeon')?.get('roles')?.weight).toBeGreaterThan(1);
});

test('a mistake at the start names the file, the line and the key', async () => {
  const file = saved('/* a\r\n b */ {\r\n"rols": 1 }');
  await expect(watch(file)).rejects.toEqual(new UsageError(`${file}, line 3: rols is unknown; did you mean roles?`));
  await expect(watch(`${file}x`)).rejects.toThrow(/cannot read the matchmaking file .*no such file/);
});

test('each later mistake is logged once, and the last good rules stay until the next', async () => {
  const file = saved('roles: 1');
  const { seen, lines, counters } = await watch(file);
  const mistakes = [() => writeFileSync(file, '\nroles: -2'), () => writeFileSync(file, ''), () => rmSync(file)];
  for (const [before, make] of mistakes.entries()) {
    make();
    await eventually(() => expect(lines.length).toBeGreaterThan(before));
  }
  renameSync(saved('roles: 3'), file);
  await eventually(() => expect(seen).toEqual(rulesOf('roles: 1', 'roles: 3')));
  expect(lines.map((line): unknown => JSON.parse(line))).toMatchObject([
    { file, line: 2, setting: 'roles' },
    { problem: expect.stringContaining('is empty') },
    { problem: expect.stringContaining('no such file') },
    { file },
  ]);
  expect([counters.dropped('bad-matchmaking-file'), counters.total('matchmaking_reloads')]).toEqual([3, 1]);
});

test('a link that is swapped above the file is followed, as in a ConfigMap', async () => {
  const dir = scratchDir();
  for (const version of ['1', '2']) {
    mkdirSync(join(dir, version));
    writeFileSync(join(dir, version, 'rules.yaml'), `roles: ${version}`);
    symlinkSync(version, join(dir, `data${version}`));
  }
  const { seen } = await watch(join(dir, 'data1', 'rules.yaml'));
  renameSync(join(dir, 'data2'), join(dir, 'data1'));
  await eventually(() => expect(seen).toEqual(rulesOf('roles: 1', 'roles: 2')));
});

test('half of a file that one poll catches is not applied, though it is valid', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const file = saved('roles: 1');
  const { seen } = await watch(file);
  for (const text of ['roles: 2', 'roles: 25', 'roles: 25', 'roles: 25']) {
    writeFileSync(file, text);
    vi.advanceTimersToNextTimer();
    while (vi.getTimerCount() === 0) await setImmediate();
  }
  expect(seen).toEqual(rulesOf('roles: 1', 'roles: 25'));
});
