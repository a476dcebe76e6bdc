import { joinLobby } from '@fraynet/client';
import { defineLobby } from '@fraynet/rooms';
import { worldServer } from '@fraynet/simulation';
import { VirtualCluster } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { LobbyCluster } from '../support/lobby-cluster.ts';

const slots = (group) => Object.fromEntries(group.members.map(({ account, slot }) => [account, slot]));
const chatOf = (user) => {
  const lines = [];
  user.onChat(({ scope, account, text }) => lines.push(`${scope} ${account}: ${text}`));
  return lines;
};

it('shows who is online and who is looking, across both lobbies', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob, cat] = cluster.enterAll('ann', 'bob', 'cat');
  expect(cluster.lobbies.map(({ core }) => core.gauges().guests > 0)).toEqual([true, true]);
  await cluster.done(bob.lookFor('hall'));
  await cluster.room('table', cat);
  const accounts = async (query) => (await cluster.outcome(ann.online(query))).map(({ account }) => account);
  expect(await accounts()).toEqual(['ann', 'bob', 'cat']);
  expect(await accounts({ lookingFor: true })).toEqual(['bob', 'cat']);
  expect(await accounts({ lookingFor: 'table' })).toEqual(['cat']);
  bob.player.client.close();
  cluster.run(200);
  expect(await accounts({ accounts: ['bob', 'cat', 'dan'] })).toEqual(['cat']);
  expect(await cluster.outcome(bob.say('bye'))).toBe('not-connected');
});

it('keeps each member in its slot, whoever comes and goes', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob, cat, dan] = cluster.enterAll('ann', 'bob', 'cat', 'dan');
  expect(await cluster.outcome(dan.accept('ann'))).toBe('not-found');
  expect(await cluster.outcome(ann.invite('nobody'))).toBe('not-found');
  expect(await cluster.outcome(ann.invite('x'.repeat(65)))).toBe('invalid');
  await cluster.party(ann, bob, cat);
  expect(await cluster.outcome(ann.invite('dan'))).toBe('full');
  expect(await cluster.outcome(bob.party.remove('cat'))).toBe('not-allowed');
  await cluster.done(ann.party.leave());
  expect(ann.party).toBeUndefined();
  expect(slots(cat.party)).toEqual({ bob: 1, cat: 2 });
  expect(bob.party.isHost).toBe(true);
  await cluster.party(cat, dan);
  expect(slots(bob.party)).toEqual({ dan: 0, bob: 1, cat: 2 });
  await cluster.done(bob.party.remove('cat'));
  expect(cat.party).toBeUndefined();
});

it('seats a party together, lets one sit a match out, and join it while it runs', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob, cat, dan, eve, fay] = cluster.enterAll('ann', 'bob', 'cat', 'dan', 'eve', 'fay');
  await cluster.room('table', dan, eve, fay);
  await cluster.party(ann, bob, cat);
  await cluster.done(cat.party.sitOut(true));
  expect(await cluster.outcome(bob.queue('table'))).toBe('not-allowed');
  await cluster.room('table', ann);
  expect(slots(bob.room)).toEqual({ ann: 0, bob: 1 });
  expect(cat.room).toBeUndefined();

  await cluster.done(ann.room.start());
  cluster.run(2000);
  await cluster.done(cat.party.sitOut(false));
  cluster.runUntil(() => cat.room.match?.status === 'playing');
  cluster.runUntil(() => cat.room.match.confirmedTick > 100 && cat.room.match.checksum === ann.room.match.checksum);

  await cluster.done(bob.room.leave());
  expect(ann.party.members.map(({ sitsOut }) => sitsOut)).toEqual([false, true, false]);
  await cluster.done(ann.room.leave());
  await cluster.done(cat.room.leave());
  expect(ann.party.members.map(({ sitsOut }) => sitsOut)).toEqual([false, false, false]);
});

it('promotes party members in each other’s view, while they are in the party', async () => {
  const cluster = new LobbyCluster({}, { aois: 2 });
  const [ann, bob, cat] = [0, 20, 60].map((tens, i) =>
    cluster.enter(['ann', 'bob', 'cat'][i], { data: Uint8Array.of(tens) }),
  );
  const tierOf = (viewer, other) => viewer.player.client.entities.get(other.player.client.self.id)?.net.tier;
  cluster.run(1000);
  expect(tierOf(ann, cat)).toBeUndefined();
  await cluster.party(ann, cat);
  cluster.run(1000);
  expect([tierOf(ann, cat), tierOf(cat, ann)]).toEqual(['near', 'near']);
  expect(tierOf(ann, bob)).not.toBe('near');
  await cluster.done(cat.party.leave());
  cluster.run(2000);
  expect([tierOf(ann, cat), tierOf(cat, ann)]).toEqual([undefined, undefined]);
});

