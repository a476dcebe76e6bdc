import { viewDifferences } from '@fraynet/testing';
import { CUT } from '@fraynet/transport/testing';
import { component, defineGame, q } from 'fraynet';
import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster, STILL } from '../support/feature-cluster.ts';

const otherGame = defineGame({
  entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
  input: {},
  step() {},
});

/** A cluster that notes who left, and why. */
function withLeaves(options = {}) {
  const left = [];
  const onLeave = (_world, { account }, reason) => left.push(`${account} ${reason}`);
  return { left, cluster: new FeatureCluster({ ...options, handlers: { onLeave, ...options.handlers } }) };
}

describe('a session ends with the same typed reason on both sides', () => {
  it('when the player leaves', async () => {
    const { cluster, left } = withLeaves();
    const [leaver, stayer] = ['ann', 'bob'].map((account) => cluster.joinAt(0, 0, { account }));
    cluster.run(200);
    const gone = [];
    stayer.client.onDespawn('player', ({ look }) => gone.push(look.name));
    leaver.client.close();
    cluster.run(200);
    expect(await leaver.client.closed).toMatchObject({ reason: 'left' });
    expect(left).toEqual(['ann left']);
    expect(gone).toEqual(['ann']);
    expect(cluster.aois[0].core.gauges()).toMatchObject({ viewers: 1, mirrored_entities: 1 });
  });

  it('when the game kicks it', () => {
    const { cluster, left } = withLeaves();
    const player = cluster.joinAt(0, 0, { account: 'ann' });
    cluster.inWorld((world) => world.playerOf(cluster.entityOf(player)).kick('for camping'));
    cluster.run(200);
    expect(player.core.disconnect).toEqual({ reason: 'kicked', detail: 'for camping' });
    expect(left).toEqual(['ann kicked']);
  });

  it('when the game turns it away as it joins', () => {
    const cluster = new FeatureCluster({ handlers: { onJoin: (_world, player) => player.kick('banned') } });
    const player = cluster.connect();
    cluster.run(500);
    expect(player.core.disconnect).toEqual({ reason: 'kicked', detail: 'banned' });
    expect(player.core.replica).toBeUndefined();
  });

  it.each([0, 1])('when the account logs in again, at gateway %i', (gateway) => {
    const { cluster, left } = withLeaves({ gateways: 2 });
    cluster.bus.loss = 0.1;
    const first = cluster.joinAt(0, 0, { account: 'ann', gateway: 0 });
    const second = cluster.joinAt(0, 0, { account: 'ann', gateway });
    cluster.run(8000);
    expect(first.core.disconnect?.reason).toBe('replaced');
    expect(second.core.isInWorld).toBe(true);
    expect(left).toEqual(['ann replaced']);
    expect(cluster.region.entities.store.size).toBe(1);
  });

  it('when the link is cut, and its commands do not hang', async () => {
    const { cluster, left } = withLeaves();
    const player = cluster.joinAt(0, 0, { account: 'ann' });
    player.link = CUT;
    const pending = player.client.commands.count({ number: 1 });
    cluster.run(4500);
    expect(player.core.isInWorld).toBe(true);
    cluster.run(1500);
    expect(player.core.disconnect?.reason).toBe('timed-out');
    expect(left).toEqual(['ann timed-out']);
    await expect(pending).rejects.toMatchObject({ reason: 'outcome-unknown' });
    await expect(player.client.commands.count({ number: 2 })).rejects.toMatchObject({ reason: 'not-connected' });
  });

  it('when the client has another version of the game', () => {
    const { cluster, left } = withLeaves();
    const player = cluster.connect({ account: 'ann', game: otherGame });
    cluster.run(500);
    expect(player.core.disconnect).toEqual({
      reason: 'schema-mismatch',
      detail: expect.stringContaining(cluster.region.layout.hash),
    });
    expect(left).toEqual([]);
  });

  it('when the game sends more than the client can take, and others play on', () => {
    const { cluster, left } = withLeaves();
    const [swamped, other] = ['ann', 'bob'].map((account) => cluster.joinAt(0, 0, { account }));
    const entity = cluster.entityOf(swamped);
    cluster.systems.push((world) => world.emit('blob', entity, { bytes: new Uint8Array(50_000) }));
    cluster.run(2000);
    expect(swamped.core.disconnect?.reason).toBe('backlog');
    expect(left).toEqual(['ann backlog']);
    expect(other.core.isInWorld).toBe(true);
  });

  it('when the last gateway shuts down', () => {
    const { cluster, left } = withLeaves();
    const player = cluster.joinAt(0, 0, { account: 'ann' });
    cluster.gateways[0].drain();
    cluster.run(200);
    expect(player.core.disconnect?.reason).toBe('server-shutdown');
    expect(left).toEqual(['ann server-shutdown']);
  });
});

