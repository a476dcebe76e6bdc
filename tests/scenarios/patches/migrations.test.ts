import { VirtualCluster } from '@fraynet/testing';
import { effect, q, timer } from 'fraynet';
import { convert, drop, rename } from 'fraynet/server';
import { describe, expect, it, vi } from 'vitest';
import { body, clusterOf, count, database, HALVES, onServer, version } from './versions.ts';

const bagOf = (fields) => ({ bag: onServer(fields) });
/** A version in which players and chests have the same bag. */
const withBag = (fields, server = {}, game = {}) =>
  version({ player: bagOf(fields), chest: bagOf(fields), server, game });
const forBoth = (make) => ['player', 'chest'].map((kind) => make(`entities.${kind}.bag`));
const bag = (entity) => ({ ...entity.bag });

describe('a rename', () => {
  const renamed = withBag(
    { jewels: count },
    { migrations: { 1: forBoth((path) => rename(`${path}.gems`, 'jewels')) } },
  );

  it('keeps the value through an upgrade, a rollback, and play under each name', async () => {
    const { cluster, visit } = clusterOf(withBag({ gems: count }));
    await cluster.arrange((world) => void world.spawn('chest', { bag: { gems: 5000 } }));
    await visit('ann', (entity) => void (entity.bag.gems = 5000));
    const addTo = async (name) => [
      await visit('ann', (entity) => ++entity.bag[name]),
      await cluster.arrange(cluster.all('chest')[0], (entity) => ++entity.bag[name]),
    ];
    await cluster.upgrade(renamed);
    expect(await addTo('jewels')).toEqual([5001, 5001]);
    await cluster.rollBack();
    expect(await addTo('gems')).toEqual([5002, 5002]);
    await cluster.upgrade(renamed);
    expect(await addTo('jewels')).toEqual([5003, 5003]);
  });

  it('can be declared late, but never writes over a value that is in use', async () => {
    const { cluster, visit } = clusterOf(withBag({ gems: count }));
    for (const account of ['ann', 'bob']) await visit(account, (entity) => void (entity.bag.gems = 5000));
    await cluster.upgrade(withBag({ jewels: count }));
    await visit('ann', () => undefined);
    await visit('bob', (entity) => void (entity.bag.jewels = 3));
    await cluster.upgrade(renamed);
    expect(await visit('ann', bag)).toEqual({ jewels: 5000 });
    await expect(cluster.join({ account: 'bob' })).rejects.toThrow(
      'bag.jewels is in use, so migration 1 cannot rename',
    );
    await cluster.run(300);
    await cluster.rollBack();
    expect(await visit('ann', bag)).toEqual({ jewels: 5000 });
  });

  it('moves kinds, components, fields of items, timers and their fields', async () => {
    const fired = [];
    const itemsOf = (name) => q.array(q.struct({ [name]: count }), { max: 2 });
    const { cluster } = clusterOf(
      version({
        kinds: { goblin: { body, sack: onServer({ gold: count, items: itemsOf('n') }) } },
        game: { timers: { burn: timer({ hp: count }) } },
      }),
    );
    const id = await cluster.arrange((world) => {
      const goblin = world.spawn('goblin', { sack: { gold: 4, items: [{ n: 1 }, { n: 2 }] } });
      world.after(8, 'burn', goblin, { hp: 9 });
      return goblin.id;
    });
    const migrations = {
      1: [rename('entities.goblin', 'orc'), rename('entities.orc.sack', 'bag')],
      2: [rename('entities.orc.bag.items[].n', 'count'), rename('entities.orc.bag.gold', 'entities.orc.purse.coins')],
      3: [rename('timers.burn', 'scorch'), rename('timers.scorch.hp', 'damage')],
    };
    const next = version({
      kinds: { orc: { body, bag: onServer({ items: itemsOf('count') }), purse: onServer({ coins: count }) } },
      game: { timers: { scorch: timer({ damage: count }) } },
      server: {
        migrations,
        timers: { scorch: (_world, orc, data) => void fired.push([orc.id, bag(orc), orc.purse.coins, data]) },
      },
    });
    await cluster.upgrade(next);
    await cluster.rollBack();
    expect(cluster.all('goblin').map(({ sack }) => ({ ...sack }))).toEqual([{ gold: 4, items: [{ n: 1 }, { n: 2 }] }]);
    await cluster.upgrade(next);
    await cluster.run(8000);
    expect(fired).toEqual([[id, { items: [{ count: 1 }, { count: 2 }] }, 4, { damage: 9 }]]);
  });

  it('is followed by handoffs, ghosts and effects between old and new zones', async () => {
    const paying = (name, migrations) =>
      withBag(
        { [name]: count },
        { migrations, effects: { pay: (_world, entity, data) => void (entity.bag[name] += data[name]) } },
        { ...HALVES, effects: { pay: effect({ [name]: count }) } },
      );
    const { cluster, moveTo } = clusterOf(paying('gems'), { zones: 2 });
    const spawnAt = (x) =>
      cluster.arrange((world) => world.spawn('chest', { body: { position: { x } }, bag: { gems: 10 } }));
    const chests = [await spawnAt(-9), await spawnAt(9)];
    const steps = [rename('entities.chest.bag.gems', 'jewels'), rename('effects.pay.gems', 'jewels')];
    await cluster.upgrade(paying('jewels', { 1: steps }), { zones: 1 });
    await cluster.run(5000);
    const bags = () =>
      cluster
        .all('chest')
        .flatMap((chest) => Object.entries(bag(chest)))
        .sort();
    for (const [own, other] of [chests, chests.toReversed()]) {
      await cluster.arrange(own, (_entity, world) =>
        world.affect('pay', world.get(other.id), bag(world.get(other.id))),
      );
      await cluster.run(300);
    }
    expect(bags()).toEqual([
      ['gems', 20],
      ['jewels', 20],
    ]);
    for (const [i, chest] of chests.entries()) await moveTo(chest, i === 0 ? 9 : -9);
    expect(bags()).toEqual([
      ['gems', 20],
      ['jewels', 20],
    ]);
  });
});

