import { viewDifferences } from '@fraynet/testing';
import { CLEAN } from '@fraynet/transport/testing';
import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster, kbitDown, STILL } from '../support/feature-cluster.ts';

const tierOf = (player, entity) => player.client.entities.get(entity.id)?.net.tier;
const inTier = (player, tier) => [...player.client.entities.values()].filter(({ net }) => net.tier === tier);
const distanceOf = ({ body: { position } }) => Math.hypot(position.x, position.z);

/** Makes every crate run in a small circle. */
function stir(cluster) {
  cluster.systems.push((world) => {
    for (const { id, body } of world.all('crate')) {
      body.position.x += 0.17 * Math.sin(id + world.tick / 5);
      body.position.z += 0.17 * Math.cos(id + world.tick / 5);
    }
  });
}

/** Runs for a while, and returns the longest that each entity went without an update, in ticks, nearest first. */
function longestGaps(cluster, player, durationMs) {
  const gaps = new Map([...player.client.entities.values()].map((entity) => [entity, 0]));
  for (let elapsed = 0; elapsed < durationMs; elapsed += 30) {
    cluster.run(30);
    const { serverTick } = player.client.stats;
    for (const [entity, gap] of gaps) gaps.set(entity, Math.max(gap, serverTick - entity.net.updatedTick + 1));
  }
  return [...gaps].sort(([a], [b]) => distanceOf(a) - distanceOf(b)).map(([, gap]) => gap);
}

function countSpawns(player) {
  const count = { spawns: 0, despawns: 0 };
  player.client.onSpawn('crate', () => count.spawns++);
  player.client.onDespawn('crate', () => count.despawns++);
  count.spawns = 0;
  return count;
}

