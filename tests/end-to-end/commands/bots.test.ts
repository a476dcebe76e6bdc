import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BotReport } from '@fraynet/bots';
import { eventually, folderWith, Fraynet, run, type Outcome } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { TINY_GAME } from '../support/tiny-game.ts';

const SERVER = `
import { writeFileSync } from 'node:fs';
import { defineServer } from 'fraynet/server';
import { game } from './game.js';
export default defineServer(game, {});
const burn = () => { for (const endMs = performance.now() + 60; performance.now() < endMs; ); };
const tellPid = () => { if (process.send) writeFileSync(\`\${process.pid}.pid\`, ''); };
export const bots = {
  idle: { start: () => (tellPid(), () => ({ fire: false })) },
  burning: { start: () => () => (burn(), { fire: false }) },
};`;

async function devServer(flags = ''): Promise<{ dev: Fraynet; cwd: string; gateway: string }> {
  const cwd = folderWith({ 'other.key': 'f'.repeat(64), 'game.js': TINY_GAME, 'server.js': SERVER });
  const dev = new Fraynet(`dev --port 0 --key-file good.key ${flags}`, { cwd });
  return { dev, cwd, gateway: await dev.says(/fraynet bots --gateway (\S+)/) };
}

function reportIn(cwd: string, file: string): BotReport {
  return JSON.parse(readFileSync(join(cwd, file), 'utf8')) as BotReport;
}

test('workers say once when they measure, start together, and make one summary, report and page', async () => {
  const { cwd, gateway } = await devServer();
  const { code, stdout, stderr } = await run(
    `bots --gateway ${gateway} --key-file good.key --count 5 --workers 2 --ramp 0.2 --seconds 1 ` +
      '--json out/report.json --html out/report.html --expect connected==5 --expect updateAgeMs.all.p99>=0',
    { cwd },
  );
  expect(stderr.match(/measuring/g)).toHaveLength(1);
  expect(stdout).toMatch(/^connected +5 of 5$.*^met +connected==5 +was 5$/ms);
  const report = reportIn(cwd, 'out/report.json');
  expect(report).toMatchObject({
    format: 1,
    connected: 5,
    dropped: 0,
    thresholds: [{ passed: true }, { passed: true }],
  });
  expect(report.runs[0].processes.map(({ attendance }) => attendance.count)).toEqual([2, 3]);
  expect(readFileSync(join(cwd, 'out/report.html'), 'utf8')).toContain('<svg');
  expect(code).toBe(0);
});

test('bots that burn their CPU say that they were the bottleneck, wait for --start-at, and miss a threshold', async () => {
  const { cwd, gateway } = await devServer('--game server.js');
  const startAtSeconds = Math.ceil(Date.now() / 1000) + 5;
  const { code, stdout, messages } = await run(
    `bots --gateway ${gateway} --key-file good.key --game server.js --scenario burning --count 1 --seconds 1 ` +
      `--start-at ${startAtSeconds} --json report.json --html report.html`,
    { cwd, env: { FRAYNET_EXPECT: 'tester.bottlenecks == 0, dropped == 0' } },
  );
  const { warnings, runs } = reportIn(cwd, 'report.json');
  for (const text of [stdout, warnings.join(), readFileSync(join(cwd, 'report.html'), 'utf8')])
    expect(text).toContain('were a bottleneck');
  expect(runs[0].processes[0].startUnixMs).toBeGreaterThanOrEqual(1000 * startAtSeconds);
  expect([code, messages.at(-1)]).toEqual([1, 'fraynet: 1 of 2 thresholds missed: tester.bottlenecks==0']);
});

test('no worker is left after an interrupt, the death of the command, or the death of another worker', async () => {
  const { cwd: home, gateway } = await devServer('--game server.js');
  const flags = `--gateway ${gateway} --key-file good.key --count 2 --workers 2`;
  // One whose parent has died may wait to be reaped, and then has no command line.
  const isRunning = (pid: number): boolean =>
    existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/cmdline`).length > 0;

  async function endBy(victim: 'command' | 'worker', signal: NodeJS.Signals): Promise<Outcome> {
    const cwd = folderWith();
    const bots = new Fraynet(`bots ${flags} --seconds 60`, { cwd, env: { FRAYNET_GAME: join(home, 'server.js') } });
    const pids = (): number[] => readdirSync(cwd).flatMap((name) => (name.endsWith('.pid') ? parseInt(name) : []));
    await eventually(() => expect(pids()).toHaveLength(2));
    process.kill(victim === 'command' ? bots.pid : pids()[0], signal);
    await eventually(() => expect(pids().filter(isRunning)).toEqual([]));
    return bots.ended;
  }

  expect(await endBy('command', 'SIGINT')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^connected +2 of 2$/m),
  });
  expect(await endBy('command', 'SIGKILL')).toMatchObject({ code: null });
  expect(await endBy('worker', 'SIGKILL')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/fraynet: worker \d ended with SIGKILL/),
  });
});

test.each([
  ['--expect updateAgeMS.all.p98<2000', 2, 'did you mean updateAgeMs.all.p99?'],
  ['--count 2 --workers 3', 2, 'more than the 2 bots'],
  ['--start-at 2020-01-01T00:00Z', 2, 'which has passed'],
  ['--html .', 1, 'cannot write .: it is a folder'],
])('"bots %s" is refused before anything starts', async (flags, code, message) => {
  // With no key, a check that failed to refuse would still send nothing.
  expect(await run(`bots ${flags}`)).toMatchObject({ code, messages: [expect.stringContaining(message)] });
});

test('exits 1 when bots cannot connect', async () => {
  const { cwd, gateway } = await devServer();
  expect(await run(`bots --gateway ${gateway} --key-file other.key --count 2 --seconds 1`, { cwd })).toMatchObject({
    code: 1,
    messages: expect.arrayContaining([expect.stringContaining('0 of 2 bots connected')]),
  });
});

test('exits 1 when bots are dropped', async () => {
  const { dev, cwd, gateway } = await devServer();
  const bots = new Fraynet(`bots --gateway ${gateway} --key-file good.key --count 2 --seconds 5`, { cwd });
  await bots.says(/measuring/);
  await dev.stop();
  expect(await bots.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('2 of 2 bots were dropped') });
});

test('the bots of dev play until it stops', async () => {
  const dev = new Fraynet('dev --port 0 --http-port 0 --bots 3');
  const url = await dev.says(/^dev .* (http:\S+)$/m);
  const metrics = async (): Promise<string> => (await fetch(`${url}/metrics`)).text();
  await eventually(async () => expect(await metrics()).toContain('fraynet_players{service="zone"} 3\n'));
  expect(await dev.stop()).toMatchObject({ code: 0, messages: [] });
});
