import { readNotice, writeClientRequest, writeNotice } from '@fraynet/transport';
import { CLEAN, CUT, TERRIBLE } from '@fraynet/transport/testing';
import { ban, kick } from '@fraynet/zone';
import { describe, expect, it } from 'vitest';
import { FeatureCluster, QUARTERS, shuttle, watchGaps } from '../support/feature-cluster.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i);

function withLeaves(options = {}) {
  const left = [];
  const onLeave = (_world, { account }, reason) => left.push(`${account} ${reason}`);
  return {
    left,
    cluster: new FeatureCluster({ rates: QUARTERS, zones: 2, gateways: 2, ...options, handlers: { onLeave } }),
  };
}

/** Joins as ann, and keeps a copy of the spare tokens, as a cheat would. */
function joinKeepingSpares(cluster) {
  const player = cluster.connect({ account: 'ann', gateway: 0 });
  const spares = [];
  const { onMessage } = player.core;
  player.core.onMessage = (bytes, ...rest) => {
    spares.push(...(readNotice(bytes)?.spares ?? []));
    onMessage.call(player.core, bytes, ...rest);
  };
  cluster.runUntil(() => spares.length > 0 && player.core.isInWorld);
  return { player, spares };
}

function useSpare(cluster, token) {
  const { core } = cluster.connect({ token });
  cluster.runUntil(() => core.connection.state === 'connected');
  core.connection.send(Uint8Array.of(0, 0), 2, 0);
  cluster.run(1000);
  return core.disconnect?.reason ?? 'let in';
}

describe('a session goes on with the same entity, and no reliable message lost or repeated', () => {
  const mishaps = {
    'its gateway dies': (cluster) => (cluster.gateways[0].status = 'killed'),
    'its gateway drains': (cluster) => cluster.gateways[0].drain(),
    'its gateway hangs': (cluster) => (cluster.gateways[0].status = 'paused'),
    'its address changes': (cluster, player) => cluster.changeAddress(player),
  };

  describe.each([CLEAN, TERRIBLE])('on a link with a delay of $delayMs ms', (link) => {
    it.each(Object.keys(mishaps))('when %s', async (mishap) => {
      const { cluster, left } = withLeaves();
      const player = cluster.joinAt(0, 100, { account: 'ann', gateway: 0, input: shuttle(), link });
      const { client } = player;
      const { id } = client.self;
      const heard = { news: [], replies: [] };
      client.onEvent('news', ({ number }) => heard.news.push(number));
      cluster.run(4000);
      const gap = watchGaps(cluster, player);
      for (const number of upTo(100)) {
        if (number === 30) mishaps[mishap](cluster, player);
        cluster.inWorld(
          (world) => world.emit('news', null, { number }),
          ({ bounds }) => bounds.maxX === 0 && bounds.maxZ === 0,
        );
        client.commands.count({ number }).then((result) => heard.replies.push(result));
        await cluster.runAsync(40);
      }
      cluster.gateways[0].status = cluster.gateways[0].status === 'paused' ? 'running' : cluster.gateways[0].status;
      await cluster.runAsync(8000);
      expect(heard).toEqual({ news: upTo(100), replies: upTo(100) });
      expect(cluster.counted.get('ann')).toEqual(upTo(100));
      expect([client.self.id, client.stats.resumes > 0, left]).toEqual([id, true, []]);
      expect(gap.longestMs).toBeLessThan(link === CLEAN ? 1600 : 4500);
    });
  });

  it.each([2940, 2970, 3000, 3030])('when the only gateway is killed, and is back after %i ms', (awayMs) => {
    const { cluster, left } = withLeaves({ gateways: 1 });
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    cluster.gateways[0].status = 'killed';
    cluster.run(awayMs);
    cluster.startGateway();
    cluster.run(20_000);
    expect([player.core.isInWorld, player.client.stats.resumes, left]).toEqual([true, 1, []]);
  });

  it('after ten minutes, by when its first spare tokens have expired', () => {
    const { cluster } = withLeaves({ rates: { tickHz: 10, sendHz: 5 }, zones: 1 });
    const player = cluster.joinAt(0, 0, { gateway: 0, frameMs: 100 });
    cluster.run(601_000);
    cluster.gateways[0].status = 'killed';
    cluster.run(6000);
    expect(player.core.isInWorld).toBe(true);
  });
});

it.each([1200, 3000, 4600])(
  'the timer of a connection that was cut %i ms before a resume does not end the session',
  (cutMs) => {
    const { cluster, left } = withLeaves();
    const player = cluster.joinAt(0, 0, { gateway: 0 });
    cluster.run(1000);
    cluster.changeAddress(player);
    player.link = CUT;
    cluster.run(cutMs);
    // The old gateway hears nothing of the resume, and times the old connection out.
    cluster.gateways[0].isCutOff = true;
    player.link = CLEAN;
    cluster.run(5500 - cutMs);
    cluster.gateways[0].isCutOff = false;
    cluster.run(20_000);
    expect(cluster.counters.total('disconnects_timed_out')).toBeGreaterThan(0);
    expect([player.core.isInWorld, left]).toEqual([true, []]);
  },
);

