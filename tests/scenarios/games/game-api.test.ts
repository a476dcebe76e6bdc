import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster } from '../support/feature-cluster.ts';

const errorsOf = (cluster) => cluster.logLines.filter(({ level }) => level === 'error').map(({ fields }) => fields);
const fail = () => {
  throw new Error('a bug in the game');
};

describe("an exception in a game's handler", () => {
  it.each([
    ['onStart', { onStart: fail }, {}],
    ['systems[0]', { systems: [fail] }, { system: 'fail' }],
    ['promote', { promote: fail }, { account: 'ann' }],
    ['groups', { groups: fail }, { account: 'ann' }],
    ['hide', { hide: fail }, { kind: 'player' }],
    [
      'timers.pay',
      { onJoin: (world, { entity }) => world.after(0, 'pay', entity, { gold: 1 }), timers: { pay: fail } },
      { entity: 1024 },
    ],
  ])('%s is logged with its context, and the zone runs on', (handler, handlers, context) => {
    const cluster = new FeatureCluster({ handlers });
    const player = cluster.join({ account: 'ann', input: () => EAST });
    cluster.run(1000);
    expect(errorsOf(cluster)[0]).toMatchObject({
      handler,
      tick: expect.any(Number),
      ...context,
      err: { message: 'a bug in the game' },
    });
    expect(cluster.entityOf(player).body.position.x).toBeGreaterThan(4);
  });

  it('in a command fails that command alone, as does a result that does not fit', async () => {
    const cluster = new FeatureCluster({ handlers: { commands: { rare: fail, whoIs: () => 'nobody' } } });
    const { commands } = cluster.joinAt(0, 0, { account: 'ann' }).client;
    const outcomes = Promise.allSettled([commands.rare(), commands.whoIs({ id: null }), commands.count({ number: 2 })]);
    cluster.run(200);
    expect(await outcomes).toMatchObject([
      { reason: { reason: 'failed' } },
      { reason: { reason: 'failed' } },
      { value: 2 },
    ]);
    expect(errorsOf(cluster)).toMatchObject([
      { handler: 'commands.rare', account: 'ann' },
      { handler: 'commands.whoIs', err: { message: expect.stringContaining("whoIs's result must be an entity's id") } },
    ]);
  });

  it('in onJoin turns that player away, and in onLeave still lets it go', () => {
    const cluster = new FeatureCluster({ handlers: { onJoin: fail, onLeave: fail } });
    const player = cluster.connect();
    cluster.run(500);
    expect(player.core.disconnect?.reason).toBe('server-error');
    expect(errorsOf(cluster).map(({ handler }) => handler)).toEqual(['onJoin', 'onLeave']);
    expect(cluster.region.entities.store.size).toBe(0);
  });

  it('in hide hides the entity', () => {
    const cluster = new FeatureCluster({ handlers: { hide: (entity) => entity.kind === 'crate' && fail() } });
    cluster.spawnCrates([{}]);
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    expect(player.client.entities.size).toBe(0);
  });

  it('that comes on every tick is logged once a second, and counted each time', () => {
    const cluster = new FeatureCluster({ handlers: { systems: [fail] } });
    cluster.runUntil(() => cluster.counters.total('ticks') === 90);
    expect(errorsOf(cluster).map(({ unlogged }) => unlogged)).toEqual([undefined, 29, 29]);
    expect(cluster.counters.total('handler_errors')).toBe(90);
  });

  it('is what an async handler gets, and it cannot change the world later', async () => {
    const onStart = async (world) => {
      await null;
      world.spawn('crate');
    };
    const cluster = new FeatureCluster({ handlers: { onStart } });
    await cluster.runAsync(100);
    expect(errorsOf(cluster)[0].err.message).toContain('use a task');
    expect(cluster.counters.total('handler_errors')).toBe(2);
    expect(cluster.region.entities.store.size).toBe(0);
  });
});

