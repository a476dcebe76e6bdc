// What an operator does to real services while real clients play.
import { eventually, folderWith, Fraynet, run, testNatsServer } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { SHOP_ENV, shopper, tokenFor } from './support/clients.ts';
import { START_GOLD } from './support/shop-game.ts';

const NEW_KEY_HEX = 'fe'.repeat(32);

test("players join with a lobby's tokens, and ctl shows, configures, drains, kicks and bans", async () => {
  const cluster = new Fraynet('cluster --port 0 --http-port 0 --key-file good.key --gateways 2 --zones 2', {
    env: SHOP_ENV,
  });
  const server = await cluster.says(/ctl status (--server \S+)/);
  const lobbyUrl = await cluster.says(/^lobby-1 .*(http:\S+)/m);
  const ctl = async (line) => JSON.parse((await run(`ctl ${line} --json ${server}`)).stdout);
  const factsOf = async (account) =>
    Object.fromEntries((await ctl(`player ${account}`)).views.map((view) => [view.role, view]));
  async function login(account) {
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ account }) };
    const { token } = await eventually(async () => {
      const issued = await (await fetch(`${lobbyUrl}/v1/tokens`, post)).json();
      expect(issued.gateways).toHaveLength(2);
      return issued;
    });
    return shopper(token);
  }

  const ann = await login('ann');
  const bob = await login('bob');
  const { processes } = await ctl('status');
  const gauges = (role, name) => processes.filter((one) => one.role === role).map((one) => one.gauges[name]);
  expect(gauges('gateway', 'connections')).toEqual([1, 1]);
  expect(gauges('zone', 'players').reduce((a, b) => a + b)).toBe(2);

  await ctl('config budgetKbit=64');
  const before = await factsOf('ann');
  expect(before.zone.facts).toMatchObject({ entity: ann.self.id, gateway: before.gateway.processId });
  expect(before.gateway.facts.budgetKbit).toBe(64);

  await ann.commands.find({ gold: 5 });
  await Promise.all([before.gateway, before.zone].map(({ processId }) => ctl(`drain ${processId}`)));
  await cluster.says(/(?:a process has ended.*){2}/s);
  expect(await ann.commands.find({ gold: 1 })).toBe(START_GOLD + 6);
  const after = await factsOf('ann');
  for (const role of ['gateway', 'zone']) expect(after[role].processId).not.toBe(before[role].processId);
  expect(after.zone.facts.entity).toBe(before.zone.facts.entity);

  await Promise.all([ctl('kick ann afk'), ctl('ban bob 3600 spam')]);
  expect(await ann.closed).toEqual({ reason: 'kicked', detail: 'afk' });
  expect(await bob.closed).toEqual({ reason: 'banned', detail: 'spam' });
  const { advertise } = processes.find(({ id }) => id === after.gateway.processId).facts;
  const again = (account) => shopper(tokenFor(account, advertise));
  expect((await again('ann')).self.purse.gold).toBe(START_GOLD + 6);
  await expect(again('bob')).rejects.toMatchObject({ reason: 'banned' });
  await ctl('ban bob 0');
  expect((await again('bob')).self.purse.gold).toBe(START_GOLD);
  expect(cluster.stderr).not.toMatch(/"level":"error"/);
});

test('a player plays on through the three phases of a key rotation, after which the old key is of no use', async () => {
  const { url } = await testNatsServer();
  const cwd = folderWith({ 'new.key': NEW_KEY_HEX });
  const start = (line) => new Fraynet(`${line} --nats ${url}`, { cwd, env: SHOP_ENV });
  async function startGateway(keys, port = '0') {
    const process = start(`gateway --port ${port} --http-port 0 ${keys}`);
    const [, address, http] = /(\S+) +(http:\S+)/.exec(await process.says(/^gateway +pid .*\n/m));
    return { process, address, metrics: async () => (await fetch(`${http}/metrics`)).text() };
  }
  for (const role of ['zone', 'aoi']) start(role);
  const gateways = await Promise.all([0, 1].map(() => startGateway('--key-file good.key')));
  async function restartWith(keys) {
    for (const [index, { process, address }] of gateways.entries()) {
      expect((await process.stop('SIGTERM')).code).toBe(0);
      gateways[index] = await startGateway(keys, address.split(':')[1]);
    }
  }
  const [{ address }] = gateways;

  const ann = await shopper(tokenFor('ann', address));
  await restartWith('--key-file good.key --second-key-file new.key');
  const bob = await shopper(tokenFor('bob', address, NEW_KEY_HEX));
  await restartWith('--key-file new.key --second-key-file good.key');
  const cy = await shopper(tokenFor('cy', address));
  await restartWith('--key-file new.key');

  for (const player of [ann, bob, cy]) expect(await player.commands.find({ gold: 1 })).toBe(START_GOLD + 1);
  expect(ann.stats.resumes).toBeGreaterThanOrEqual(6);
  await expect(shopper(tokenFor('dee', address))).rejects.toMatchObject({ reason: 'no-response' });
  expect(await gateways[0].metrics()).toMatch(/fraynet_drops_total.*reason="token-forged"/);
});
