import { Bottleneck } from '@fraynet/testing';
import { TERRIBLE } from '@fraynet/transport/testing';
import { describe, expect, it } from 'vitest';
import {
  crowdedCluster,
  factsOf,
  FeatureCluster,
  kbitDown,
  samples,
  STILL,
  watchGaps,
} from '../support/feature-cluster.ts';

const LINK = { delayMs: 25 };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const budgets = (cluster, player, ms) => samples(cluster, ms, () => factsOf(cluster, player).budgetKbit);

/** Emits a reliable event ten times a second, and notes how old each is on arrival, and own state every 10 ms. */
function watchAges(cluster, player) {
  let ages = { own: [], reliable: [] };
  const ageMs = (tick) => ((cluster.region.time.tick - tick) * 1000) / 30;
  cluster.systems.push((world) => world.tick % 3 === 0 && world.emit('news', null, { number: 0 }));
  player.client.onEvent('news', (_, tick) => ages.reliable.push(ageMs(tick)));
  return (durationMs) => {
    ages = { own: [], reliable: [] };
    ages.own = samples(cluster, durationMs, () => ageMs(player.client.stats.serverTick));
    return { worstMs: Math.max(...ages.own, ...ages.reliable), messages: ages.reliable.length };
  };
}

describe('a link that is cut to 64 kbit/s for 10 s', () => {
  it.each([
    { queue: 'deep', queueMs: 3000, onsetMs: 550 },
    { queue: 'shallow', queueMs: 100, onsetMs: 350 },
  ])('with a $queue queue keeps what matters flowing, harms no other, and recovers', ({ queueMs, onsetMs }) => {
    const { cluster, player } = crowdedCluster({ link: LINK });
    const other = cluster.joinAt(1, 1, { link: LINK, isLight: true });
    const watch = watchAges(cluster, player);
    const before = watch(1000);
    const cutMs = cluster.nowMs;
    expect(kbitDown(player, cutMs - 1000, cutMs)).toBeGreaterThan(230);

    player.bottleneck = new Bottleneck(64, queueMs);
    // What was sent before the first late ack could come back has to get through.
    const [onset, settled] = [watch(1000), watch(9000)];
    expect(onset.worstMs - before.worstMs).toBeLessThan(onsetMs);
    expect(settled.worstMs - before.worstMs).toBeLessThan(250);
    expect(onset.messages + settled.messages).toBeGreaterThanOrEqual(98);
    expect(kbitDown(player, cutMs, cluster.nowMs)).toBeGreaterThan(50);
    expect(kbitDown(other, cutMs, cluster.nowMs)).toBeGreaterThan(230);
    expect(other.client.health).toMatchObject({ latency: 'fine', stability: 'fine', host: 'fine' });

    player.bottleneck = undefined;
    cluster.run(3000);
    expect(kbitDown(player, cluster.nowMs - 200, cluster.nowMs)).toBeGreaterThan(0.8 * 256);
  });

  it('is found by loss alone where nothing queues', () => {
    const { cluster, player } = crowdedCluster({ link: LINK });
    const gap = watchGaps(cluster, player);
    player.bottleneck = new Bottleneck(64, 0);
    expect(mean(budgets(cluster, player, 6000))).toBeLessThan(100);
    expect(gap.longestMs).toBeLessThan(300);
  });

  it('costs far detail first', () => {
    const { cluster, player } = crowdedCluster({ link: LINK });
    const records = () => ['near', 'far'].map((tier) => cluster.counters.total(`${tier}_records`));
    const perSecond = () => {
      const before = records();
      cluster.run(2000);
      return records().map((count, tier) => (count - before[tier]) / 2);
    };
    const [near, far] = perSecond();
    player.bottleneck = new Bottleneck(64, 3000);
    cluster.run(1000);
    const [nearLeft, farLeft] = perSecond();
    expect(farLeft).toBeGreaterThan(0);
    expect(nearLeft / near).toBeGreaterThan(farLeft / far);
  });
});

it.each([{ ...LINK, loss: 0.1 }, { ...LINK, loss: 0.25 }, TERRIBLE])('random faults leave the budget: %o', (link) => {
  const { cluster, player } = crowdedCluster({ link });
  expect(mean(budgets(cluster, player, 6000))).toBeGreaterThan(0.8 * 256);
  expect(factsOf(cluster, player).lossPercent).toBeGreaterThan(50 * link.loss);
});

