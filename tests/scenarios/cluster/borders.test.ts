import { processSubject } from '@fraynet/bus';
import { CLEAN, TERRIBLE } from '@fraynet/transport/testing';
import { describe, expect, it, vi } from 'vitest';
import {
  EAST,
  FeatureCluster,
  LARGEST_MESSAGE_BYTES,
  QUARTERS,
  shuttle,
  STILL,
  watchGaps,
} from '../support/feature-cluster.ts';
import { onRegionState } from '../support/region-states.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const isWest = ({ bounds }) => bounds.maxX === 0 && bounds.minZ === 0;
const quarters = (options = {}) =>
  new FeatureCluster({ zones: 4, gateways: 2, aois: 2, ...options, rates: { ...QUARTERS, ...options.rates } });

describe('a player who crosses a border', () => {
  it.each([{}, { tickHz: 60, sendHz: 15 }])('100 times notices nothing, and nor do those who watch, at %o', (rates) => {
    const cluster = quarters({ rates });
    const runner = cluster.joinAt(-4, 100, { link: { delayMs: 40 } });
    const watchers = [-20, 20].map((x) => cluster.joinAt(x, 100));
    cluster.run(2000);
    const seen = [];
    for (const { client } of [runner, ...watchers]) client.onDespawn('player', ({ id }) => seen.push(id));
    const gaps = [runner, ...watchers].map((player) => watchGaps(cluster, player));
    const before = runner.client.stats;

    runner.input = shuttle();
    let longestStepM = 0;
    const drawn = watchers[0].client.entities.get(runner.client.self.id).body.position;
    for (let x = drawn.x; runner.client.stats.handoffs < before.handoffs + 100; x = drawn.x) {
      cluster.run(16);
      longestStepM = Math.max(longestStepM, Math.abs(drawn.x - x));
    }
    expect(seen).toEqual([]);
    expect(runner.client.stats).toMatchObject({ corrections: before.corrections, missedInputs: before.missedInputs });
    expect(Math.max(...gaps.map(({ longestMs }) => longestMs))).toBeLessThan(1000 / (rates.sendHz ?? 30) + 15);
    // At 6 m/s a frame is 10 cm.
    expect(longestStepM).toBeLessThan(0.15);
  });

  it('is not corrected though either zone stumbles, and each of its presses counts once', () => {
    const cluster = quarters();
    const pressed = { step: 0, systems: 0 };
    const runner = cluster.joinAt(-4, 100);
    cluster.systems.push(({ players }) => players.forEach(({ input }) => (pressed.systems += Number(input.jump))));
    cluster.run(2000);
    const run = shuttle();
    runner.input = (client) => ({ ...run(client), jump: cluster.nowMs % 400 < 16 });
    const before = runner.client.stats;
    for (let ms = 0; ms < 20_000; ms += 230) {
      const zone = cluster.zones[ms % 4];
      zone.status = 'paused';
      cluster.run(120);
      zone.status = 'running';
      cluster.run(109);
    }
    runner.input = () => STILL;
    cluster.run(500);
    expect(runner.client.stats.handoffs).toBeGreaterThan(10);
    expect(runner.client.stats.corrections).toBe(before.corrections);
    expect(pressed.systems).toBeGreaterThan(40);
    expect(cluster.entityOf(runner).jumps.count).toBe(pressed.systems);
  });

  it.each([1, 2, 3])(
    'has its commands and events once and in order, through every kind of loss, with seed %i',
    async (seed) => {
      const cluster = quarters({ seed });
      const runner = cluster.joinAt(0, 100, { account: 'ann', input: shuttle(), link: seed === 1 ? CLEAN : TERRIBLE });
      const heard = { news: [], replies: [] };
      runner.client.onEvent('news', ({ number }) => heard.news.push(number));
      cluster.run(500);
      cluster.bus.loss = 0.15;
      for (const number of upTo(200)) {
        cluster.inWorld((world) => world.emit('news', null, { number }), isWest);
        runner.client.commands.count({ number }).then((result) => heard.replies.push(result));
        await cluster.runAsync(70);
      }
      await cluster.runAsync(8000);
      expect(runner.client.stats.handoffs).toBeGreaterThan(8);
      expect(cluster.counted.get('ann')).toEqual(upTo(200));
      expect(heard).toEqual({ news: upTo(200), replies: upTo(200) });
    },
  );

  it('can send and be sent the largest message meanwhile', async () => {
    const cluster = quarters();
    const { client } = cluster.joinAt(0, 100, { input: shuttle() });
    const bytes = new Uint8Array(LARGEST_MESSAGE_BYTES).map((_, i) => i * 7);
    expect(Buffer.compare(await cluster.outcomeOf(client.commands.echo({ bytes }), 40_000), bytes)).toBe(0);
    expect(client.stats.handoffs).toBeGreaterThan(5);
  });

  it.each(upTo(8))(
    'and is hit and disconnects %i half-ticks into it is hurt once, and leaves no orphan',
    (halfTicks) => {
      const left = [];
      const cluster = quarters({ handlers: { onLeave: (_world, { entity }) => left.push(entity.purse.gold) } });
      const watcher = cluster.joinAt(-5, 100);
      const runner = cluster.joinAt(-1, 100, { account: 'ann', link: { delayMs: 1 } });
      const { id } = runner.client.self;
      cluster.run(1000);
      runner.input = () => EAST;
      cluster.runUntil(() => cluster.entityOf(runner).body.position.x > 2.6);
      cluster.run(16 * halfTicks);
      cluster.inWorld((world) => world.affect('tip', world.get(id), { gold: 5 }), isWest);
      runner.client.close();
      cluster.run(1000);
      expect(left).toEqual([5]);
      expect(cluster.savedPlayer('ann')).toMatchObject({ ended: 'left', components: { purse: { gold: 5 } } });
      expect(cluster.regions.map(({ entities }) => entities.get(id))).toEqual(Array(4).fill(undefined));
      expect(watcher.client.entities.size).toBe(0);
    },
  );

  it('by a teleport far beyond any ghost arrives, and sees what is there', () => {
    const cluster = quarters();
    const player = cluster.joinAt(-900, -900);
    const [crate] = cluster.spawnCrates([{ x: 900, z: 905 }]);
    cluster.run(4000);
    const gap = watchGaps(cluster, player);
    cluster.withEntity(player.client.self.id, (_world, { body }) => (body.position = { x: 900, y: 0, z: 900 }));
    cluster.run(600);
    expect([...player.client.entities.keys()]).toEqual([crate.id]);
    expect(gap.longestMs).toBeLessThan(200);
  });
});

