// An aoi is sent only the cells that its viewers can see into, which no player should be able to tell.
import { viewDifferences } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { FeatureCluster, QUARTERS, watchGaps } from '../support/feature-cluster.ts';
import { onRegionState } from '../support/region-states.ts';

const FAR_M = 3000;
const mirrored = ({ aois }) => aois.map(({ core }) => core.gauges().mirrored_entities);
const around = (x, count) => Array.from({ length: count }, (_, i) => ({ x: x + i, z: 20 }));

it('an aoi holds what is round its viewers, and is sent no bytes for what moves elsewhere or rests', () => {
  const cluster = new FeatureCluster();
  const near = cluster.spawnCrates(around(0, 100));
  const far = cluster.spawnCrates(around(FAR_M, 100));
  cluster.joinAt(0, 0);
  cluster.run(1000);
  expect(mirrored(cluster)).toEqual([101]);

  let entityBytes = 0;
  onRegionState(cluster, (_subject, { entities }) => void (entityBytes = Math.max(entityBytes, entities.length)));
  const stir = (crates) =>
    cluster.systems.push(({ tick }) => crates.forEach(({ body }) => (body.position.y = tick % 2)));
  stir(far);
  cluster.run(500);
  expect(entityBytes).toBeLessThan(20);
  stir(near);
  cluster.run(500);
  expect(entityBytes / near.length).toBeLessThan(14);
});

it.each([
  ['within its region', {}],
  ['to another region', QUARTERS],
])('a player who teleports %s misses no state, and soon sees its new surroundings', (_where, rates) => {
  const cluster = new FeatureCluster({ rates });
  const crate = cluster.inWorld((world) => world.spawn('crate', { body: { position: { x: -FAR_M, z: 520 } } }).id);
  const player = cluster.joinAt(500, 500);
  cluster.run(5000);
  const gaps = watchGaps(cluster, player);
  cluster.withEntity(player.client.self.id, (_world, { body }) => (body.position.x = -FAR_M));
  expect(cluster.runUntil(() => player.core.replica.view.entities.has(crate))).toBeLessThan(400);
  cluster.run(1000);
  expect(gaps.longestMs).toBeLessThan(rates === QUARTERS ? 110 : 50);
  expect(mirrored(cluster)).toEqual([2]);
});

it('an entity that leaves the cells is let go, and comes back as it has become', () => {
  const cluster = new FeatureCluster();
  const [crate] = cluster.spawnCrates([{ z: 10 }]);
  const player = cluster.joinAt(0, 0);
  cluster.inWorld(() => (crate.body.position.x = FAR_M));
  cluster.run(4000);
  expect([mirrored(cluster), player.client.entities.size]).toEqual([[1], 0]);
  cluster.inWorld(() => (crate.look.name = 'renamed far away'));
  cluster.run(100);
  cluster.inWorld(() => (crate.body.position.x = 0));
  cluster.run(1000);
  expect(player.client.entities.get(crate.id).look.name).toBe('renamed far away');
});

it('a promoted entity is followed wherever it goes, and is let go when it is no longer promoted', () => {
  const cluster = new FeatureCluster();
  const [crate] = cluster.spawnCrates([{ x: FAR_M }]);
  const player = cluster.joinAt(0, 0);
  const story = [];
  player.client.onSpawn('crate', () => story.push('spawn'));
  player.client.onDespawn('crate', () => story.push('despawn'));
  cluster.inWorld(() => (cluster.entityOf(player).cloak.watching = crate.id));
  for (const x of [FAR_M + 1, 10, -FAR_M, -FAR_M - 1]) {
    cluster.inWorld(() => (crate.body.position.x = x));
    cluster.run(x === -FAR_M ? 4000 : 1000);
    expect(player.client.entities.get(crate.id).body.position.x).toBe(x);
  }
  cluster.inWorld(() => (cluster.entityOf(player).cloak.watching = null));
  cluster.run(4000);
  expect([story, mirrored(cluster)]).toEqual([['spawn', 'despawn'], [1]]);
});

it('a reference to an entity outside the cells reads as null only while that entity is hidden or gone', () => {
  const cluster = new FeatureCluster();
  const [crate] = cluster.spawnCrates([{ x: FAR_M }]);
  const player = cluster.joinAt(0, 0);
  const readAfter = (act) => (cluster.inWorld(act), cluster.run(300), player.client.self.purse.rival);
  expect([
    readAfter(() => (cluster.entityOf(player).purse.rival = crate.id)),
    readAfter(() => (crate.cloak.worn = 'fully')),
    readAfter(() => (crate.cloak.worn = 'none')),
    readAfter((world) => world.despawn(crate)),
  ]).toEqual([crate.id, null, crate.id, null]);
});

it('a weight reaches the aoi, within its bounds, and a bad one counts as 1', () => {
  const weight = (entity) => (entity.kind === 'crate' ? Number(entity.look.name) : 1);
  const cluster = new FeatureCluster({ handlers: { weight } });
  const [crate] = cluster.spawnCrates([{ z: 10 }]);
  cluster.joinAt(0, 0);
  const { store } = cluster.aois[0].core.mirror;
  const weights = ['2.5', '100', '0.001', '-1'].map((name) => {
    cluster.inWorld(() => (crate.look.name = name));
    cluster.run(50);
    return store.weights[store.slotOf(crate.id)];
  });
  expect(weights).toEqual([2.5, 8, 0.125, 1]);
  expect(cluster.logLines.some(({ level, fields }) => level === 'error' && fields.handler === 'weight')).toBe(true);
});

it.each([1, 2, 3])('views come right after teleports, hiding and churn on a lossy bus, with seed %i', (seed) => {
  const cluster = new FeatureCluster({ seed, aois: 2 });
  const { random } = cluster;
  const place = () => ({ x: 700 * Math.floor(3 * random.next()) + 200 * random.next(), y: 0, z: 0 });
  const players = [0, 700, 1400].map((x) => cluster.joinAt(x, 0));
  cluster.bus.loss = 0.2;
  cluster.systems.push((world) => {
    const crates = [...world.all('crate')];
    const pick = () => crates[Math.floor(crates.length * random.next())];
    world.spawn('crate', { body: { position: place() } });
    if (crates.length < 40) return;
    pick().body.position = place();
    pick().body.position.x += 30;
    pick().cloak.worn = random.next() < 0.3 ? 'fully' : 'none';
    pick().look.friend = pick().id;
    for (const { entity } of world.players) if (random.next() < 0.005) entity.body.position = place();
    world.despawn(pick());
  });
  cluster.run(8000);
  cluster.systems.length = cluster.bus.loss = 0;
  cluster.run(2500);
  expect(players.flatMap(({ core }) => viewDifferences(cluster.region, core))).toEqual([]);
  expect(cluster.counters.total('resyncs')).toBeGreaterThan(0);
});
