import { StoredLobby } from '@fraynet/simulation';
import { expect, it } from 'vitest';
import { LobbyCluster } from '../support/lobby-cluster.ts';

it.each([20, 45])(
  'with one of two lobbies killed %i ms into a rush, all are seated once, in whole parties',
  async (delayMs) => {
    const cluster = new LobbyCluster({}, { seed: 1 + delayMs });
    const stored = new StoredLobby();
    const violations = [];
    cluster.store.onWrite = (key) =>
      key.startsWith('lobby/') && violations.push(...stored.take(cluster.store.entries.get(key).value));
    const users = Array.from({ length: 14 }, (_, i) => cluster.enter(`guest-${i}`, { isLight: true }));
    for (const i of [0, 3, 6]) await cluster.party(...users.slice(i, i + 3));
    const queued = Promise.all(users.filter(({ party }) => party?.isHost ?? true).map((user) => user.queue('table')));
    cluster.run(delayMs);
    cluster.lobbies[0].status = 'killed';
    expect(await cluster.outcome(queued)).toEqual(Array(8).fill(undefined));
    cluster.runUntil(() => users.every(({ room, isConnected }) => room && isConnected));
    expect(violations).toEqual([]);
    expect(users.map(({ account }) => stored.groupsOf(account, 'room').map(({ id }) => id))).toEqual(
      users.map(({ room }) => [room.id]),
    );
  },
);

it('loses and repeats no event or line while lobbies and gateways are drained and killed', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob, cat] = cluster.enterAll('ann', 'bob', 'cat');
  await cluster.party(ann, bob, cat);
  const heard = [];
  cat.party.values.bell.onChange((value) => heard.push(value));
  const faults = {
    10: () => cluster.lobbies[0].drain(),
    20: () => cluster.startLobby(),
    30: () => (cluster.lobbies[1].status = 'killed'),
    50: () => (cluster.gateways[1].status = 'killed'),
    70: () => (cluster.store.failures = 0.3),
  };
  const rings = Array.from({ length: 90 }, (_, i) => {
    faults[i]?.();
    cluster.run(100);
    return ann.party.values.bell.set(i);
  });
  cluster.store.failures = 0;
  expect(await cluster.outcome(Promise.all(rings))).toEqual(Array(90).fill(undefined));
  expect(heard).toEqual(rings.map((_, i) => i));
  expect(cluster.lobbies[0].status).toBe('killed');
});

it('keeps a party through an outage of NATS, and sweeps those whose gateway and lobby have both died', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob, cat] = cluster.enterAll('ann', 'bob', 'cat');
  await cluster.party(ann, bob, cat);
  const everything = [...cluster.gateways, ...cluster.zones, ...cluster.aois, ...cluster.lobbies];
  for (const process of everything) process.isCutOff = true;
  cluster.run(12_000);
  for (const process of everything) process.isCutOff = false;
  await cluster.done(bob.party.say('still here'));
  expect(ann.party.members).toHaveLength(3);

  cat.player.link = { delayMs: 0, loss: 1 };
  cluster.gateways[1].status = 'killed';
  cluster.lobbies.find(({ core }) => core.playerFacts('cat')).status = 'killed';
  cluster.runUntil(() => ann.party.members.length === 2, 15_000);
  cluster.run(65_000);
  const { tables } = cluster.lobbies.find(({ status }) => status === 'running').core;
  expect([[...tables.players.committed.keys()], tables.feed.committed.size]).toEqual([['ann', 'bob'], 0]);
});

it('starts a second login of an account outside its party', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob] = cluster.enterAll('ann', 'bob');
  await cluster.party(ann, bob);
  const again = cluster.enter('bob');
  await cluster.done(again.say('back'));
  expect([again.party, bob.party, ann.party.members.length]).toEqual([undefined, undefined, 1]);
});

it('undoes a request on which the lobby fails, and goes on', async () => {
  const cluster = new LobbyCluster({}, { lobbies: 1 });
  const [ann, bob] = cluster.enterAll('ann', 'bob');
  const { groups, players } = cluster.lobbies[0].core.tables;
  groups.set = () => {
    throw new TypeError('a planted fault');
  };
  expect(await cluster.outcome(ann.queue('hall'))).toBe('invalid');
  expect(players.committed.get('ann').room).toBeNull();
  delete groups.set;
  await cluster.room('hall', bob, ann);
  expect(ann.room.members).toHaveLength(2);
});
