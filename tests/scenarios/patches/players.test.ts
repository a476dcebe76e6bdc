import { VirtualCluster } from '@fraynet/testing';
import { effect, q, timer } from 'fraynet';
import { describe, expect, it } from 'vitest';
import { clusterOf, count, database, HALVES, onServer, version } from './versions.ts';

const player = { bag: onServer({ swords: count, ticket: q.uint({ max: Number.MAX_SAFE_INTEGER }) }) };
const crafting = (server = {}, game = {}) =>
  version({
    player,
    game: { timers: { craft: timer({ swords: count }), regen: timer() }, ...game },
    server: {
      ...server,
      timers: { craft: (_world, { bag }, { swords }) => void (bag.swords += swords), ...server.timers },
    },
  });
const craft = (seconds) => (entity, world) =>
  void (entity.bag.ticket = world.after(seconds, 'craft', entity, { swords: 2 }));

describe("a player's timer", () => {
  it.each([30, 60])(
    'stands still while the player is away, and then has the time that it had left (%i Hz)',
    async (tickHz) => {
      const { cluster, leave } = clusterOf(crafting());
      const first = await cluster.join({ account: 'ann' });
      await cluster.arrange(first.entity, craft(5));
      await cluster.run(2000);
      await leave(first);
      await cluster.upgrade(crafting({}, { tickHz }));
      await cluster.run(10_000);
      const ann = await cluster.join({ account: 'ann' });
      const joinedMs = cluster.nowMs;
      await cluster.until(() => ann.entity.bag.swords > 0);
      expect(Math.round((cluster.nowMs - joinedMs) / 500) / 2).toBe(3);
      await leave(ann);
      const again = await cluster.join({ account: 'ann' });
      await cluster.run(6000);
      expect(again.entity.bag.swords).toBe(2);
    },
  );

  it.each([false, true])('fires once after a restart (crash: %s)', async (crash) => {
    const { cluster } = clusterOf(crafting());
    await cluster.arrange((await cluster.join({ account: 'ann' })).entity, craft(4));
    await cluster.run(1200);
    await cluster.restart({ crash });
    const ann = await cluster.join({ account: 'ann' });
    await cluster.run(6000);
    expect(ann.entity.bag.swords).toBe(2);
  });

  it('keeps its id, so that the game can still cancel it', async () => {
    const { visit } = clusterOf(crafting());
    await visit('ann', craft(60));
    expect(await visit('ann', ({ bag }, world) => world.cancel(bag.ticket))).toBe(true);
  });

  it('is not lost to another that an edited save gives the same id', async () => {
    const store = database();
    const { cluster, visit } = clusterOf(crafting({ saves: { store } }), { saves: 'game' });
    await visit('ann', craft(2));
    const { timers, ...record } = store.recordOf('ann');
    await store.save('ann', JSON.stringify({ ...record, timers: [...timers, ...timers] }), store.writes);
    const ann = await cluster.join({ account: 'ann' });
    await cluster.run(3000);
    expect(ann.entity.bag.swords).toBe(4);
  });

  it('is replaced by one of its name that onJoin sets, and by no other', async () => {
    let regens = 0;
    const again = (world, entity) => void world.after(1, 'regen', entity);
    const regen = (world, entity) => void [regens++, again(world, entity)];
    const { cluster, visit } = clusterOf(
      crafting({ onJoin: (world, { entity }) => again(world, entity), timers: { regen } }),
    );
    for (let logins = 0; logins < 3; logins++) await visit('ann', craft(3));
    const ann = await cluster.join({ account: 'ann' });
    await cluster.run(5500);
    expect([regens, ann.entity.bag.swords]).toEqual([5, 6]);
  });

  it('waits in the save through a build that lacks it, and through a login that the game turns away', async () => {
    let isClosed = false;
    const { cluster, visit } = clusterOf(crafting({ onJoin: (_world, it) => isClosed && it.kick('closed') }));
    await visit('ann', craft(2));
    isClosed = true;
    await expect(cluster.join({ account: 'ann' })).rejects.toThrow('closed');
    isClosed = false;
    await cluster.upgrade(version({ player }));
    await visit('ann', () => undefined);
    await cluster.rollBack();
    const ann = await cluster.join({ account: 'ann' });
    await cluster.run(2500);
    expect(ann.entity.bag.swords).toBe(2);
  });

  it('that an effect sets after the logout is saved too', async () => {
    const effects = { order: (world, entity) => craft(1)(entity, world) };
    const { cluster, leave } = clusterOf(crafting({ effects }, { effects: { order: effect() } }));
    const first = await cluster.join({ account: 'ann' });
    const { entity } = first;
    await cluster.arrange(entity, craft(1));
    await leave(first);
    await cluster.arrange((world) => world.affect('order', entity));
    await cluster.run(1000);
    const ann = await cluster.join({ account: 'ann' });
    await cluster.run(1500);
    expect(ann.entity.bag.swords).toBe(4);
  });
});

it('entities that come to more than a message holds are handed off over several', async () => {
  const chest = { book: onServer({ text: q.string({ max: 1 << 20 }) }) };
  const { cluster } = clusterOf(version({ chest, game: HALVES }), { zones: 2 });
  await cluster.arrange((world) =>
    Array.from({ length: 70 }, () => world.spawn('chest', { body: { position: { x: 150 } } })),
  );
  await cluster.run(3000);
  expect([await cluster.arrange((world) => world.all('chest').size), cluster.all('chest').length]).toEqual([0, 70]);
});

describe('no id is given out again', () => {
  function worldWith(server) {
    const ids = [];
    let wanted = 0;
    const spawn = (world) => {
      for (; wanted > 0; wanted--) {
        const chest = world.spawn('chest');
        ids.push(`entity ${chest.id}`, `timer ${world.after(99, 'regen', chest)}`);
      }
    };
    const cluster = new VirtualCluster({ server: crafting({ ...server, systems: [spawn] }) });
    const play = () => {
      wanted = 200;
      cluster.run(1500);
    };
    const startFrom = (entries) => {
      cluster.zones.at(-1).status = 'killed';
      cluster.run(100);
      cluster.store.entries.clear();
      for (const [key, entry] of entries) cluster.store.entries.set(key, entry);
      cluster.startZone();
      cluster.runUntil(() => cluster.isWhole);
    };
    return { cluster, ids, play, startFrom };
  }

  it.each(['stopped', 'running'])('when an older copy of a %s world is put back, twice', (how) => {
    const { cluster, ids, play, startFrom } = worldWith({});
    play();
    if (how === 'stopped') cluster.zones[0].drain();
    cluster.run(500);
    const copy = [...cluster.store.entries];
    for (let restores = 0; restores < 3; restores++) {
      startFrom(copy);
      play();
    }
    expect([ids.length, new Set(ids).size]).toEqual([1600, 1600]);
  });

  it("when a new world begins while the players are in the studio's database", () => {
    const { ids, play, startFrom } = worldWith({ saves: { store: database() } });
    play();
    startFrom([]);
    play();
    expect([ids.length, new Set(ids).size]).toEqual([800, 800]);
  });
});
