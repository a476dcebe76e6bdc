import { describe, expect, it } from 'vitest';
import { GOAL_X, PredictionCluster, RUN, RUN_SPEED, STAND } from '../support/prediction-cluster.ts';

/** A player at the origin, with a ball 3 m ahead. */
function kickOff(link, seed) {
  const cluster = new PredictionCluster(seed);
  const ball = cluster.inWorld((world) => world.spawn('ball', { body: { position: { x: 3 } } }));
  const player = cluster.joinAt(0, 0, { link, frameMs: 8 });
  cluster.run(3000);
  const log = [];
  for (const name of ['kicked', 'hopped', 'goal']) {
    player.client.onEvent(name, () => log.push(name));
    player.client.onCancel(name, () => log.push(`not ${name}`));
  }
  return { cluster, ball, player, log, seen: player.client.entities.get(ball.id) };
}

function film(cluster, frames, read) {
  const values = Array.from({ length: frames }, () => (cluster.run(8), read()));
  return values.slice(1).map((value, i) => value - values[i]);
}

describe('a predicted ball', () => {
  it('needs no correction for a player who is alone with it at 340 ms', () => {
    const { cluster, ball, player, log, seen } = kickOff({ delayMs: 170 });
    player.input = () => RUN;
    cluster.run(10_000);
    player.input = () => STAND;
    cluster.run(4000);
    expect(player.client.stats.corrections).toBe(0);
    expect(log.filter((name) => name === 'kicked')).toHaveLength(Math.round((ball.body.position.x - 3) / 12));
    expect(log.filter((name) => name !== 'kicked')).toEqual(['goal']);
    expect(ball.body.position.x).toBeGreaterThan(50);
    expect(seen.body).toEqual(ball.body);
  });

  it('moves, and fires its event, before the server has heard of the kick', () => {
    const { cluster, ball, player, log, seen } = kickOff({ delayMs: 170 });
    player.input = () => RUN;
    cluster.runUntil(() => seen.body.position.x > 3.5);
    expect([log, ball.body.position.x]).toEqual([['kicked'], 3]);
    expect(seen.net.velocity.x).toBeGreaterThan(10);
    expect(seen.net.drawnTick).toBeCloseTo(player.client.stats.tick, -0.5);
  });

  it('scores only on the word of the server', () => {
    const { cluster, ball, player, log, seen } = kickOff({ delayMs: 170 });
    player.input = () => RUN;
    cluster.runUntil(() => seen.body.position.x > GOAL_X);
    expect(log).not.toContain('goal');
    cluster.runUntil(() => log.includes('goal'));
    expect(ball.body.position.x).toBeGreaterThan(GOAL_X);
  });

  it('comes back to rest if it never moved, though the server has nothing to say of it', () => {
    const { cluster, ball, player, log } = kickOff({ delayMs: 170 });
    const other = cluster.joinAt(0, 0);
    player.input = () => STAND;
    cluster.inWorld((world) => (world.get(player.client.self.id).body.position.z = 20));
    cluster.run(1000);
    other.input = ({ self }) => (self.body.position.x < 1.2 ? RUN : STAND);
    cluster.run(3000);
    expect(log).toEqual(['kicked', 'not kicked']);
    expect(ball.body.position.x).toBe(3);
    expect(player.client.entities.get(ball.id).body).toEqual(ball.body);
  });

  it('is interpolated again once it has left the near tier', () => {
    const { cluster, ball, player, seen } = kickOff({ delayMs: 50 });
    cluster.inWorld(() => Object.assign(ball.roll, { speed: 40 }));
    cluster.run(3000);
    expect(seen.net.tier).toBe('mid');
    expect(seen.net.drawnTick).toBeLessThan(player.client.stats.serverTick);
  });
});

