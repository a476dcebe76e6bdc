import { manifestCodec } from '@fraynet/store';
import { VirtualCluster } from '@fraynet/testing';
import { component, defineGame, q, timer } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster, QUARTERS, shuttle, STILL, watchGaps } from '../support/feature-cluster.ts';

const regionsByZone = ({ zones }) =>
  zones.filter(({ status }) => status !== 'killed').map(({ core }) => core.states.length);

/** Players who run across the borders, on two of each service. */
function crowded(options = {}) {
  const cluster = new FeatureCluster({ rates: QUARTERS, zones: 2, gateways: 2, aois: 2, ...options });
  const players = [-20, -12, -6, 6, 12, 20].map((z) => cluster.joinAt(0, z, { input: shuttle(5 + Math.abs(z) / 10) }));
  cluster.run(3000);
  const despawns = [];
  for (const { client } of players) client.onDespawn('player', ({ id }) => despawns.push(id));
  const gaps = players.map((player) => watchGaps(cluster, player));
  const ids = players.map(({ client }) => client.self.id);
  return {
    cluster,
    players,
    despawns,
    longestGapMs: () => Math.max(...gaps.map(({ longestMs }) => longestMs)),
    expectAllPlaying() {
      for (const player of players) player.input = () => STILL;
      cluster.run(1000);
      expect(players.map(({ core }) => core.disconnect)).toEqual(players.map(() => undefined));
      expect(players.map(({ client }) => client.self.id)).toEqual(ids);
      expect(ids.map((id) => cluster.copiesOf(id).length)).toEqual(ids.map(() => 1));
      for (const player of players) expect(player.client.self.body).toEqual(cluster.entityOf(player).body);
    },
  };
}