describe('a spare token is refused', () => {
  const zoneWith = (cluster, player) => cluster.zoneOf(player.client.self.id).core;
  const endings = {
    kicked: (cluster, player) => kick(zoneWith(cluster, player).hosts, 'ann', 'for camping', 0),
    banned: (cluster, player) => kick(zoneWith(cluster, player).hosts, 'ann', 'for cheating', 60),
    replaced: (cluster) => cluster.join({ account: 'ann', gateway: 1 }),
    left: (_cluster, player) => player.client.close(),
  };

  it('unless the session lasts', () => {
    const { cluster } = withLeaves();
    expect(useSpare(cluster, joinKeepingSpares(cluster).spares[1])).toBe('let in');
  });

  it.each(Object.keys(endings))('once the player has been %s, at any gateway, and after a crash too', (reason) => {
    const { cluster, left } = withLeaves({ zones: 3 });
    const { player, spares } = joinKeepingSpares(cluster);
    cluster.run(1500);
    const zone = cluster.zoneOf(player.client.self.id);
    endings[reason](cluster, player);
    cluster.runUntil(() => left.length > 0);
    expect(useSpare(cluster, spares[0])).toBe(reason);
    zone.status = 'killed';
    cluster.run(2500);
    expect(useSpare(cluster, spares[1])).toBe(reason);
    expect(player.core.disconnect.reason).toBe(reason);
  });
});

it('a banned client that has collected spares at three gateways soon holds no place with them', () => {
  const { cluster } = withLeaves({ gateways: 3, maxConnections: 5 });
  const { player, spares } = joinKeepingSpares(cluster);
  const connections = () => cluster.gateways.map(({ core }) => core.gauges().connections);
  // It asks for more all the time, and pretends to be told to move, so that each of its resumes earns it a new set.
  for (let round = 0; round < 80; round++) {
    const { connection } = player.core;
    if (connection.state === 'connected') connection.sendReliable(writeClientRequest({ kind: 'spares' }));
    const newest = spares.splice(-1);
    player.core.onMessage(writeNotice({ kind: 'spares', spares: newest, shouldMove: true }), false, 0);
    spares.splice(-1);
    cluster.run(250);
  }
  expect(player.client.stats.resumes).toBeGreaterThan(10);
  expect(player.client.stats.resumes).toBeLessThanOrEqual(3 * (10 + 10));
  kick(cluster.zoneOf(player.client.self.id).core.hosts, 'ann', 'for cheating', 600);
  cluster.run(1000);

  let most = 0;
  for (const token of spares.slice(-30)) {
    cluster.connect({ token });
    cluster.run(100);
    most = Math.max(most, ...connections());
  }
  expect(most).toBe(2);
  expect([0, 1, 2].map((gateway) => cluster.join({ gateway }).core.isInWorld)).toEqual([true, true, true]);
  cluster.run(11_000);
  expect(connections()).toEqual([1, 1, 1]);
});

it('a client whose link fails every 2.5 s for two minutes keeps its session, and then survives its gateway', () => {
  const { cluster, left } = withLeaves({ rates: { tickHz: 10, sendHz: 10 }, zones: 1 });
  const player = cluster.joinAt(0, 0, { gateway: 0 });
  for (let outage = 0; outage < 48; outage++) {
    cluster.run(1100);
    cluster.changeAddress(player);
    player.link = CUT;
    cluster.run(1400);
    player.link = CLEAN;
  }
  cluster.run(1500);
  cluster.gateways.find(({ core }) => core.playerFacts(player.account)).status = 'killed';
  cluster.run(8000);
  expect([player.core.isInWorld, player.client.stats.resumes > 40, left]).toEqual([true, true, []]);
});

it('a ban keeps an account out until it ends or is lifted', () => {
  const { cluster } = withLeaves();
  const tryLogin = () => {
    const { core } = cluster.connect({ account: 'ann' });
    cluster.run(1000);
    return core.disconnect ?? 'let in';
  };
  const banFor = (seconds) => {
    const { core } = cluster.zones[0];
    const job = core.jobs.start(ban(core, 'ann', seconds));
    cluster.run(100);
    expect(job.isOver).toBe(true);
  };
  const { client } = cluster.joinAt(0, 0, { account: 'ann' });
  cluster.withEntity(client.self.id, (world, entity) => world.playerOf(entity).kick('cool off', { banSeconds: 3 }));
  cluster.run(100);
  expect(tryLogin()).toEqual({
    reason: 'banned',
    detail: expect.stringMatching(/^the account is banned for another [34] s$/),
  });
  banFor(600);
  cluster.run(3000);
  expect(tryLogin().reason).toBe('banned');
  banFor(0);
  expect(tryLogin()).toBe('let in');
});

it('of two connections that reach a session before one tick, only the later says what it has been given', () => {
  const cluster = new FeatureCluster();
  const player = cluster.joinAt(0, 0);
  const heard = [];
  player.client.onEvent('news', ({ number }) => heard.push(number));
  cluster.run(500);
  const { traffic } = cluster.zones[0].core.hosts.get(0);
  const session = cluster.region.sessions.byEntity.get(player.client.self.id);
  traffic.region.reconnect(session, session.generation);
  for (const number of [1, 2, 3]) cluster.inWorld((world) => world.emit('news', null, { number }));
  for (const have of [session.outbox.next - 1, 0]) traffic.arrive({ type: 'attach', entity: session.entity.id, have });
  cluster.run(300);
  expect(heard).toEqual([1, 2, 3]);
});
