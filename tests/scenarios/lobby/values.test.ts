import { shared } from '@fraynet/rooms';
import { q } from '@fraynet/schema';
import { expect, it } from 'vitest';
import { LobbyCluster } from '../support/lobby-cluster.ts';

const BAD = { delayMs: 40, jitterMs: 60, loss: 0.2, duplicates: 0.1 };
const changesOf = (value) => {
  const seen = [];
  value.onChange((now) => seen.push(now));
  return seen;
};

async function hall(count, link) {
  const cluster = new LobbyCluster();
  const users = Array.from({ length: count }, (_, i) => cluster.enter(`guest-${i}`));
  await cluster.room('hall', ...users);
  for (const { player } of link ? users : []) player.link = link;
  return { cluster, users, values: users.map(({ room }) => room.values) };
}

it('refuses events with any writer when they are defined', () => {
  expect(() => shared(q.bool(), { delivery: 'event', access: 'any' })).toThrow(
    /"event" cannot go with the access "any"/,
  );
});

it('of 8 who race for an atomic value exactly one holds it, and one who disconnects releases it', async () => {
  const { cluster, users, values } = await hall(8);
  const won = await cluster.outcome(Promise.all(values.map(({ cup }) => cup.hold())));
  expect(won.filter(Boolean)).toHaveLength(1);
  const winner = won.indexOf(true);
  const loser = (winner + 1) % 8;
  expect(new Set(values.map(({ cup }) => cup.holder))).toEqual(new Set([users[winner].account]));
  expect(await cluster.outcome(values[loser].cup.set(1))).toBe('not-allowed');
  await cluster.done(values[loser].cup.release());
  await cluster.done(values[winner].cup.set(2));
  users[winner].player.link = { delayMs: 0, loss: 1 };
  cluster.runUntil(() => values[loser].cup.holder === null);
  expect(await cluster.outcome(values[loser].cup.hold())).toBe(true);
  expect(values[loser].cup.value).toBe(2);
});

it('lets only the host write its values, and refuses one that does not fit', async () => {
  const { cluster, values } = await hall(2);
  expect(await cluster.outcome(values[1].topic.set('mine'))).toBe('not-allowed');
  expect(() => values[0].topic.set('x'.repeat(21))).toThrow(/modes.hall.values.topic/);
  await cluster.done(values[0].topic.set('dragons'));
  await cluster.done(values[1].score.set(5));
  expect([values[1].topic.value, values[0].score.value]).toEqual(['dragons', 5]);
});

it('drops what a changed client sends unreliably for a value that is not so, or is not in its group', async () => {
  const { cluster, users, values } = await hall(2);
  const stranger = cluster.enter('stranger');
  const send = (user, text) =>
    user.player.core.lobby.send({ channel: 0, bytes: new TextEncoder().encode(text) }, false);
  const write = (name, value) => JSON.stringify({ count: 1, group: users[0].room.id, name, value });
  send(users[1], write('topic', 'mine'));
  send(stranger, write('cursor', { x: 1, y: 1, z: 1 }));
  send(users[1], write('cursor', 'far'));
  send(users[1], '{');
  cluster.run(1000);
  expect([values[0].topic.value, values[0].cursor.value]).toEqual(['', { x: 0, y: 0, z: 0 }]);
  expect(['value-refused', 'value-malformed'].map((reason) => cluster.counters.dropped(reason))).toEqual([2, 2]);
});

it('under loss gives every event in order, the last reliable value, and never an older unreliable one', async () => {
  const { cluster, values } = await hall(3, BAD);
  const [bells, scores, cursors] = ['bell', 'score', 'cursor'].map((name) => changesOf(values[2][name]));
  const writes = [];
  for (let i = 1; i <= 60; i++) {
    writes.push(values[0].bell.set(i), values[1].score.set(i), values[1].cursor.set({ x: i, y: 0, z: 0 }));
    cluster.run(40);
  }
  await cluster.outcome(Promise.all(writes));
  cluster.run(2000);
  const rising = (list) => [...new Set(list)].sort((a, b) => a - b);
  const xs = cursors.map(({ x }) => x);
  expect(bells).toEqual(Array.from({ length: 60 }, (_, i) => i + 1));
  expect([scores.at(-1), scores]).toEqual([60, rising(scores)]);
  expect(scores.length).toBeLessThan(60);
  expect(xs).toEqual(rising(xs));
  expect(xs.length).toBeGreaterThan(15);
});

it('gives a late joiner the current values, and no old event', async () => {
  const { cluster, values } = await hall(1);
  const [{ topic, bell, cursor, cup }] = values;
  await cluster.outcome(
    Promise.all([topic.set('dragons'), bell.set(3), cursor.set({ x: 1.3, y: 0, z: 0 }), cup.hold()]),
  );
  cluster.run(600);
  const late = cluster.enter('late');
  let bells;
  late.onChange(() => (bells ??= late.room && changesOf(late.room.values.bell)));
  await cluster.room('hall', late);
  const seen = late.room.values;
  expect([seen.topic.value, seen.bell.value, seen.cursor.value.x, seen.cup.holder]).toEqual([
    'dragons',
    3,
    1.5,
    'guest-0',
  ]);
  expect(bells).toEqual([]);
});

it('has one clock for members at any distance, and the same randomness for the same moment', async () => {
  const { cluster, users, values } = await hall(3);
  users[1].player.link = { delayMs: 150, jitterMs: 10 };
  cluster.run(8000);
  const clocks = users.map(({ room }) => room.clockMs);
  expect(Math.max(...clocks) - Math.min(...clocks)).toBeLessThan(25);
  const rolls = users.map(() => []);
  values.forEach(({ bell }, i) =>
    bell.onChange((_, { atMs }) => rolls[i].push([atMs, users[i].room.randomAt(atMs)()])),
  );
  await cluster.done(values[0].bell.set(1));
  await cluster.done(values[0].bell.set(2));
  cluster.run(500);
  expect(rolls).toEqual([rolls[0], rolls[0], rolls[0]]);
  expect(rolls[0][0][1]).not.toBe(rolls[0][1][1]);
  expect(Math.abs(rolls[0][0][0] - clocks[0])).toBeLessThan(150);
});
