import { component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { expect, test } from 'vitest';
import { startCluster } from './index.ts';

const body = component({ position: q.vec3({ step: 0.01, max: 500 }) });
const game = defineGame({
  regions: { columns: 2, rows: 1, sizeM: 400 },
  entities: { player: { body, purse: component({ gold: q.uint({ max: 99 }) }) }, arrow: { body } },
  input: {},
  step() {},
});
const onJoin = (_world, { entity }) => void (entity.body.position.x = -5);

test.each([
  ['just across a border', 5],
  ['beyond the ghosts', 300],
])('a player who jumps %s is found once in every millisecond of the handoff', async (_, x) => {
  const cluster = startCluster(defineServer(game, { onJoin }), { zones: 2 });
  const ann = await cluster.join();
  await cluster.run(500);
  await cluster.arrange(ann.entity, ({ body, purse }) => ([body.position.x, purse.gold] = [x, 7]));
  const seen = new Set();
  for (let ms = 0; ms < 300; ms++) {
    expect([ann.entity.body.position.x, ann.entity.purse.gold, cluster.all('player').length]).toEqual([x, 7, 1]);
    seen.add(ann.entity.constructor);
    await cluster.run(1);
  }
  // It was both a copy from a handoff and a region's own.
  expect(seen.size).toBe(2);
  expect(await cluster.arrange(ann.entity, (_entity, world) => world.bounds.minX)).toBe(0);
});

test('an entity that is despawned as it arrives does not come back from the handoff that still holds it', async () => {
  let hasLanded = false;
  const land = (world) => {
    for (const arrow of world.bounds.minX === 0 ? world.all('arrow') : []) hasLanded = (world.despawn(arrow), true);
  };
  const cluster = startCluster(defineServer(game, { systems: [land] }), { zones: 2 });
  await cluster.arrange((world) => void world.spawn('arrow', { body: { position: { x: 300 } } }));
  for (let ms = 0; ms < 500; ms++) {
    expect(cluster.all('arrow').length).toBe(Number(!hasLanded));
    await cluster.run(1);
  }
  expect(hasLanded).toBe(true);
});

test('the zone of a player who is being handed off can be killed, and the player goes on', async () => {
  const cluster = startCluster(defineServer(game, { onJoin }), { zones: 2 });
  const ann = await cluster.join();
  await cluster.run(500);
  await cluster.arrange(ann.entity, ({ body }) => (body.position.x = 300));
  await cluster.until(() => ann.entity.constructor === Object);
  expect(() => (ann.entity.purse.gold = 1)).toThrow('only while a handler runs');
  await cluster.killZone(ann.entity);
  await cluster.run(2000);
  expect(cluster.all('player').map(({ id }) => id)).toEqual([ann.client.self.id]);
});

test('a handoff that a region has inherited from another version is read with the fields that it was made with', async () => {
  const count = q.uint({ max: 99 });
  const shoot = (world) => {
    if (world.bounds.minX < 0) world.spawn('arrow', { body: { position: { x: 300 } }, load: { mass: 7 } });
    else for (const arrow of [...world.all('arrow')]) world.despawn(arrow);
  };
  const version = (fields) => {
    const entities = { player: { body }, arrow: { body, load: component(fields, { upTo: 'server' }) } };
    const regions = { columns: 2, rows: 1, sizeM: 400 };
    return defineServer(defineGame({ regions, entities, input: {}, step() {} }), { systems: [shoot] });
  };
  const cluster = startCluster(version({ mass: count }));
  await cluster.run(500);
  let isDeployed = false;
  const deploy = cluster.upgrade(version({ age: count, mass: count })).finally(() => (isDeployed = true));
  const masses = new Set();
  await cluster.until(() => {
    for (const { load } of cluster.all('arrow')) masses.add(load.mass);
    return isDeployed;
  });
  await deploy;
  expect([...masses]).toEqual([7]);
});
