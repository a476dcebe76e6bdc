import { joinLobby } from '@fraynet/client';
import { defineLobby, defineLobbyServer, shared, writeJson } from '@fraynet/rooms';
import { q } from '@fraynet/schema';
import { dice } from '@fraynet/simulation';
import { expect, it } from 'vitest';
import { LobbyCluster } from '../support/lobby-cluster.ts';

const sendRaw = (player, message) => player.core.lobby.send({ channel: 0, bytes: writeJson(message) }, true);
const chatOf = (user) => {
  const lines = [];
  user.onChat(({ text }) => lines.push(text));
  return lines;
};

/** A player whose lobby has another definition than the server's. */
function userOf(cluster, definition, account, options = {}) {
  const player = cluster.join({ account, isLight: true, input: () => ({ nod: false }), ...options });
  return Object.assign(joinLobby(player.client, definition), { player });
}

async function table(...accounts) {
  const cluster = new LobbyCluster();
  const users = accounts.map((account) => cluster.enter(account, { isLight: true, frameMs: 33 }));
  await cluster.room('table', ...users);
  await cluster.done(users[0].room.start());
  return { cluster, users };
}

it('settles the writes to a group that has been left', async () => {
  const cluster = new LobbyCluster();
  const ann = cluster.enter('ann');
  await cluster.room('hall', ann);
  const { score } = ann.room.values;
  await cluster.done(ann.room.leave());
  const writes = [1, 2].map((value) => score.set(value).catch(({ reason }) => reason));
  expect(await cluster.outcome(Promise.all(writes))).toEqual(['wrong-state', 'wrong-state']);
});

it('lets no request overtake a value that was set before it', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob] = cluster.enterAll('ann', 'bob');
  await cluster.room('hall', ann, bob);
  const { score, bell } = ann.room.values;
  const scores = [];
  bob.room.values.bell.onChange(() => scores.push(bob.room.values.score.value));
  await cluster.outcome(Promise.all([score.set(1), score.set(2), bell.set(1)]));
  expect(scores).toEqual([2]);
});

it('refuses a wrong search, where the lobby would find nobody', async () => {
  const cluster = new LobbyCluster();
  const ann = cluster.enter('ann');
  for (const query of [null, { accounts: 'ann' }, { accounts: Array(101).fill('ann') }, { lookingFor: false }])
    expect(await cluster.outcome(ann.online(query))).toBe('invalid');
});

it('abandons a match for one who leaves it, and for all when its host ends it', async () => {
  const { cluster, users } = await table('ann', 'bob', 'cat');
  const matches = users.map(({ room }) => room.match);
  await cluster.done(users[2].room.leave());
  expect(matches.map(({ status }) => status)).toEqual(['playing', 'playing', 'abandoned']);
  await cluster.done(users[0].room.end());
  expect(matches.map(({ status }) => status)).toEqual(['abandoned', 'abandoned', 'abandoned']);
});

it('drops nobody for an outage that ended while no lobby ran', async () => {
  const { cluster, users } = await table('ann', 'bob', 'cat');
  for (const lobby of cluster.lobbies) lobby.status = 'killed';
  cluster.run(2100);
  users[2].player.block(1400);
  cluster.run(2200);
  const { tables } = cluster.startLobby().core;
  cluster.run(1200);
  expect(tables.groups.committed.get(users[0].room.id).match).toMatchObject({ epoch: 0, isChanging: false });
});

it('never makes a host of a joiner who waits for the state', async () => {
  const { cluster, users } = await table('ann', 'bob');
  const [ann, bob] = users;
  const cat = cluster.enter('cat');
  await cluster.done(bob.room.leave());
  cat.player.core.lobby.receive = new Proxy(cat.player.core.lobby.receive, {
    apply: (receive, self, [parcel, isReliable]) =>
      isReliable && parcel.channel !== 0 ? undefined : receive.call(self, parcel, isReliable),
  });
  await cluster.party(ann, cat);
  cluster.run(4000);
  expect([cat.room.match.status, ann.room.isHost]).toEqual(['joining', true]);
});

it('keeps one who is banned during a match out of the next', async () => {
  const { cluster, users } = await table('ann', 'bob', 'cat');
  const [ann, , cat] = users;
  await cluster.done(new Promise((resolve) => cluster.lobbies[0].core.ban('cat', 60, resolve)));
  expect(cat.room.isStarted).toBe(true);
  expect(await cluster.outcome(Promise.all([ann.room.end(), ann.room.start()]))).toBe('banned');
  cluster.run(1000);
  expect(cat.room).toBeUndefined();
  await cluster.done(ann.room.start());
});

it('goes on with chat after the bucket is deleted', async () => {
  const cluster = new LobbyCluster();
  const ann = cluster.enter('ann');
  const heard = chatOf(ann);
  for (const text of ['one', 'two', 'three']) await cluster.done(ann.say(text));
  for (const key of cluster.store.entries.keys()) if (key.startsWith('lobby/')) cluster.store.entries.delete(key);
  cluster.run(3000);
  await cluster.done(ann.say('four'));
  expect(heard).toEqual(['one', 'two', 'three', 'four']);
});

