import { parseRules } from '@fraynet/lobby';
import { expect, it } from 'vitest';
import { LobbyCluster } from '../support/lobby-cluster.ts';

const byRating = { profile: ({ account }) => ({ rating: Number(account) }) };
const accountsIn = (group) => group.members.map(({ account }) => account);

function withRules(cluster, text) {
  for (const { core } of cluster.lobbies) core.rules = parseRules(text, { modes: ['table', 'hall'], criteria: [] });
  return cluster;
}

it('places by score, explains it, and merges rooms once their limits have widened', async () => {
  const cluster = withRules(new LobbyCluster(byRating), 'rating: { weight: 4, limit: 200, widen: 20, cap: 1000 }');
  const [low, high, near] = cluster.enterAll('1000', '1400', '1350');
  await cluster.room('table', low, high, near);
  expect([accountsIn(low.room), accountsIn(near.room)]).toEqual([['1000'], ['1400', '1350']]);
  const { core } = cluster.lobbies[0];
  expect(core.explain('1400')).toMatchObject({ room: null, refused: { criterion: 'rating', value: 400 } });
  expect(core.explain('1350').criteria).toContainEqual(
    expect.objectContaining({ name: 'rating', value: 50, weight: 4 }),
  );
  expect(await cluster.outcome(low.queue('table'))).toBe('wrong-state');
  expect(cluster.runUntil(() => near.room.id === low.room.id, 15_000)).toBeGreaterThan(7000);
  expect(accountsIn(near.room)).toEqual(['1000', '1400', '1350']);
});

it('matches a player whose profile cannot be had, and logs why', async () => {
  const cluster = new LobbyCluster({ profile: async () => ({ rating: NaN }) });
  await cluster.room('hall', cluster.arrive('ann'));
  expect(cluster.logLines.find(({ level }) => level === 'error').fields.problem).toMatch(/rating/);
});

it('honours a ban at every lobby and in a party, until it ends', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob] = cluster.enterAll('ann', 'bob');
  await cluster.room('hall', bob);
  await cluster.done(new Promise((resolve) => cluster.lobbies[0].core.ban('bob', 5, resolve)));
  expect(bob.room).toBeUndefined();
  expect(await cluster.outcome(bob.queue('hall'))).toBe('banned');
  await cluster.party(ann, bob);
  expect(await cluster.outcome(ann.queue('hall'))).toBe('banned');
  await cluster.done(bob.party.sitOut(true));
  await cluster.room('hall', ann);
  expect(await cluster.outcome(bob.party.sitOut(false))).toBe('banned');
  cluster.run(5000);
  await cluster.done(bob.party.sitOut(false));
  expect(accountsIn(bob.room)).toEqual(['ann', 'bob']);
  expect(cluster.lobbies[1].core.tables.bans.committed.size).toBe(0);
});

it('lets the host alone decide the settings and the start', async () => {
  const cluster = new LobbyCluster();
  const [ann, bob, cat] = cluster.enterAll('ann', 'bob', 'cat');
  await cluster.room('table', ann);
  expect(await cluster.outcome(ann.room.start())).toBe('wrong-state');
  await cluster.room('table', bob);
  expect(await cluster.outcome(bob.room.configure({ ticks: 1 }))).toBe('not-allowed');
  expect(await cluster.outcome(bob.room.start())).toBe('not-allowed');
  await cluster.done(ann.room.configure({ ticks: 60 }));
  await cluster.done(ann.room.start());
  await cluster.room('table', cat);
  expect(cat.room.id).not.toBe(ann.room.id);
  const first = bob.room.match;
  cluster.runUntil(() => !bob.room.isStarted && !ann.room.isStarted);
  expect(first).toMatchObject({ status: 'finished', confirmedTick: 60, checksum: ann.room.match.checksum });
  await cluster.done(ann.room.start());
  expect(bob.room.match).not.toBe(first);
});