describe('an entity that is handed off', () => {
  it('keeps its id, its server-only state and its timers, which can still be cancelled', () => {
    const paid = [];
    const pay = (world, entity, { gold }) => paid.push([gold, world.tick, world.owns(entity), entity.cloak.watching]);
    const cluster = quarters({ handlers: { timers: { pay } } });
    const { id, tick, doomed } = cluster.inWorld((world) => {
      const crate = world.spawn('crate', { body: { position: { x: 300, z: -300 } }, cloak: { watching: 77 } });
      world.after(1, 'pay', crate, { gold: 1 });
      return { id: crate.id, tick: world.tick, doomed: world.after(1, 'pay', crate, { gold: 2 }) };
    }, isWest);
    cluster.run(200);
    expect(cluster.regions.map(({ entities }) => entities.owned(id) !== undefined)).toEqual([
      false,
      true,
      false,
      false,
    ]);
    expect(cluster.withEntity(id, (world) => world.cancel(doomed))).toBe(true);
    cluster.run(1500);
    expect(paid).toEqual([[1, tick + 30, true, 77]]);
  });

  it('gets the outcome of a task that it began elsewhere', async () => {
    const outcomes = [];
    let finish;
    const done = (world, entity, outcome, data) => outcomes.push([world.owns(entity), outcome, data]);
    const cluster = quarters({
      handlers: { tasks: { appraise: { run: () => new Promise((r) => (finish = r)), done } } },
    });
    cluster.inWorld(
      (world) => world.start('appraise', world.spawn('crate', { body: { position: { x: 300 } } }), { item: 4 }),
      isWest,
    );
    cluster.run(10_000);
    finish(8);
    await cluster.runAsync(200);
    expect(outcomes).toEqual([[true, { ok: true, value: 8 }, { item: 4 }]]);
  });

  it('stays hidden all the way', () => {
    const cluster = quarters();
    const [thief, guard] = [cluster.joinAt(0, 100), cluster.joinAt(0, 105)];
    cluster.withEntity(thief.client.self.id, (_world, { cloak }) => (cloak.worn = 'fully'));
    cluster.run(500);
    const seen = [];
    guard.client.onSpawn('player', ({ id }) => seen.push(id));
    thief.input = shuttle();
    cluster.run(6000);
    expect(thief.client.stats.handoffs).toBeGreaterThan(2);
    expect(seen).toEqual([]);
  });

  it('waits where it is while the region that it has entered has no owner', () => {
    const cluster = quarters();
    const runner = cluster.joinAt(-1, 100);
    cluster.run(500);
    const gap = watchGaps(cluster, runner);
    cluster.store.failures = 1;
    cluster.zones.find(({ core }) => core.hosts.has(3)).status = 'killed';
    runner.input = () => EAST;
    cluster.run(3000);
    expect(gap.longestMs).toBeLessThan(100);
    cluster.store.failures = 0;
    cluster.runUntil(() => cluster.regions[3]?.sessions.byEntity.size === 1);
  });

  it.each([
    ['stays in view', 8, 0],
    ['goes out of view', 16, 1],
  ])('%s if its new region then stands still for %i s', (_what, stillSeconds, despawns) => {
    const cluster = quarters();
    const { client } = cluster.joinAt(-10, 100);
    const [{ id }] = cluster.spawnCrates([{ x: -5, z: 100 }]);
    cluster.run(2000);
    const onDespawn = vi.fn();
    client.onDespawn('crate', onDespawn);

    // The crate is sent east before anyone knows that the zone there has died. Without the store, none can take over.
    const handoffs = cluster.counters.total('handoffs');
    cluster.zones.find(({ core }) => core.hosts.has(3)).status = 'killed';
    cluster.withEntity(id, (_world, { body }) => (body.position.x = 5));
    cluster.runUntil(() => cluster.counters.total('handoffs') > handoffs);
    cluster.store.failures = 1;
    cluster.run(1000 * stillSeconds);
    expect(cluster.copiesOf(id)).toEqual([]);

    cluster.store.failures = 0;
    cluster.runUntil(() => client.entities.get(id)?.body.position.x === 5);
    expect(onDespawn).toHaveBeenCalledTimes(despawns);
  });
});