describe('a conversion', () => {
  const doubling = (options) =>
    convert('entities.player.bag', {
      from: { gold: count },
      to: { gold: count },
      up: ({ gold }) => ({ gold: 2 * gold }),
      ...options,
    });
  async function annWith(gold, options = {}, server = {}) {
    const made = clusterOf(withBag({ gold: count }, server), options);
    await made.visit('ann', (entity) => void (entity.bag.gold = gold));
    return made;
  }

  it("runs once for each player, in the studio's own database too, and not for a new one", async () => {
    const [store, up] = [database(), vi.fn(({ gold }) => ({ gold: 2 * gold }))];
    const { cluster, visit } = await annWith(21, { saves: 'game' }, { saves: { store } });
    await cluster.upgrade(withBag({ gold: count }, { saves: { store }, migrations: { 1: doubling({ up }) } }));
    await visit('bob', (entity) => void (entity.bag.gold = 5));
    for (const crash of [false, true]) {
      expect([await visit('ann', bag), await visit('bob', bag)]).toEqual([{ gold: 42 }, { gold: 5 }]);
      await cluster.restart({ crash });
    }
    expect([up.mock.calls.length, store.recordOf('ann').migration]).toEqual([1, 1]);
  });

  it('runs once for each entity and for a player who is in the world, whatever crashes', async () => {
    const { cluster } = clusterOf(withBag({ gold: count }));
    const ann = await cluster.join();
    await cluster.arrange(ann.entity, (entity, world) =>
      world.spawn('chest', { bag: { gold: (entity.bag.gold = 21) } }),
    );
    const steps = forBoth((path) =>
      convert(path, { from: { gold: count }, to: { gold: count }, up: ({ gold }) => ({ gold: 2 * gold }) }),
    );
    await cluster.upgrade(withBag({ gold: count }, { migrations: { 1: steps } }));
    for (let i = 0; i < 2; i++) await cluster.killZone();
    expect([ann.entity.bag.gold, cluster.all('chest')[0].bag.gold]).toEqual([42, 42]);
  });

  it('chains over several patches, with fields that it only reads', async () => {
    const { cluster, visit } = await annWith(21);
    const migrations = {
      1: convert('entities.player.bag', {
        from: { gold: count },
        to: { copper: count },
        up: ({ gold }) => ({ copper: 100 * gold }),
      }),
      2: convert('entities.player', {
        reads: { bag: q.struct({ copper: count }) },
        to: { rank: q.struct({ title: q.enum(['serf', 'lord']) }) },
        up: (_old, { bag }) => ({ rank: { title: bag.copper > 2000 ? 'lord' : 'serf' } }),
      }),
      3: rename('entities.player.bag.copper', 'coins'),
    };
    const player = { ...bagOf({ coins: count }), rank: onServer({ title: q.enum(['serf', 'lord']) }) };
    await cluster.upgrade(version({ player, server: { migrations } }));
    expect(await visit('ann', ({ bag, rank }) => [bag.coins, rank.title])).toEqual([2100, 'lord']);
  });

  it('keeps an older build from playing on a field whose meaning has changed', async () => {
    const { cluster, visit } = await annWith(21);
    await cluster.upgrade(withBag({ gold: count }, { migrations: { 1: doubling() } }));
    await visit('ann', bag);
    await cluster.rollBack();
    await expect(cluster.join({ account: 'ann' })).rejects.toThrow('bag.gold has been converted by migration 1');
    const halving = doubling({ up: ({ gold }) => ({ gold: gold / 2 }) });
    await cluster.upgrade(withBag({ gold: count }, { migrations: { 1: doubling(), 2: halving } }));
    expect(await visit('ann', bag)).toEqual({ gold: 21 });
  });

  it.each([
    ['keeps the meaning', { gold: count }, doubling({ keepsMeaning: true }), { gold: 43 }],
    [
      'only fills a new field',
      { gold: count, gift: count },
      doubling({ from: {}, reads: { gold: count }, to: { gift: count }, up: (_old, { gold }) => ({ gift: gold }) }),
      { gold: 22, gift: 21 },
    ],
  ])('lets an older build play on if it %s, and does not run again afterwards', async (_how, fields, step, result) => {
    const { cluster, visit } = await annWith(21);
    const next = withBag(fields, { migrations: { 1: step } });
    await cluster.upgrade(next);
    await visit('ann', bag);
    await cluster.rollBack();
    for (const more of [1, 0]) await visit('ann', (entity) => void (entity.bag.gold += more));
    await cluster.upgrade(next);
    expect(await visit('ann', bag)).toEqual(result);
  });

  it('never writes over a field that is in use, unless it has taken that out', async () => {
    const { cluster, visit } = await annWith(5000);
    const late = (from) =>
      withBag(
        { gold: count },
        { migrations: { 1: doubling({ from, up: ({ silver, gold = 0 }) => ({ gold: gold + silver }) }) } },
      );
    await cluster.upgrade(late({ silver: count }));
    await expect(cluster.join({ account: 'ann' })).rejects.toThrow('bag.gold is in use, and migration 1 would write');
    await cluster.upgrade(late({ silver: count, gold: count }));
    expect(await visit('ann', bag)).toEqual({ gold: 5000 });
  });

  it('that has been left empty refuses only the data that still needs it', async () => {
    const { cluster, visit } = await annWith(21);
    await visit('bob', (entity) => void (entity.bag.gold = 4));
    await cluster.upgrade(withBag({ gold: count }, { migrations: { 1: doubling() } }));
    await visit('bob', bag);
    await cluster.upgrade(withBag({ gold: count }, { migrations: { 1: [] } }));
    expect(await visit('bob', bag)).toEqual({ gold: 8 });
    await expect(cluster.join({ account: 'ann' })).rejects.toThrow('has yet to have migration 1');
    await cluster.upgrade(withBag({ gold: count }));
    await expect(cluster.join({ account: 'bob' })).rejects.toThrow('has been converted by migration 1');
  });

  it('that has been left empty keeps the build from a world that has never had it, unless that is new', async () => {
    const emptied = withBag({ gold: count }, { migrations: { 1: [] } });
    const { cluster } = await annWith(21);
    await expect(cluster.upgrade(emptied)).rejects.toThrow('migrations.1 is empty, and has never run on this world');
    expect(await clusterOf(emptied, { zones: 2 }).visit('ann', bag)).toEqual({ gold: 0 });
  });

  it.each([
    [{ up: () => ({ gold: 2e6 }) }, 'migration 1 gave a result in which gold must be a whole number from 0 to 1000000'],
    [{ up: () => ({}) }, 'migration 1 gave a result in which gold must be a finite number, not undefined'],
    [{ up: () => JSON.parse('{') }, 'cannot be converted, as migration 1 threw'],
    [{ from: { gold: q.uint({ max: 9 }) } }, 'from 0 to 9, not 21, for migration 1'],
  ])('that fails refuses the login, and the save stays as it was (%#)', async (options, reason) => {
    const { cluster, visit } = await annWith(21);
    await cluster.upgrade(withBag({ gold: count }, { migrations: { 1: doubling(options) } }));
    await expect(cluster.join({ account: 'ann' })).rejects.toThrow(reason);
    await cluster.rollBack();
    expect(await visit('ann', bag)).toEqual({ gold: 21 });
  });
});

