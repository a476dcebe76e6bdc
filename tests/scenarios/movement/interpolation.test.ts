import { BusCodec } from '@fraynet/bus';
import { describe, expect, it } from 'vitest';
import { FeatureCluster } from '../support/feature-cluster.ts';

const M_PER_TICK = 0.2;

/** A crate that runs east at 6 m/s while `isRunning`, watched from `distanceM` away. */
function watchRunner(distanceM, link = undefined) {
  const cluster = new FeatureCluster({ rates: { interest: { viewDegrees: 360 } } });
  const [crate] = cluster.spawnCrates([{ x: -25, z: distanceM }]);
  const scene = { cluster, crate, isRunning: true, trueX: new Map() };
  cluster.systems.push((world) => {
    if (scene.isRunning) crate.body.position.x += M_PER_TICK;
    scene.trueX.set(world.tick, crate.body.position.x);
  });
  const player = cluster.joinAt(0, 0, { frameMs: 10, link });
  cluster.runUntil(() => player.client.entities.has(crate.id));
  cluster.run(3000);
  return Object.assign(scene, { player, seen: player.client.entities.get(crate.id) });
}

/** The drawn x on each of the next frames. */
function film({ cluster, seen }, frames) {
  return Array.from({ length: frames }, () => {
    cluster.run(10);
    return seen.body.position.x;
  });
}

const stepsOf = (xs) => xs.slice(1).map((x, i) => x - xs[i]);

describe.each([
  { tier: 'near', distanceM: 10, intervalTicks: 1, precisionM: 0.01 },
  { tier: 'mid', distanceM: 100, intervalTicks: 3, precisionM: 0.1 },
  { tier: 'far', distanceM: 200, intervalTicks: 15, precisionM: 0.5 },
])('in the $tier tier', ({ tier, distanceM, intervalTicks, precisionM }) => {
  it('an entity is drawn where it truly was two intervals ago, with an estimate of its velocity', () => {
    const { cluster, player, seen, trueX } = watchRunner(distanceM);
    for (let frame = 0; frame < 200; frame++) {
      cluster.run(10);
      const { drawnTick, velocity } = seen.net;
      const expectedX = trueX.get(Math.floor(drawnTick)) + (drawnTick % 1) * M_PER_TICK;
      expect(seen.net.tier).toBe(tier);
      expect(Math.abs(seen.body.position.x - expectedX)).toBeLessThanOrEqual(precisionM / 2 + 1e-6);
      expect(Math.abs(player.client.stats.serverTick + 0.5 - drawnTick - 2 * intervalTicks)).toBeLessThan(1);
      expect(Math.abs(velocity.x - 6)).toBeLessThanOrEqual((precisionM * 30) / intervalTicks + 1e-6);
    }
  });

  it('the view tells a load test the same position and age as it shows the game', () => {
    const { cluster, player, crate, seen } = watchRunner(distanceM);
    const { view } = player.core.replica;
    const remote = view.remotes.get(crate.id);
    const told = new Map([[remote.handle, [crate.id, remote.updatedTick]]]);
    view.onHandle = (handle, ...news) => told.set(handle, news);
    const position = { x: 0, y: 0, z: 0 };
    for (let frame = 0; frame < 60; frame++) {
      cluster.run(10);
      remote.drawPosition(position);
      expect(position).toEqual({ ...seen.body.position });
      expect(told.get(remote.handle)).toEqual([crate.id, seen.net.updatedTick]);
    }
  });

  it('it stops without overshooting, and sets off again without a jump', () => {
    const scene = watchRunner(distanceM);
    scene.isRunning = false;
    const stopping = film(scene, 400);
    expect(Math.min(...stepsOf(stopping))).toBeGreaterThanOrEqual(0);
    expect(Math.abs(stopping.at(-1) - scene.crate.body.position.x)).toBeLessThanOrEqual(precisionM / 2 + 1e-6);
    expect(scene.seen.net.velocity.x).toBe(0);
    scene.isRunning = true;
    const steps = stepsOf([stopping.at(-1), ...film(scene, 200)]);
    expect(Math.max(...steps)).toBeLessThan(0.09);
    expect(steps.at(-1)).toBeGreaterThan(0.04);
  });
});

