import { viewDifferences } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { EAST, FeatureCluster, QUARTERS, STILL } from '../support/feature-cluster.ts';

it('a view of thousands at rest takes in the few that change, move or go, also after a walk and under loss', () => {
  const cluster = new FeatureCluster();
  const crates = cluster.spawnCrates(cluster.scatter(4000, 1200));
  const player = cluster.joinAt(-60, 0, { input: () => EAST, link: { delayMs: 20, loss: 0.1 } });
  cluster.run(3000);
  const held = crates.filter(({ id }) => player.client.entities.has(id));
  expect(held.length).toBeGreaterThan(200);
  const places = cluster.scatter(40, 300);
  places.forEach((place, turn) => {
    const crate = held[5 * turn];
    cluster.inWorld((world) => {
      if (turn % 4 === 0) crate.look.name = 'opened';
      else if (turn % 4 === 1) crate.body.position.x += 1;
      else if (turn % 4 === 2) world.despawn(crate);
      else Object.assign(crates.find((one) => one.alive && one.body.position.x > 500).body.position, place);
    });
    cluster.run(50);
  });
  player.input = () => STILL;
  cluster.run(4000);
  expect(viewDifferences(cluster.region, player.core)).toEqual([]);
});

it('ghosts at rest stay, and follow their entities when those change, leave or go', () => {
  const cluster = new FeatureCluster({ rates: QUARTERS });
  const crates = cluster.spawnCrates(Array.from({ length: 100 }, (_, i) => ({ x: -5, z: -500 + i })));
  cluster.run(2000);
  const east = cluster.regions[1];
  expect(east.ghosts.size).toBe(100);
  cluster.withEntity(crates[10].id, (_world, { look }) => (look.name = 'opened'));
  cluster.withEntity(crates[50].id, (_world, { body }) => (body.position.x = -400));
  cluster.withEntity(crates[90].id, (world, crate) => world.despawn(crate));
  cluster.run(300);
  expect([east.ghosts.size, east.entities.get(crates[10].id).look.name]).toEqual([98, 'opened']);
  expect([50, 90].map((i) => east.entities.get(crates[i].id))).toEqual([undefined, undefined]);
});
