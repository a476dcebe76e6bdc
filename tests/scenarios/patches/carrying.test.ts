import { VirtualCluster } from '@fraynet/testing';
import { effect, q, task, timer, transfer } from 'fraynet';
import { convert, drop } from 'fraynet/server';
import { describe, expect, it } from 'vitest';
import { body, clusterOf, count, database, HALVES, onServer, version } from './versions.ts';

const item = { id: count };
const OLD = { bag: onServer({ gold: count, items: q.array(q.struct(item), { max: 4 }) }) };
const NEW = {
  bag: onServer({ gold: count, gems: count, items: q.array(q.struct({ ...item, wear: count }), { max: 4 }) }),
  pet: onServer({ name: q.string({ max: 9 }) }),
};
const items = [1, 2].map((id) => ({ id, wear: 10 * id }));
const fill = ({ bag, pet }) => void [Object.assign(bag, { gold: 5, gems: 7, items }), (pet.name = 'Rex')];
const playOld = ({ bag }) => void Object.assign(bag, { gold: bag.gold + 1, items: bag.items.slice(1) });
const read = ({ bag, pet }) => ({ bag: { ...bag }, pet: { ...pet } });
const PLAYED = { bag: { gold: 6, gems: 7, items: items.slice(1) }, pet: { name: 'Rex' } };

describe('what an older build does not know', () => {
  it('survives its saves', async () => {
    const { cluster, visit } = clusterOf(version({ player: OLD }));
    const next = version({ player: NEW });
    await cluster.upgrade(next);
    await visit('ann', fill);
    await cluster.rollBack();
    await visit('ann', playOld);
    await cluster.upgrade(next);
    expect(await visit('ann', read)).toEqual(PLAYED);
  });

  it.each([false, true])(
    'survives its checkpoints and commits, whole kinds and timers too (crash: %s)',
    async (crash) => {
      const fired = [];
      const { cluster } = clusterOf(version({ chest: OLD, game: { timers: { rot: timer({ by: count }) } } }));
      const note = (_world, { kind }, data) => void fired.push({ kind, ...data });
      const next = version({
        chest: NEW,
        kinds: { dragon: { body, ...NEW } },
        game: { timers: { rot: timer({ by: count, why: count }), hatch: timer({ eggs: count }) } },
        server: { timers: { rot: note, hatch: note } },
      });
      await cluster.upgrade(next);
      const ids = await cluster.arrange((world) =>
        ['chest', 'dragon'].map((kind) => {
          const entity = world.spawn(kind);
          fill(entity);
          world.after(1, 'hatch', entity, { eggs: 3 });
          world.after(15, 'rot', entity, { by: 1, why: 2 });
          return entity.id;
        }),
      );
      await cluster.rollBack();
      await cluster.arrange(cluster.all('chest')[0], playOld);
      await cluster.run(1200);
      await cluster.restart({ crash });
      await cluster.upgrade(next);
      const [chest, dragon] = [...cluster.all('chest'), ...cluster.all('dragon')];
      expect([[chest.id, dragon.id], read(chest), read(dragon).bag.gold]).toEqual([ids, PLAYED, 5]);
      await cluster.run(15_000);
      expect(fired.map((it) => JSON.stringify(it)).sort()).toEqual(
        ['chest', 'dragon'].flatMap((kind) => [`{"kind":"${kind}","by":1,"why":2}`, `{"kind":"${kind}","eggs":3}`]),
      );
    },
  );

  it('survives a walk through its region in a rolling deploy, and the player stays connected', async () => {
    const { cluster, moveTo } = clusterOf(version({ player: OLD, chest: OLD, game: HALVES }), { zones: 2 });
    const ann = await cluster.join({ account: 'ann' });
    const chest = await cluster.arrange((world) => world.spawn('chest'));
    await cluster.upgrade(version({ player: NEW, chest: NEW, game: HALVES }), { zones: 1 });
    await cluster.run(5000);
    for (const entity of [ann.entity, chest]) {
      const isNew = () => cluster.arrange(entity, (own) => 'pet' in own);
      await moveTo(entity, 20);
      const newX = (await isNew()) ? 20 : -20;
      await moveTo(entity, newX);
      await cluster.arrange(entity, fill);
      await moveTo(entity, -newX);
      expect(await isNew()).toBe(false);
      await cluster.arrange(entity, playOld);
      await moveTo(entity, newX);
      expect(await cluster.arrange(entity, read)).toEqual(PLAYED);
    }
    expect(await Promise.race([ann.client.closed, 'open'])).toBe('open');
  });
});