it('gives each line of chat to its own audience, as text', async () => {
  const cluster = new LobbyCluster();
  const users = cluster.enterAll('ann', 'bob', 'cat', 'd.*>');
  const [ann, bob, cat, dan] = users;
  const heard = users.map(chatOf);
  await cluster.party(ann, bob);
  await cluster.room('hall', ann, cat);
  await cluster.done(dan.say(' <b>hi</b>\n\u202eall 👋 '));
  await cluster.done(ann.party.say('psst'));
  await cluster.done(cat.room.say('go'));
  const [all, party, room] = ['lobby d.*>: <b>hi</b>  all 👋', 'party ann: psst', 'room cat: go'];
  expect(heard).toEqual([[all, party, room], [all, party, room], [all, room], [all]]);
});

it('gives a burst of lines to everyone once and in order, with or without other news', async () => {
  const cluster = new LobbyCluster();
  const users = cluster.enterAll('ann', 'bob', 'cat', 'dan', 'eve', 'fay', 'gus');
  const heard = users.map(chatOf);
  const speakers = users.slice(0, 4);
  const said = speakers.flatMap((user) => [1, 2, 3, 4].map((line) => user.say(`line ${line}`)));
  expect(await cluster.outcome(Promise.all(said))).toHaveLength(16);
  cluster.run(200);
  expect(new Set(heard[0]).size).toBe(16);
  expect(heard).toEqual(users.map(() => heard[0]));
});

it('limits the length and the rate of chat', async () => {
  const cluster = new LobbyCluster();
  const ann = cluster.enter('ann');
  expect(await cluster.outcome(ann.say('👋'.repeat(41)))).toBe('too-long');
  expect(await cluster.outcome(ann.say('x'.repeat(100_000)))).toBe('too-long');
  expect(await cluster.outcome(ann.say(' '))).toBe('invalid');
  const lines = Array.from({ length: 7 }, () => ann.say('👋'.repeat(40)).catch(({ reason }) => reason));
  expect(await cluster.outcome(Promise.all(lines))).toEqual([...Array(5), 'rate-limited', 'rate-limited']);
  cluster.run(500);
  await cluster.done(ann.say('again'));
});

it('asks the moderation hook, in order, and refuses a line if the hook fails', async () => {
  const answers = {
    slow: () => Promise.resolve('slow'),
    darn: () => '****',
    spam: () => null,
    never: () => new Promise(() => undefined),
  };
  const cluster = new LobbyCluster({ moderate: ({ text }) => answers[text]() });
  const [ann, bob] = cluster.enterAll('ann', 'bob');
  const heard = chatOf(bob);
  const lines = ['never', 'slow', 'darn', 'spam', 'throws'].map((text) => ann.say(text).catch(({ reason }) => reason));
  expect(await cluster.outcome(Promise.all(lines))).toEqual([
    'moderated',
    undefined,
    undefined,
    'moderated',
    'moderated',
  ]);
  expect(heard).toEqual(['lobby ann: slow', 'lobby ann: ****']);
  expect(cluster.counters.total('hook_errors')).toBe(2);
});

it('tells a client that its lobby is another, or that none runs', async () => {
  const cluster = new LobbyCluster();
  const other = joinLobby(cluster.join().client, defineLobby({}));
  expect(await cluster.outcome(other.say('hi'))).toBe('mismatch');
  for (const lobby of cluster.lobbies) lobby.status = 'killed';
  const ann = cluster.arrive('ann');
  expect(await cluster.outcome(ann.say('hi'))).toBe('unavailable');
  cluster.startLobby();
  await cluster.done(ann.say('hi'));
});

it('costs a player who does not use it no byte, and the store no write', () => {
  const [without, withLobby] = [new VirtualCluster({ server: worldServer }), new LobbyCluster({}, { gateways: 1 })].map(
    (cluster) => {
      const player = cluster.join({ input: () => ({ nod: false }) });
      cluster.run(3000);
      const sizes = player.received.filter(({ atMs }) => atMs > cluster.nowMs - 1000).map(({ bytes }) => bytes);
      return {
        datagrams: sizes.length,
        largest: Math.max(...sizes),
        keys: [...cluster.store.entries.keys()].filter((key) => key.startsWith('lobby')),
      };
    },
  );
  expect(withLobby).toEqual({ ...without, keys: [] });
});