describe('entities', () => {
  it('quantize on each write, stop at their limits, and refuse what is not a value', () => {
    const cluster = new FeatureCluster();
    cluster.inWorld((world) => {
      const crate = world.spawn('crate', { body: { position: { x: 1.234 } } });
      crate.body.position.z = 1e9;
      expect({ ...crate.body.position }).toEqual({ x: 1.23, y: 0, z: 20_000 });
      expect(() => (crate.body.position.x = NaN)).toThrow('body.position.x must be a finite number, not NaN');
      expect(() => world.spawn('crate', { look: { nmae: 'x' } })).toThrow('crate.look.nmae is not one of name, friend');
      expect(() => world.spawn('dragon')).toThrow('the game has no entity kind "dragon"');
      expect(world.all('crate').size).toBe(1);
    });
  });

  it('keep their last values when despawned, and never alias the next', () => {
    const cluster = new FeatureCluster();
    cluster.inWorld((world) => {
      const old = world.spawn('crate', { look: { name: 'old' } });
      world.despawn(old);
      world.despawn(old);
      const fresh = world.spawn('crate');
      old.body.position.x = 5;
      expect([old.alive, old.look.name, world.get(old.id)]).toEqual([false, 'old', undefined]);
      expect([fresh.id === old.id, fresh.look.name, fresh.body.position.x]).toEqual([false, '', 0]);
    });
  });

  it('of players come and go with their players alone', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0);
    cluster.inWorld((world) => {
      expect(() => world.despawn(cluster.entityOf(player))).toThrow('player.kick()');
      expect(() => world.spawn('player')).toThrow('when the player joins');
    });
  });

  it('are found by sphere and by ray, nearest first, where they are at that moment', () => {
    const cluster = new FeatureCluster();
    const [a, b, c] = cluster.spawnCrates([{ x: 300 }, { x: 10, z: 0.5 }, { x: 5, z: 3 }]);
    cluster.inWorld((world) => {
      const origin = { x: 0, y: 0, z: 0 };
      const spark = world.spawn('spark', { body: { position: { y: 1.5 } } });
      a.body.position.x = 2;
      expect(world.within(origin, 8)).toEqual([spark, a, c]);
      expect(world.within(origin, 8, 'crate')).toEqual([a, c]);
      const hits = world.raycast({ origin, direction: { x: 3, y: 0, z: 0 }, rangeM: 20, radiusM: 1 });
      expect(hits).toEqual([
        { entity: a, distanceM: 1 },
        { entity: b, distanceM: expect.closeTo(10 - Math.sqrt(0.75)) },
      ]);
    });
  });
});

describe('timers', () => {
  function withPayLog() {
    const paid = [];
    const pay = (world, _entity, { gold }) => paid.push([gold, world.tick]);
    return { paid, cluster: new FeatureCluster({ handlers: { timers: { pay } } }) };
  }

  it('fire on their tick in the order that they were set, unless cancelled or their entity has gone', () => {
    const { paid, cluster } = withPayLog();
    const tick = cluster.inWorld((world) => {
      const [crate, doomed] = [world.spawn('crate'), world.spawn('crate')];
      world.after(1, 'pay', crate, { gold: 1 });
      world.after(0.1, 'pay', crate, { gold: 2 });
      world.after(0.1, 'pay', crate, { gold: 3 });
      world.after(0, 'pay', crate, { gold: 4 });
      world.after(0.5, 'pay', doomed, { gold: 5 });
      world.despawn(doomed);
      const cancelled = world.after(0.5, 'pay', crate, { gold: 6 });
      expect([world.cancel(cancelled), world.cancel(cancelled)]).toEqual([true, false]);
      expect(() => world.after(NaN, 'pay', crate, { gold: 7 })).toThrow('not NaN');
      return world.tick;
    });
    cluster.run(2000);
    expect(paid).toEqual([
      [4, tick + 1],
      [2, tick + 3],
      [3, tick + 3],
      [1, tick + 30],
    ]);
  });

  it('that fall in ticks which a stalled zone skips fire as it goes on', () => {
    const { paid, cluster } = withPayLog();
    cluster.inWorld((world) => [2, 1].map((gold) => world.after(gold, 'pay', world.spawn('crate'), { gold })));
    cluster.zones[0].status = 'paused';
    cluster.run(2500);
    cluster.zones[0].status = 'running';
    cluster.run(10);
    expect(paid.map(([gold]) => gold)).toEqual([1, 2]);
    expect(cluster.counters.total('ticks_skipped')).toBeGreaterThan(70);
  });
});