/** Two zones of different builds, each with one half of the map. Gives the way to act in either. */
function sideBySide(west, east, runTask = () => undefined) {
  const acts = [[], []];
  const [servers, errors] = [
    [west, east].map((parts, side) => {
      const system = (world) => acts[side].splice(0).forEach((act) => act(world));
      return version({ ...parts, game: { ...HALVES, ...parts.game }, server: { ...parts.server, systems: [system] } });
    }),
    () => cluster.logLines.filter(({ level }) => level === 'error').map(({ fields }) => fields),
  ];
  const cluster = new VirtualCluster({ server: servers[0], runTask });
  cluster.zones[0].core.configure({ rebalance: 0 });
  cluster.startZone(servers[1]).core.configure({ rebalance: 0 });
  cluster.run(500);
  const move = (region, to) => {
    const from = cluster.zones.find(({ core }) => core.hosts.has(region));
    from.core.wake(region);
    from.core.hosts.get(region).moveTo(cluster.zones[to].id);
    cluster.run(1000);
  };
  move(1, 1);
  const act = (side, run) => {
    let result;
    acts[side].push((world) => (result = run(world)));
    cluster.run(500);
    return result;
  };
  return { cluster, act, move, errors, servers };
}

const at = (x) => ({ body: { position: { x } } });

it("a ghost from another build shows the server's components that both have, as they change", () => {
  const { act } = sideBySide({ chest: { pet: NEW.pet, bag: NEW.bag } }, { chest: OLD });
  const own = act(0, (world) => world.spawn('chest', { ...at(-5), bag: { gold: 5, gems: 7 } }));
  const other = act(1, (world) => world.spawn('chest', { ...at(5), bag: { gold: 3 } }));
  act(0, () => [own.bag.gold++, own.body.position.x--]);
  expect(act(1, (world) => [world.get(own.id).bag.gold, world.get(own.id).body.position.x])).toEqual([6, -6]);
  expect(act(0, (world) => ({ ...world.get(other.id).bag }))).toEqual({ gold: 3, gems: 0, items: [] });
});

it('a ghost that a later build has converted keeps its other fields', () => {
  const chest = { bag: onServer({ gold: count, team: count }) };
  const fields = { gold: count };
  const migrations = { 1: convert('entities.chest.bag', { from: fields, to: fields, up: (old) => old }) };
  const { act } = sideBySide({ chest }, { chest, server: { migrations } });
  const { id } = act(1, (world) => world.spawn('chest', { ...at(5), bag: { gold: 3, team: 7 } }));
  expect(act(0, (world) => ({ ...world.get(id).bag }))).toEqual({ gold: 0, team: 7 });
});

it('an entity that a conversion has failed on wakes once that is mended', () => {
  const fields = { gold: count };
  const converting = (up) => ({
    chest: OLD,
    server: { migrations: { 1: convert('entities.chest.bag', { from: fields, to: fields, up }) } },
  });
  const { cluster, act } = sideBySide(
    { chest: OLD },
    converting(({ gold }) => ({ gold: -gold })),
  );
  const { id } = act(0, (world) => world.spawn('chest', { ...at(50), bag: { gold: 5 } }));
  expect(cluster.regions[1].entities.dormant.size).toBe(1);
  for (const zone of cluster.zones) zone.status = 'killed';
  cluster.startZone(version({ ...converting(({ gold }) => ({ gold: 2 * gold })), game: HALVES }));
  cluster.runUntil(() => cluster.isWhole);
  expect(cluster.regions[1].entities.owned(id).bag.gold).toBe(10);
});

