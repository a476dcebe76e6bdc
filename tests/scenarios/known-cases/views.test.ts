import server from '@fraynet/battle';
import { viewDifferences, VirtualCluster } from '@fraynet/testing';
import { CLEAN } from '@fraynet/transport/testing';
import { expect, it, vi } from 'vitest';
import { FeatureCluster, kbitDown, STILL } from '../support/feature-cluster.ts';

/** Each crate's spawns and despawns at a client, as + and -. */
function storiesAt({ client }) {
  const stories = new Map();
  client.onSpawn('crate', ({ id }) => stories.set(id, `${stories.get(id) ?? ''}+`));
  client.onDespawn('crate', ({ id }) => stories.set(id, `${stories.get(id) ?? ''}-`));
  return stories;
}

/**
 * A crate is seen, changes and despawns, and the batches of each stage are kept. The link drops a datagram that a later
 * one of the same channel has overtaken, so only the view's own guards stop one that was overtaken on the other channel.
 * `deliverAgain` therefore hands batches straight to the client's core.
 */
function crateThatDespawned() {
  const cluster = new FeatureCluster();
  const player = cluster.joinAt(0, 0);
  const { core } = player;
  const stories = storiesAt(player);
  const onBatch = core.onBatch.bind(core);
  let batches = [];
  vi.spyOn(core, 'onBatch').mockImplementation((bytes, start, end, ...rest) => {
    batches.push(bytes.slice(start, end));
    onBatch(bytes, start, end, ...rest);
  });
  const batchesOf = (ms) => {
    const kept = (batches = []);
    cluster.run(ms);
    batches = [];
    return kept;
  };
  const deliverAgain = (late) => {
    for (const batch of late) onBatch(batch, 0, batch.length, true, cluster.nowMs);
    core.callbacks.run();
  };

  const [old] = cluster.spawnCrates([{ z: 10 }]);
  const spawn = batchesOf(500);
  const { handle } = core.replica.view.remotes.get(old.id);
  cluster.inWorld(() => Object.assign(old.look, { name: 'stale' }) && (old.body.position.z = 11));
  const update = batchesOf(200);
  cluster.inWorld((world) => world.despawn(old));
  const despawn = batchesOf(2500);
  const reuseHandle = () => {
    const [next] = cluster.spawnCrates([{ z: 20 }]);
    cluster.run(300);
    expect(core.replica.view.remoteAt(handle).id).toBe(next.id);
    return next;
  };
  return { cluster, player, stories, id: old.id, spawn, update, despawn, deliverAgain, reuseHandle };
}

it('a first record that arrives after the despawn does not bring its entity back', () => {
  const { stories, id, spawn, deliverAgain } = crateThatDespawned();
  deliverAgain(spawn);
  expect([...stories]).toEqual([[id, '+-']]);
});

it("an update that arrives after its entity's handle has gone to another is ignored", () => {
  const { cluster, player, spawn, update, deliverAgain, reuseHandle } = crateThatDespawned();
  reuseHandle();
  deliverAgain([...spawn, ...update]);
  expect(player.core.drops.malformedBatches).toBe(0);
  expect(viewDifferences(cluster.region, player.core)).toEqual([]);
});

it("a despawn that arrives after its entity's handle has gone to another is ignored", () => {
  const { stories, despawn, deliverAgain, reuseHandle } = crateThatDespawned();
  const next = reuseHandle();
  deliverAgain(despawn);
  expect(stories.get(next.id)).toBe('+');
});

it('a datagram that a later one has overtaken is dropped by the link', () => {
  const cluster = new FeatureCluster();
  const player = cluster.joinAt(0, 0);
  const late = [];
  const hold = vi.spyOn(player, 'receive').mockImplementation((...datagram) => void late.push(datagram));
  cluster.run(100);
  hold.mockRestore();
  cluster.run(300);
  for (const datagram of late) player.receive(...datagram);
  cluster.run(300);
  expect(late.length).toBeGreaterThan(0);
  expect(player.core.connection.drops).toEqual({ 'frame-stale': late.length });
});

it('under 30% loss and reordering, what despawns goes for good, also from the overflow datagrams', () => {
  const cluster = new FeatureCluster({ budgetKbit: 1024 });
  const crates = cluster.spawnCrates(cluster.scatter(250, 60));
  const player = cluster.joinAt(0, 0);
  const stories = storiesAt(player);
  cluster.run(1000);
  player.link = { delayMs: 40, jitterMs: 150, loss: 0.3, duplicates: 0.1 };
  cluster.systems.push((world) => {
    for (const { body, look } of crates)
      [body.position.y, look.name] = [(world.tick % 7) / 2, `at ${world.tick}`.padEnd(40)];
    for (const crate of crates.splice(0, 2)) world.despawn(crate);
  });
  cluster.runUntil(() => crates.length === 0);
  cluster.runUntil(() => player.client.entities.size === 0, 3000);
  player.link = CLEAN;
  cluster.run(1000);
  expect(player.overflow.arrived).toBeGreaterThan(5);
  expect([...stories.values()]).toEqual(Array(250).fill('+-'));
});

it('walking up to a far player who never moves brings the equipment', () => {
  const cluster = new VirtualCluster({ server });
  const at = (x, z) => new Uint8Array(Int16Array.of(x, z, 0).buffer);
  const standing = { move: { x: 0, y: 0 }, yaw: 0, fire: false };
  const wearer = cluster.join({ data: at(900, 900), isLight: true, frameMs: 33, input: () => standing }).client;
  const walker = cluster.join({
    data: at(900, 740),
    frameMs: 33,
    input: () => ({ ...standing, move: { x: 0, y: 1 } }),
  });
  cluster.runUntil(() => walker.client.entities.has(wearer.self.id));
  const seen = walker.client.entities.get(wearer.self.id);
  expect([seen.net.tier, seen.equipment]).toEqual(['far', undefined]);
  cluster.runUntil(() => seen.equipment !== undefined, 30_000);
  expect(seen.equipment.slots).toHaveLength(13);
  expect(seen.equipment).toEqual(wearer.self.equipment);
});

it.each([
  ['jitters', (ms) => ({ ...STILL, move: { x: 0, y: ms % 600 < 300 ? 1 : -1 }, yaw: ms % 200 < 100 ? 0.05 : -0.05 })],
  ['spins', (ms) => ({ ...STILL, yaw: ms / 100 })],
])('a viewer who %s, with crowds on every border, has no storm of spawns and keeps to its budget', (_, inputAt) => {
  const cluster = new FeatureCluster({ budgetKbit: 64 });
  const ring = (radiusM) =>
    Array.from({ length: 50 }, (_, i) => ({ x: radiusM * Math.sin(i), z: radiusM * Math.cos(i) }));
  // A radius is where an entity comes in, and 10% further is where it goes out.
  const crates = cluster.spawnCrates([50, 55, 150, 165, 250, 275].flatMap(ring));
  cluster.systems.push(({ tick }) => crates.forEach(({ body }) => (body.position.x += tick % 10 < 5 ? 0.3 : -0.3)));
  const player = cluster.joinAt(0, 0, { frameMs: 33, input: () => inputAt(cluster.nowMs) });
  const stories = storiesAt(player);
  cluster.run(7000);

  expect(stories.size).toBeGreaterThan(100);
  expect(new Set(stories.values())).toEqual(new Set(['+']));
  const kbit = kbitDown(player, cluster.nowMs - 5000, cluster.nowMs);
  expect(kbit).toBeGreaterThan(40);
  expect(kbit).toBeLessThanOrEqual(64);
});
