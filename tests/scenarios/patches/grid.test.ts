import { VirtualCluster } from '@fraynet/testing';
import { effect } from 'fraynet';
import { expect, it } from 'vitest';
import { clusterOf, count, onServer, version } from './versions.ts';

const bag = { bag: onServer({ gold: count }) };
const PLACES = [-250, 0, 250].flatMap((x) => [-250, 0, 250].map((z) => ({ x, z })));

function onGrid(side, server = {}) {
  const game = { regions: { columns: side, rows: side, sizeM: 200 }, effects: { pay: effect({ gold: count }) } };
  const effects = { pay: (_world, entity, { gold }) => void (entity.bag.gold += gold) };
  return version({ player: bag, chest: bag, game, server: { effects, ...server } });
}

const spawnAll = (world) =>
  PLACES.forEach((position) => world.spawn('chest', { body: { position }, bag: { gold: 100 } }));

it.each([1, 2])(
  'a world of 3 by 3 regions rolls back to %i a side with all that it holds, and grows again',
  async (side) => {
    const bounds = new Set();
    const small = onGrid(side, {
      onStart: spawnAll,
      systems: [(world) => void bounds.add(JSON.stringify(world.bounds))],
    });
    const { cluster } = clusterOf(small, { zones: 2 });
    const chests = () =>
      cluster
        .all('chest')
        .map(({ id, body, bag }) => [id, body.position.x, bag.gold])
        .sort();
    await cluster.run(500);
    for (let round = 0; round < 2; round++) {
      await cluster.upgrade(onGrid(3));
      await cluster.run(500);
      const ann = await cluster.join({ account: 'ann' });
      await cluster.arrange(ann.entity, (entity) => void (entity.body.position = { x: 250, y: 0, z: 250 }));
      await cluster.run(400);
      await cluster.arrange(ann.entity, (entity, world) =>
        world.spawn('chest', { body: entity.body, bag: { gold: ++entity.bag.gold } }),
      );
      const before = chests();
      await cluster.rollBack();
      await cluster.run(500);
      expect([chests(), before.length]).toEqual([before, 10 + round]);
      for (let i = 0; i < 9; i++) await cluster.join();
      expect((await cluster.join({ account: 'ann' })).entity.bag.gold).toBe(1 + round);
    }
    expect(bounds.size).toBe(side * side);
  },
);

it.each([1, 2, 3])(
  'mail and players that a crash left between regions arrive once in a smaller grid (seed %i)',
  (seed) => {
    let isTrading = true;
    const trade = (world) => {
      for (const own of isTrading ? [...world.all('chest'), ...world.all('player')] : []) {
        const other = world.within(own.body.position, 40).find(({ id }) => id !== own.id);
        if (other && own.bag.gold-- > 0) world.affect('pay', other, { gold: 1 });
        own.body.position = { x: 90 + 20 * world.random(), y: 0, z: 90 + 20 * world.random() };
      }
    };
    const onStart = (world) => PLACES.forEach(() => world.spawn('chest', { bag: { gold: 1000 } }));
    const onJoin = (world, it) => void [it.isNew && (it.entity.bag.gold = 1000), world.save(it)];
    const cluster = new VirtualCluster({
      server: onGrid(3, { onStart, onJoin, systems: [trade] }),
      zones: 3,
      seed,
      syncMs: 20,
    });
    cluster.join({ account: 'ann' });
    cluster.run(3000);
    for (const process of [...cluster.gateways, ...cluster.zones, ...cluster.aois]) process.status = 'killed';
    isTrading = false;
    cluster.server = onGrid(1, { onJoin });
    cluster.startGateway();
    cluster.startAoi();
    cluster.startZone();
    cluster.run(5000);
    cluster.join({ account: 'ann' });
    cluster.run(1000);
    const all = cluster.region.entities.byKind.flatMap((kind) => [...kind]);
    expect([all.length, all.reduce((sum, { bag }) => sum + bag.gold, 0)]).toEqual([10, 10_000]);
  },
);

it('the regions of a world from before the list of schemas are found too', () => {
  const cluster = new VirtualCluster({ server: onGrid(3, { onStart: spawnAll }) });
  cluster.run(2000);
  cluster.zones[0].drain();
  cluster.run(1000);
  cluster.store.entries.delete('world/schemas');
  cluster.startZone(onGrid(1));
  cluster.run(2000);
  expect(cluster.region.entities.byKind[1].size).toBe(9);
});