it('a run is drawn smoothly through 10% loss and jitter', () => {
  const steps = stepsOf(film(watchRunner(10, { delayMs: 40, jitterMs: 20, loss: 0.1 }), 400));
  expect(Math.min(...steps)).toBeGreaterThan(0.05);
  expect(Math.max(...steps)).toBeLessThan(0.07);
});

it('a change of tier changes the pace for a moment, and never makes a jump', () => {
  const scene = watchRunner(200);
  const { cluster, crate, player, seen } = scene;
  for (const [watching, tier] of [
    [crate.id, 'near'],
    [null, 'far'],
  ]) {
    cluster.inWorld(() => (cluster.entityOf(player).cloak.watching = watching));
    const steps = stepsOf(film(scene, 300));
    expect(seen.net.tier).toBe(tier);
    // A far position is rounded to half a metre, so the first near one may lie a little behind it.
    expect(Math.min(...steps)).toBeGreaterThan(-0.02);
    expect(Math.max(...steps)).toBeLessThan(0.3);
  }
});

it.each([100, 200, 300, 400])('an entity that comes near %i ms later in the far sweep makes no jump either', (ms) => {
  const scene = watchRunner(200);
  const { cluster, crate, player } = scene;
  cluster.run(ms);
  cluster.inWorld(() => (cluster.entityOf(player).cloak.watching = crate.id));
  const steps = stepsOf(film(scene, 150));
  expect([Math.min(...steps) > 0, Math.max(...steps) < 0.3]).toEqual([true, true]);
});

it('a teleport is not drawn as a slide', () => {
  const scene = watchRunner(10);
  scene.cluster.inWorld(() => (scene.crate.body.position.x += 30));
  const steps = stepsOf(film(scene, 50));
  expect(steps.filter((step) => step > 0.1)).toEqual([expect.closeTo(30.2, 0)]);
});

it('an entity that has rested for 40,000 ticks moves when it is told to', () => {
  const cluster = new FeatureCluster();
  const [crate] = cluster.spawnCrates([{ z: 10 }]);
  const player = cluster.joinAt(0, 0, { frameMs: 33 });
  cluster.run(40_000 * (1000 / 30));
  cluster.inWorld(() => (crate.body.position.z = 11));
  cluster.run(300);
  expect(player.client.entities.get(crate.id).body.position.z).toBe(11);
});

it('an entity that comes near from a far tier that is seconds behind is not drawn catching up through them', () => {
  const cluster = new FeatureCluster({ rates: { interest: { viewDegrees: 360, far: { hz: 0.25 } } } });
  const [crate] = cluster.spawnCrates([{ x: -80, z: 200 }]);
  cluster.systems.push(() => (crate.body.position.x += M_PER_TICK));
  const player = cluster.joinAt(0, 0);
  cluster.run(20_000);
  const { net } = player.client.entities.get(crate.id);
  const lagTicks = () => player.client.stats.serverTick - net.drawnTick;
  expect(lagTicks()).toBeGreaterThan(150);
  cluster.inWorld(() => (cluster.entityOf(player).cloak.watching = crate.id));
  cluster.runUntil(() => net.tier === 'near');
  cluster.run(50);
  expect(lagTicks()).toBeLessThan(4);
});

it('a view that moves to an aoi that is behind the last one loses nothing', () => {
  const cluster = new FeatureCluster();
  const [crate] = cluster.spawnCrates([{ z: 10 }]);
  const player = cluster.joinAt(0, 0);
  const slow = cluster.startAoi();
  const receive = slow.core.receiveBus.bind(slow.core);
  const codec = new BusCodec('test', { publish() {}, drop() {} });
  // States alone are late, so the new view's first batch is of a tick that the client has had.
  slow.core.receiveBus = (bytes) =>
    codec.receive(bytes, ({ regionState }) =>
      cluster.scheduler.after(regionState ? 200 : 0, () => receive(bytes, slow.nowMs)),
    );
  cluster.run(1000);
  cluster.aois[0].drain();
  cluster.run(6000);
  expect([slow.core.gauges().viewers, player.client.entities.has(crate.id)]).toEqual([1, true]);
});