describe('a value that the build ahead has no room for', () => {
  const holding = (...weapons) => ({ hand: onServer({ weapon: q.enum(weapons) }) });
  const [wide, narrow] = [holding('sword', 'dragonblade'), holding('sword')].map((it) => ({ player: it, chest: it }));

  it.each([undefined, { 1: drop('timers.old') }])(
    'keeps its entity with the region that it has, while others cross (%#)',
    (migrations) => {
      const { cluster, act, errors } = sideBySide(wide, { ...narrow, server: { migrations } });
      // More wait at the border than are handed off in one tick.
      const weapons = [...Array(1024).fill('dragonblade'), 'sword'];
      act(0, (world) => weapons.forEach((weapon) => world.spawn('chest', { ...at(50), hand: { weapon } })));
      const held = cluster.regions.map(({ entities }) => [...entities.byKind[1]].map(({ hand }) => hand.weapon));
      expect([held, errors()]).toEqual([[weapons.slice(0, -1), ['sword']], []]);
    },
  );

  it('is kept whole if its handoff was already on its way: a chest lies dormant, and a player is saved', () => {
    const { cluster, act, move, errors } = sideBySide(wide, narrow);
    const ann = cluster.join({ account: 'ann' });
    const { id } = ann.client.self;
    for (const side of [0, 1])
      act(
        side,
        (world) => world.playerOf(world.get(id) ?? world.spawn('chest')) && (world.get(id).body.position.x = -50),
      );
    cluster.zones[0].core.patches.holds = () => true;
    const chest = act(0, (world) => {
      world.get(id).hand.weapon = 'dragonblade';
      world.get(id).body.position.x = 50;
      return world.spawn('chest', { ...at(50), hand: { weapon: 'dragonblade' } });
    });
    cluster.run(1000);
    expect(
      errors()
        .map(({ entity, account, value }) => [entity, account, value])
        .sort(),
    ).toEqual(
      [
        [id, 'ann', '"dragonblade"'],
        [chest.id, undefined, '"dragonblade"'],
      ].sort(),
    );
    expect([ann.core.disconnect?.reason, cluster.savedPlayer('ann').components.hand]).toEqual([
      'server-error',
      { weapon: 'dragonblade' },
    ]);
    move(1, 0);
    expect(cluster.regions[1].entities.owned(chest.id).hand.weapon).toBe('dragonblade');
  });

  it('keeps its region from that build, and a zone that has room takes it back', () => {
    const { cluster, act, move, errors } = sideBySide(wide, narrow);
    const chest = act(0, (world) => world.spawn('chest', { ...at(-50), hand: { weapon: 'dragonblade' } }));
    move(0, 1);
    expect(errors()).toMatchObject([{ region: 0, entity: chest.id, field: 'entities.chest.hand.weapon' }]);
    expect(cluster.zones[0].core.hosts.get(0).state.entities.owned(chest.id).hand.weapon).toBe('dragonblade');
  });

  it('logs its player out, saved whole, and the others play on', async () => {
    const errors = [];
    const { cluster, visit } = clusterOf(version(narrow), { onError: ({ cause }) => errors.push(cause.account) });
    const next = version(wide);
    await cluster.upgrade(next);
    const [ann, bob] = [await cluster.join({ account: 'ann' }), await cluster.join({ account: 'bob' })];
    await cluster.arrange(ann.entity, ({ hand }) => void (hand.weapon = 'dragonblade'));
    await cluster.rollBack();
    await cluster.run(3000);
    const ends = await Promise.all([ann, bob].map(({ client }) => Promise.race([client.closed, 'open'])));
    expect([errors, ends]).toMatchObject([['ann'], [{ reason: 'server-error' }, 'open']]);
    await cluster.upgrade(next);
    expect(await visit('ann', ({ hand }) => hand.weapon)).toBe('dragonblade');
  });

  it('keeps the balancer from trying that build', () => {
    const cluster = new VirtualCluster({ server: version({ ...wide, game: HALVES }) });
    const zone = cluster.startZone(version({ ...narrow, game: HALVES }));
    cluster.run(8000);
    expect(zone.core.hosts.size).toBe(0);
  });
});

