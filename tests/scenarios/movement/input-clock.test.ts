import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster, samples, STILL } from '../support/feature-cluster.ts';

const TICK_MS = 1000 / 30;
const ROUGH = { delayMs: 40, jitterMs: 20, loss: 0.1 };

/** The most inputs that wait in a player's jitter buffer after a tick, and the share of ticks that had none. */
function watch(cluster, player, durationMs) {
  const { sessions, time } = cluster.region;
  const { inputs } = sessions.rows;
  const { row } = sessions.byEntity.get(player.client.self.id);
  const missed = inputs.missed(row);
  let depth = 0;
  for (let ms = 0; ms < durationMs; ms += 10) {
    cluster.run(10);
    while (inputs.has(row, time.tick + depth + 1)) depth++;
  }
  return { depth, missedShare: (inputs.missed(row) - missed) / (durationMs / TICK_MS) };
}

/** Loses three packets in a row, each way, about once a second. */
function addBursts(cluster, player) {
  const { link } = player;
  const burst = () => {
    player.link = { ...link, loss: 1 };
    cluster.scheduler.after(3 * TICK_MS, () => (player.link = link));
    cluster.scheduler.after(500 + 1000 * cluster.random.next(), burst);
  };
  burst();
}

describe('at 100 ms, with 20 ms of jitter', () => {
  it.each([
    { name: '10% loss', seed: 1, loss: 0.1, hasBursts: false },
    { name: '10% loss', seed: 2, loss: 0.1, hasBursts: false },
    { name: 'bursts of 3', seed: 1, loss: 0, hasBursts: true },
    { name: 'both', seed: 1, loss: 0.1, hasBursts: true },
    { name: 'both', seed: 2, loss: 0.1, hasBursts: true },
  ])('and $name, under 0.5% of inputs are missed (seed $seed)', ({ seed, loss, hasBursts }) => {
    const cluster = new FeatureCluster({ seed });
    const [rough, clean] = [{ ...ROUGH, loss }, { delayMs: 10 }].map((link) => cluster.joinAt(0, 0, { link }));
    if (hasBursts) addBursts(cluster, rough);
    let [frame, presses] = [0, 0];
    rough.input = () => ({ ...EAST, jump: ++frame % 23 === 0 && ++presses > 0 });
    cluster.run(10_000);
    const { missedShare } = watch(cluster, rough, 60_000);
    expect(missedShare).toBeLessThan(0.005);
    expect(watch(cluster, clean, 3000)).toEqual({ depth: expect.toBeOneOf([1, 2]), missedShare: 0 });
    rough.input = () => STILL;
    cluster.run(1000);
    expect(cluster.entityOf(rough).jumps.count).toBe(presses);
  });
});

it.each([0.01, 0.03, 0.06])('with a loss of %d and no jitter, few inputs are missed', (loss) => {
  const cluster = new FeatureCluster();
  const player = cluster.joinAt(0, 0, { link: { delayMs: 20, loss } });
  cluster.run(5000);
  expect(watch(cluster, player, 40_000).missedShare).toBeLessThan(0.005);
});

describe("a near player's input is acked within two ticks, and none is missed,", () => {
  it.each([
    ['when nothing is amiss', 1, () => undefined],
    [
      'when the gateway is 8 ms late for one tick in ten',
      10,
      ({ gateways: [gateway], scheduler }) => {
        scheduler.after(TICK_MS - 8, () => (gateway.status = 'paused'));
        scheduler.after(TICK_MS + 4, () => (gateway.status = 'running'));
      },
    ],
    [
      'when one input in forty is 25 ms late',
      40,
      ({ scheduler }, player) => {
        player.link = { delayMs: 28 };
        scheduler.after(TICK_MS, () => (player.link = { delayMs: 3 }));
      },
    ],
  ])('%s', (_name, everyTicks, disturb) => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { link: { delayMs: 3 } });
    player.frameMs = 8;
    cluster.systems.push(({ tick }) => void (tick % everyTicks === 0 && disturb(cluster, player)));
    cluster.run(6000);
    const { replica } = player.core;
    const missed = replica.missedInputs;
    // On average, the inputs that await their acks are as many as the ticks that each waits.
    const waiting = samples(cluster, 6000, () => replica.tick - replica.serverTick);
    expect(waiting.reduce((sum, count) => sum + count) / waiting.length).toBeLessThan(2);
    expect(replica.missedInputs).toBe(missed);
  });
});

describe('the buffer', () => {
  it('grows with the link, and shrinks again', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { link: { ...ROUGH, jitterMs: 100, loss: 0.25 } });
    cluster.run(8000);
    expect(watch(cluster, player, 10_000).depth).toBeGreaterThan(4);
    player.link = { delayMs: 40 };
    cluster.run(8000);
    expect(watch(cluster, player, 3000)).toEqual({ depth: expect.toBeOneOf([1, 2]), missedShare: 0 });
  });

  it("grows no further than the game's limit", () => {
    const cluster = new FeatureCluster({ handlers: { policy: { maxBufferMs: 33 } } });
    const player = cluster.joinAt(0, 0, { link: { ...ROUGH, jitterMs: 0, loss: 0.4 } });
    cluster.run(13_000);
    expect(watch(cluster, player, 3000).depth).toBeLessThanOrEqual(3);
  });
});