describe('while players play', () => {
  it('regions move to zones that join, with no correction', () => {
    const { cluster, players, despawns, longestGapMs, expectAllPlaying } = crowded({ zones: 1 });
    const corrections = () => players.map(({ client }) => client.stats.corrections);
    const before = corrections();
    cluster.startZone();
    cluster.run(8000);
    expect(regionsByZone(cluster).every((count) => count > 0)).toBe(true);
    expect(corrections()).toEqual(before);
    expect(longestGapMs()).toBeLessThan(200);
    expect(despawns).toEqual([]);
    expectAllPlaying();
  });

  it('a busy region gets a zone to itself, unless an operator has turned balancing off', () => {
    const cluster = new FeatureCluster({ rates: QUARTERS, zones: 2 });
    for (const { core } of cluster.zones) core.configure({ rebalance: 0 });
    cluster.spawnCrates(Array(100).fill({ x: 500, z: 500 }));
    cluster.run(8000);
    expect(regionsByZone(cluster)).toEqual([2, 2]);
    for (const { core } of cluster.zones) core.configure({ rebalance: 1 });
    cluster.spawnCrates(Array(60).fill({ x: 500, z: -500 }));
    cluster.run(8000);
    expect(cluster.zones.map(({ core }) => [1, 3].filter((region) => core.hosts.has(region)).length)).toEqual([1, 1]);
  });

  it('viewers spread to an aoi that joins', () => {
    const cluster = new FeatureCluster();
    for (let x = 0; x < 30; x++) cluster.joinAt(x, 0, { isLight: true });
    cluster.startAoi();
    cluster.run(3000);
    expect(cluster.aois[1].core.gauges().viewers).toBeGreaterThanOrEqual(10);
  });

  it('every service can be restarted in turn, and no command is even in doubt', async () => {
    const { cluster, players, despawns, longestGapMs, expectAllPlaying } = crowded();
    const replies = [];
    const start = {
      gateways: () => cluster.startGateway(),
      zones: () => cluster.startZone(),
      aois: () => cluster.startAoi(),
    };
    for (const [role, startOne] of Object.entries(start)) {
      for (const process of [...cluster[role]]) {
        process.drain();
        while (process.status !== 'killed') {
          replies.push(...players.map(({ client }) => client.commands.count({ number: replies.length })));
          cluster.run(50);
        }
        startOne();
        cluster.run(1500);
      }
    }
    expectAllPlaying();
    expect(await Promise.all(replies)).toHaveLength([...cluster.counted.values()].flat().length);
    expect(longestGapMs()).toBeLessThan(500);
    expect(despawns).toEqual([]);
    expect(cluster.counters.total('takeovers')).toBe(0);
  });

  it.each(['zones', 'aois', 'gateways'])('one of the %s can be killed', (role) => {
    const { cluster, despawns, longestGapMs, expectAllPlaying } = crowded();
    cluster[role][0].status = 'killed';
    cluster.run(6000);
    expectAllPlaying();
    expect(longestGapMs()).toBeLessThan(2000);
    expect(despawns).toEqual([]);
  });

  it('the only zone can be restarted', async () => {
    const { cluster, players, expectAllPlaying } = crowded({ zones: 1 });
    cluster.zones[0].drain();
    cluster.runUntil(() => cluster.zones[0].status === 'killed');
    const reply = players[0].client.commands.count({ number: 7 });
    cluster.run(4000);
    cluster.startZone();
    expect(await cluster.outcomeOf(reply)).toBe(7);
    cluster.run(2000);
    expectAllPlaying();
  });

  it('a zone that was paused for 10 s finds itself fenced, and writes nothing', () => {
    const { cluster, longestGapMs, expectAllPlaying } = crowded();
    const [sleeper] = cluster.zones;
    for (const { core } of cluster.zones) core.configure({ rebalance: 0, saveEverySeconds: 1 });
    sleeper.status = 'paused';
    cluster.run(10_000);
    const written = [];
    cluster.store.onWrite = (key, writer) => writer === sleeper && written.push(key);
    sleeper.status = 'running';
    cluster.run(3000);
    expect([written, sleeper.core.hosts.size]).toEqual([[], 0]);
    expect(longestGapMs()).toBeLessThan(2000);
    expectAllPlaying();
  });

  it('a zone that was cut off, and ran on, changes nothing when it is back', () => {
    const { cluster, players, expectAllPlaying } = crowded();
    const zombie = cluster.zoneOf(players[0].client.self.id);
    for (const { core } of cluster.zones) core.configure({ rebalance: 0, saveEverySeconds: 1 });
    zombie.isCutOff = true;
    cluster.run(5000);
    const written = [];
    cluster.store.onWrite = (key, writer) => writer === zombie && written.push(key);
    zombie.isCutOff = false;
    cluster.run(4000);
    expect([written, zombie.core.hosts.size]).toEqual([[], 0]);
    expectAllPlaying();
  });

  /** A region has been taken over, but its old owner passed a herald's news on to a player until it died, just now. */
  function heardFromOldOwner() {
    const cluster = new FeatureCluster({ rates: QUARTERS, zones: 5 });
    const [{ id: herald }] = cluster.spawnCrates([{ x: 300, z: 300 }]);
    const player = cluster.joinAt(-5, 300);
    const heard = [];
    player.client.onEvent('news', ({ number }) => heard.push(number));
    cluster.systems.push((world) => world.get(herald) && world.emit('news', null, { number: world.tick }));
    cluster.run(3000);
    // The herald's zone and the gateway go on with the old owner, and do not hear of the new one.
    const old = cluster.zoneOf(player.client.self.id);
    const heir = cluster.zones.find(({ core }) => core.states.length === 0);
    const loyal = [cluster.zoneOf(herald), old, ...cluster.gateways, ...cluster.aois];
    cluster.bus.isParted = (from, to) => (from === old ? !loyal.includes(to) : from === heir && loyal.includes(to));
    cluster.run(2500);
    expect(heir.core.states).toHaveLength(1);
    cluster.systems.pop();
    cluster.run(200);
    old.status = 'killed';
    return { cluster, player, heard, heir, heraldsZone: loyal[0] };
  }

  it('an event for everyone that an old owner passed on after a takeover is not heard again at the next border', () => {
    const { cluster, player, heard, heraldsZone } = heardFromOldOwner();
    cluster.bus.isParted = undefined;
    player.input = () => EAST;
    cluster.run(5000);
    expect(cluster.zoneOf(player.client.self.id)).toBe(heraldsZone);
    expect(heard).toEqual([...new Set(heard)]);
    expect(heard.length).toBeGreaterThan(150);
  });

  it('nor is it if the game moves the player over that border before its client has reached the new owner', () => {
    const { cluster, player, heard, heir, heraldsZone } = heardFromOldOwner();
    const { id } = player.client.self;
    cluster.bus.isParted = (from, to) => from === heir && cluster.gateways.includes(to);
    cluster.withEntity(id, (_world, { body }) => (body.position.x = 20));
    cluster.runUntil(() => cluster.copiesOf(id).length === 1 && cluster.zoneOf(id) === heraldsZone);
    cluster.bus.isParted = undefined;
    cluster.run(3000);
    expect(player.client.self.body.position.x).toBe(20);
    expect(heard).toEqual([...new Set(heard)]);
    expect(heard.length).toBeGreaterThan(150);
  });

  it('NATS can be away for 5 s, and come back to one process after another', () => {
    const { cluster, expectAllPlaying } = crowded();
    const processes = [...cluster.zones, ...cluster.gateways, ...cluster.aois];
    for (const process of processes) process.isCutOff = true;
    cluster.run(5000);
    for (const process of processes) {
      process.isCutOff = false;
      cluster.run(process === processes[0] ? 1500 : 100);
    }
    cluster.run(3000);
    expectAllPlaying();
    expect(cluster.counters.total('takeovers')).toBe(0);
  });

  it('the store can be away for 8 s, and play goes on with no handoffs', () => {
    const { cluster, players, longestGapMs, expectAllPlaying } = crowded();
    const { handoffs } = players[0].client.stats;
    cluster.store.failures = 1;
    cluster.run(8000);
    expect(players[0].client.stats.handoffs).toBeLessThanOrEqual(handoffs + 1);
    cluster.store.failures = 0;
    cluster.run(8000);
    expect(players[0].client.stats.handoffs).toBeGreaterThan(handoffs + 2);
    expect(longestGapMs()).toBeLessThan(300);
    expectAllPlaying();
  });
});