it.each([{ delayMs: 50 }, { delayMs: 200 }, { delayMs: 25, jitterMs: 80 }])(
  'a change of route to %o is not taken for a queue for long',
  (link) => {
    // About one run in fifteen takes a stretch of the jitter for a queue again, so one seed would test its luck.
    const measured = [1, 2, 3].flatMap((seed) => {
      const { cluster, player } = crowdedCluster({ link: LINK }, { seed });
      player.link = link;
      cluster.run(4000);
      return budgets(cluster, player, 2000);
    });
    expect(mean(measured)).toBeGreaterThan(0.8 * 256);
  },
);

it.each(['zones', 'aois', 'gateways'])('a pause of the %s is not held against a link', (role) => {
  const cluster = new FeatureCluster();
  const player = cluster.joinAt(0, 0, { link: LINK });
  cluster.run(2000);
  const before = factsOf(cluster, player);
  cluster[role][0].status = 'paused';
  cluster.run(800);
  cluster[role][0].status = 'running';
  const after = samples(cluster, 2000, () => factsOf(cluster, player));
  expect(Math.min(...after.slice(20).map(({ budgetKbit }) => budgetKbit))).toBe(256);
  expect(Math.max(...after.map(({ rttMs }) => rttMs))).toBeLessThanOrEqual(before.rttMs + 1);
  expect(Math.max(...after.map(({ jitterMs, lossPercent }) => jitterMs + lossPercent))).toBeLessThanOrEqual(1);
});

describe('a client that asks for less', () => {
  const lastSeconds = (cluster, player, seconds) => {
    const fromMs = cluster.nowMs;
    cluster.run(1000 * seconds);
    const hz = player.received.filter(({ atMs }) => atMs > fromMs).length / seconds;
    return { hz, kbit: kbitDown(player, fromMs, cluster.nowMs) };
  };

  it('gets it from the start, after a resume, and no longer once it lifts the limit', () => {
    const { cluster, player } = crowdedCluster({ limits: { sendHz: 12, budgetKbit: 64 }, gateway: 0 }, { gateways: 2 });
    const expectLimited = () => {
      const { hz, kbit } = lastSeconds(cluster, player, 5);
      expect([hz, kbit <= 64, kbit > 55]).toEqual([10, true, true]);
      expect(player.client.health).toMatchObject({ stability: 'fine', host: 'fine' });
    };
    expectLimited();
    cluster.gateways[0].status = 'killed';
    cluster.run(3000);
    expectLimited();
    player.client.limit({});
    cluster.run(500);
    expect(lastSeconds(cluster, player, 1)).toEqual({ hz: 30, kbit: expect.closeTo(240, -1.6) });
  });

  it('misses no unreliable event and no change, and is never given more than the server allows', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { input: () => STILL });
    const [crate] = cluster.spawnCrates([{ x: 5 }]);
    player.client.limit({ sendHz: 5, budgetKbit: 5000 });
    const heard = [];
    player.client.onEvent('flash', ({ number }, tick) => heard.push([number, tick]));
    cluster.run(500);
    const emitted = Array.from({ length: 20 }, (_, number) =>
      cluster.inWorld((world) => {
        crate.body.position.z = number;
        world.emit('flash', null, { number });
        return [number, world.tick];
      }),
    );
    cluster.run(1000);
    expect(heard).toEqual(emitted);
    expect(player.client.entities.get(crate.id).body.position.z).toBeCloseTo(19);
    expect(factsOf(cluster, player)).toMatchObject({ sendHz: 5, budgetKbit: 256 });
  });

  it('is refused nonsense by the library, and by the gateway', () => {
    const cluster = new FeatureCluster();
    const { client, core } = cluster.joinAt(0, 0);
    expect(() => client.limit({ sendHz: 1 })).toThrow('sendHz is 1; it must be a whole number from 5 to 240');
    expect(() => client.limit({ budgetKbit: NaN })).toThrow('budgetKbit is NaN');
    expect(() => client.limit({ rate: 10 })).toThrow('there is no limit "rate"');
    for (const bytes of [
      [0, 1, 1, 0, 0, 0, 0],
      [0, 1, 0, 1, 0, 0, 0],
      [0, 1],
      [0, 9],
    ])
      core.connection.sendReliable(Uint8Array.from(bytes));
    cluster.run(200);
    expect([cluster.counters.dropped('request-malformed'), core.isInWorld]).toEqual([4, true]);
  });
});