it('a drop deletes for good: a field, a kind and a timer', async () => {
  const burn = vi.fn();
  const first = version({
    chest: bagOf({ gold: count }),
    kinds: { goblin: { body } },
    game: { timers: { burn: timer() } },
    server: { timers: { burn } },
  });
  const { cluster } = clusterOf(first);
  await cluster.arrange((world) => [
    world.spawn('goblin'),
    world.after(3, 'burn', world.spawn('chest', { bag: { gold: 5 } })),
  ]);
  await cluster.upgrade(
    version({ server: { migrations: { 1: ['entities.chest.bag', 'entities.goblin', 'timers.burn'].map(drop) } } }),
  );
  await cluster.rollBack();
  await cluster.run(4000);
  expect([cluster.all('chest').map(bag), cluster.all('goblin'), burn.mock.calls]).toEqual([[{ gold: 0 }], [], []]);
});

it('a name that is dropped and used anew keeps its new value through a rollback', async () => {
  const { cluster, visit } = clusterOf(withBag({ gold: count, coins: count }));
  const steps = [drop('entities.player.bag.gold'), rename('entities.player.bag.coins', 'gold')];
  const next = withBag({ gold: count }, { migrations: { 1: steps } });
  await visit('ann', (entity) => void Object.assign(entity.bag, { gold: 1, coins: 500 }));
  await cluster.upgrade(next);
  expect(await visit('ann', bag)).toEqual({ gold: 500 });
  await cluster.rollBack();
  expect(await visit('ann', ({ bag }) => [(bag.gold += 7), ++bag.coins])).toEqual([7, 501]);
  await cluster.upgrade(next);
  expect(await visit('ann', bag)).toEqual({ gold: 501 });
});