describe('when a zone dies', () => {
  it('the least loaded survivor takes over, or the next if that cannot', () => {
    for (const isBestHung of [false, true]) {
      const cluster = new FeatureCluster({ zones: 3 });
      const [owner, best, next] = cluster.zones;
      expect(regionsByZone(cluster)).toEqual([1, 0, 0]);
      // It goes on beaconing, but its calls to the store are never answered.
      const ask = cluster.store.ask.bind(cluster.store);
      cluster.store.ask = (process, ...rest) => (process === best && isBestHung) || ask(process, ...rest);
      owner.status = 'killed';
      expect(cluster.runUntil(() => cluster.isWhole)).toBeLessThan(isBestHung ? 1700 : 1200);
      expect([best, next].map(({ core }) => core.states.length)).toEqual(isBestHung ? [0, 1] : [1, 0]);
    }
  });

  it.each([0, 300, 600, 900])(
    '%i ms into a second, at most a second and a bit is lost, and no id is used again',
    (ms) => {
      const cluster = new FeatureCluster({ zones: 2 });
      const spawned = [];
      cluster.systems.push((world) => spawned.push(world.spawn('crate').id));
      cluster.run(2000 + ms);
      cluster.zones[0].status = 'killed';
      const count = spawned.length;
      cluster.runUntil(() => spawned.length > count);
      expect(count + 1 - cluster.region.entities.store.size).toBeLessThanOrEqual(33);
      cluster.run(2000);
      expect(new Set(spawned).size).toBe(spawned.length);
    },
  );

  it('a pending command rejects as outcome-unknown, a pending task fails, and later ones work', async () => {
    const outcomes = [];
    const appraise = {
      run: () => new Promise(() => undefined),
      done: (_world, _entity, outcome) => outcomes.push(outcome),
    };
    const cluster = new FeatureCluster({ zones: 2, handlers: { tasks: { appraise } } });
    const { client } = cluster.joinAt(0, 0, { account: 'ann' });
    cluster.withEntity(client.self.id, (world, entity) => world.start('appraise', entity, { item: 1 }));
    cluster.run(1500);
    expect(await cluster.outcomeOf(client.commands.count({ number: 1 }))).toBe(1);
    cluster.zones[0].status = 'killed';
    expect(await cluster.outcomeOf(client.commands.count({ number: 2 }))).toBe('outcome-unknown');
    expect(await cluster.outcomeOf(client.commands.count({ number: 3 }))).toBe(3);
    expect(cluster.counted.get('ann')).toEqual([1, 3]);
    expect(outcomes).toEqual([{ ok: false, error: 'its zone was lost' }]);
  });

  it('a player whose join was never stored plays on, as a new entity', async () => {
    const cluster = new FeatureCluster({ zones: 2 });
    cluster.run(500);
    const ask = cluster.store.ask.bind(cluster.store);
    cluster.store.ask = (process, request, done) =>
      (request.bucket === 'journals' && process === cluster.zones[0]) || ask(process, request, done);
    const player = cluster.joinAt(5, 5);
    const { id } = player.client.self;
    cluster.zones[0].status = 'killed';
    cluster.run(3000);
    expect(player.client.self.id).not.toBe(id);
    expect(cluster.entityOf(player).body).toEqual(player.client.self.body);
    expect(await cluster.outcomeOf(player.client.commands.count({ number: 1 }))).toBe(1);
  });

  it.each(['the source', 'the target', 'both'])(
    'just after a handoff, and it is %s, the entity lives on once',
    (which) => {
      for (const afterMs of [0, 2, 40, 500]) {
        const cluster = new FeatureCluster({ rates: QUARTERS, zones: 5 });
        const [{ id }] = cluster.spawnCrates([{ x: -300, z: 300 }]);
        cluster.run(2100);
        const [source, target] = [2, 3].map((region) => cluster.zones.find(({ core }) => core.hosts.has(region)));
        cluster.withEntity(id, (_world, { body }) => (body.position.x = 300));
        cluster.run(afterMs);
        if (which !== 'the target') source.status = 'killed';
        if (which !== 'the source') target.status = 'killed';
        for (let ms = 0; ms < 3000; ms += 10) {
          cluster.run(10);
          expect(cluster.copiesOf(id).length).toBeLessThan(2);
        }
        expect(cluster.copiesOf(id)).toHaveLength(1);
      }
    },
  );
});

