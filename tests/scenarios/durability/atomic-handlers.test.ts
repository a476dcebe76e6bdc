// A handler that throws leaves nothing behind, and what was promised to it is not lost.
import { VirtualCluster } from '@fraynet/testing';
import { command, component, defineGame, q, transfer } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';
import { FeatureCluster, QUARTERS } from '../support/feature-cluster.ts';

/** A call that carries this number is the one under test. */
const MARK = 999;

/** Each has Ann's handler of that sort called with the mark. */
const TRIGGERS = {
  command: (_cluster, ann) => void ann.client.commands.count({ number: MARK }).catch(() => undefined),
  effect: (cluster, ann) => cluster.withEntity(ann.id, (world, entity) => world.affect('tip', entity, { gold: MARK })),
  timer: (cluster, ann) => cluster.withEntity(ann.id, (world, entity) => world.after(0, 'pay', entity, { gold: MARK })),
  "task's done": (cluster, ann) =>
    cluster.withEntity(ann.id, (world, entity) => world.start('appraise', entity, { item: MARK })),
  "transfer's receive": (cluster, ann, bob) => sendGift(cluster, bob, ann),
  "transfer's done": (cluster, ann, bob) => sendGift(cluster, ann, bob),
};

function sendGift(cluster, from, to) {
  cluster.withEntity(from.id, (world, entity) => {
    world.transfer('gift', world.playerOf(entity), world.get(to.id), { gold: MARK });
  });
}

/** A world with Ann and Bob. The marked call of one sort of handler runs `act`, and unmarked calls are noted. */
function clusterWith(sort, act, options = {}) {
  const noted = [];
  const handle = (name, world, entity, number) => {
    if (number !== MARK) noted.push(`${name} ${number}`);
    else if (name === sort) act(world, entity);
    return true;
  };
  const cluster = new FeatureCluster({
    ...options,
    runTask(_name, { item }, done) {
      if (item !== MARK) noted.push(`task's run ${item}`);
      done({ ok: true, value: 0 });
    },
    handlers: {
      commands: { count: (world, { entity }, { number }) => (handle('command', world, entity, number), number) },
      effects: { tip: (world, entity, { gold }) => handle('effect', world, entity, gold) },
      timers: { pay: (world, entity, { gold }) => handle('timer', world, entity, gold) },
      tasks: {
        appraise: {
          run: async () => 0,
          done: (world, entity, _, { item }) => handle("task's done", world, entity, item),
        },
      },
      transfers: {
        gift: {
          receive: (world, { entity }, { gold }) => handle("transfer's receive", world, entity, gold),
          done: (world, { entity }, _, { gold }) => handle("transfer's done", world, entity, gold),
        },
      },
    },
  });
  const [ann, bob] = ['ann', 'bob'].map((account) => cluster.joinAt(-5, 100, { account }));
  cluster.run(300);
  for (const player of [ann, bob]) player.id = player.client.self.id;
  return { cluster, noted, ann, bob };
}

