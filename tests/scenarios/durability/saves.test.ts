import { describe, expect, it } from 'vitest';
import { FeatureCluster, QUARTERS, UNLUCKY_GOLD } from '../support/feature-cluster.ts';

const quarters = (options = {}) => new FeatureCluster({ rates: QUARTERS, zones: 5, ...options });
const savedGold = (cluster, account) => cluster.savedPlayer(account).components?.purse.gold;

function joinWith(cluster, account, gold, x = -5) {
  const player = cluster.joinAt(x, 100, { account });
  cluster.run(200);
  if (gold !== undefined) cluster.withEntity(player.client.self.id, (_world, { purse }) => (purse.gold = gold));
  cluster.run(100);
  return player;
}

function rewrite(cluster, account, change) {
  const { value, revision } = cluster.store.entries.get(`players/${account}`);
  const text = change(new TextDecoder().decode(value));
  cluster.store.entries.set(`players/${account}`, { value: new TextEncoder().encode(text), revision });
  return text;
}

describe('a player is saved', () => {
  it('on leaving, with server-only components too, and is not new the next time', () => {
    const joins = [];
    const cluster = quarters({
      handlers: { onJoin: (_world, { isNew, entity }) => joins.push([isNew, entity.cloak.seer]) },
    });
    const first = joinWith(cluster, 'Ånn.*>', 40);
    cluster.withEntity(first.client.self.id, (_world, { cloak }) => (cloak.seer = true));
    first.client.close();
    const second = joinWith(cluster, 'Ånn.*>');
    expect(second.client.self.purse.gold).toBe(40);
    expect(joins).toEqual([
      [true, false],
      [false, true],
    ]);
  });

  it('before a second login loads it, in whichever region that begins', () => {
    const cluster = quarters();
    for (let gold = 1; gold <= 8; gold++) {
      const player = joinWith(cluster, 'ann', undefined, gold % 2 ? -500 : 500);
      expect(player.client.self.purse.gold).toBe(gold - 1);
      cluster.withEntity(player.client.self.id, (_world, { purse }) => (purse.gold = gold));
    }
    expect(cluster.players.map(({ core }) => core.disconnect?.reason)).toEqual([
      ...Array(7).fill('replaced'),
      undefined,
    ]);
  });

  it('every so often, and when the last zone stops', () => {
    const cluster = new FeatureCluster({ handlers: { saves: { everySeconds: 5 } } });
    const player = joinWith(cluster, 'ann', 40);
    cluster.run(5100);
    expect(savedGold(cluster, 'ann')).toBe(40);
    cluster.withEntity(player.client.self.id, (_world, { purse }) => (purse.gold = 50));
    cluster.zones[0].drain();
    cluster.runUntil(() => cluster.zones[0].status === 'killed');
    expect(savedGold(cluster, 'ann')).toBe(50);
  });

  it('when all the zones stop together', () => {
    const cluster = quarters();
    joinWith(cluster, 'ann', 40);
    for (const zone of cluster.zones) {
      zone.drain();
      cluster.run(20);
    }
    cluster.runUntil(() => cluster.zones.every(({ status }) => status === 'killed'));
    expect(savedGold(cluster, 'ann')).toBe(40);
  });

  it('on leaving though the store is away then, and the zone dies later', () => {
    const cluster = new FeatureCluster({ zones: 2 });
    const player = joinWith(cluster, 'ann', 40);
    const ask = cluster.store.ask.bind(cluster.store);
    cluster.store.ask = (process, request, done) =>
      request.bucket === 'players' && process === cluster.zones[0]
        ? done(new Error('no database'))
        : ask(process, request, done);
    player.client.close();
    cluster.run(2000);
    cluster.zones[0].status = 'killed';
    cluster.run(2000);
    expect(cluster.savedPlayer('ann')).toMatchObject({ ended: 'left', components: { purse: { gold: 40 } } });
  });

  it('but not as onJoin left it if that threw', () => {
    let isBroken = false;
    const onJoin = (_world, { entity }) => {
      if (isBroken) throw new Error(String((entity.purse.gold = 0)));
    };
    const cluster = quarters({ handlers: { onJoin } });
    joinWith(cluster, 'ann', 40).client.close();
    isBroken = true;
    const { core } = cluster.connect({ account: 'ann' });
    cluster.run(1000);
    expect([core.disconnect.reason, savedGold(cluster, 'ann')]).toEqual(['server-error', 40]);
  });
});

