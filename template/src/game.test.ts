// Real servers and clients in virtual time: no sockets, no waiting, and the same result on every run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startCluster } from 'fraynet/testing';
import server from './server.ts';

test('a player on a bad link runs over a coin, and is paid', async () => {
  const cluster = startCluster(server);
  await cluster.arrange((world) => {
    for (const coin of world.all('coin')) world.despawn(coin);
    world.spawn('coin', { body: { position: { x: 10 } } });
  });
  const ann = await cluster.join({ link: { rttMs: 200, jitterMs: 30, loss: 0.1 } });

  ann.input = { move: { x: 1, y: 0 } };
  await cluster.until(() => ann.client.self.purse.coins > 0);
  assert.equal(ann.entity.purse.coins, 1);
});

test('running and dashing are deterministic, so clients can predict them', async () => {
  const cluster = startCluster(server);
  const ann = await cluster.join({ input: { move: { x: 0, y: 1 } } });
  await cluster.run(1000);
  ann.press('dash');
  await cluster.run(1000);
  assert.ok(ann.entity.dash.restTicks > 0);
  cluster.checkDeterminism();
});