describe('a message that a build cannot read whole waits for one that can', () => {
  const paying = (fields) => ({
    chest: OLD,
    player: OLD,
    game: { effects: { pay: effect(fields) }, transfers: { gift: transfer(fields) } },
    server: {
      effects: { pay: (_world, { bag }, { gold, gems = 0 }) => void (bag.gold += gold + gems) },
      transfers: {
        gift: { receive: (_world, { entity }, { gold, gems = 0 }) => (entity.bag.gold += gold + gems) > 0, done() {} },
      },
    },
  });
  const [full, partial] = [paying({ gold: count, gems: count }), paying({ gold: q.uint({ max: 9 }) })];

  it.each([
    [{ gold: 50, gems: 0 }, 0],
    [{ gold: 5, gems: 2 }, 0],
    [{ gold: 5, gems: 0 }, 5],
  ])('an effect of %j', (data, atOnce) => {
    const { cluster, act, move } = sideBySide(full, partial);
    const { id } = act(1, (world) => world.spawn('chest', at(5)));
    const gold = () => cluster.regions[1].entities.owned(id).bag.gold;
    act(0, (world) => world.affect('pay', world.get(id), data));
    expect(gold()).toBe(atOnce);
    move(1, 0);
    cluster.run(4000);
    expect(gold()).toBe(data.gold + data.gems);
  });

  it('a transfer', () => {
    const { cluster, act, move } = sideBySide(full, partial);
    const ids = [cluster.join(), cluster.join()].map(({ client }) => client.self.id);
    for (const side of [0, 1])
      act(side, (world) =>
        world.players.forEach(({ entity }) => (entity.body.position.x = entity.id === ids[0] ? -9 : 9)),
      );
    act(0, (world) =>
      world.transfer('gift', world.playerOf(world.get(ids[0])), world.get(ids[1]), { gold: 50, gems: 2 }),
    );
    const gold = () => cluster.regions[1].entities.owned(ids[1]).bag.gold;
    expect(gold()).toBe(0);
    move(1, 0);
    cluster.run(4000);
    expect(gold()).toBe(52);
  });

  it("a task's outcome", () => {
    const outcomes = [];
    const done = (_world, _entity, { ok }, data) => void outcomes.push([ok, data.order]);
    const { cluster, act, move } = sideBySide(
      { game: { tasks: { ship: task({ order: count }) } }, server: { tasks: { ship: { run: async () => {}, done } } } },
      {},
    );
    act(0, (world) => world.start('ship', world.spawn('chest', at(-50)), { order: 7 }));
    move(0, 1);
    expect(outcomes).toEqual([]);
    move(0, 0);
    cluster.run(4000);
    expect(outcomes).toEqual([[false, 7]]);
  });

  it("a task's result, which stays a success", () => {
    const outcomes = [];
    const returning = (fields) => ({
      game: { tasks: { pay: task({}, { returns: q.struct(fields) }) } },
      server: {
        tasks: { pay: { run: async () => ({}), done: (_world, _entity, outcome) => void outcomes.push(outcome) } },
      },
    });
    let finish;
    const { cluster, act, move } = sideBySide(
      returning({ gold: count, bonus: count }),
      returning({ gold: count }),
      (_name, _data, done) => (finish = done),
    );
    act(0, (world) => world.start('pay', world.spawn('chest', at(-50)), {}));
    move(0, 1);
    const outcome = { ok: true, value: { gold: 100, bonus: 5 } };
    finish(outcome);
    cluster.run(2000);
    expect(outcomes).toEqual([]);
    move(0, 0);
    cluster.run(4000);
    expect(outcomes).toEqual([outcome]);
  });
});