it("a task's result, failure or silence enters a later tick, once", async () => {
  const done = [];
  const runs = [async () => 42, async () => fail(), async () => -1, () => new Promise(() => undefined)];
  const appraise = {
    run: ({ item }) => runs[item](),
    done: (world, entity, outcome, { item }) =>
      (done[item] = [...(done[item] ?? []), { ...outcome, id: entity.id, tick: world.tick }]),
  };
  const cluster = new FeatureCluster({ handlers: { tasks: { appraise } } });
  const [{ id }, tick] = cluster.inWorld((world) => {
    const crate = world.spawn('crate');
    runs.forEach((_, item) => world.start('appraise', crate, { item }));
    return [crate, world.tick];
  });
  await cluster.runAsync(100);
  cluster.run(31_000);
  expect(done).toEqual([
    [{ ok: true, value: 42, id, tick: tick + 1 }],
    [{ ok: false, error: expect.stringContaining('a bug in the game'), id, tick: tick + 1 }],
    [{ ok: false, error: expect.stringContaining('not -1'), id, tick: tick + 1 }],
    [{ ok: false, error: 'timed out after 30 s', id, tick: tick + 900 }],
  ]);
});

it.each([10, 30, 120])('the zone runs exactly %i ticks a second', (tickHz) => {
  const cluster = new FeatureCluster({ rates: { tickHz } });
  cluster.joinAt(0, 0);
  const before = cluster.counters.total('ticks');
  cluster.run(10_000);
  expect(cluster.counters.total('ticks') - before).toBe(10 * tickHz);
});

it('a snapshot holds pending tasks and timers', () => {
  const appraise = { run: () => new Promise(() => undefined), done: () => undefined };
  const cluster = new FeatureCluster({ handlers: { tasks: { appraise } } });
  cluster.inWorld((world) => {
    const crate = world.spawn('crate');
    world.start('appraise', crate, { item: 8 });
    world.after(5, 'pay', crate, { gold: 9 });
  });
  const { tasks, timers, time } = cluster.region.copy();
  const fired = [];
  for (const { timer, lanes } of timers.takeDue(time.tick, time.tick + 150)) fired.push(timer.payload.load(lanes));
  const [{ task, lanes }] = tasks.all();
  expect([task.payload.load(lanes), ...fired]).toEqual([{ item: 8 }, { gold: 9 }]);
});

it('a kick from outside a handler throws', () => {
  const cluster = new FeatureCluster();
  cluster.joinAt(0, 0);
  const [player] = cluster.inWorld((world) => [...world.players]);
  expect(() => player.kick()).toThrow('only while a handler runs');
});

it('reliable events to many throw once their copies would clog the stream, until it has cleared', () => {
  const cluster = new FeatureCluster();
  for (let i = 0; i < 20; i++) cluster.joinAt(0, 0, { isLight: true });
  cluster.inWorld((world) => {
    const flood = () => Array.from({ length: 30_000 }, (_, number) => world.emit('news', null, { number }));
    expect(flood).toThrow('more than the zone can send just now');
  });
  cluster.run(3000);
  cluster.joinAt(0, 0);
  expect(() => cluster.inWorld((world) => world.emit('news', null, { number: 1 }))).not.toThrow();
});