describe('tiers', () => {
  it('follow distance, each with its own detail and precision', () => {
    const cluster = new FeatureCluster();
    const [near, mid, far, beyond] = cluster.spawnCrates([10, 100, 200, 300].map((z) => ({ x: 1.23, z })));
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    const seen = (crate) => player.client.entities.get(crate.id);

    expect(seen(near)).toMatchObject({
      net: { tier: 'near' },
      body: { position: { x: 1.23 } },
      look: { name: 'crate 0' },
      pose: { mood: 'calm' },
    });
    expect(seen(mid)).toMatchObject({
      net: { tier: 'mid' },
      body: { position: { x: 1.2 } },
      look: { name: 'crate 1' },
      pose: undefined,
    });
    expect(seen(far)).toMatchObject({
      net: { tier: 'far' },
      body: { position: { x: 1 } },
      look: undefined,
      pose: undefined,
    });
    expect(seen(beyond)).toBeUndefined();
  });

  it('hold the closest 32 and the next 128, and the rest fall to far', () => {
    const cluster = new FeatureCluster();
    const crates = cluster.spawnCrates(cluster.scatter(500, 60)).sort((a, b) => distanceOf(a) - distanceOf(b));
    const player = cluster.joinAt(0, 0);
    cluster.run(2000);
    const tiers = crates.map((crate) => tierOf(player, crate));
    expect(tiers).toEqual([...Array(32).fill('near'), ...Array(128).fill('mid'), ...Array(340).fill('far')]);
  });

  it('still hold the closest, but for hysteresis, after a crowd has milled about', () => {
    const cluster = new FeatureCluster();
    const crates = cluster.spawnCrates(cluster.scatter(400, 60));
    const player = cluster.joinAt(0, 0);
    cluster.systems.push(() => {
      for (const { id, body } of crates) {
        body.position.x += 0.15 * Math.sin(id);
        body.position.z += 0.15 * Math.cos(id);
      }
    });
    cluster.run(3000);
    cluster.systems.length = 0;
    cluster.run(3000);
    const [near, mid, far] = ['near', 'mid', 'far'].map((tier) =>
      crates.filter((crate) => tierOf(player, crate) === tier).map(distanceOf),
    );
    expect([near.length, mid.length]).toEqual([32, 128]);
    expect(Math.max(...near)).toBeLessThanOrEqual(1.1 * Math.min(...mid));
    expect(Math.max(...mid)).toBeLessThanOrEqual(1.1 * Math.min(...far));
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
  });

  it('are updated on every tick, at 10 Hz and at 2 Hz', () => {
    const cluster = new FeatureCluster();
    cluster.spawnCrates([10, 100, 200].flatMap((z) => [0, 1, 2, 3, 4].map((x) => ({ x, z }))));
    stir(cluster);
    const player = cluster.joinAt(0, 0);
    cluster.run(2000);
    const records = () => ['near', 'mid', 'far'].map((tier) => cluster.counters.total(`${tier}_records`));
    const before = records();
    expect(longestGaps(cluster, player, 3000)).toEqual([1, 3, 15].flatMap((gap) => Array(5).fill(gap)));
    expect(records().map((count, i) => (count - before[i]) / 5 / 3)).toEqual([30, 10, 2]);
  });

  it('bring the detail of a motionless entity as the player walks up to it, and take it away again', () => {
    const cluster = new FeatureCluster();
    const [crate] = cluster.spawnCrates([{ x: 200.03, z: 10 }]);
    const player = cluster.joinAt(0, 0, { input: () => ({ ...EAST, yaw: Math.PI / 2 }) });
    cluster.runUntil(() => tierOf(player, crate) === 'mid', 15_000);
    const seen = player.client.entities.get(crate.id);
    expect(seen).toMatchObject({ look: { name: 'crate 0' }, pose: undefined });
    cluster.runUntil(() => seen.net.tier === 'near', 20_000);
    cluster.run(300);
    expect(seen).toMatchObject({ body: { position: { x: 200.03 } }, pose: { mood: 'calm' } });

    player.input = () => ({ move: { x: -1, y: 0 }, yaw: Math.PI / 2, jump: false });
    cluster.runUntil(() => seen.net.tier === 'far', 30_000);
    expect(seen).toMatchObject({ look: undefined, pose: undefined });
  });

  it('leave out a kind that reaches no further than near', () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0);
    const [close] = cluster.inWorld((world) =>
      [20, 80].map((z) => world.spawn('spark', { body: { position: { z } } })),
    );
    cluster.run(1000);
    expect([...player.client.entities.keys()]).toEqual([close.id]);
  });

  it('take in an entity that spawns close by with the very next send', () => {
    const cluster = new FeatureCluster();
    cluster.spawnCrates(cluster.scatter(300, 60));
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    for (let i = 0; i < 6; i++) {
      const [crate] = cluster.spawnCrates([{ x: 1 }]);
      expect(cluster.runUntil(() => tierOf(player, crate) === 'near')).toBeLessThan(33);
    }
  });

  it('place entities rightly far from the origin and across chunk borders', () => {
    const cluster = new FeatureCluster();
    cluster.spawnCrates(cluster.scatter(400, 600).map(({ x, z }) => ({ x: x - 19_530, y: x / 10, z: z + 12_600 })));
    const player = cluster.joinAt(-19_530, 12_600);
    cluster.run(2000);
    expect(player.client.entities.size).toBeGreaterThan(100);
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
  });
});

describe('culling', () => {
  it('leaves out what is behind the viewer beyond 50 m, until it turns round', () => {
    const cluster = new FeatureCluster();
    const [closeBehind, farBehind, farAhead] = cluster.spawnCrates([{ z: -40 }, { z: -100 }, { z: 100 }]);
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    expect([closeBehind, farBehind, farAhead].map((crate) => tierOf(player, crate))).toEqual([
      'near',
      undefined,
      'mid',
    ]);
    player.input = () => ({ ...STILL, yaw: Math.PI });
    expect(cluster.runUntil(() => tierOf(player, farBehind) === 'mid')).toBeLessThan(400);
    cluster.run(5000);
    expect([closeBehind, farBehind, farAhead].map((crate) => tierOf(player, crate))).toEqual([
      'near',
      'mid',
      undefined,
    ]);
  });

  it('causes no storm of spawns for a viewer who spins, nor for entities that jitter on a border', () => {
    const cluster = new FeatureCluster();
    cluster.spawnCrates(cluster.scatter(300, 300));
    const jitterers = cluster.spawnCrates([50, 150, 250].map((z) => ({ z })));
    cluster.systems.push((world) =>
      jitterers.forEach(({ body }) => (body.position.z += world.tick % 20 < 10 ? 0.3 : -0.3)),
    );
    const player = cluster.joinAt(0, 0, { input: () => ({ ...STILL, yaw: cluster.nowMs / 200 }) });
    cluster.run(8000);
    const count = countSpawns(player);
    const tiers = new Set();
    for (let i = 0; i < 100; i++) {
      cluster.run(100);
      tiers.add(jitterers.map((crate) => tierOf(player, crate)).join());
    }
    expect(count).toEqual({ spawns: 0, despawns: 0 });
    expect(tiers.size).toBe(1);
  });

  it('never sends where an entity has teleported to, if that is out of view', () => {
    const cluster = new FeatureCluster();
    const crates = cluster.spawnCrates([10, 100, 200].map((z) => ({ z })));
    const player = cluster.joinAt(0, 0);
    cluster.run(1000);
    const held = crates.map(({ id }) => player.core.replica.view.remotes.get(id));
    const lanes = held.map((remote) => [...remote.newest]);
    cluster.inWorld(() => crates.forEach(({ body }) => (body.position.x = 5000)));
    cluster.run(700);
    expect(player.client.entities.size).toBe(0);
    expect(held.map((remote) => [...remote.newest])).toEqual(lanes);
  });
});

