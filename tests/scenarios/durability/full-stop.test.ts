// When every zone dies, the gateways carry the timeline. If they die too, it goes on from the last commit.
import { expect, it } from 'vitest';
import { EAST, FeatureCluster, QUARTERS, STILL } from '../support/feature-cluster.ts';

/** Ann runs, and then stands still, so that nothing more is committed. Those roles are killed, and started again. */
function restart(roles, stillMs, downMs) {
  const cluster = new FeatureCluster({ gateways: 2 });
  const ann = cluster.joinAt(0, 0, { account: 'ann', input: () => EAST });
  cluster.run(2000);
  ann.input = () => STILL;
  cluster.run(stillMs);
  for (const process of roles.flatMap((role) => cluster[role])) process.status = 'killed';
  // She resumes only once the new processes have settled on their timeline.
  const { link } = ann;
  ann.link = { ...link, loss: 1 };
  cluster.run(downMs);
  if (roles.includes('zones')) cluster.startZone();
  const gateways = [cluster.startGateway(), cluster.startGateway()];
  cluster.runUntil(() => gateways.every(({ core }) => core.ready));
  cluster.run(300);
  ann.link = link;
  cluster.run(3000);
  return { cluster, ann };
}

it.each([
  [10_000, 200],
  [1500, 2500],
])('a client that is ahead of the restarted world is told, and can log in again (%i, %i ms)', (stillMs, downMs) => {
  const { cluster, ann } = restart(['zones', 'gateways'], stillMs, downMs);
  expect(ann.core.disconnect).toMatchObject({ reason: 'session-lost', detail: expect.stringContaining('restarted') });
  const again = cluster.join({ account: 'ann' });
  expect(again.client.self.body.position.x).toBe(ann.client.self.body.position.x);
});

it('it plays on if a zone has carried the timeline', () => {
  const { ann } = restart(['gateways'], 10_000, 2500);
  expect([ann.core.disconnect, ann.core.resumes]).toEqual([undefined, 1]);
});

it('when nobody has carried the timeline, it goes on at once from the last save, and a player has no tick twice', async () => {
  const cluster = new FeatureCluster();
  const ann = cluster.joinAt(0, 0, { account: 'ann' });
  // Her purse notes the last tick that she has had.
  const repeated = [];
  cluster.systems.push(({ players, tick }) => {
    for (const { entity } of players) {
      if (tick <= entity.purse.gold) repeated.push(tick);
      entity.purse.gold = tick;
    }
  });
  cluster.run(10_000);
  await cluster.outcomeOf(ann.client.commands.buy({ gold: 0 }));
  const savedTick = cluster.savedPlayer('ann').components.purse.gold;

  for (const process of [...cluster.zones, ...cluster.gateways]) process.status = 'killed';
  // If she resumed, she would find that she is ahead of the world, and leave it.
  ann.link = { ...ann.link, loss: 1 };
  cluster.startZone();
  cluster.startGateway();
  cluster.run(3000);
  expect(repeated).toEqual([]);
  expect(cluster.entityOf(ann).purse.gold).toBeGreaterThan(savedTick + 30);
});

it('zones that start before they can hear a gateway catch up with its timeline, and its clients play on', () => {
  const cluster = new FeatureCluster();
  const ann = cluster.joinAt(0, 0, { input: () => STILL });
  const bob = cluster.joinAt(3, 0, { input: () => EAST });
  cluster.run(1000);
  // Nothing more is stored, so Bob is about to step back.
  cluster.store.failures = 1;
  cluster.run(2000);
  bob.input = () => STILL;
  cluster.run(4000);
  const [gateway] = cluster.gateways;
  cluster.bus.isParted = (from, to) => from === gateway && cluster.zones.includes(to);
  cluster.zones[0].status = 'killed';
  cluster.store.failures = 0;
  cluster.startZone();
  cluster.run(5000);
  const tickBehind = cluster.regions[0].time.tick;
  expect(tickBehind).toBeLessThan(ann.client.stats.tick);
  cluster.bus.isParted = undefined;
  cluster.run(2000);
  expect(cluster.regions[0].time.tick).toBeGreaterThan(tickBehind + 200);
  expect(ann.client.entities.get(bob.client.self.id).body.position.x).toBe(cluster.entityOf(bob).body.position.x);
  ann.input = () => EAST;
  cluster.run(1000);
  expect([ann.core.disconnect, cluster.entityOf(ann).body.position.x > 3]).toEqual([undefined, true]);
});

it('two such zones in turn, of which the first stores nothing, do not give their messages the same numbers', async () => {
  const cluster = new FeatureCluster();
  const ann = cluster.joinAt(0, 0);
  const news = [];
  ann.client.onEvent('news', ({ number }) => news.push(number));
  cluster.run(1000);
  const [gateway] = cluster.gateways;
  for (const number of [1, 2]) {
    cluster.bus.isParted = (from, to) => from === gateway && cluster.zones.includes(to);
    cluster.zones.at(-1).status = 'killed';
    cluster.store.failures = 0;
    const zone = cluster.startZone();
    cluster.runUntil(() => zone.core.states.length > 0);
    cluster.store.failures = 1;
    cluster.bus.isParted = undefined;
    cluster.run(1000);
    cluster.inWorld((world) => world.emit('news', null, { number }));
    cluster.run(500);
  }
  cluster.store.failures = 0;
  expect(news).toEqual([1, 2]);
  expect(await cluster.outcomeOf(ann.client.commands.count({ number: 3 }))).toBe(3);
});

it.each([290, 320])('a new zone does not believe a former owner that wakes %i ms after it starts', (wakeMs) => {
  const cluster = new FeatureCluster({ rates: QUARTERS });
  const players = [cluster.joinAt(-10, 100), cluster.joinAt(10, 100)];
  cluster.run(3000);
  const [former] = cluster.zones;
  Object.assign(former, { status: 'paused', isCutOff: true });
  const successor = cluster.startZone();
  cluster.run(4500);
  successor.core.drain(successor.nowMs);
  cluster.runUntil(() => successor.core.isDrained);
  successor.status = 'killed';
  cluster.run(300);
  cluster.startZone();
  cluster.run(wakeMs);
  Object.assign(former, { status: 'running', isCutOff: false });
  expect(cluster.runUntil(() => cluster.isWhole, 20_000)).toBeLessThan(3000);
  expect(players.map(({ core }) => core.disconnect)).toEqual([undefined, undefined]);
});