describe.each(Object.keys(TRIGGERS))('a handler of a %s that does one of everything', (sort) => {
  /** Returns all that can be seen of it afterwards. */
  function story(throws) {
    let runs = 0;
    const { cluster, noted, ann, bob } = clusterWith(sort, (world, entity) => {
      // One that is tried again does nothing the second time.
      if (runs++ > 0) return;
      entity.purse.gold = 5;
      entity.look.name = 'changed';
      crates[0].body.position.x = 400;
      crates[1].look.name = 'changed';
      world.after(0.1, 'pay', world.spawn('crate', { look: { name: 'new' } }), { gold: 3 });
      world.despawn(crates[1]);
      world.after(0.2, 'pay', entity, { gold: 4 });
      world.cancel(annsTimer);
      world.emit('news', null, { number: 5 });
      world.emit('flash', null, { number: 6 });
      world.affect('tip', entity, { gold: 7 });
      world.start('appraise', entity, { item: 8 });
      world.transfer('gift', world.playerOf(entity), world.get(bob.id), { gold: 9 });
      world.playerOf(world.get(cat.client.self.id)).kick('bye', { banSeconds: 60 });
      if (throws) throw new Error('it fails at the very end');
    });
    const cat = cluster.joinAt(0, 100, { account: 'cat' });
    const crates = cluster.spawnCrates([{ x: 1 }, { x: 2 }, { x: 3 }]);
    const annsTimer = cluster.withEntity(ann.id, (world, entity) => {
      world.after(1.5, 'pay', crates[1], { gold: 1 });
      return world.after(1.6, 'pay', entity, { gold: 2 });
    });
    for (const name of ['news', 'flash']) bob.client.onEvent(name, ({ number }) => noted.push(`${name} ${number}`));
    TRIGGERS[sort](cluster, ann, bob);
    cluster.run(2500);
    const look = () =>
      cluster.withEntity(ann.id, (world, entity) => ({
        ann: [entity.purse.gold, entity.look.name],
        crates: [...world.all('crate')].map(({ look }) => look.name),
        nearOrigin: world.within({ x: 0, y: 0, z: 0 }, 10).map(({ look }) => look.name),
        players: [...world.players].map(({ account }) => account),
      }));
    const seen = look();
    const isSameObject = cluster.inWorld((world) => world.get(crates[1].id) === crates[1] && crates[1].alive);
    cluster.zones[0].status = 'killed';
    cluster.startZone();
    expect(look()).toEqual(seen);
    return { ...seen, isSameObject, noted: noted.toSorted(), errors: cluster.counters.total('handler_errors') };
  }

  it('leaves nothing behind if it then throws', () => {
    const crates = ['crate 0', 'crate 1', 'crate 2'];
    expect(story(true)).toEqual({
      ann: [0, 'ann'],
      crates,
      nearOrigin: crates,
      players: ['ann', 'bob', 'cat'],
      isSameObject: true,
      noted: ['timer 1', 'timer 2'],
      errors: 1,
    });
  });

  it('leaves all of it if it does not', () => {
    expect(story(false)).toEqual({
      ann: [5, 'changed'],
      crates: ['crate 0', 'crate 2', 'new'],
      nearOrigin: ['new', 'crate 2'],
      players: ['ann', 'bob'],
      isSameObject: false,
      noted: [
        ...['effect 7', 'flash 6', 'news 5', "task's done 8", "task's run 8", 'timer 3', 'timer 4'],
        ...["transfer's done 9", "transfer's receive 9"],
      ],
      errors: 0,
    });
  });
});

it.each([
  ['cancelled the first', (world, _crate, timers) => world.cancel(timers[0])],
  ['despawned their entity', (world, crate) => world.despawn(crate)],
])('timers of one tick fire in the order they were set, after a handler has %s and thrown', (_what, act) => {
  const { cluster, noted, ann } = clusterWith('command', (world) => {
    act(world, crate, timers);
    throw new Error('it fails');
  });
  const [crate] = cluster.spawnCrates([{}]);
  const timers = cluster.inWorld((world) => [1, 2, 3].map((gold) => world.after(1, 'pay', crate, { gold })));
  TRIGGERS.command(cluster, ann);
  cluster.run(1500);
  expect([cluster.counters.total('handler_errors'), noted]).toEqual([1, ['timer 1', 'timer 2', 'timer 3']]);
});