describe('commands', () => {
  it('are refused past their rate, and allowed again later', async () => {
    const cluster = new FeatureCluster();
    const { client } = cluster.joinAt(0, 0);
    const send = () =>
      client.commands.rare().then(
        () => 'ok',
        ({ reason }) => reason,
      );
    const burst = [send(), send(), send()];
    cluster.run(600);
    const later = [send(), send()];
    cluster.run(200);
    expect(await Promise.all([...burst, ...later])).toEqual(['ok', 'ok', 'rate-limited', 'ok', 'rate-limited']);
  });

  it('with bad data, or too many at once, are refused before they are sent', async () => {
    const cluster = new FeatureCluster();
    const { client } = cluster.joinAt(0, 0, { account: 'ann' });
    await expect(client.commands.count({ number: -1 })).rejects.toThrow(
      'count.number must be a whole number from 0 to 1000000, not -1',
    );
    const sent = Array.from({ length: 256 }, (_, number) => client.commands.count({ number }));
    await expect(client.commands.count({ number: 256 })).rejects.toMatchObject({ reason: 'too-many-pending' });
    cluster.run(1000);
    expect(await Promise.all(sent)).toEqual(cluster.counted.get('ann'));
  });

  it('run once when a client sends one twice, and garbage is counted', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { account: 'ann' });
    const countNine = Uint8Array.of(2, 0, 0, 9, 0, 0);
    for (const bytes of [countNine, countNine, Uint8Array.of(3, 0, 99), Uint8Array.of(4, 0, 0, 255, 255, 255)])
      player.core.connection.sendReliable(bytes);
    cluster.run(300);
    expect(cluster.counted.get('ann')).toEqual([9]);
    expect(cluster.counters.dropped('command-duplicate')).toBe(1);
    expect(cluster.counters.dropped('command-malformed')).toBe(2);
    expect(player.core.isInWorld).toBe(true);
  });

  it('are answered after the events that they caused', async () => {
    const count = (world, _player, { number }) => (world.emit('news', null, { number }), number);
    const cluster = new FeatureCluster({ handlers: { commands: { count } } });
    const { client } = cluster.joinAt(0, 0);
    const order = [];
    client.onEvent('news', () => order.push('event'));
    cluster.run(100);
    cluster.players[0].core.command('count', { number: 1 }, () => order.push('reply'));
    cluster.run(200);
    expect(order).toEqual(['event', 'reply']);
  });
});

it('an event from onJoin waits for the listeners that the game adds before its first update', () => {
  const cluster = new FeatureCluster({ handlers: { onJoin: (world) => world.emit('gossip', null, { number: 4 }) } });
  const player = cluster.join();
  cluster.run(1000);
  const heard = [];
  player.client.onEvent('gossip', ({ number }) => heard.push(number));
  player.input = () => STILL;
  cluster.run(20);
  expect(heard).toEqual([4]);
});

it('a client gives up with a reason when there is no aoi', () => {
  const cluster = new FeatureCluster({ aois: 0 });
  const player = cluster.connect();
  cluster.run(21_000);
  expect(player.core.disconnect).toEqual({ reason: 'no-response', detail: expect.stringContaining('no zone and aoi') });
  expect(cluster.region.sessions.byEntity.size).toBe(0);
});

