import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, Fraynet, run } from '@fraynet/test-support';
import { connect } from 'fraynet/client';
import { expect, onTestFinished, test } from 'vitest';
import { SHOP_ENV, tokenFor } from './support/clients.ts';
import { shop } from './support/shop-game.ts';

const BLOCK_MS = 150;

test('a real client whose frames block keeps its ping and its limits, and follows a live threshold', async () => {
  const dev = new Fraynet('dev --port 0 --grpc-port 0 --http-port 0 --key-file good.key', { env: SHOP_ENV });
  const server = await dev.says(/fraynet ctl status (--server \S+)\n/);
  const token = tokenFor('ann', await dev.says(/^dev +pid \d+ +(\S+)/m));
  await expect(connect(shop, { token, limits: { sendHz: 0 } })).rejects.toThrow('sendHz is 0');
  const client = await connect(shop, { token, limits: { sendHz: 5 } });
  onTestFinished(() => client.close());

  for (let frame = 0; frame < 20; frame++) {
    client.update(performance.now(), {});
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BLOCK_MS);
    await sleep(1);
  }
  expect(client.health.pingMs).toBeLessThan(BLOCK_MS / 3);
  expect(client.health.updateRate).toBe('red');
  expect((await run(`ctl player ann ${server}`)).stdout).toMatch(/sendHz\W+5\b/);

  expect((await run(`ctl config update-red-fps=0 updateYellowFps=0 ${server}`)).stdout).toMatch(/^updateRedFps +0 /m);
  await eventually(() => expect(client.health.updateRate).toBe('fine'));
});