it('no record misplaces an entity that outruns its tier between two choices of tiers', () => {
  const cluster = new FeatureCluster();
  const crates = cluster.spawnCrates([45, 140, 240].flatMap((z) => [0, 1, 2, 3, 4, 5, 6, 7].map((x) => ({ x, z }))));
  stir(cluster);
  const player = cluster.joinAt(0, 0);
  cluster.run(2000);
  const held = crates.map(({ id }) => player.core.replica.view.remotes.get(id));
  const trueZ = new Map();
  cluster.systems.push((world) => {
    for (const { body } of crates) body.position.z += 9;
    trueZ.set(
      world.tick,
      crates.map(({ body }) => body.position.z),
    );
  });
  while (player.client.entities.size > 0) {
    cluster.run(10);
    held.forEach(({ newest, updatedTick }, i) => {
      const z = trueZ.get(updatedTick)?.[i];
      if (z === undefined) return;
      expect(Math.abs(newest[2] / 100 - z)).toBeLessThan(0.3);
      expect(z).toBeLessThan(300);
    });
  }
});

it('viewers who share records encoded ahead each end with their own true view, through loss', () => {
  const cluster = new FeatureCluster({ rates: { interest: { near: { count: 16 }, mid: { count: 24 } } } });
  const crates = cluster.spawnCrates(cluster.scatter(40, 40));
  const link = { delayMs: 40, jitterMs: 20, loss: 0.2 };
  const players = cluster.scatter(24, 40).map(({ x, z }) => cluster.joinAt(x, z, { link }));
  cluster.inWorld(() => players.forEach((player, i) => (cluster.entityOf(player).cloak.seer = i % 2 === 0)));
  stir(cluster);
  cluster.systems.push((world) => {
    const pick = () => crates[Math.floor(world.random() * crates.length)];
    pick().look.friend = pick().id;
    pick().pose.mood = world.tick % 2 === 0 ? 'calm' : 'angry';
    if (world.tick % 10 === 0) pick().cloak.worn = world.random() < 0.5 ? 'none' : 'partly';
  });
  cluster.run(3000);
  cluster.systems.length = 0;
  cluster.run(300);
  for (const player of players) player.link = CLEAN;
  cluster.run(5000);
  expect(cluster.counters.total('batches_repaired')).toBeGreaterThan(100);
  for (const { core } of players) expect(viewDifferences(cluster.region, core)).toEqual([]);
});

it('aiming at a hidden entity is the same as aiming at nothing', () => {
  const cluster = new FeatureCluster();
  const [shown, cloaked] = cluster.spawnCrates([{ z: 200 }, { z: 190 }]);
  cluster.inWorld(() => (cloaked.cloak.worn = 'fully'));
  const player = cluster.joinAt(0, 0);
  player.client.aimAt(shown.id);
  cluster.run(2000);
  player.client.aimAt(cloaked.id);
  cluster.run(800);
  expect([tierOf(player, shown), player.client.entities.has(cloaked.id)]).toEqual(['near', false]);
});

