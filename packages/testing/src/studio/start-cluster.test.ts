import { setTimeout as sleep } from 'node:timers/promises';
import { command, component, defineGame, defineLobby, event, q, task } from 'fraynet';
import { joinLobby } from 'fraynet/client';
import { defineLobbyServer, defineServer } from 'fraynet/server';
import { describe, expect, test } from 'vitest';
import { startCluster } from './index.ts';

const EAST = { move: { x: 1, y: 0 } };
const body = component({ position: q.vec3({ step: 0.01, max: 500 }), hops: q.uint({ max: 999 }) });

function meadow({ extra = {}, server = {}, meddle = () => undefined } = {}) {
  const game = defineGame({
    entities: { player: { body, purse: component({ gold: q.uint({ max: 999 }) }) }, rock: { body } },
    input: { move: q.direction2(), hop: q.press() },
    commands: { earn: command({ gold: q.uint({ max: 99 }) }, { returns: q.uint({ max: 999 }) }), fail: command({}) },
    events: { hopped: event({ height: q.uint({ max: 99 }) }) },
    tasks: { bonus: task({}, { returns: q.uint({ max: 99 }) }) },
    step(player, input, dt, scene) {
      player.body.position.x += 5 * input.move.x * dt;
      if (input.hop) player.body.hops += 1 + scene.within(player.body.position, 2, 'rock').length;
      meddle(player, scene);
    },
    ...extra,
  });
  return defineServer(game, {
    commands: {
      earn: (world, player, { gold }) => world.save(player, (player.entity.purse.gold += gold)),
      fail() {
        throw new Error('out of stock');
      },
    },
    tasks: { bonus: { run: () => sleep(150, 7), done: (_world, entity, { value }) => (entity.purse.gold += value) } },
    ...server,
  });
}

test("a command takes the link's round trip, and the same seed gives the same run", async () => {
  async function timed(link, seed) {
    const cluster = startCluster(meadow(), { seed });
    const { client } = await cluster.join({ link });
    const startMs = cluster.nowMs;
    for (const total of [5, 10, 15]) expect(await cluster.until(client.commands.earn({ gold: 5 }))).toBe(total);
    return (cluster.nowMs - startMs) / 3;
  }
  expect(await timed({})).toBeLessThan(200);
  expect(await timed({ rttMs: 400 })).toBeGreaterThan(400);
  const bad = { rttMs: 100, jitterMs: 80, loss: 0.3 };
  expect(await timed(bad, 2)).toBe(await timed(bad, 2));
  expect(await timed(bad, 2)).not.toBe(await timed(bad, 3));
});

test('a press counts once, and a cut link ends the session', async () => {
  const cluster = startCluster(meadow());
  const ann = await cluster.join();
  await cluster.run(500);
  ann.press('hop');
  await cluster.run(500);
  expect(ann.entity.body).toEqual({ position: { x: 0, y: 0, z: 0 }, hops: 1 });
  ann.link = { loss: 1 };
  expect(await cluster.until(ann.client.closed)).toMatchObject({ reason: 'timed-out' });
});

test('the clock waits for a task', async () => {
  const cluster = startCluster(meadow());
  const ann = await cluster.join();
  await cluster.arrange(ann.entity, (entity, world) => world.start('bonus', entity));
  await cluster.run(100);
  expect(ann.entity.purse.gold).toBe(7);
});

test('entities are arranged in their own region, whose zone can be killed', async () => {
  const cluster = startCluster(meadow({ extra: { regions: { columns: 2, rows: 1, sizeM: 200 } } }), { zones: 2 });
  const ann = await cluster.join();
  await cluster.arrange((world) => [-90, 90].map((x) => world.spawn('rock', { body: { position: { x } } })));
  await cluster.arrange(ann.entity, ({ body }) => (body.position.x = 95));
  await cluster.run(5000);
  expect(cluster.all('rock').map(({ body }) => body.position.x)).toEqual([-90, 90]);
  expect(await cluster.arrange(ann.entity, (_entity, world) => world.all('rock').size)).toBe(1);
  expect(() => (ann.entity.purse.gold = 1)).toThrow('only while a handler runs');

  await cluster.until(ann.client.commands.earn({ gold: 9 }));
  const before = ann.entity;
  await cluster.killZone(ann.entity);
  await cluster.run(3000);
  expect(ann.entity).not.toBe(before);
  expect([ann.entity.purse.gold, ann.entity.body.position.x]).toEqual([9, 95]);
});

test("what the game throws fails the test, unless it is the test's to see", async () => {
  const strict = startCluster(meadow());
  const { client } = await strict.join();
  await expect(strict.until(client.commands.fail())).rejects.toThrow(/commands\.fail threw: out of stock/);
  await expect(strict.arrange((world) => world.spawn('tree'))).rejects.toThrow('no entity kind "tree"');

  const errors = [];
  const onJoin = (_world, { account }) => {
    if (account === 'eve') throw new Error('not you');
  };
  const lenient = startCluster(meadow({ server: { onJoin } }), { onError: (error) => errors.push(error.message) });
  await expect(lenient.join({ account: 'eve' })).rejects.toMatchObject({ name: 'ConnectError' });
  expect(errors).toEqual(["the game's onJoin threw: not you"]);
});

