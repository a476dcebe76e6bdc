import { VirtualCluster } from '@fraynet/testing';
import { MAX_ENTITIES } from '@fraynet/world';
import { component, defineGame, q, timer, transfer } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';
import { QUARTERS } from '../support/feature-cluster.ts';

const body = component({ position: q.vec3({ step: 0.01, max: 20_000 }) });
const purse = component({ gold: q.uint({ max: 1000 }) }, { upTo: 'owner' });
const gameWith = (options = {}, kinds = {}) =>
  defineGame({ entities: { player: { body, purse }, rock: { body }, ...kinds }, input: {}, step() {}, ...options });
const rocksOf = (cluster) => cluster.regions.flatMap(({ entities }) => [...entities.byKind[1]].map(({ id }) => id));

function stop(cluster, how = 'drain') {
  const all = [...cluster.gateways, ...cluster.zones, ...cluster.aois];
  for (const process of all) {
    if (how === 'drain') process.drain();
    else process.status = 'killed';
  }
  cluster.runUntil(() => all.every(({ status }) => status === 'killed'));
}

describe('when the game changes', () => {
  it.each([1, 2, 3, 4])('a zone of the new one takes no region while the old one has zones (seed %i)', (seed) => {
    const cluster = new VirtualCluster({ server: defineServer(gameWith(QUARTERS), {}), seed });
    cluster.zones[0].core.configure({ rebalance: 0 });
    const heir = cluster.startZone();
    const stranger = cluster.startZone(defineServer(gameWith(QUARTERS, { tree: { body } }), {}));
    cluster.run(2000);
    cluster.zones[0].drain();
    cluster.run(4000);
    expect([heir.core.states.length, stranger.core.states.length]).toEqual([4, 0]);
    heir.drain();
    cluster.runUntil(() => stranger.core.states.length === 4);
  });

  it('timers keep their seconds at another tick rate', () => {
    const firedMs = [];
    const serverAt = (tickHz) =>
      defineServer(gameWith({ tickHz, timers: { crumble: timer() } }), {
        onStart: (world) => world.after(10, 'crumble', world.spawn('rock')),
        timers: { crumble: () => firedMs.push(cluster.nowMs) },
      });
    const cluster = new VirtualCluster({ server: serverAt(30) });
    stop(cluster);
    const stoppedMs = cluster.nowMs;
    cluster.startZone(serverAt(60));
    cluster.run(11_000);
    expect(firedMs.map((ms) => Math.round((ms - stoppedMs) / 1000))).toEqual([10]);
  });

  it('a transfer waits while its region runs a version that lacks it', () => {
    let isDue = false;
    const withGifts = defineServer(gameWith({ transfers: { gift: transfer({ gold: q.uint({ max: 1000 }) }) } }), {
      onJoin: (_world, { entity }) => (entity.purse.gold = 100),
      systems: [
        (world) => {
          if (!isDue) return;
          const [from, to] = world.players;
          from.entity.purse.gold -= 30;
          world.transfer('gift', from, to.entity, { gold: 30 });
          isDue = false;
        },
      ],
      transfers: {
        gift: {
          receive: (_world, { entity }, { gold }) => (entity.purse.gold += gold) > 0,
          done: (_world, { entity }, accepted, { gold }) => (entity.purse.gold += accepted ? 0 : gold),
        },
      },
    });
    const cluster = new VirtualCluster({ server: withGifts });
    const players = [cluster.join(), cluster.join()];
    const golds = () => players.map(({ client }) => client.self.purse.gold);
    const older = cluster.startZone(defineServer(gameWith(), {}));
    cluster.zones[0].drain();
    cluster.runUntil(() => [...cluster.zones[0].core.hosts.values()][0].successor !== undefined);
    isDue = true;
    cluster.run(4000);
    expect(golds()).toEqual([70, 100]);
    cluster.startZone();
    cluster.run(500);
    older.drain();
    cluster.run(4000);
    expect(golds()).toEqual([70, 130]);
  });
});

it.each(['drain', 'kill'])('a region whose key is deleted after a %s repeats neither onStart nor an id', (how) => {
  const spawn = (world) => world.spawn('rock', { body: { position: { x: 500, z: 500 } } });
  let isDue = false;
  const spawnIfDue = (world) => {
    if (!isDue || world.bounds.maxX > 0 || world.bounds.maxZ > 0) return;
    spawn(world);
    isDue = false;
  };
  const server = defineServer(gameWith(QUARTERS), { onStart: spawn, systems: [spawnIfDue] });
  const cluster = new VirtualCluster({ server });
  cluster.run(3000);
  const before = rocksOf(cluster);
  stop(cluster, how);
  cluster.store.entries.delete('regions/0');
  cluster.startZone();
  cluster.run(5000);
  expect(rocksOf(cluster)).toEqual(before);
  isDue = true;
  cluster.run(1000);
  expect(new Set(rocksOf(cluster)).size).toBe(2);
});

it('a full region takes what was on its way, and no more until it has room', () => {
  const nextActions = new Map();
  const system = (world) => {
    const region = Number(world.bounds.minX === 0) + 2 * Number(world.bounds.minZ === 0);
    const action = nextActions.get(region);
    nextActions.delete(region);
    action?.(world);
  };
  const cluster = new VirtualCluster({ server: defineServer(gameWith(QUARTERS), { systems: [system] }) });
  const sendRock = (world) => world.spawn('rock', { body: { position: { x: 100, z: 100 } } });
  const counts = () => [0, 3].map((region) => cluster.regions[region].entities.byKind[1].size);
  cluster.run(1200);
  nextActions.set(0, sendRock).set(3, (world) => {
    for (let i = 0; i < MAX_ENTITIES; i++) world.spawn('rock', { body: { position: { x: 200 + i / 200, z: 500 } } });
  });
  cluster.run(300);
  nextActions.set(0, sendRock);
  cluster.run(200);
  expect(counts()).toEqual([1, MAX_ENTITIES + 1]);
  nextActions.set(3, (world) => [...world.all('rock')].slice(0, 3).forEach((rock) => world.despawn(rock)));
  cluster.run(300);
  expect(counts()).toEqual([0, MAX_ENTITIES - 1]);
});