it('skips no request that comes between a hello and its welcome', () => {
  const cluster = new LobbyCluster();
  const player = cluster.join({ account: 'ann', input: () => ({ nod: false }) });
  const bob = cluster.enter('bob');
  const heard = chatOf(bob);
  const send = (message) => sendRaw(player, message);
  const say = (sequence) => ({
    type: 'request',
    sequence,
    oldest: 1,
    action: { do: 'say', group: null, text: `${sequence}` },
  });
  joinLobby(player.client, defineLobby({}));
  // As from a client that another lobby welcomed while its second hello was on the way.
  send({ type: 'hello', hash: bob.player.core.lobby.layout.hash, cursor: 0 });
  send(say(1));
  cluster.run(300);
  for (const sequence of [2, 1, 2]) send(say(sequence));
  cluster.run(300);
  expect(heard).toEqual(['1', '2']);
});

it('gives no new allowance of chat to a client that overfills its inbox', () => {
  const cluster = new LobbyCluster();
  const [ann, bob] = cluster.enterAll('ann', 'bob');
  const heard = chatOf(bob);
  let sequence = 0;
  for (const endMs = cluster.nowMs + 2000; cluster.nowMs < endMs; cluster.run(400))
    for (let i = 0; i < 170; i++)
      sendRaw(ann.player, {
        type: 'request',
        sequence: ++sequence,
        oldest: sequence,
        action: { do: 'say', group: null, text: 'a' },
      });
  expect(heard.length).toBeLessThanOrEqual(5 + 2 * 2);
});

const scrolls = defineLobby({
  modes: {
    hall: { players: { min: 1, max: 8 }, values: { scroll: shared(q.string({ max: 6000 }), { delivery: 'event' }) } },
  },
});

async function scrollHall(options) {
  const cluster = new LobbyCluster({}, { lobby: defineLobbyServer(scrolls) });
  const [ann, bob] = [userOf(cluster, scrolls, 'ann'), userOf(cluster, scrolls, 'bob', options)];
  await cluster.room('hall', ann, bob);
  return { cluster, ann, bob };
}

it("keeps what one player's requests send to another within that one's budget", async () => {
  const { cluster, ann, bob } = await scrollHall();
  for (let i = 0; i < 90; i++, cluster.run(33)) ann.room.values.scroll.set('x'.repeat(2000)).catch(() => undefined);
  const startMs = cluster.nowMs;
  await cluster.done(bob.lookFor('hall'));
  expect(cluster.nowMs - startMs).toBeLessThan(1000);
});

it('counts a value in bytes, so that the longest update fits a message', async () => {
  const { cluster, ann } = await scrollHall();
  const action = { do: 'set', group: ann.room.id, name: 'scroll', value: '語'.repeat(1500) };
  expect(await cluster.outcome(ann.player.core.lobby.request(action))).toBe('invalid');
});

it('takes a client that is too far behind out of the lobby for a while, and not out of the world', async () => {
  const { cluster, ann, bob } = await scrollHall();
  const { core } = cluster.lobbies.find((lobby) => lobby.core.playerFacts('bob'));
  const { id: group } = ann.room;
  // More than a backlog of events, as from a full room whose members all write.
  const write = core.tables.feed.set.bind(core.tables.feed);
  core.tables.feed.set = (key, row) => {
    for (let i = 0; i < 400; i++)
      write(`${key}.${i}`, { ...row, serial: row.serial + 1 + i, group, value: 'x'.repeat(2000) });
  };
  for (let i = 0; i < 3; i++, cluster.run(100)) bob.room.say('hi').catch(() => undefined);
  cluster.run(1000);
  expect([bob.player.core.disconnect, cluster.counters.dropped('lobby-backlog') > 0]).toEqual([undefined, true]);
});

const wide = defineLobby({ modes: { hall: { players: { min: 2, max: 16 } } } });
const narrow = defineLobby({ modes: { hall: { players: { min: 2, max: 2 }, rollback: dice } } });

it('serves a client once a deploy has brought its definition, and gives it no seat that a match lacks', async () => {
  const cluster = new LobbyCluster({}, { lobby: defineLobbyServer(wide), lobbies: 1 });
  const olds = Array.from({ length: 8 }, (_, i) => userOf(cluster, wide, `old-${i}`));
  const ann = userOf(cluster, narrow, 'ann');
  await cluster.outcome(Promise.all(olds.map((old) => old.queue('hall'))));
  const { id } = olds[0].room;
  expect(await cluster.outcome(ann.queue('hall'))).toBe('mismatch');
  cluster.startLobby(defineLobbyServer(narrow));
  cluster.run(500);
  cluster.lobbies[0].drain();
  cluster.runUntil(() => ann.isConnected);
  await cluster.room('hall', ann);
  expect(ann.room.id).not.toBe(id);
  expect(await cluster.outcome(olds[0].say('hi'))).toBe('mismatch');
});

it('survives a hook that throws what cannot be made text', async () => {
  const cluster = new LobbyCluster({
    moderate: () => {
      throw Object.create(null);
    },
  });
  expect(await cluster.outcome(cluster.enter('ann').say('hi'))).toBe('moderated');
});