describe('a saved player', () => {
  it('opens though fields have come and gone', () => {
    const cluster = quarters();
    joinWith(cluster, 'ann', 40).client.close();
    cluster.run(300);
    const components = { wings: { span: 2 }, purse: { debt: 3, gold: 7 } };
    rewrite(cluster, 'ann', (text) => JSON.stringify({ ...JSON.parse(text), components }));
    const { client } = joinWith(cluster, 'ann');
    expect(client.self.purse).toEqual({ gold: 7, secret: '', rival: null });
    client.close();
    cluster.run(300);
    expect(cluster.savedPlayer('ann')).toMatchObject({ stay: 2, ended: 'left', components });
  });

  it.each([
    ['is cut short', (text) => text.slice(0, -9), 'the saved player is not a JSON object'],
    [
      'is from a later Fraynet',
      (text) => text.replace('"format":2', '"format":3'),
      'the saved player has format 3, and this Fraynet reads up to 2',
    ],
  ])('that %s is reported and kept, and the login is refused', (_what, damage, reason) => {
    const cluster = quarters();
    joinWith(cluster, 'ann', 40).client.close();
    cluster.run(300);
    const damaged = rewrite(cluster, 'ann', damage);
    const { core } = cluster.connect({ account: 'ann' });
    cluster.run(2000);
    expect(core.disconnect).toEqual({ reason: 'server-error', detail: 'the saved player is damaged' });
    expect(cluster.logLines.filter(({ level }) => level === 'error').map(({ fields }) => fields)).toEqual([
      { account: 'ann', reason },
    ]);
    expect(rewrite(cluster, 'ann', (text) => text)).toBe(damaged);
  });
});

describe('a durable save', () => {
  it('answers only once the store has it, and survives a crash', async () => {
    const cluster = quarters();
    const player = joinWith(cluster, 'ann', 40);
    cluster.run(1500);
    expect(await cluster.outcomeOf(player.client.commands.buy({ gold: 15 }))).toBe(true);
    expect(savedGold(cluster, 'ann')).toBe(25);
    cluster.zoneOf(player.client.self.id).status = 'killed';
    cluster.run(3000);
    expect(player.client.self.purse.gold).toBe(25);
  });

  it.each([
    [6000, true],
    [35_000, 'outcome-unknown'],
  ])('with the store away for %i ms ends as %s', async (awayMs, outcome) => {
    const cluster = new FeatureCluster();
    const { client } = joinWith(cluster, 'ann', 40);
    cluster.store.failures = 1;
    cluster.scheduler.after(awayMs, () => (cluster.store.failures = 0));
    const startMs = cluster.nowMs;
    expect(await cluster.outcomeOf(client.commands.buy({ gold: 15 }), 40_000)).toBe(outcome);
    expect(cluster.nowMs - startMs).toBeGreaterThan(6000);
  });
});