test('a mistake in a test is named', async () => {
  expect(() => startCluster(meadow().game)).toThrow('what defineServer() returned');
  expect(() => startCluster(meadow(), { zone: 2 })).toThrow('unknown key "zone"');
  const cluster = startCluster(meadow());
  expect(() => cluster.checkDeterminism()).toThrow('no step has run');
  await expect(cluster.join({ link: { loss: 5 } })).rejects.toThrow('link.loss must be a number from 0 to 1');
  await expect(cluster.until(() => cluster.nowMs < 0, 50)).rejects.toThrow(/after 50 ms.*cluster.nowMs < 0/);
  await expect(cluster.until(async () => false)).rejects.toThrow('not a function that returns one');
});

test('players queue in the lobby, and share a room', async () => {
  const hall = defineLobby({ modes: { duel: { players: { min: 2, max: 2 } } } });
  const cluster = startCluster(meadow(), { lobby: defineLobbyServer(hall, {}) });
  const players = await Promise.all(['ann', 'bob'].map((account) => cluster.join({ account })));
  const lobbies = players.map(({ client }) => joinLobby(client, hall));
  for (const lobby of lobbies) await cluster.until(lobby.queue('duel'));
  expect(lobbies[1].room.members.map(({ account }) => account)).toEqual(['ann', 'bob']);
});

describe('the check of determinism', () => {
  async function played(server) {
    const input = { ...EAST, hop: true };
    const cluster = startCluster(server);
    await cluster.join({ input });
    await cluster.join({ input });
    await cluster.run(1500);
    return cluster;
  }

  test('passes a step that asks the scene', async () => {
    const onStart = (world) => world.spawn('rock', { body: { position: { x: 3 } } });
    (await played(meadow({ server: { onStart } }))).checkDeterminism();
  });

  let calls = 0;
  const lastX = new Map();
  const startMs = Date.now();
  test.each([
    ['Math.random', 'player.body.position.z', ({ body }) => (body.position.z += Math.random())],
    ['rare luck', 'player.purse.gold', ({ purse }) => (purse.gold += Number(Math.random() < 1e-9))],
    ['a clock', 'player.purse.gold', ({ purse }) => (purse.gold = (Date.now() - startMs) / 60_000)],
    ['a counter', 'player.body.hops', ({ body }) => (body.hops = ++calls)],
    [
      'a cache',
      'player.body.position.y',
      ({ id, body: { position } }) => {
        position.y = lastX.get(id) ?? 0;
        lastX.set(id, position.x);
      },
    ],
    [
      "an event's data",
      'events.hopped.data.height',
      (player, scene) => scene.emit('hopped', player, { height: Math.floor(99 * Math.random()) }),
    ],
  ])('catches %s, and names %s', async (_what, field, meddle) => {
    const cluster = await played(meadow({ meddle }));
    const { random } = Math;
    expect(() => cluster.checkDeterminism()).toThrow(
      new RegExp(`^step is not deterministic: in tick \\d+, ${field} was`),
    );
    expect(Math.random).toBe(random);
  });

  test('catches simulate too', async () => {
    const simulate = (scene) => scene.all('rock').forEach(({ body }) => (body.position.y += Math.random()));
    const server = { onStart: (world) => world.spawn('rock') };
    const cluster = await played(meadow({ extra: { predict: ['rock'], simulate }, server }));
    expect(() => cluster.checkDeterminism()).toThrow(/^simulate is not deterministic: .* rock.body.position.y was/);
  });
});

test('a large player that does not change is logged once, so an early fault is still found much later', async () => {
  const scroll = component({ text: q.string({ max: 800_000 }) }, { upTo: 'server' });
  let calls = 0;
  const meddle = (player) => void (player.scroll && ++calls === 5 && player.body.hops++);
  const cluster = startCluster(meadow({ extra: { entities: { player: { body, scroll }, rock: { body } } }, meddle }));
  await cluster.join();
  // With a copy of the scroll for each of these steps, the first would have been let go.
  await cluster.run(10_000);
  expect(() => cluster.checkDeterminism()).toThrow(/player\.body\.hops was 1/);
});

test('the log of steps lets go of its oldest calls when a large player changes on every tick', async () => {
  const scroll = component({ ticks: q.uint({ max: 999 }), text: q.string({ max: 800_000 }) }, { upTo: 'server' });
  let calls = 0;
  const meddle = (player) => void (player.scroll && ++player.scroll.ticks && ++calls === 5 && player.body.hops++);
  const cluster = startCluster(meadow({ extra: { entities: { player: { body, scroll }, rock: { body } } }, meddle }));
  await cluster.join();
  await cluster.run(5000);
  expect(() => cluster.checkDeterminism()).not.toThrow();
});

test.each([
  ['queries', ({ body }, scene) => scene.within(body.position, 1)],
  ['events', (player, scene) => scene.emit('hopped', player, { height: 1 })],
])('the log of steps counts what their %s hold, and lets go of its oldest calls', async (_what, use) => {
  let calls = 0;
  const meddle = (player, scene) => {
    // A client's prediction must not be the call that goes wrong.
    if (!player.scroll) return;
    for (let i = 0; i < 3000; i++) use(player, scene);
    if (++calls === 5) player.body.hops++;
  };
  const scroll = component({ isOpen: q.bool() }, { upTo: 'server' });
  const cluster = startCluster(meadow({ extra: { entities: { player: { body, scroll }, rock: { body } } }, meddle }));
  await cluster.join();
  await cluster.run(1000);
  expect(() => cluster.checkDeterminism()).toThrow('player.body.hops was 1');
  await cluster.run(4000);
  expect(() => cluster.checkDeterminism()).not.toThrow();
});
