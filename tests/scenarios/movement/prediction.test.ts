import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster, SPEED, STILL } from '../support/feature-cluster.ts';

/** Weaves about, and jumps now and then. */
function restless(cluster) {
  return () => {
    const angle = cluster.nowMs / 300 + Math.sin(cluster.nowMs / 70);
    return { move: { x: Math.sin(angle), y: Math.cos(angle) }, yaw: angle, jump: cluster.random.next() < 0.05 };
  };
}

describe('on a clean link', () => {
  it.each([
    { tickHz: 30, sendHz: 30, rttMs: 2, frameMs: 16 },
    { tickHz: 30, sendHz: 30, rttMs: 100, frameMs: 4 },
    { tickHz: 30, sendHz: 30, rttMs: 500, frameMs: 16 },
    { tickHz: 30, sendHz: 30, rttMs: 60, frameMs: 50 },
    { tickHz: 60, sendHz: 15, rttMs: 100, frameMs: 16 },
    { tickHz: 120, sendHz: 60, rttMs: 200, frameMs: 16 },
    { tickHz: 10, sendHz: 10, rttMs: 40, frameMs: 16 },
  ])('prediction is never corrected at $tickHz Hz, $sendHz sends, $rttMs ms RTT and $frameMs ms frames', (setup) => {
    const { tickHz, sendHz, rttMs, frameMs } = setup;
    const cluster = new FeatureCluster({ rates: { tickHz, sendHz } });
    const player = cluster.joinAt(0, 0, { input: restless(cluster), link: { delayMs: rttMs / 2 }, frameMs });
    cluster.run(15_000);
    player.input = () => STILL;
    cluster.run(1500);

    expect(player.client.stats).toMatchObject({ corrections: 0, missedInputs: 0 });
    expect(player.client.stats.rttMs).toBeCloseTo(rttMs, -1);
    expect(player.client.self.jumps.count).toBeGreaterThan(5);
    expect(player.client.self.jumps).toEqual(cluster.entityOf(player).jumps);
    expect(player.client.self.body).toEqual(cluster.entityOf(player).body);
  });

  it('the player moves on the next tick, long before the server has heard of it', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { link: { delayMs: 200 } });
    cluster.run(3000);
    player.input = () => EAST;
    cluster.run(100);
    expect(player.client.self.body.position.x).toBeGreaterThan(0);
    expect(cluster.entityOf(player).body.position.x).toBe(0);
  });

  it('the client settles just far enough ahead for its inputs to be a tick early', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { link: { delayMs: 50 }, frameMs: 2 });
    cluster.run(6000);
    const aheadMs = (player.client.stats.tick - cluster.region.time.tick) * (1000 / 30);
    expect(aheadMs).toBeGreaterThanOrEqual(50);
    expect(aheadMs).toBeLessThanOrEqual(50 + 2 * (1000 / 30));
  });

  it('own movement is drawn on every frame, between ticks', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: () => EAST, frameMs: 5 });
    cluster.run(5000);
    for (let frame = 0; frame < 100; frame++) {
      const { x } = player.client.self.body.position;
      cluster.run(5);
      expect(player.client.self.body.position.x - x).toBeCloseTo(SPEED * 0.005, 2);
    }
  });

  it('a press between two ticks is applied once', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { frameMs: 2 });
    cluster.run(1000);
    let frame = 0;
    player.input = () => ({ ...STILL, jump: frame++ % 53 === 0 && frame < 53 * 20 });
    cluster.run(3000);
    expect(cluster.entityOf(player).jumps.count).toBe(20);
  });
});

describe('when the server disagrees', () => {
  it('the client rolls back once, and replays its inputs from there', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: () => EAST, link: { delayMs: 100 } });
    cluster.run(4000);
    cluster.inWorld(() => (cluster.entityOf(player).body.position.z = 500));
    cluster.runUntil(() => player.client.self.body.position.z === 500, 300);

    // Without the replay it would be back where the server was half a round trip ago.
    expect(player.client.self.body.position.x).toBeGreaterThan(cluster.entityOf(player).body.position.x);
    cluster.run(2000);
    expect(player.client.stats.corrections).toBe(1);
  });

  it('a change to what the step never writes is no correction', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: () => EAST });
    cluster.run(1000);
    cluster.inWorld(() => (cluster.entityOf(player).purse.gold = 7));
    cluster.run(200);
    expect(player.client.self.purse.gold).toBe(7);
    expect(player.client.stats.corrections).toBe(0);
  });
});