describe('a stored value that does not fit', () => {
  const bagOf = (fields) => ({ bag: onServer(fields) });
  const wide = bagOf({
    gold: count,
    weapon: q.enum(['sword', 'dragonblade']),
    name: q.string({ max: 9 }),
    slots: q.array(count, { max: 3 }),
  });
  const values = { gold: 50_000, weapon: 'dragonblade', name: 'Annabel', slots: [1, 2, 3] };

  it.each([
    ['gold', q.uint({ max: 1000 }), 'must be a whole number from 0 to 1000, not 50000'],
    ['weapon', q.enum(['sword']), 'must be one of "sword", not "dragonblade"'],
    ['name', q.string({ max: 3 }), 'is 7 bytes long, over its limit of 3'],
    ['slots', q.array(count, { max: 2 }), 'must have at most 2 items, not 3'],
    ['gold', q.bool(), 'must be one of false, true, not 50000'],
  ])('refuses its login by name, and nothing is written (%s)', async (name, field, problem) => {
    const [store, errors] = [database(), []];
    const server = { saves: { store } };
    const { cluster, visit } = clusterOf(version({ player: wide, server }), {
      saves: 'game',
      onError: (error) => errors.push(error.cause),
    });
    await visit('ann', ({ bag }) => void Object.assign(bag, values));
    await cluster.upgrade(version({ player: bagOf({ [name]: field }), server }));
    const { writes } = store;
    await expect(cluster.join({ account: 'ann' })).rejects.toThrow('does not fit this version of the game');
    const path = `entities.player.bag.${name}`;
    expect([errors, store.writes]).toEqual([
      [
        {
          account: 'ann',
          field: path,
          value: JSON.stringify(values[name]),
          reason: `${path} ${problem}`,
          remedy: expect.stringContaining('migration'),
        },
      ],
      writes,
    ]);
    await visit('bob', () => undefined);
    await cluster.rollBack();
    expect(await visit('ann', ({ bag }) => ({ ...bag }))).toEqual(values);
  });

  it("refuses its region's start by name, and a rollback finds it whole", async () => {
    const { cluster } = clusterOf(version({ chest: wide }));
    const { id } = await cluster.arrange((world) => world.spawn('chest', { bag: values }));
    await expect(cluster.upgrade(version({ chest: bagOf({ gold: q.uint({ max: 1000 }) }) }))).rejects.toThrow(
      `in entity ${id}, entities.chest.bag.gold must be a whole number from 0 to 1000, not 50000; widen`,
    );
    await cluster.rollBack();
    expect({ ...cluster.all('chest')[0].bag }).toEqual(values);
  });

  it('is judged as it was last written, and not as it was earlier in the journal', async () => {
    const cluster = new VirtualCluster({
      server: version({
        chest: wide,
        server: {
          onStart: (world) => void world.spawn('chest', { bag: values }),
          systems: [(world) => world.all('chest').forEach(({ bag }) => world.tick > 40 && (bag.gold = 7))],
        },
      }),
    });
    cluster.run(3500);
    cluster.zones[0].status = 'killed';
    cluster.startZone(version({ chest: bagOf({ gold: q.uint({ max: 9 }) }) }));
    cluster.runUntil(() => cluster.isWhole);
    expect([...cluster.region.entities.byKind[1]].map(({ bag }) => bag.gold)).toEqual([7]);
  });

  it("is never a predicted player's last input", async () => {
    const casting = (...spells) => version({ game: { input: { spell: q.enum(spells) }, predict: ['player'] } });
    const { cluster, visit } = clusterOf(casting('fire'));
    await visit('ann', () => undefined);
    await cluster.upgrade(casting('frost'));
    expect(await visit('ann', ({ input }) => input.spell)).toBe('frost');
  });
});