describe('a whole number that is put past its limit', () => {
  const body = component({ position: q.vec3({ step: 1 }) });
  const small = q.uint({ max: 100 });
  const bag = component({
    gold: small,
    karma: q.int({ min: -10, max: 10 }),
    wide: q.uint({ max: 2 ** 40 }),
    slots: q.array(small, { length: 2 }),
    stacks: q.array(q.struct({ count: small }), { max: 2 }),
    weight: q.float({ step: 0.5, max: 10 }),
  });
  const game = defineGame({
    entities: { player: { body, bag }, sack: { body, bag } },
    input: {},
    commands: { work: command({}), give: command({ to: q.entity() }, { returns: q.bool() }) },
    transfers: { gift: transfer({}) },
    step() {},
  });

  /** Has one handler put the values in a bag. Returns the bags that it left, the gifts' outcomes and the errors. */
  function put(where, values, isSpawn) {
    const bags = [];
    const settled = [];
    const act = (name) => (world, player) => {
      if (name !== where) return true;
      const entity = isSpawn ? world.spawn('sack', { bag: values }) : player.entity;
      if (!isSpawn) Object.assign(entity.bag, values);
      bags.push(Object.fromEntries(Object.keys(values).map((field) => [field, entity.bag[field]])));
      return true;
    };
    const server = defineServer(game, {
      commands: {
        work: (world, player) => void act('command')(world, player),
        give: (world, player, { to }) => world.transfer('gift', player, world.get(to), {}),
      },
      transfers: {
        gift: {
          receive: act('receive'),
          done: (world, player, accepted) => (act('done')(world, player), settled.push(accepted)),
        },
      },
    });
    const cluster = new VirtualCluster({ server });
    const [ann, bob] = [0, 1].map(() => cluster.join({ input: () => ({}) }).client);
    void ann.commands.give({ to: bob.self.id });
    cluster.run(500);
    // This comes after the transfer's handlers, so that it shows if their strictness outlives them.
    void ann.commands.work();
    cluster.run(100);
    const errors = cluster.logLines.flatMap(({ level, fields }) => (level === 'error' ? fields.handler : []));
    return { bags, settled, errors };
  }

  it.each([
    ['a uint', { gold: 101 }, { gold: 100 }],
    ['a uint below zero', { gold: -1 }, { gold: 0 }],
    ['an int', { karma: -11 }, { karma: -10 }],
    ['a wide uint', { wide: 2 ** 40 + 1 }, { wide: 2 ** 40 }],
    ['an item of an array', { slots: [1, 101] }, { slots: [1, 100] }],
    ['a field of a struct in an array', { stacks: [{ count: 101 }] }, { stacks: [{ count: 100 }] }],
    ['a value for a spawn', { gold: 101 }, { gold: 100 }, true],
  ])("throws in a transfer's handlers, and stops at it elsewhere: %s", (_what, values, atLimit, isSpawn) => {
    expect(put('receive', values, isSpawn)).toEqual({ bags: [], settled: [false], errors: ['transfers.gift.receive'] });
    expect(put('done', values, isSpawn)).toEqual({ bags: [], settled: [], errors: ['transfers.gift.done'] });
    expect(put('command', values, isSpawn)).toEqual({ bags: [atLimit], settled: [true], errors: [] });
    expect(put('receive', atLimit, isSpawn)).toEqual({ bags: [atLimit], settled: [true], errors: [] });
  });

  it("is unlike a float, which stops at its limit in a transfer's handlers too", () => {
    expect(put('receive', { weight: 11 })).toEqual({ bags: [{ weight: 10 }], settled: [true], errors: [] });
  });
});

describe.each(['effect', "task's done", "transfer's done"])('a durable %s that throws is tried again', (sort) => {
  it.each([
    ['until it works', () => undefined],
    ['after a crash', (cluster, ann) => void (cluster.zoneOf(ann.id).status = 'killed')],
    ['after a handoff', (cluster, ann) => cluster.withEntity(ann.id, (_world, { body }) => (body.position.x = 500))],
    ['after a logout', (_cluster, ann) => ann.quit()],
  ])('%s, and counts once', (_when, interrupt) => {
    let isBroken = true;
    function pay(_world, entity) {
      entity.purse.gold += 7;
      if (isBroken) throw new Error('it fails for now');
    }
    const { cluster, ann, bob } = clusterWith(sort, pay, { rates: QUARTERS, zones: 2 });
    TRIGGERS[sort](cluster, ann, bob);
    cluster.runUntil(() => cluster.counters.total('handler_errors') > 0);
    // Nothing waits for these ticks, so they are stored within a second.
    cluster.run(1100);
    expect(cluster.entityOf(ann).purse.gold).toBe(0);
    interrupt(cluster, ann);
    cluster.run(4000);
    isBroken = false;
    cluster.run(12_000);
    // A transfer's `done` waits for its sender to come back, and the others reach the save.
    if (ann.core.isInWorld) expect(ann.client.self.purse.gold).toBe(7);
    else expect(cluster.savedPlayer('ann').components.purse.gold).toBe(sort === "transfer's done" ? 0 : 7);
    const again = cluster.joinAt(-5, 100, { account: 'ann' });
    cluster.run(3000);
    expect(again.client.self.purse.gold).toBe(7);
  });
});