describe('the jitter buffer', () => {
  it('fills a lost datagram from the history in the next', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: restless(cluster), link: { delayMs: 30 } });
    cluster.run(4000);
    for (let losses = 0; losses < 40; losses++) {
      const sent = player.sent.length;
      player.link = { delayMs: 30, loss: 1 };
      cluster.runUntil(() => player.sent.length > sent);
      player.link = { delayMs: 30 };
      cluster.run(210);
    }
    expect(player.client.stats).toMatchObject({ corrections: 0, missedInputs: 0 });
  });

  it('holds controls through a short gap, lets go in a long one, and never repeats a press', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: () => ({ ...EAST, jump: true }) });
    cluster.run(4000);
    player.link = { delayMs: 10, loss: 1 };
    cluster.runUntil(() => cluster.counters.total('missed_inputs') > 0);
    const { body, jumps } = cluster.entityOf(player);
    const before = { x: body.position.x, jumps: jumps.count };
    cluster.run(2000);
    expect(jumps.count).toBe(before.jumps);
    expect(body.position.x - before.x).toBeCloseTo(SPEED * 0.25, 0);
  });

  it('gives a client that sends inputs at twice the rate no more speed', () => {
    const cluster = new FeatureCluster();
    const honest = cluster.joinAt(0, 0);
    const cheat = cluster.joinAt(0, 0);
    cluster.run(1000);
    honest.input = cheat.input = () => EAST;
    // Its clock runs double, and it hears nothing that could correct that.
    cheat.clockRate = 2;
    cheat.frameMs = 4;
    const replica = cheat.core.replica!;
    const own = replica.own.bind(replica);
    replica.own = (feedback, mask, lanes) => own({ ...feedback, inputTick: 0 }, mask, lanes);
    cluster.run(100);
    const start = [honest, cheat].map((player) => ({
      x: cluster.entityOf(player).body.position.x,
      sent: player.sent.length,
    }));
    cluster.run(3000);

    const [honestRun, cheatRun] = [honest, cheat].map((player, i) => ({
      metres: cluster.entityOf(player).body.position.x - start[i].x,
      datagrams: player.sent.length - start[i].sent,
    }));
    expect(cheatRun.datagrams).toBeGreaterThan(1.9 * honestRun.datagrams);
    expect(honestRun.metres).toBeCloseTo(3 * SPEED, 1);
    expect(cheatRun.metres).toBeLessThanOrEqual(honestRun.metres + 1e-9);
  });
});

describe('the clock', () => {
  it.each([
    ['a rise in latency', (player) => (player.link = { delayMs: 200 })],
    ['a clock that runs 1% slow', (player) => (player.clockRate = 0.99)],
    ['a clock that runs 1% fast', (player) => (player.clockRate = 1.01)],
  ])('is back in step after %s', (_name, disturb) => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: restless(cluster) });
    cluster.run(3000);
    disturb(player);
    cluster.run(3000);
    const { missedInputs, corrections } = player.client.stats;
    cluster.run(20_000);
    expect(player.client.stats).toMatchObject({ missedInputs, corrections });
    // The clock goes by reports up to 10 s old, in which 1% comes to three ticks.
    expect(player.client.stats.tick - cluster.region.time.tick).toBeLessThan(player.link.delayMs / 33 + 3 + 3);
  });

  it('starts afresh when the server has overtaken it', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0);
    cluster.run(3000);
    player.clockRate = 0;
    cluster.run(200);
    player.clockRate = 1;
    player.input = () => EAST;
    cluster.run(1000);
    expect(cluster.entityOf(player).body.position.x).toBeGreaterThan(0.7 * SPEED);
  });

  it('survives a game loop that stops for ten seconds', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: () => EAST });
    cluster.run(2000);
    player.input = undefined;
    cluster.run(10_000);
    expect(player.client.self.body).toEqual(cluster.entityOf(player).body);
    player.input = restless(cluster);
    cluster.run(1000);
    const { missedInputs, corrections } = player.client.stats;
    cluster.run(3000);
    expect(player.client.stats).toMatchObject({ missedInputs, corrections });
    expect(player.core.isInWorld).toBe(true);
  });
});

it('sends four ticks in each datagram, both ways, at 60 ticks and 15 sends a second', () => {
  const cluster = new FeatureCluster({ rates: { tickHz: 60, sendHz: 15 } });
  const player = cluster.joinAt(0, 0, { input: () => EAST, frameMs: 4 });
  const heard = { tingles: [] as number[], news: 0 };
  player.client.onEvent('tingle', (_data, tick) => heard.tingles.push(tick));
  player.client.onEvent('news', () => heard.news++);
  cluster.systems.push((world) => {
    world.emit('tingle', cluster.entityOf(player));
    world.emit('news', null, { number: 1 });
  });
  cluster.run(4000);
  const before = { sent: player.sent.length, received: player.received.length, news: heard.news };
  heard.tingles = [];
  cluster.run(4000);

  expect(player.sent.length - before.sent).toBe(60);
  expect(player.received.length - before.received).toBe(60);
  expect(heard.news - before.news).toBe(240);
  expect(heard.tingles).toEqual(Array.from({ length: 240 }, (_, i) => heard.tingles[0] + i));
  expect(player.client.stats.missedInputs).toBe(0);
});