describe('another player', () => {
  it('is drawn in the present by its last input, and its presses are not repeated', () => {
    const cluster = new PredictionCluster();
    const [watcher, runner] = [0, 5].map((z) => cluster.joinAt(0, z, { link: { delayMs: 100 }, frameMs: 4 }));
    cluster.run(3000);
    let hops = 0;
    runner.input = () => ({ ...RUN, hop: hops++ === 0 });
    cluster.run(1000);
    const { corrections } = watcher.client.stats;
    cluster.run(2000);
    const seen = watcher.client.entities.get(runner.client.self.id);
    expect(Math.abs(seen.body.position.x - runner.client.self.body.position.x)).toBeLessThan(0.2);
    expect([seen.hops.count, watcher.client.stats.corrections]).toEqual([1, corrections]);
  });

  it('is eased back when it has stopped, and not thrown', () => {
    const cluster = new PredictionCluster();
    const [watcher, runner] = [0, 5].map((z) => cluster.joinAt(0, z, { link: { delayMs: 100 }, frameMs: 8 }));
    runner.input = () => RUN;
    cluster.run(3000);
    runner.input = () => STAND;
    const seen = watcher.client.entities.get(runner.client.self.id);
    const steps = film(cluster, 120, () => seen.body.position.x);
    const overshootM = -steps.filter((step) => step < 0).reduce((sum, step) => sum + step, 0);
    expect(overshootM).toBeGreaterThan(0.2 * RUN_SPEED);
    expect(-Math.min(...steps)).toBeLessThan(overshootM / 8);
    expect(seen.body.position.x).toBe(runner.client.self.body.position.x);
  });

  it.each([1, 2, 3])('converges with the ball after loss and jitter (seed %i)', (seed) => {
    const link = { delayMs: 60, jitterMs: 30, loss: 0.15 };
    const { cluster, ball, player, seen } = kickOff(link, seed);
    const other = cluster.joinAt(1, 0, { link });
    for (const each of [player, other]) each.input = () => (cluster.random.next() < 0.6 ? RUN : STAND);
    cluster.run(6000);
    for (const each of [player, other]) each.input = () => STAND;
    cluster.run(4000);
    expect(player.client.stats.corrections).toBeGreaterThan(0);
    expect(seen.body).toEqual(ball.body);
    expect(player.client.entities.get(other.client.self.id).body).toEqual(other.client.self.body);
  });
});

describe('a predicted event', () => {
  it('fires once, however often its tick is replayed, and not for those outside its audience', () => {
    const { cluster, player, log } = kickOff({ delayMs: 150 });
    const other = cluster.joinAt(0, 9, {
      input: () => ({ move: { x: 0, y: cluster.random.next() - 0.5 }, hop: true }),
    });
    let frame = 0;
    player.input = () => ({ ...STAND, hop: frame++ % 40 === 0 && frame < 400 });
    cluster.run(5000);
    expect(player.client.stats.corrections).toBeGreaterThan(100);
    expect(other.client.self.hops.count).toBeGreaterThan(100);
    expect(log).toEqual(Array(10).fill('hopped'));
  });

  it('is cancelled if the ball was not there after all', () => {
    const { cluster, ball, player, log, seen } = kickOff({ delayMs: 170 });
    player.input = () => RUN;
    cluster.runUntil(() => log.length > 0);
    cluster.inWorld(() => (ball.body.position.z = 10));
    cluster.run(2000);
    expect(log).toEqual(['kicked', 'not kicked']);
    expect(seen.body).toEqual(ball.body);
  });

  it('fires late if the client did not see it coming', () => {
    const { cluster, ball, log } = kickOff({ delayMs: 100 });
    cluster.inWorld((world) => world.emit('kicked', ball, { by: null }));
    cluster.run(1000);
    expect(log).toEqual(['kicked']);
  });
});

it('a step sees the entities that are not predicted too', () => {
  const cluster = new PredictionCluster();
  cluster.inWorld((world) => world.spawn('post', { body: { position: { x: 4 } } }));
  const player = cluster.joinAt(0, 0, { link: { delayMs: 100 } });
  cluster.run(2000);
  player.input = () => RUN;
  cluster.run(2000);
  expect(player.client.self.body.position.x).toBeCloseTo(2.9, 1);
  expect(player.client.stats.corrections).toBe(0);
});
