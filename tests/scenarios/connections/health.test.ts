import { CLEAN, CUT } from '@fraynet/transport/testing';
import { describe, expect, it } from 'vitest';
import { factsOf, FeatureCluster, QUARTERS, samples } from '../support/feature-cluster.ts';

const ALL_FINE = { latency: 'fine', stability: 'fine', updateRate: 'fine', host: 'fine' };
/** With each run of equal values cut to one. */
const changes = (values) => values.filter((value, i) => value !== values[i - 1]);
const story = (cluster, { client }, name, ms) => changes(samples(cluster, ms, () => client.health[name]));

function joined(options = {}, clusterOptions = {}) {
  const cluster = new FeatureCluster(clusterOptions);
  const player = cluster.joinAt(0, 0, options);
  cluster.run(2000);
  return { cluster, player };
}

it.each([0, 0.9])('the ping is the same at 15, 60 and 240 fps, with frames that block %f of the time', (share) => {
  const cluster = new FeatureCluster();
  const players = [67, 17, 4].map((frameMs) => cluster.joinAt(0, 0, { frameMs, link: { delayMs: 40 } }));
  for (const player of players) player.blockMs = Math.floor(share * player.frameMs);
  cluster.run(3000);
  const pings = samples(cluster, 3000, () => players.map(({ client }) => client.health.pingMs)).flat();
  expect(Math.min(...pings)).toBeGreaterThan(78.5);
  expect(Math.max(...pings)).toBeLessThan(81.5);
  for (const player of players) expect(Math.abs(factsOf(cluster, player).rttMs - 80)).toBeLessThanOrEqual(2);
  expect(players.map(({ client }) => client.health.fps)).toEqual([15, 59, 250].map((fps) => expect.closeTo(fps, -0.6)));
});

it('a longer route shows in the ping of a client whose frames block', () => {
  const { cluster, player } = joined({ frameMs: 71, link: { delayMs: 20 } });
  player.blockMs = 64;
  for (const delayMs of [70, 20]) {
    player.link = { delayMs };
    cluster.run(8000);
    expect(Math.abs(player.client.health.pingMs - 2 * delayMs)).toBeLessThan(15);
  }
});

it.each([
  [{}, {}],
  [{ link: { delayMs: 70 } }, { latency: 'yellow' }],
  [{ link: { delayMs: 140 } }, { latency: 'red' }],
  [{ link: { delayMs: 10, loss: 0.06 } }, { stability: 'yellow' }],
  [{ link: { delayMs: 10, loss: 0.25 } }, { stability: 'red' }],
  [{ frameMs: 50 }, { updateRate: 'yellow' }],
  [{ frameMs: 500 }, { updateRate: 'red' }],
])('%j shows as %j, and as nothing else', (options, levels) => {
  const { cluster, player } = joined(options);
  cluster.run(3000);
  expect(player.client.health).toMatchObject({ ...ALL_FINE, ...levels });
});

it('jitter counts against stability, by the thresholds that the game and then an operator set', () => {
  const handlers = { policy: { jitterYellowMs: 2 } };
  const { cluster, player } = joined({ link: { delayMs: 10, jitterMs: 20 } }, { handlers });
  expect(player.client.health.stability).toBe('yellow');
  cluster.zones[0].core.configure({ jitterYellowMs: 30 });
  expect(story(cluster, player, 'stability', 2000)).toEqual(['yellow', 'fine']);
});

it('a ping that hovers at a threshold does not flicker', () => {
  const { cluster, player } = joined({ link: { delayMs: 55, jitterMs: 9 } });
  expect(story(cluster, player, 'latency', 10_000).filter((level) => level === 'yellow')).toHaveLength(1);
  expect(player.client.health.latency).toBe('yellow');
});

it('silence is unstable at once, and is not blamed on the host', () => {
  const { cluster, player } = joined();
  player.link = CUT;
  expect(cluster.runUntil(() => player.client.health.stability === 'red')).toBeLessThan(300);
  expect(story(cluster, player, 'host', 3000)).toEqual(['fine']);
  player.link = CLEAN;
  expect(story(cluster, player, 'host', 12_000)).toEqual(['fine']);
  expect(player.client.health).toMatchObject(ALL_FINE);
});

describe('host health', () => {
  it("is the zone's own, and reaches all its players together and no others", () => {
    const cluster = new FeatureCluster({ rates: QUARTERS, zones: 2, gateways: 2 });
    const places = [-100, 100].flatMap((x) => [-100, 100, 101].map((z) => [x, z]));
    const players = places.map(([x, z]) => cluster.joinAt(x, z, { isLight: true }));
    for (const { core } of cluster.zones) core.configure({ rebalance: 0 });
    cluster.run(3000);
    const zone = cluster.zoneOf(players[0].client.self.id);
    const expected = players.map(({ client }) => (cluster.zoneOf(client.self.id) === zone ? 'yellow' : 'fine'));
    const levels = () => players.map(({ client }) => client.health.host);
    Object.defineProperty(zone.core, 'hostHealth', { get: () => 1, set: () => undefined });
    cluster.runUntil(() => levels().includes('yellow'), 300);
    cluster.run(35);
    expect(levels()).toEqual(expected);
    expect(expected).toContain('fine');
  });

  it.each([
    ['the zone is paused', ({ zones }, isOut) => (zones[0].status = isOut ? 'paused' : 'running')],
    ['the aoi is paused', ({ aois }, isOut) => (aois[0].status = isOut ? 'paused' : 'running')],
    ['the bus is away', ({ bus }, isOut) => (bus.loss = Number(isOut))],
  ])('is red while %s for 6 s, and the link is not blamed', (_, setOut) => {
    const { cluster, player } = joined();
    player.client.commands.count({ number: 1 }).catch(() => undefined);
    setOut(cluster, true);
    expect(cluster.runUntil(() => player.client.health.host === 'red')).toBeLessThan(800);
    const seen = samples(cluster, 6000, () => player.client.health);
    expect(changes(seen.map(({ host, stability, latency }) => [host, stability, latency].join()))).toEqual([
      'red,fine,fine',
    ]);
    setOut(cluster, false);
    cluster.runUntil(() => player.client.health.host === 'fine');
    expect([player.core.isInWorld, factsOf(cluster, player).budgetKbit]).toEqual([true, 256]);
  });
});

it("zones that disagree, as in a deploy, do not make a client's policy flap", () => {
  const { cluster, player } = joined({}, { rates: QUARTERS, zones: 2 });
  cluster.zones.forEach(({ core }, index) => core.configure({ rebalance: 0, pingYellowMs: 200 + index }));
  cluster.run(1500);
  const first = cluster.zones.findIndex(({ core }) => core.hosts.has(0));
  expect(changes(samples(cluster, 3000, () => player.core.health.policy.pingYellowMs))).toEqual([200 + first]);
});