describe('when a service fails', () => {
  it('viewers move to another aoi, and see nothing flicker', () => {
    const cluster = new FeatureCluster({ aois: 2 });
    const [doomed] = cluster.spawnCrates(cluster.scatter(300, 60));
    const players = [0, 1, 2, 3].map((x) => cluster.joinAt(x, 0));
    cluster.run(2000);
    expect(cluster.aois.map(({ core }) => core.gauges().viewers)).toEqual([4, 0]);
    const despawned = [];
    for (const { client } of players) client.onDespawn('crate', ({ id }) => despawned.push(id));

    cluster.aois[0].status = 'killed';
    cluster.inWorld((world) => world.despawn(doomed));
    cluster.run(6000);
    expect(despawned).toEqual(players.map(() => doomed.id));
    for (const player of players) expect(viewDifferences(cluster.region, player.core)).toEqual([]);
  });

  it.each(['aois', 'gateways', 'zones'])(
    'a pause of one of the %s for 3 s drops nobody, and play goes on',
    async (role) => {
      const cluster = new FeatureCluster();
      cluster.spawnCrates(cluster.scatter(50, 60));
      const player = cluster.joinAt(0, 0, { input: () => EAST });
      cluster.run(1000);
      cluster[role][0].status = 'paused';
      const reply = player.client.commands.count({ number: 3 });
      cluster.run(3000);
      cluster[role][0].status = 'running';
      cluster.run(4000);
      const { missedInputs } = player.client.stats;
      player.input = () => STILL;
      cluster.run(2000);
      expect(await reply).toBe(3);
      expect(player.client.stats.missedInputs).toBe(missedInputs);
      expect(viewDifferences(cluster.region, player.core)).toEqual([]);
    },
  );

  it('an aoi that has missed more than the zone remembers gets everything again', () => {
    const cluster = new FeatureCluster();
    const [doomed] = cluster.spawnCrates(cluster.scatter(50, 60));
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    const completeStates = cluster.counters.total('complete_states');
    cluster.bus.loss = 1;
    cluster.inWorld((world) => world.despawn(doomed));
    cluster.run(8000);
    cluster.bus.loss = 0;
    cluster.run(5000);
    expect(cluster.counters.total('complete_states')).toBeGreaterThan(completeStates);
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
  });

  it("a dead gateway's players leave the world", () => {
    const { cluster, left } = withLeaves();
    cluster.joinAt(0, 0, { account: 'ann' });
    cluster.gateways[0].status = 'killed';
    cluster.run(16_000);
    expect(left).toEqual(['ann session-lost']);
    expect(cluster.aois[0].core.gauges()).toMatchObject({ viewers: 0, mirrored_entities: 0 });
  });

  it('a dead zone with no standby ends the sessions, and no command hangs', async () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0);
    cluster.zones[0].status = 'killed';
    const pending = player.client.commands.count({ number: 1 });
    cluster.run(16_000);
    expect(player.core.disconnect?.reason).toBe('session-lost');
    await expect(pending).rejects.toMatchObject({ reason: 'outcome-unknown' });
  });

  it.each([0, 1])('a new zone is followed though the store has lost its epoch, after %i takeovers', (takeovers) => {
    const cluster = new FeatureCluster();
    for (let zone = 0; zone <= takeovers; zone++) {
      cluster.spawnCrates([{ z: 5 }]);
      cluster.zones[zone].status = 'killed';
      if (zone === takeovers) cluster.store.entries.clear();
      cluster.startZone();
      cluster.run(17_000);
    }
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
  });

  it('datagrams too small for the game are named in the log', () => {
    const cluster = new FeatureCluster({ maxDatagramBytes: 512 });
    cluster.joinAt(0, 0);
    const errors = cluster.logLines.filter(({ level }) => level === 'error');
    expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('--max-datagram-bytes')]);
  });

  it('an outage of the bus is no reason for a takeover', () => {
    const cluster = new FeatureCluster();
    const standby = cluster.startZone();
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    cluster.bus.loss = 1;
    cluster.run(6000);
    cluster.bus.loss = 0;
    cluster.run(5000);
    expect(standby.core.states).toEqual([]);
    expect(player.core.isInWorld).toBe(true);
  });

  it('an aoi with another game says so once, and is given no viewers', () => {
    const cluster = new FeatureCluster();
    const stranger = cluster.startAoi(otherGame);
    for (let i = 0; i < 3; i++) cluster.joinAt(0, 0);
    expect(stranger.core.gauges().viewers).toBe(0);
    expect(cluster.logLines.filter(({ level }) => level === 'error').map(({ message }) => message)).toEqual([
      expect.stringContaining('--game'),
    ]);
  });
});