describe('the budget', () => {
  it.each([
    { budgetKbit: 96, longest: { 10: 1, 60: 4, 1000: 45 } },
    { budgetKbit: 64, longest: { 10: 6, 60: 60, 1000: 400 } },
  ])('of $budgetKbit kbit/s holds in a moving crowd of 1,000, and no tier starves', ({ budgetKbit, longest }) => {
    const cluster = new FeatureCluster({ budgetKbit });
    cluster.spawnCrates(cluster.scatter(1000, 70));
    stir(cluster);
    const player = cluster.joinAt(0, 0);
    cluster.runUntil(() => player.client.entities.size === 1000, 60_000);
    cluster.run(2000);
    const startMs = cluster.nowMs;
    const gaps = longestGaps(cluster, player, 15_000);

    for (const [closest, ticks] of Object.entries(longest))
      expect(Math.max(...gaps.slice(0, closest)), closest).toBeLessThanOrEqual(ticks);
    expect(kbitDown(player, startMs, cluster.nowMs)).toBeLessThanOrEqual(budgetKbit);
    expect(kbitDown(player, startMs, cluster.nowMs)).toBeGreaterThan(0.9 * budgetKbit);
    expect(cluster.counters.total('batches_repaired')).toBe(0);
  });

  it('is not spent on what does not change', () => {
    const cluster = new FeatureCluster();
    const crates = cluster.spawnCrates(cluster.scatter(1000, 70));
    const player = cluster.joinAt(0, 0);
    cluster.run(5000);
    const records = () =>
      ['near', 'mid', 'far'].reduce((sum, tier) => sum + cluster.counters.total(`${tier}_records`), 0);
    const before = records();
    cluster.run(2000);
    expect(records()).toBe(before);
    expect(kbitDown(player, cluster.nowMs - 2000, cluster.nowMs)).toBeLessThan(20);

    const crate = crates.find((candidate) => tierOf(player, candidate) === 'mid');
    cluster.inWorld(() => (crate.look.name = 'changed'));
    cluster.run(1000);
    expect(records()).toBe(before + 1);
    expect(player.client.entities.get(crate.id).look.name).toBe('changed');
  });

  it('lets through records that are larger than a send may be, and still holds', () => {
    const cluster = new FeatureCluster({ budgetKbit: 64 });
    const player = cluster.joinAt(0, 0);
    const text = { text: 'x'.repeat(800) };
    cluster.inWorld((world) =>
      cluster.scatter(40, 60).map((position) => world.spawn('sign', { body: { position }, text })),
    );
    const startMs = cluster.nowMs;
    cluster.run(15_000);
    expect(player.client.entities.size).toBe(40);
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
    expect(kbitDown(player, startMs, startMs + 5000)).toBeLessThanOrEqual(64);
  });
});

describe('with a budget of 2 Mbit/s', () => {
  /** Its far tier is so fast that a send takes several datagrams. */
  function crowd() {
    const cluster = new FeatureCluster({ budgetKbit: 2000, rates: { interest: { far: { hz: 30 } } } });
    cluster.spawnCrates(cluster.scatter(2000, 70));
    stir(cluster);
    return cluster;
  }

  it('a player who joins a crowd of 2,000 sees them all within a second, through the overflow channel', () => {
    const cluster = crowd();
    const player = cluster.connect({ input: () => STILL, link: { delayMs: 25 } });
    const tookMs = cluster.runUntil(() => player.core.replica?.view.entities.size === 2000);
    expect(tookMs).toBeLessThan(1000);
    expect(player.overflow.arrived).toBeGreaterThan(player.received.length / 2);
    expect(Math.max(...player.received.map(({ bytes }) => bytes))).toBeLessThanOrEqual(1024);
  });

  it.each([0.5, 1])("losing %d of the overflow datagrams never disturbs the player's own state", (loss) => {
    const cluster = crowd();
    const input = () => ({ move: { x: Math.sin(cluster.nowMs / 300), y: 0 }, yaw: 0, jump: true });
    const player = cluster.joinAt(0, 0, { input, overflowLoss: loss });
    const ticks = new Set();
    for (let ms = 0; ms < 6000; ms++) {
      cluster.run(1);
      ticks.add(player.client.stats.serverTick);
    }
    expect(player.overflow.lost).toBeGreaterThan(20);
    expect(ticks.size).toBe(Math.max(...ticks) - Math.min(...ticks) + 1);
    expect(player.client.stats).toMatchObject({ corrections: 0, missedInputs: 0 });
    // The near tier is in every first datagram. One that has left it is shown there for a moment.
    const { serverTick } = player.client.stats;
    const fresh = inTier(player, 'near').filter(({ net }) => net.updatedTick === serverTick);
    expect([fresh.length >= 32, inTier(player, 'near').length <= 40]).toEqual([true, true]);

    player.overflowLoss = 0;
    player.input = () => STILL;
    cluster.systems.length = 0;
    cluster.run(3000);
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
  });
});