describe('the stored world', () => {
  const position = q.vec3({ step: 0.1 });
  const player = { body: component({ position }) };
  const base = { input: {}, step() {} };

  function stop(cluster) {
    for (const process of [...cluster.gateways, ...cluster.zones, ...cluster.aois]) process.drain();
    cluster.runUntil(() => cluster.zones.every(({ status }) => status === 'killed'));
  }

  it('comes back after a full stop, with its timers paused meanwhile', () => {
    const paid = [];
    const cluster = new FeatureCluster({
      rates: QUARTERS,
      zones: 2,
      handlers: { timers: { pay: () => paid.push(cluster.nowMs) } },
    });
    const crates = cluster.spawnCrates(cluster.scatter(40, 400));
    const names = crates.map(({ look }) => look.name);
    cluster.run(1500);
    cluster.withEntity(crates[0].id, (world, crate) => world.after(5, 'pay', crate, { gold: 1 }));
    stop(cluster);
    cluster.run(60_000);
    cluster.startZone();
    cluster.runUntil(() => cluster.isWhole);
    const startMs = cluster.nowMs;
    cluster.run(6000);
    expect(crates.flatMap(({ id }) => cluster.copiesOf(id).map(({ look }) => look.name))).toEqual(names);
    expect(paid.map((atMs) => Math.round((atMs - startMs) / 1000))).toEqual([
      expect.toSatisfy((s) => s === 4 || s === 5),
    ]);
    expect(cluster.counters.total('takeovers')).toBe(0);
  });

  it('opens after the game has added, removed and reordered fields, and says what it drops or narrows', () => {
    const before = defineGame({
      ...base,
      entities: {
        player,
        chest: {
          ...player,
          loot: component({ gold: q.uint({ max: 999 }), curse: q.bool(), sort: q.enum(['oak', 'iron']) }),
        },
        trap: player,
      },
      timers: { rot: timer({ by: q.uint({ max: 9 }), why: q.string({ max: 9 }) }), spring: timer() },
    });
    const after = defineGame({
      ...base,
      entities: {
        chest: {
          loot: component({ sort: q.enum(['gilt', 'iron']), gems: q.uint({ max: 9 }), gold: q.uint({ max: 1e12 }) }),
          ...player,
        },
        player,
      },
      timers: { rot: timer({ why: q.string({ max: 20 }) }) },
    });
    const rotted = [];
    const onStart = (world) => {
      world.after(2, 'spring', world.spawn('trap'));
      const chest = world.spawn('chest', {
        body: { position: { x: 7 } },
        loot: { gold: 500, curse: true, sort: 'iron' },
      });
      world.after(2, 'rot', chest, { by: 3, why: 'damp' });
    };
    const cluster = new VirtualCluster({
      server: defineServer(before, { onStart, timers: { rot() {}, spring() {} } }),
    });
    cluster.run(100);
    stop(cluster);
    const rot = (_world, { body, loot }, data) => rotted.push({ x: body.position.x, ...loot, ...data });
    cluster.startZone(defineServer(after, { timers: { rot } }));
    cluster.run(4000);
    expect(rotted).toEqual([{ x: 7, sort: 'iron', gems: 0, gold: 500, why: 'damp' }]);
    expect(cluster.logLines.flatMap(({ fields }) => fields.field ?? []).sort()).toEqual([
      'entities.chest.loot.curse',
      'entities.chest.loot.sort',
      'entities.trap',
      'timers.rot.by',
      'timers.spring',
    ]);
  });

  it('of 5 MB is written in chunks, restored whole, and leaves no old chunks behind', () => {
    const blob = component({ bytes: q.bytes({ max: 5000 }) }, { upTo: 'server' });
    const game = defineGame({ ...base, entities: { player, rock: { ...player, blob } } });
    const noise = (world) => new Uint8Array(5000).map(() => world.random() * 256);
    const onStart = (world) =>
      Array.from({ length: 1000 }, () => world.spawn('rock', { blob: { bytes: noise(world) } }));
    const cluster = new VirtualCluster({ server: defineServer(game, { onStart }), zones: 2 });
    const rocks = () => Buffer.concat([...cluster.region.entities.byKind[1]].map((rock) => rock.blob.bytes));
    cluster.run(1200);
    const before = rocks();
    expect(manifestCodec.decode(cluster.store.entries.get('regions/0').value).chunkCount).toBe(6);
    cluster.zones[0].status = 'killed';
    cluster.run(1500);
    expect(Buffer.compare(rocks(), before)).toBe(0);
    cluster.zones[1].drain();
    cluster.startZone();
    cluster.run(2500);
    const chunks = [...cluster.store.entries.keys()].filter((key) => key.startsWith('checkpoints/'));
    expect(new Set(chunks.map((key) => key.split('-')[1]))).toEqual(new Set(['2']));
  });

  it('is kept and reported where it is damaged, while the other regions run, until it is deleted', () => {
    const cluster = new FeatureCluster({ rates: QUARTERS });
    cluster.run(1000);
    stop(cluster);
    const stored = () => manifestCodec.decode(cluster.store.entries.get('regions/1').value).checkpoint;
    stored()[40] ^= 1;
    const damaged = stored().slice();
    for (const start of ['startZone', 'startGateway', 'startAoi']) cluster[start]();
    cluster.run(1000);
    const player = cluster.joinAt(500, 500, { gateway: 0 });
    cluster.run(12_000);
    expect(cluster.regions.map(({ region }) => region)).toEqual([0, 2, 3]);
    expect(cluster.logLines.find(({ level }) => level === 'error')).toMatchObject({
      message: 'cannot take a region: what is stored is damaged, and is kept',
      fields: { region: 1, reason: 'the checkpoint fails its checksum' },
    });
    expect([stored(), player.core.isInWorld]).toEqual([damaged, true]);
    cluster.store.entries.delete('regions/1');
    cluster.runUntil(() => cluster.isWhole, 12_000);
  });
});