describe('a ghost', () => {
  function besideBorder() {
    const cluster = quarters();
    const [near, far] = cluster.spawnCrates([40, 70].map((x) => ({ x, z: 100 })));
    cluster.run(300);
    return { cluster, near: near.id, far: far.id };
  }

  it('is found by queries, with all its components, and goes when its entity does', () => {
    const { cluster, near } = besideBorder();
    cluster.withEntity(near, (_world, { cloak }) => (cloak.seer = true));
    cluster.run(100);
    const look = () =>
      cluster.inWorld((world) => {
        const found = world.within({ x: 0, y: 0, z: 100 }, 100);
        return [world.all('crate').size, ...found.map((ghost) => [ghost.id, world.owns(ghost), ghost.cloak.seer])];
      }, isWest);
    expect(look()).toEqual([0, [near, false, true]]);
    cluster.withEntity(near, (world, crate) => world.despawn(crate));
    cluster.run(70);
    expect(look()).toEqual([0]);
  });

  it.each([
    ['a write', (_world, ghost) => (ghost.look.name = 'mine')],
    ['despawn', (world, ghost) => world.despawn(ghost)],
    ['after', (world, ghost) => world.after(1, 'pay', ghost, { gold: 1 })],
    ['start', (world, ghost) => world.start('appraise', ghost, { item: 1 })],
  ])('refuses %s, and says what to do instead', (what, act) => {
    const { cluster, near } = besideBorder();
    expect(() => cluster.inWorld((world) => act(world, world.get(near)), isWest)).toThrow(
      `${what}: entity ${near} is a ghost, which another region owns; use world.affect()`,
    );
  });

  it.each([1, 2, 3])(
    'gets each effect exactly once, while it moves and the bus loses a fifth, with seed %i',
    (seed) => {
      const cluster = quarters({ seed });
      const circle = () => ({
        ...STILL,
        move: { x: Math.cos(cluster.nowMs / 1200), y: Math.sin(cluster.nowMs / 1200) },
      });
      const runner = cluster.joinAt(0, -7, { input: circle });
      const { id } = runner.client.self;
      let sent = 0;
      cluster.bus.loss = 0.2;
      cluster.systems.push((world) => world.get(id) && (sent++, world.affect('tip', world.get(id), { gold: 1 })));
      cluster.run(15_000);
      cluster.systems.length = 0;
      cluster.run(2000);
      runner.input = () => STILL;
      cluster.run(1000);
      expect(runner.client.stats.handoffs).toBeGreaterThan(3);
      expect(sent).toBeGreaterThan(1500);
      expect(cluster.entityOf(runner).purse.gold).toBe(sent);
    },
  );
});

