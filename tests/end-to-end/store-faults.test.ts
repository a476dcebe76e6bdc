// Real processes whose store goes away or fills up.
import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { envWithoutSettings } from '@fraynet/programs';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, folderWith, Fraynet, run, scratchDir, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { SHOP_ENV, shopper, tokenFor } from './support/clients.ts';
import { START_GOLD } from './support/shop-game.ts';

const HTTP_URL = /"url":"(http:[^"]+)"/;

/** The status of /readyz, and the gauges of the store that are set. */
async function healthAt(url: string): Promise<string> {
  const faults = (await (await fetch(`${url}/metrics`)).text()).match(/(?<=^fraynet_store_)[a-z]+(?=\{.*\} 1$)/gm);
  return [(await fetch(`${url}/readyz`)).status, ...new Set(faults)].join(' ');
}

test('while NATS is back empty, nobody logs in and no process begins a world; then all recover', async () => {
  const dataDir = scratchDir();
  const nats = await testNatsServer({ dataDir });
  const start = (role: string) =>
    new Fraynet(`${role} --nats ${nats.url} --key-file good.key --port 0 --http-port 0`, { env: SHOP_ENV });
  const services = ['gateway', 'zone', 'aoi'].map(start);
  const expectAll = (health: string) =>
    eventually(async () => {
      for (const service of services) expect(await healthAt(await service.says(HTTP_URL))).toBe(health);
    });
  await expectAll('200');
  const gateway = await services[0].says(/"address":"([^"]+)"/);
  const ann = await shopper(tokenFor('ann', gateway));
  await ann.commands.buy({ price: 30 });
  ann.close();

  await nats.stop();
  const empty = await testNatsServer({ port: nats.port });
  await expectAll('503 lost');
  services.push(start('zone'));
  await expect(shopper(tokenFor('bob', gateway))).rejects.toMatchObject({
    reason: expect.stringMatching(/no-response|denied/),
  });
  await expectAll('503 lost');
  for (const service of services) await service.says(/"level":"error".*"fault":"lost"/);

  await empty.stop();
  await testNatsServer({ dataDir, port: nats.port });
  await expectAll('200');
  expect((await eventually(() => shopper(tokenFor('ann', gateway)))).self.purse.gold).toBe(START_GOLD - 30);
});

test('`dev` does not start without one of its files, and a token from before its new world is denied', async () => {
  const options = { cwd: folderWith(), env: SHOP_ENV };
  const first = new Fraynet('dev --port 0 --key-file good.key', options);
  const gateway = await first.says(/fraynet bots --gateway (\S+)/);
  const token = tokenFor('ann', gateway);
  (await shopper(token)).close();
  await first.stop();

  rmSync(join(options.cwd, '.fraynet/store/players.kv'));
  const line = `dev --port ${gateway.split(':')[1]} --key-file good.key`;
  expect(await run(line, options)).toMatchObject({
    code: 1,
    messages: [expect.stringContaining('bucket players is missing')],
  });

  await new Fraynet(`${line} --fresh`, options).says(/Fraynet is ready/);
  await expect(shopper(token)).rejects.toMatchObject({ reason: 'denied' });
  expect((await shopper(tokenFor('ann', gateway))).self.purse.gold).toBe(START_GOLD);
});

test('a full disk shows at /readyz until there is room, and play then goes on', async () => {
  const cwd = folderWith();
  mkdirSync(join(cwd, 'disk'));
  const script =
    'mount -t tmpfs -o size=1m none disk && exec "$0" dev --data disk --key-file good.key --port 0 --http-port 0';
  const fraynet = join(packageRoot(), 'node_modules/.bin/fraynet');
  const dev = spawn('unshare', ['-rm', 'sh', '-c', script, fraynet], {
    cwd,
    env: { ...envWithoutSettings(), ...SHOP_ENV },
  });
  onTestFinished(() => void dev.kill('SIGKILL'));
  let said = '';
  for (const stream of [dev.stdout, dev.stderr]) stream.on('data', (text) => (said += text));
  const gateway = await eventually(() => /fraynet bots --gateway (\S+)/.exec(said)![1]);
  const url = HTTP_URL.exec(said)![1];
  const ann = await shopper(tokenFor('ann', gateway));

  const filler = `/proc/${dev.pid}/root${cwd}/disk/filler`;
  expect(() => writeFileSync(filler, Buffer.alloc(2e6))).toThrow('ENOSPC');
  // The journal's last block has room for a few more commits.
  const plantings = [];
  await eventually(async () => {
    plantings.push(ann.commands.plant({ x: 1 }).catch(() => undefined));
    expect(await healthAt(url)).toBe('503 full');
  });
  rmSync(filler);
  await eventually(async () => expect(await healthAt(url)).toBe('200'));
  await Promise.all(plantings);
  expect(await eventually(() => ann.commands.buy({ price: 30 }))).toBe(START_GOLD - 30);
});