it('a number that has run cannot be given to another migration after a rollback', async () => {
  const renaming = (from, to) => ({ migrations: { 1: rename(`entities.player.bag.${from}`, to) } });
  const { cluster, visit } = clusterOf(withBag({ gold: count, gems: count }));
  await visit('ann', (entity) => void (entity.bag.gold = 5000));
  await cluster.upgrade(withBag({ gold: count, jewels: count }, renaming('gems', 'jewels')));
  await visit('ann', bag);
  await cluster.rollBack();
  await expect(cluster.upgrade(withBag({ coins: count, gems: count }, renaming('gold', 'coins')))).rejects.toThrow(
    'keep migrations 1 to 1 as they ran, and number the new step 2',
  );
  expect(await visit('ann', bag)).toEqual({ gold: 5000, gems: 0 });
});

describe('a migration of the world', () => {
  const spawn = (world) => void world.spawn('chest', { body: { position: { x: 50 } } });
  const withSpawns = (migrations) => version({ game: HALVES, server: { onStart: spawn, migrations } });

  it('runs once, through restarts and rollbacks, and also in a new world', async () => {
    const { cluster } = clusterOf(withSpawns(), { zones: 2 });
    const next = withSpawns({ 1: spawn });
    await cluster.upgrade(next);
    await cluster.run(200);
    await cluster.restart({ crash: true });
    await cluster.rollBack();
    await cluster.upgrade(next);
    const fresh = clusterOf(next).cluster;
    await fresh.run(500);
    expect([cluster, fresh].map((it) => it.all('chest').length)).toEqual([2, 2]);
  });

  it('that throws is undone, and holds back the later ones until it is mended', async () => {
    const errors = [];
    const { cluster } = clusterOf(withSpawns(), { onError: ({ message }) => errors.push(message) });
    await cluster.upgrade(withSpawns({ 1: [spawn, (world) => world.spawn('dragon')], 2: spawn }));
    await cluster.run(500);
    expect([errors, cluster.all('chest').length]).toEqual([[expect.stringContaining('migrations.1 threw')], 1]);
    await cluster.upgrade(withSpawns({ 1: spawn, 2: spawn }));
    await cluster.run(500);
    expect(cluster.all('chest')).toHaveLength(3);
  });
});

describe('at its start, a zone', () => {
  const first = version({
    player: { ...bagOf({ gold: count, gems: count, weapon: q.enum(['sword', 'axe']) }), pet: onServer({ age: count }) },
    game: { timers: { burn: timer() } },
  });
  const patched = (migrations) =>
    version({
      player: bagOf({ gold: q.uint({ max: 9 }), jewels: count, weapon: q.enum(['sword', 'bow']) }),
      server: { migrations },
    });
  function warningsOf(server) {
    const cluster = new VirtualCluster({ server: first });
    cluster.startZone(server);
    cluster.run(200);
    return cluster.logLines
      .filter(({ level }) => level === 'warn')
      .map(({ fields }) => [fields.field, fields.change])
      .sort();
  }

  it('warns of each thing that its schema drops or narrows, before it has read any', () => {
    expect(warningsOf(patched())).toEqual([
      ['entities.player.bag.gems', undefined],
      ['entities.player.bag.gold', 'had a max of 1000000, and now has 9'],
      ['entities.player.bag.weapon', 'no longer has "axe"'],
      ['entities.player.pet', undefined],
      ['timers.burn', undefined],
    ]);
  });

  it('says nothing of what a migration covers', () => {
    const fields = { gold: count, weapon: q.enum(['sword', 'axe']) };
    const migrations = {
      1: [rename('entities.player.bag.gems', 'jewels'), drop('entities.player.pet'), drop('timers.burn')],
      2: convert('entities.player.bag', { from: fields, to: fields, up: () => ({ gold: 0, weapon: 'sword' }) }),
    };
    expect([warningsOf(patched(migrations)), warningsOf(first)]).toEqual([[], []]);
  });
});