describe('what a player may not see', () => {
  it("never reaches its socket: another's owner-only components, and hidden entities", () => {
    const cluster = new FeatureCluster();
    const owner = cluster.joinAt(0, 0);
    const other = cluster.joinAt(1, 0);
    const wire = [owner, other].map((player) => {
      const payloads = [];
      player.onPayload = (payload) => payloads.push(BigInt(`0x${Buffer.from(payload).reverse().toString('hex')}`));
      // Fields are packed in bits, so the text may start at any bit of a byte.
      const hex = (text) => Buffer.from(text).reverse().toString('hex');
      return (text) =>
        payloads.some((bits) => [0n, 1n, 2n, 3n].some((shift) => (bits >> shift).toString(16).includes(hex(text))));
    });
    cluster.inWorld((world) => {
      cluster.entityOf(owner).purse.secret = 'open sesame';
      world.spawn('crate', { look: { name: 'in plain sight' } });
      world.spawn('crate', { look: { name: 'the assassin' }, cloak: { worn: 'fully' } });
    });
    cluster.run(2000);
    expect(['open sesame', 'in plain sight', 'the assassin'].map(wire[0])).toEqual([true, true, false]);
    expect(['open sesame', 'in plain sight', 'the assassin'].map(wire[1])).toEqual([false, true, false]);
    expect(other.client.entities.get(owner.client.self.id)).not.toHaveProperty('purse');
  });

  it('vanishes at once when it hides, but not from its own player or a group that sees through it', () => {
    const cluster = new FeatureCluster();
    const [rogue, seer, near] = [0, 1, 2].map((x) => cluster.joinAt(x, 0));
    const far = cluster.joinAt(0, -200);
    const sees = () => [seer, near, far].map((player) => player.client.entities.has(rogue.client.self.id));
    cluster.inWorld(() => (cluster.entityOf(seer).cloak.seer = true));
    cluster.run(1000);
    expect(sees()).toEqual([true, true, true]);

    cluster.inWorld(() => (cluster.entityOf(rogue).cloak.worn = 'partly'));
    cluster.run(30);
    expect(sees()).toEqual([true, false, false]);
    cluster.inWorld(() => (cluster.entityOf(seer).cloak.seer = false));
    cluster.run(30);
    expect(sees()).toEqual([false, false, false]);
    expect(viewDifferences(cluster.region, rogue.core)).toEqual([]);

    cluster.inWorld(() => (cluster.entityOf(rogue).cloak.worn = 'none'));
    cluster.run(700);
    expect(sees()).toEqual([true, true, true]);
  });

  it('reads as null in components, events and replies, and its own events are not heard', async () => {
    const cluster = new FeatureCluster();
    const [seer, blind] = [0, 1].map((x) => cluster.joinAt(x, 0));
    const [rogue, witness] = cluster.spawnCrates([{ z: 1 }, { z: 2 }]);
    const heard = [seer, blind].map(({ client }) => {
      const log = [];
      for (const name of ['bang', 'shout']) client.onEvent(name, ({ about }) => log.push(`${name} ${about}`));
      return log;
    });
    const references = () =>
      [seer, blind].map(({ client }) => [client.entities.get(witness.id).look.friend, client.self.purse.rival]);
    cluster.inWorld((world) => {
      cluster.entityOf(seer).cloak.seer = true;
      witness.look.friend = rogue.id;
      for (const { entity } of world.players) entity.purse.rival = rogue.id;
    });
    cluster.run(500);
    expect(references()).toEqual([
      [rogue.id, rogue.id],
      [rogue.id, rogue.id],
    ]);

    cluster.inWorld((world) => {
      rogue.cloak.worn = 'partly';
      for (const name of ['bang', 'shout']) {
        world.emit(name, witness, { about: rogue.id });
        world.emit(name, rogue, { about: witness.id });
      }
    });
    const replies = [seer, blind].map(({ client }) => client.commands.whoIs({ id: rogue.id }));
    cluster.run(500);
    expect(references()).toEqual([
      [rogue.id, rogue.id],
      [null, null],
    ]);
    expect(await Promise.all(replies)).toEqual([rogue.id, null]);
    expect(heard[0].sort()).toEqual(
      [`bang ${rogue.id}`, `bang ${witness.id}`, `shout ${rogue.id}`, `shout ${witness.id}`].sort(),
    );
    expect(heard[1].sort()).toEqual(['bang null', 'shout null']);
  });
});