it('events reach their audience on both sides of a border, once', () => {
  const cluster = quarters();
  const heard = [-10, 10, 45, 900].map((x) => {
    const { client } = cluster.joinAt(x, 100);
    const names = [];
    for (const name of ['shout', 'bang', 'flash', 'news']) client.onEvent(name, () => names.push(name));
    return names;
  });
  cluster.run(1000);
  cluster.inWorld((world) => {
    const crate = world.spawn('crate', { body: { position: { x: -1, z: 100 } } });
    for (const name of ['shout', 'bang']) world.emit(name, crate, { about: null });
    for (const name of ['flash', 'news']) world.emit(name, null, { number: 1 });
  }, isWest);
  cluster.run(500);
  const all = ['bang', 'flash', 'news', 'shout'];
  expect(heard.map((names) => names.sort())).toEqual([all, all, ['flash', 'news'], ['flash', 'news']]);
});

it.each([
  ['just before it', 0, 12_000],
  ['just after it, before its commit', 1, 4000],
])('onStart runs once in the whole world, even if its zone is lost %s', (_when, runs, recoveryMs) => {
  const onStart = vi.fn((world) =>
    [-300, 300].forEach((x) => world.spawn('crate', { body: { position: { x, z: x } } })),
  );
  const cluster = quarters({ handlers: { onStart } });
  cluster.runUntil(() => onStart.mock.calls.length === runs);
  cluster.zones.find(({ core }) => core.hosts.has(0)).status = 'killed';
  cluster.run(recoveryMs);
  expect(cluster.regions.map(({ entities }) => entities.store.size)).toEqual([1, 0, 0, 1]);
});

it('a process is sent only the traffic of the regions and viewers that it serves', () => {
  const cluster = quarters({ gateways: 1 });
  const players = [-900, 900].map((x) => cluster.joinAt(x, x));
  cluster.run(8000);
  const processes = [...cluster.aois, ...cluster.zones, ...cluster.gateways];
  for (const { heardSubjects } of processes) heardSubjects.clear();
  const statesTo = new Map();
  onRegionState(cluster, (subject, { region }) => statesTo.set(subject, new Set(statesTo.get(subject)).add(region)));
  cluster.run(1000);
  const heardBy = (some) =>
    some.map(({ heardSubjects }) => [...heardSubjects].filter((name) => name !== 'fraynet.presence').sort());
  expect(cluster.aois.map(({ id }) => [...statesTo.get(processSubject(id))]).sort()).toEqual([[0], [3]]);
  const busy = players.map(({ client }) => cluster.zoneOf(client.self.id));
  expect(heardBy(cluster.zones.filter((zone) => !busy.includes(zone)))).toEqual([[], []]);
});