describe('a transfer across a border', () => {
  function pair() {
    const cluster = quarters();
    const [ann, bob] = [joinWith(cluster, 'ann', 100, -5), joinWith(cluster, 'bob', 0, 5)];
    cluster.run(1500);
    const give = (gold, to = bob.client.self.id) => ann.client.commands.give({ to, gold });
    return { cluster, ann, bob, give, saved: () => ['ann', 'bob'].map((account) => savedGold(cluster, account)) };
  }

  it('is answered once both sides are saved, and then leaves nothing behind', async () => {
    const { cluster, give, saved } = pair();
    expect(await cluster.outcomeOf(give(30))).toBe(true);
    expect(saved()).toEqual([70, 30]);
    cluster.run(62_000);
    for (const account of ['ann', 'bob'])
      expect(cluster.savedPlayer(account).ledger).toMatchObject({ sent: [], received: [] });
  });

  it('is refunded if the recipient refuses, has left, is no player, or is the sender', async () => {
    const { cluster, ann, bob, give } = pair();
    const [crate] = cluster.spawnCrates([{ x: -5, z: 100 }]);
    cluster.run(200);
    for (const to of [crate.id, ann.client.self.id]) expect(await cluster.outcomeOf(give(30, to))).toBe(false);
    expect(await cluster.outcomeOf(give(UNLUCKY_GOLD))).toBe(false);
    cluster.zoneOf(bob.client.self.id).status = 'paused';
    const gift = give(30);
    bob.client.close();
    cluster.run(150);
    for (const zone of cluster.zones) zone.status = 'running';
    expect(await cluster.outcomeOf(gift)).toBe(false);
    expect(savedGold(cluster, 'ann')).toBe(100);
  });

  it('is finished at the next login of a sender who left in the middle of it', () => {
    const { cluster, ann, bob, give } = pair();
    give(UNLUCKY_GOLD).catch(() => undefined);
    cluster.runUntil(() => cluster.savedPlayer('ann').ledger.sent.length > 0);
    ann.quit();
    cluster.run(1000);
    expect(savedGold(cluster, 'ann')).toBe(100 - UNLUCKY_GOLD);
    const again = joinWith(cluster, 'ann');
    cluster.run(1000);
    expect([again, bob].map(({ client }) => client.self.purse.gold)).toEqual([100, 0]);
  });

  it.each([['ann'], ['bob'], ['ann', 'bob']])(
    'neither copies nor loses gold, whenever the zone of %s %s dies',
    (...doomed) => {
      const outcomes = new Set();
      for (let afterMs = 0; afterMs < 320; afterMs += 35) {
        const { cluster, give, ...players } = pair();
        give(30).catch(() => undefined);
        cluster.run(afterMs);
        for (const zone of doomed.map((name) => cluster.zoneOf(players[name].client.self.id))) zone.status = 'killed';
        cluster.run(4000);
        outcomes.add([players.ann, players.bob].map(({ client }) => client.self.purse.gold).join());
      }
      expect([...outcomes].sort()).toEqual(doomed.includes('ann') ? ['100,0', '70,30'] : ['70,30']);
    },
  );
});

describe('a ban is kept', () => {
  const isBanned = (cluster) => cluster.savedPlayer('ann').bannedUntilUnixMs > 0;

  it('from onLeave', () => {
    const onLeave = (_world, player) => player.kick('fled a fight', { banSeconds: 600 });
    const cluster = new FeatureCluster({ handlers: { onLeave } });
    joinWith(cluster, 'ann').client.close();
    cluster.run(500);
    expect(isBanned(cluster)).toBe(true);
  });

  it('after a plain kick in the same tick', () => {
    const cluster = new FeatureCluster();
    cluster.withEntity(joinWith(cluster, 'ann').client.self.id, (world, entity) => {
      world.playerOf(entity).kick('idle');
      world.playerOf(entity).kick('cheating', { banSeconds: 600 });
    });
    cluster.run(500);
    expect(isBanned(cluster)).toBe(true);
  });

  it.each(['leaves', 'is saved'])('from an operator who missed the player, who then %s and loses nothing', (next) => {
    const cluster = new FeatureCluster();
    const player = joinWith(cluster, 'ann', 40);
    rewrite(cluster, 'ann', (text) => text.replace('"bannedUntilUnixMs":0', '"bannedUntilUnixMs":2000000000000'));
    cluster.store.entries.get('players/ann').revision++;
    if (next === 'leaves') player.client.close();
    else cluster.withEntity(player.client.self.id, (world, entity) => world.save(world.playerOf(entity)));
    cluster.run(500);
    expect([isBanned(cluster), savedGold(cluster, 'ann')]).toEqual([true, 40]);
    expect(player.core.disconnect.reason).toBe(next === 'leaves' ? 'left' : 'banned');
  });
});

it.each([
  { name: 'that had yet to fire at a save still does', seconds: 1.8 },
  { name: 'that a save includes does not fire again', seconds: 1.1 },
])('after a crash, a timer $name', async ({ seconds }) => {
  const cluster = new FeatureCluster({ zones: 2 });
  const player = joinWith(cluster, 'ann', 100);
  cluster.withEntity(player.client.self.id, (world, entity) => world.after(seconds, 'pay', entity, { gold: 1000 }));
  cluster.run(1300);
  await cluster.outcomeOf(player.client.commands.buy({ gold: 10 }));
  expect(savedGold(cluster, 'ann')).toBe(seconds < 1.5 ? 1090 : 90);
  cluster.zoneOf(player.client.self.id).status = 'killed';
  cluster.run(5000);
  expect(player.client.self.purse.gold).toBe(1090);
});
