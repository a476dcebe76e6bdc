import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@fraynet/platform/testing';
import { expect, test } from 'vitest';
import { folderWith, Fraynet, run } from '../testing/fraynet.ts';

async function devServer(): Promise<{ dev: Fraynet; cwd: string; gateway: string }> {
  const cwd = folderWith({ 'other.key': 'f'.repeat(64) });
  const dev = new Fraynet('dev --port 0 --key-file good.key', { cwd });
  return { dev, cwd, gateway: await dev.says(/fraynet bots --gateway (\S+)/) };
}

test('says once when it measures, then prints a summary and writes the report', async () => {
  const { cwd, gateway } = await devServer();
  const { code, stdout, stderr } = await run(
    `bots --gateway ${gateway} --key-file good.key --count 5 --seconds 1 --json out/report.json`,
    { cwd },
  );
  expect(stderr.match(/measuring/g)).toHaveLength(1);
  expect(stdout).toContain('connected');
  expect(JSON.parse(readFileSync(join(cwd, 'out/report.json'), 'utf8'))).toMatchObject({ connected: 5, dropped: 0 });
  expect(code).toBe(0);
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