it('a promoted entity is in the near tier wherever it is, unless it hides', () => {
  const cluster = new FeatureCluster();
  const [crate] = cluster.spawnCrates([{ x: -15_000.01, z: -9000 }]);
  const player = cluster.joinAt(0, 0);
  cluster.inWorld(() => (cluster.entityOf(player).cloak.watching = crate.id));
  cluster.run(300);
  expect(player.client.entities.get(crate.id)).toMatchObject({
    net: { tier: 'near' },
    body: { position: { x: -15_000.01 } },
    pose: {},
  });
  cluster.inWorld(() => (crate.cloak.worn = 'fully'));
  cluster.run(100);
  expect(tierOf(player, crate)).toBeUndefined();
  cluster.inWorld(() => (crate.cloak.worn = 'none'));
  cluster.run(400);
  expect(tierOf(player, crate)).toBe('near');
  cluster.inWorld(() => (cluster.entityOf(player).cloak.watching = null));
  cluster.run(100);
  expect(tierOf(player, crate)).toBeUndefined();
});

it('an event goes to its audience alone, even when its entity goes in the same tick', () => {
  const cluster = new FeatureCluster();
  const players = [0, 29, 31].map((x) => cluster.joinAt(x, 0));
  const heard = players.map(({ client }) => {
    const log = [];
    for (const name of ['tingle', 'bang', 'shout', 'news']) client.onEvent(name, () => log.push(name));
    return log;
  });
  cluster.inWorld((world) => {
    const bomb = world.spawn('crate');
    world.emit('bang', bomb, { about: null });
    world.emit('shout', bomb, { about: null });
    world.despawn(bomb);
    world.emit('tingle', cluster.entityOf(players[0]));
    world.emit('news', null, { number: 1 });
  });
  cluster.run(200);
  expect(heard.map((log) => log.sort())).toEqual([
    ['bang', 'news', 'shout', 'tingle'],
    ['bang', 'news', 'shout'],
    ['news'],
  ]);
});

it('every short-lived entity is seen, though others come and go on each tick', () => {
  const cluster = new FeatureCluster();
  const count = countSpawns(cluster.joinAt(0, 0, { link: { delayMs: 100 } }));
  cluster.run(1000);
  for (let i = 0; i < 150; i++) {
    cluster.inWorld((world) => {
      const crates = [...world.all('crate')];
      if (crates.length === 3) world.despawn(crates[0]);
      world.spawn('crate');
    });
  }
  cluster.run(1000);
  expect(count).toEqual({ spawns: 150, despawns: 147 });
  expect(cluster.aois[0].core.gauges().mirrored_entities).toBe(4);
});

it('an event does not name a hidden entity that is gone before the next send', () => {
  const cluster = new FeatureCluster({ rates: { tickHz: 60, sendHz: 15 } });
  const player = cluster.joinAt(0, 0);
  const named = [];
  player.client.onEvent('bang', ({ about }) => named.push(about));
  for (let i = 0; i < 4; i++) {
    const rogue = cluster.inWorld((world) => {
      const crate = world.spawn('crate', { cloak: { worn: 'fully' } });
      world.emit('bang', cluster.entityOf(player), { about: crate.id });
      return crate;
    });
    cluster.inWorld((world) => world.despawn(rogue));
    cluster.run(50);
  }
  cluster.run(200);
  expect(named).toEqual([null, null, null, null]);
});

it('an aoi that is short of time slows the outer tiers and not the near, until it has time again', () => {
  const cluster = new FeatureCluster();
  cluster.spawnCrates([10, 100, 200].flatMap((z) => [0, 1, 2, 3, 4].map((x) => ({ x, z }))));
  stir(cluster);
  const player = cluster.joinAt(0, 0);
  const [aoi] = cluster.aois;
  const gaps = () => longestGaps(cluster, player, 3000).filter((_, i) => i % 5 === 0);
  for (let stalls = 0; stalls < 30; stalls++) {
    aoi.status = 'paused';
    cluster.run(70);
    aoi.status = 'running';
    cluster.run(30);
  }
  cluster.run(100);
  const [near, mid, far] = gaps();
  expect([near, mid]).toEqual([1, 6]);
  expect(far).toBeGreaterThan(1.5 * 15);
  cluster.run(15_000);
  expect(gaps()).toEqual([1, 3, 15]);
});