it('gives the room to the best-ranked member when its host leaves, and to the next if that one fails', async () => {
  const rates = { ann: 0, bob: 0.3, cat: 0.1, dan: 0.2 };
  const cluster = withRules(
    new LobbyCluster({ profile: ({ account }) => ({ disconnectRate: rates[account] }) }),
    'disconnect-rate: { limit: none }',
  );
  const [ann, bob, cat, dan] = cluster.enterAll(...Object.keys(rates));
  await cluster.room('hall', ann, bob, cat, dan);
  cat.player.block(3500);
  await cluster.done(ann.room.leave());
  expect(bob.room.hostSlot).toBe(cat.room.slot);
  cluster.run(3000);
  expect(dan.room.isHost).toBe(true);
  cluster.run(5000);
  expect([cat.room.hostSlot, accountsIn(cat.room)]).toEqual([dan.room.slot, ['bob', 'cat', 'dan']]);
});

/** Each plays the table through its gateway, and notes the knocks that it hears. */
function players(cluster, rttsMs, loss) {
  return rttsMs.map((rttMs) => {
    const knocks = [];
    let match;
    const user = cluster.enter(`rtt-${rttMs}`, { isLight: true, frameMs: 33, link: { delayMs: rttMs / 2, loss } });
    user.player.input = () => {
      if (!match && user.room?.match)
        (match = user.room.match).onEvent('knocked', ({ seat }, tick) => knocks.push(`${tick} ${seat}`));
      match?.update(user.player.core.nowMs, {
        face: Math.floor(match.tick / 9 + match.seat) % 7,
        knock: cluster.random.next() < 0.02,
      });
      return { nod: false };
    };
    return Object.assign(user, { knocks });
  });
}

it('plays 10,000 ticks at 20 to 300 ms and 10% loss, with no stall, while one drops out and the host leaves', async () => {
  const cluster = new LobbyCluster();
  const [host, gone, ...stayers] = players(cluster, [20, 80, 150, 300], 0.1);
  await cluster.room('table', host, gone, ...stayers);
  await cluster.done(host.room.configure({ ticks: 10_000 }));
  await cluster.done(host.room.start());
  const matches = () => stayers.map(({ room }) => room.match);
  cluster.runUntil(() => host.room.match.tick > 3000, 110_000);
  gone.player.link = { delayMs: 0, loss: 1 };
  cluster.runUntil(() => host.room.match.tick > 6000, 110_000);
  host.player.client.close();
  cluster.runUntil(() => stayers.every(({ room }) => !room.isStarted), 150_000);
  const [first, second] = matches();
  expect(first).toMatchObject({ status: 'finished', confirmedTick: 10_000, stats: { stalls: 0 } });
  expect(second).toMatchObject({ status: 'finished', checksum: first.checksum, stats: { stalls: 0 } });
  expect(first.stats.rollbacks).toBeGreaterThan(500);
  expect(stayers[0].knocks).toEqual([...new Set(stayers[1].knocks)]);
  expect(stayers[0].knocks.length).toBeGreaterThan(400);
  expect(stayers[0].room.isHost).toBe(true);
});

it('plays on while every lobby is down, and takes back a peer whose gateway has died', async () => {
  const cluster = new LobbyCluster();
  const users = players(cluster, [20, 40, 60], 0);
  await cluster.room('table', ...users);
  await cluster.done(users[0].room.start());
  const matches = users.map(({ room }) => room.match);
  for (const lobby of cluster.lobbies) lobby.status = 'killed';
  cluster.run(5000);
  expect(matches.map(({ confirmedTick, stats }) => [confirmedTick > 140, stats.stalls])).toEqual(
    Array(3).fill([true, 0]),
  );
  cluster.startLobby();
  cluster.runUntil(() => users.every(({ isConnected }) => isConnected));
  cluster.gateways[1].status = 'killed';
  cluster.runUntil(
    () => matches.every(({ confirmedTick, checksum }) => confirmedTick > 400 && checksum === matches[0].checksum),
    20_000,
  );
  const backTick = matches[0].confirmedTick;
  cluster.run(3000);
  expect(users.map(({ player }) => player.core.resumes)).toEqual([0, 0, 1]);
  expect(matches.map(({ confirmedTick }) => confirmedTick - backTick > 80)).toEqual([true, true, true]);
});