describe('within 2 s, a client is in step', () => {
  /** As when the process is stopped: it does nothing, and then reads all that has come. */
  function freeze(cluster, player, durationMs, clockRate) {
    const waiting = [];
    player.receive = (...datagram) => waiting.push(datagram);
    player.step = () => undefined;
    cluster.run(durationMs);
    delete player.receive;
    delete player.step;
    const { input, link } = player;
    Object.assign(player, { clockRate: clockRate * durationMs, input: undefined, link: { delayMs: 0 } });
    player.step();
    for (const datagram of waiting) player.receive(...datagram);
    Object.assign(player, { clockRate: 1, input, link });
  }

  it.each([
    ['after a clock that runs 0.1% fast', (cluster, player) => ((player.clockRate = 1.001), cluster.run(30_000))],
    ['after a clock that runs 0.1% slow', (cluster, player) => ((player.clockRate = 0.999), cluster.run(30_000))],
    ['after a pause of 3 s', (cluster, player) => freeze(cluster, player, 3000, 1)],
    ['after a sleep of 3 s, in which its clock stood still', (cluster, player) => freeze(cluster, player, 3000, 0)],
    [
      'after 1 frame a second',
      (cluster, player) => {
        player.frameMs = 1000;
        cluster.run(8000);
        player.frameMs = 16;
      },
    ],
    [
      'after 4 frames a second',
      (cluster, player) => {
        player.frameMs = 250;
        cluster.run(4000);
        player.frameMs = 16;
      },
    ],
    [
      'after 1 frame a second that blocks all else',
      (cluster, player) => {
        for (let frame = 0; frame < 8; frame++) {
          freeze(cluster, player, 990, 1);
          cluster.run(10);
        }
      },
    ],
  ])('%s', (_name, disturb) => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { link: { delayMs: 50 } });
    const other = cluster.joinAt(0, 5);
    cluster.run(4000);
    disturb(cluster, player);
    cluster.run(2000);
    const { drawnTick } = player.client.entities.get(other.client.self.id).net;
    expect(Math.abs(player.client.stats.serverTick - 1.5 - drawnTick)).toBeLessThan(1.5);
    expect(watch(cluster, player, 2000)).toEqual({ depth: expect.toBeOneOf([1, 2]), missedShare: 0 });
  });
});

describe('an idle player', () => {
  const policy = { idleKick: 1, idleSeconds: 5, idleBanSeconds: 20 };

  it('stays, unless the game says otherwise', () => {
    const cluster = new FeatureCluster({ handlers: { policy: { idleSeconds: 5 } } });
    const player = cluster.joinAt(0, 0);
    cluster.run(8000);
    expect(player.core.isInWorld).toBe(true);
  });

  it('is kicked, and banned for a while, but not one who moves or gives commands', () => {
    const cluster = new FeatureCluster({ handlers: { policy } });
    const idle = cluster.joinAt(0, 0, { account: 'ann' });
    const away = cluster.join();
    const mover = cluster.joinAt(0, 0, { input: () => (cluster.nowMs % 4000 < 100 ? EAST : STILL) });
    const talker = cluster.joinAt(0, 0);
    for (let i = 0; i < 4; i++) {
      void talker.client.commands.count({ number: i });
      cluster.run(2000);
    }
    expect([idle, away, mover, talker].map(({ core }) => core.disconnect?.reason)).toEqual([
      'idle',
      'idle',
      undefined,
      undefined,
    ]);
    const again = cluster.connect({ account: 'ann' });
    cluster.run(19_000);
    expect(again.core.disconnect.reason).toBe('banned');
    cluster.join({ account: 'ann' });
  });

  it('is not one whose inputs the servers have lost', () => {
    const cluster = new FeatureCluster({ handlers: { policy } });
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    cluster.gateways[0].isCutOff = true;
    cluster.run(8000);
    cluster.gateways[0].isCutOff = false;
    cluster.run(1500);
    expect(player.core.isInWorld).toBe(true);
  });
});

describe('a zone that falls behind', () => {
  function stall(cluster, stallMs, times) {
    for (let i = 0; i < times; i++) {
      cluster.zones[0].status = 'paused';
      cluster.run(stallMs);
      cluster.zones[0].status = 'running';
      cluster.run(20);
    }
  }

  it('catches up by a bounded amount, and says how it is doing', () => {
    const cluster = new FeatureCluster();
    const { core } = cluster.zones[0];
    const report = () => [core.hostHealth, cluster.counters.total('ticks_skipped') > 0];
    cluster.joinAt(0, 0, { link: { delayMs: 100, jitterMs: 100, loss: 0.3 } });
    cluster.run(3000);
    expect(report()).toEqual([0, false]);
    stall(cluster, 70, 20);
    expect(report()).toEqual([1, false]);
    stall(cluster, 400, 4);
    expect(report()).toEqual([2, false]);
    expect(cluster.counters.total('ticks_caught_up')).toBeGreaterThan(40);
    core.configure({ catchUpMs: 200 });
    stall(cluster, 400, 1);
    expect(report()).toEqual([2, true]);
    cluster.run(4500);
    expect(core.hostHealth).toBe(0);
  });
});
