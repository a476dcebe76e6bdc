// The commit rule, as a studio would try it: plain game code, a store that is slow or away, and zones that are killed.
import { Random } from '@fraynet/schema';
import { VirtualCluster } from '@fraynet/testing';
import { command, component, defineGame, effect, event, q, task, timer } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';
import { watchGaps } from '../support/feature-cluster.ts';

const [WEST, EAST] = [0, 1];
const amount = q.uint({ max: 1e9 });
const body = component({ position: q.vec3({ step: 0.01, max: 20_000 }) }, { upTo: 'far' });
const purse = component({ gold: amount }, { upTo: 'owner' });
const at = (x, z = 0) => ({ x, y: 0, z });
const credit = (_world, entity, { gold }) => void (entity.purse.gold += gold);
const earn = (gold) => (world, player) => credit(world, player.entity, { gold });

/** A world of purses and chests. Each command runs code that its test gives it. Two regions meet at x = 0. */
class Bank extends VirtualCluster {
  /** `simulate` and `ring` stand in for the game's own. */
  constructor({ regions = { columns: 2, rows: 1, sizeM: 1000 }, simulate, ring, ...options } = {}) {
    const seen = { scripts: [], tasks: [], dones: [], joins: [] };
    const script = (world, player, { index }) => seen.scripts[index](world, player) ?? true;
    const scripted = (more) => command({ index: amount }, { returns: q.bool(), perSecond: 1000, ...more });
    const game = defineGame({
      regions,
      entities: { player: { body, purse }, chest: { body, purse } },
      input: { move: q.direction2() },
      commands: { plain: scripted(), quick: scripted({ durable: false }), daily: scripted({ perSecond: 0.05 }) },
      events: { news: event({ number: amount }, { audience: 'owner', reliable: true }) },
      effects: {
        pay: effect({ gold: amount }),
        hit: effect({ gold: amount }, { durable: false }),
        freight: effect({ gold: amount, load: q.bytes({ max: 100_000 }) }),
      },
      timers: { ring: timer({ gold: amount }) },
      tasks: { order: task({ gold: amount }) },
      step: (self, { move }, dt) => void (self.body.position.x += move.x * 6 * dt),
      ...(simulate && { predict: ['chest'], simulate }),
    });
    function done(world, entity, outcome, data) {
      seen.dones.push(outcome.ok);
      credit(world, entity, data);
    }
    const server = defineServer(game, {
      onJoin(_world, { entity, data }) {
        seen.joins.push(entity.purse.gold);
        entity.body.position = JSON.parse(new TextDecoder().decode(data));
      },
      commands: { plain: script, quick: script, daily: script },
      effects: { pay: credit, hit: credit, freight: credit },
      timers: { ring: ring ?? credit },
      tasks: { order: { run: async () => undefined, done } },
    });
    const runTask = (_name, _data, end) => seen.tasks.push(() => end({ ok: true, value: undefined }));
    super({ server, zones: 2, syncMs: 4, runTask, ...options });
    Object.assign(this, seen, { calls: [], held: [], isHeld: () => false });
    const ask = this.store.ask.bind(this.store);
    this.store.ask = (process, request, reply) => {
      const region = /^(regions|journals)$/.test(request.bucket) ? parseInt(request.key) : undefined;
      if ('key' in request) this.calls.push({ ...request, region });
      if (region !== undefined && this.isHeld(region)) this.held.push([process, request, reply]);
      else ask(process, request, reply);
    };
    if (regions.columns === 2) this.runUntil(() => this.isWhole && this.zoneOf(WEST) !== this.zoneOf(EAST), 30_000);
  }

  /** Stalls the store for these regions alone, so that anything else which wrongly went ahead would get through. */
  stall(...regions) {
    this.isHeld = (region) => regions.includes(region);
  }

  resume() {
    this.stall();
    for (const call of this.held.splice(0)) if (call[0].status !== 'killed') this.store.ask(...call);
  }

  letOneCommitThrough(region) {
    const { committer } = this.zoneOf(region).core.hosts.get(region);
    for (const { storedTick } = committer; committer.storedTick === storedTick; this.run(1)) {
      this.resume();
      this.stall(region);
    }
  }

  zoneOf(region) {
    return this.zones.find(({ status, core }) => status !== 'killed' && core.hosts.get(region)?.isRunning);
  }

  /** Kills the zones of these regions, and starts as many new ones. */
  kill(...regions) {
    for (const zone of new Set(regions.map((region) => this.zoneOf(region)))) {
      zone.status = 'killed';
      this.startZone();
    }
  }

  async recover() {
    this.runUntil(() => this.isWhole);
    await this.pass(1500);
  }

  login(account, x, z = 0) {
    const input = () => ({ move: { x: player.heading ?? 0, y: 0 } });
    const player = this.connect({ account, input, data: new TextEncoder().encode(JSON.stringify(at(x, z))) });
    return player;
  }

  enter(account, x, z) {
    const player = this.login(account, x, z);
    this.runUntil(() => player.core.isInWorld, 30_000);
    this.run(400);
    return Object.assign(player, { id: player.client.self.id });
  }

  /** Sends a command. The result's `reply` is set once the client has that, or the reason why it was refused. */
  send(player, script, name = 'plain') {
    const sent = { runs: 0, reply: undefined };
    const index = this.scripts.push((...given) => (sent.runs++, script(...given))) - 1;
    player.client.commands[name]({ index }).then(
      (value) => (sent.reply = value),
      ({ reason }) => (sent.reply = reason),
    );
    return sent;
  }

  /** As `send`, and runs to the end of the tick in which the command runs. */
  begin(player, script, name) {
    const sent = this.send(player, script, name);
    this.runUntil(() => sent.runs > 0);
    return sent;
  }

  async ask(player, script, name) {
    const sent = this.send(player, script, name);
    for (let ms = 0; sent.reply === undefined && ms < 5000; ms += 10) await this.pass(10);
    return sent.reply;
  }

  async pass(ms) {
    this.run(ms);
    await new Promise(setImmediate);
  }

  async placeChest(player, x, gold = 0) {
    let id;
    await this.ask(
      player,
      (world) => void ({ id } = world.spawn('chest', { body: { position: at(x) }, purse: { gold } })),
    );
    return id;
  }

  /** One for each region that owns the entity. */
  goldOf(id) {
    return this.regions.flatMap(({ entities }) => entities.owned(id)?.purse.gold ?? []);
  }

  ownersOf(id) {
    return this.regions.flatMap(({ entities, region }) => (entities.owned(id) ? region : []));
  }

  savedGold(account) {
    return this.savedPlayer(account).components?.purse.gold;
  }

  get writes() {
    return this.calls.filter(({ op }) => op !== 'get');
  }
}

/** Ann and Bob stand on either side of the border. */
function neighbours(options) {
  const bank = new Bank(options);
  return { bank, ann: bank.enter('ann', -5), bob: bank.enter('bob', 5) };
}

const affect = (name, id, gold) => (world) => world.affect(name, world.get(id), { gold });
const order = (world, { entity }) => world.start('order', entity, { gold: 7 });
const moveTo = (x) => (_world, player) => void (player.entity.body.position.x = x);

describe('nothing leaves a region before its tick is stored', () => {
  const isSaved = ({ bank }) => bank.savedGold('ann') === 7;
  it.each([
    ['a reply', earn(7), ({ sent }) => sent.reply !== undefined],
    ["a task's start", order, ({ bank }) => bank.tasks.length > 0],
    ["a write of a player's record", (world, player) => (earn(7)(world, player), world.save(player, true)), isSaved],
    ["a leaver's last save", (world, player) => (earn(7)(world, player), player.kick('bye')), isSaved],
    [
      'an effect across a border',
      (world, { entity }) => world.affect('pay', world.within(entity.body.position, 20)[1], { gold: 7 }),
      ({ bank, bob }) => bank.goldOf(bob.id)[0] === 7,
    ],
    ['a handoff', moveTo(10), ({ bank, ann }) => bank.ownersOf(ann.id).includes(EAST)],
  ])('%s waits', async (_what, script, hasLeft) => {
    for (const isBehindAnother of [false, true]) {
      const scene = neighbours();
      const { bank, ann } = scene;
      bank.stall(WEST);
      if (isBehindAnother) bank.begin(ann, (world) => void world.spawn('chest', { body: { position: at(-900) } }));
      const sent = bank.begin(ann, script);
      // The commit of an earlier tick gets through, which must let nothing of this one go.
      if (isBehindAnother) bank.letOneCommitThrough(WEST);
      for (let ms = 0; ms < 1500; ms += 50) {
        await bank.pass(50);
        expect(hasLeft({ ...scene, sent })).toBe(false);
      }
      bank.resume();
      await bank.pass(500);
      expect([hasLeft({ ...scene, sent }), sent.runs]).toEqual([true, 1]);
    }
  });

  it.each([
    ["the payer's zone", [WEST]],
    ["the payee's zone", [EAST]],
    ['both zones', [WEST, EAST]],
  ])('so a pick-up and a payment stand, and no gold is made or lost, when %s must die', async (_who, regions) => {
    const { bank, ann, bob } = neighbours({ syncMs: 20 });
    const answeredInTime = [];
    for (const [round, afterMs] of [0, 10, 25, 40, 60, 100, 200].entries()) {
      const chest = await bank.placeChest(ann, -6, 100);
      const [annHad, bobHad] = [ann.id, bob.id].flatMap((id) => bank.goldOf(id));
      const sent = bank.begin(ann, (world, { entity }) => {
        entity.purse.gold += world.get(chest).purse.gold - 30;
        world.despawn(world.get(chest));
        world.affect('pay', world.get(bob.id), { gold: 30 });
      });
      await bank.pass(afterMs);
      answeredInTime.push(sent.reply === true);
      bank.kill(...regions);
      await bank.recover();
      const [done, undone] = [
        [[annHad + 70], [bobHad + 30], []],
        [[annHad], [bobHad], [100]],
      ];
      expect(sent.reply, `round ${round}`).toBeDefined();
      expect(sent.reply === true ? [done] : [done, undone], `killed after ${afterMs} ms`).toContainEqual(
        [ann.id, bob.id, chest].map((id) => bank.goldOf(id)),
      );
    }
    expect(new Set(answeredInTime)).toEqual(new Set([false, true]));
  });
});

describe('while the store is away', () => {
  it('players move, reliable events arrive, and what is not durable does not wait', async () => {
    const { bank, ann, bob } = neighbours();
    const news = [];
    ann.client.onEvent('news', ({ number }) => news.push(number));
    bank.store.failures = 1;
    const gaps = watchGaps(bank, ann);
    ann.heading = -1;
    expect(await bank.ask(ann, affect('hit', bob.id, 1), 'quick')).toBe(true);
    const payment = bank.begin(ann, affect('pay', bob.id, 100));
    const hit = bank.begin(
      ann,
      (world, { entity }) => (world.emit('news', entity, { number: 1 }), affect('hit', bob.id, 1)(world)),
      'quick',
    );
    await bank.pass(4000);
    expect([payment.reply, hit.reply, news, bank.goldOf(bob.id)]).toEqual([undefined, true, [1], [2]]);
    expect(bank.regions[WEST].entities.owned(ann.id).body.position.x).toBeLessThan(-28);
    expect([gaps.longestMs < 100, ann.client.stats.corrections]).toEqual([true, 0]);
    bank.store.failures = 0;
    await bank.pass(3000);
    expect([payment.reply, bank.goldOf(bob.id)]).toEqual([true, [102]]);
  });

  it('a reply waits for 30 s, and then its outcome is unknown', async () => {
    const bank = new Bank();
    const ann = bank.enter('ann', -500);
    bank.store.failures = 1;
    const sent = bank.begin(ann, earn(7));
    await bank.pass(29_500);
    expect(sent.reply).toBeUndefined();
    await bank.pass(1000);
    expect([sent.reply, ann.core.isInWorld]).toEqual(['outcome-unknown', true]);
  });

  it.each([
    ['comes back', (bank) => bank.resume()],
    ['comes back, and the zone is killed at once', (bank) => (bank.resume(), bank.run(12), bank.kill(WEST))],
    ['comes back, and the zone is killed a little later', (bank) => (bank.resume(), bank.run(60), bank.kill(WEST))],
    ['comes back, and both zones are killed', (bank) => (bank.resume(), bank.run(120), bank.kill(WEST, EAST))],
  ])('a handoff that has just begun is taken back unnoticed, and loses nothing when it %s', async (_then, end) => {
    const { bank, ann, bob } = neighbours();
    const { corrections } = ann.client.stats;
    const gaps = watchGaps(bank, ann);
    // The first commit to stall is the one that holds the handoff.
    bank.isHeld = (region) => region === WEST && (bank.held.length > 0 || bank.ownersOf(ann.id).length === 0);
    ann.heading = 1;
    bank.runUntil(() => bank.held.length > 0);
    const [own, gift] = [bank.send(ann, earn(7)), bank.send(bob, affect('pay', ann.id, 100))];
    await bank.pass(1500);
    expect([bank.counters.total('handoffs_taken_back'), bank.ownersOf(ann.id)]).toEqual([1, [WEST]]);
    expect([own.runs, own.reply, gift.reply, bank.goldOf(ann.id)]).toEqual([1, undefined, true, [107]]);
    expect(ann.client.stats.corrections).toBe(corrections);
    expect(gaps.longestMs).toBeLessThan(500);
    end(bank);
    await bank.recover();
    expect([bank.ownersOf(ann.id), ann.core.isInWorld, own.reply === undefined]).toEqual([[EAST], true, false]);
    expect(own.reply === true ? [[107]] : [[107], [100]]).toContainEqual(bank.goldOf(ann.id));
  });

  it('a backlog refuses more effects, and drops none that it took', async () => {
    const { bank, ann, bob } = neighbours();
    const load = new Uint8Array(100_000);
    bank.stall(WEST);
    const ship = (world) => {
      for (let i = 0; i < 20; i++) world.affect('freight', world.get(bob.id), { gold: 1, load });
    };
    let shipped = 0;
    while (shipped < 1000 && (await bank.ask(ann, ship, 'quick')) === true) shipped += 20;
    expect(bank.logLines.at(-1).fields.err.message).toMatch(/too many effects wait for region 1/);
    bank.resume();
    bank.runUntil(() => bank.goldOf(bob.id)[0] >= shipped, 30_000);
    await bank.pass(1500);
    expect(await bank.ask(ann, affect('pay', bob.id, 1000))).toBe(true);
    await bank.pass(200);
    expect(bank.goldOf(bob.id)).toEqual([shipped + 1000]);
  });
});

it.each([80, 190])('a handoff whose commit takes %i ms causes no correction', async (commitMs) => {
  const { bank, ann } = neighbours();
  const { corrections } = ann.client.stats;
  bank.isHeld = (region) => region === WEST && (bank.held.length > 0 || bank.ownersOf(ann.id).length === 0);
  ann.heading = 1;
  bank.runUntil(() => bank.held.length > 0);
  // A turn during the wait shows whether the new region steps the player with the inputs of that time.
  bank.run(commitMs / 2);
  ann.heading = 0;
  bank.run(commitMs / 2);
  bank.resume();
  await bank.pass(1000);
  expect([bank.ownersOf(ann.id), ann.client.stats.corrections]).toEqual([[EAST], corrections]);
});

describe('replies', () => {
  it('keep their place among reliable events while the store is well', async () => {
    const { bank, ann } = neighbours({ syncMs: 100 });
    const heard = [];
    ann.client.onEvent('news', ({ number }) => heard.push(number));
    const sent = bank.begin(ann, earn(1));
    bank.begin(ann, (world, { entity }) => world.emit('news', entity, { number: 2 }), 'quick');
    for (let ms = 0; ms < 400 && heard.length === 0; ms++) await bank.pass(1);
    expect([sent.reply, heard]).toEqual([true, [2]]);
  });

  it('that wait are delivered before a kick closes the session', async () => {
    const { bank, ann } = neighbours({ syncMs: 100 });
    const sent = [bank.send(ann, earn(7)), bank.send(ann, (_world, player) => player.kick('bye'))];
    await bank.pass(1500);
    expect([sent.map(({ reply }) => reply), ann.core.disconnect]).toMatchObject([[true, true], { reason: 'kicked' }]);
    expect(bank.savedGold('ann')).toBe(7);
  });
});

describe('what a region writes', () => {
  it('is nothing while nothing changes, even with a player in it', async () => {
    const { bank, ann } = neighbours();
    await bank.placeChest(ann, -6);
    await bank.pass(2000);
    const before = bank.writes.length;
    await bank.pass(10_000);
    expect(bank.writes.slice(before).map(({ bucket, key }) => `${bucket}/${key}`)).toEqual([]);
  });

  it('follows what changed, and not the size of the region', async () => {
    async function commitBytes(chests, changed) {
      const bank = new Bank();
      const ann = bank.enter('ann', -5);
      await bank.ask(ann, (world) => {
        for (let i = 0; i < chests; i++) world.spawn('chest', { body: { position: at(-900) } });
      });
      await bank.pass(1100);
      const before = bank.writes.length;
      await bank.ask(ann, (world) => [...world.all('chest')].slice(0, changed).forEach(({ purse }) => purse.gold++));
      return bank.writes.slice(before).reduce((sum, { value }) => sum + value.length, 0);
    }
    const small = await commitBytes(10, 1);
    expect(await commitBytes(5000, 1)).toBeLessThan(small + 16);
    expect(await commitBytes(5000, 1000)).toBeGreaterThan(small + 4000);
  });
});

describe('what was promised to a player arrives exactly once', () => {
  /** Each promises Bob 7 gold, and returns what lets that go on its way. */
  const promises = {
    effect(bank, ann, bob) {
      bank.stall(WEST);
      bank.begin(ann, affect('pay', bob.id, 7));
      return () => bank.resume();
    },
    async "task's done"(bank, _ann, bob) {
      await bank.ask(bob, order);
      await bank.pass(100);
      return () => bank.tasks[0]();
    },
  };
  const logOut = (bank, bob) => (bob.quit(), bank.run(500));
  const crashAfter = (ms) => (bank) => (bank.run(ms), bank.kill(WEST, EAST));
  const stories = [
    ['a logout', logOut],
    ['a logout and a login far away', (bank, bob) => (logOut(bank, bob), bank.enter('bob', 900))],
    ['a handoff', (bank, bob) => (bank.begin(bob, moveTo(-500)), bank.run(300))],
    ['nothing but a crash', () => undefined, crashAfter(15)],
    ...[15, 45, 75, 110, 150].map((ms) => [`a logout, with a crash ${ms} ms into its way`, logOut, crashAfter(ms)]),
  ];
  const cases = Object.keys(promises).flatMap((what) => stories.map((story) => ({ what, story, after: story[0] })));
  it.each(cases)('$what, after $after', async ({ what, story: [, before, meanwhile] }) => {
    const { bank, ann, bob } = neighbours();
    const release = await promises[what](bank, ann, bob);
    before(bank, bob);
    release();
    meanwhile?.(bank);
    await bank.recover();
    await bank.pass(1500);
    for (const player of bank.players) if (!player.core.disconnect) player.quit();
    await bank.pass(500);
    expect(bank.savedGold('bob')).toBe(7);
    expect(bank.tasks).toHaveLength(what === 'effect' ? 0 : 1);
    if (!meanwhile) expect(bank.dones).toEqual(what === 'effect' ? [] : [true]);
  });

  it('a task that was under way in a crash fails once, and is not run again', async () => {
    const { bank, bob } = neighbours();
    await promises["task's done"](bank, undefined, bob);
    for (let crashes = 0; crashes < 2; crashes++) {
      bank.kill(EAST);
      await bank.recover();
    }
    expect([bank.tasks.length, bank.dones, bank.goldOf(bob.id)]).toEqual([1, [false], [7]]);
  });
});

describe("a command's allowance is not renewed", () => {
  it.each([
    ['by a new login', (bank, ann) => (ann.quit(), bank.run(300), bank.enter('ann', 500))],
    ['by a login that replaces the first', (bank) => bank.enter('ann', 500)],
    ['by a crash', async (bank, ann) => (bank.kill(WEST), await bank.recover(), ann)],
  ])('%s, but by time', async (_by, interrupt) => {
    const bank = new Bank();
    const first = bank.enter('ann', -500);
    expect(await bank.ask(first, () => true, 'daily')).toBe(true);
    const ann = await interrupt(bank, first);
    expect(await bank.ask(ann, () => true, 'daily')).toBe('rate-limited');
    await bank.pass(20_000);
    expect(await bank.ask(ann, () => true, 'daily')).toBe(true);
  });
});

describe('in a large world', () => {
  const regions = { columns: 16, rows: 16, sizeM: 1000 };

  /** The regions are spread over the zones, and then left where they are. */
  function spread(zones) {
    const bank = new Bank({ regions, zones });
    bank.runUntil(() => bank.zones.every(({ core }) => core.states.length >= 128 / zones) && bank.isWhole, 60_000);
    for (const { core } of bank.zones) core.configure({ rebalance: 0 });
    bank.run(2000);
    return bank;
  }
  const regionsOf = (zone) => zone.core.states.map(({ region }) => region);

  it.each([4, 8])('a takeover from one of %i zones costs what its own regions cost', (zones) => {
    const bank = spread(zones);
    let messages = 0;
    bank.bus.onPublish = () => messages++;
    bank.run(3000);
    const [idle, taken, before] = [messages, regionsOf(bank.zones[0]), bank.calls.length];
    bank.zones[0].status = 'killed';
    messages = 0;
    bank.run(3000);
    const calls = bank.calls.slice(before);
    expect(bank.isWhole).toBe(true);
    expect(new Set(calls.flatMap(({ region }) => region ?? []))).toEqual(new Set(taken));
    expect(calls.length).toBeLessThan(20 * taken.length);
    expect(messages - idle).toBeLessThan(2 * taken.length);
  });

  it('a region is taken over and played in while others stay down', async () => {
    const bank = spread(4);
    const ann = bank.enter('ann', 500, 500);
    const [home] = bank.ownersOf(ann.id);
    const down = regionsOf(bank.zones.find((zone) => zone !== bank.zoneOf(home))).slice(0, 3);
    await bank.ask(ann, earn(7));
    bank.stall(...down);
    bank.kill(home, down[0]);
    await bank.pass(4000);
    expect([await bank.ask(ann, earn(1)), bank.goldOf(ann.id), bank.regions.length]).toEqual([true, [8], 256 - 3]);
  });
});

it('a handoff wakes a sleeping region, which sleeps again and still fires a timer on its tick', async () => {
  const rung = [];
  const bank = new Bank({
    regions: { columns: 8, rows: 1, sizeM: 1000 },
    zones: 1,
    ring: ({ tick }) => rung.push(tick),
  });
  const ann = bank.enter('ann', -3500);
  const isAsleep = () => bank.zones[0].core.hosts.get(7).sleepsUntilTick > 0;
  bank.runUntil(isAsleep);
  let chest, dueTick;
  await bank.ask(ann, (world) => {
    const entity = world.spawn('chest', { body: { position: at(3500) } });
    [chest, dueTick] = [entity.id, world.tick + 135];
    world.after(4.5, 'ring', entity, { gold: 0 });
  });
  await bank.pass(200);
  expect(bank.ownersOf(chest)).toEqual([7]);
  bank.runUntil(isAsleep, 3000);
  await bank.pass(5000);
  expect(rung).toEqual([dueTick]);
});

describe("a login does not load a stale record while the player's region", () => {
  function damage(bank) {
    const key = `regions/${EAST}`;
    const stored = bank.store.entries.get(key);
    bank.kill(EAST);
    bank.store.entries.set(key, { ...stored, value: stored.value.map((byte, i) => (i === 60 ? byte ^ 1 : byte)) });
    return () => bank.store.entries.set(key, stored);
  }
  function cutOff(bank) {
    const zone = Object.assign(bank.zoneOf(EAST), { isCutOff: true });
    bank.stall(EAST);
    return () => ((zone.isCutOff = false), bank.resume());
  }
  it.each([
    ['is damaged', damage],
    ['is cut off, and cannot be taken over', cutOff],
  ])('%s', async (_how, harm) => {
    const { bank, bob } = neighbours();
    // By then no region remembers handing Bob off, which alone would hold a login back.
    bank.runUntil(() => bank.zoneOf(WEST).core.states[0].departures.isEmpty, 120_000);
    await bank.ask(bob, earn(50));
    expect(bank.savedGold('bob')).not.toBe(50);
    const mend = harm(bank);
    await bank.pass(3000);
    const early = bank.login('bob', -500);
    await bank.pass(5000);
    expect([early.core.isInWorld, bank.joins]).toEqual([false, [0, 0]]);
    mend();
    bank.runUntil(() => bank.isWhole, 15_000);
    bank.runUntil(() => early.core.isInWorld);
    expect(bank.joins).toEqual([0, 0, 50]);
  });
});

it.each([1, 2, 3, 4])(
  'of two logins that have waited together, one gets in and the other is replaced (seed %i)',
  (seed) => {
    const bank = new Bank({ seed });
    bank.store.stalledUntilMs = bank.nowMs + 1000;
    const logins = [bank.login('bob', -500), bank.login('bob', -500)];
    bank.run(4000);
    expect(logins.map(({ core }) => core.disconnect?.reason ?? core.isInWorld).toSorted()).toEqual(['replaced', true]);
    expect(bank.joins.length, 'calls of onJoin').toBeLessThanOrEqual(2);
  },
);

it.each([1, 2, 3, 4])('a kill just after a commit restores exactly what memory had (seed %i)', async (seed) => {
  const random = new Random(seed);
  const below = (limit) => Math.floor(random.next() * limit);
  const timerIds = [];
  let [restored, successor] = [];
  function meddle(world) {
    if (successor) return;
    for (let count = below(8); count > 0; count--) {
      const chests = [...world.all('chest')];
      const chest = chests[below(chests.length)];
      const choice = chest ? below(8) : 0;
      if (choice < 2) world.spawn('chest', { purse: { gold: below(100) } });
      else if (choice === 2) world.despawn(chest);
      else if (choice === 3) chest.purse.gold = below(1000);
      else if (choice === 4) chest.body.position.z = below(100);
      else if (choice === 5) world.cancel(timerIds.at(-1 - below(20)) ?? 0);
      else timerIds.push(world.after(below(12) / 2, 'ring', chest, { gold: below(100) }));
    }
    if (below(3) === 0) throw new Error('a handler fails');
  }
  function snapshot({ entities, timers, layout }) {
    return [...entities.byKind[layout.kinds.named('chest').index]].map((chest) => ({
      id: chest.id,
      values: [chest.purse.gold, chest.body.position.z],
      timers: timers
        .idsOf(chest)
        .toSorted((a, b) => a - b)
        .map((id) => [id, timers.get(id).dueTick, ...timers.get(id).lanes]),
    }));
  }
  // `simulate` runs before the timers, so in a new zone's first tick it sees the region as it was restored.
  const simulate = () => void (restored ??= successor?.core.states.map(snapshot)[0]);
  const bank = new Bank({ regions: { columns: 1, rows: 1, sizeM: 1000 }, zones: 1, seed, simulate, ring: meddle });
  const ann = bank.enter('ann', 0);
  for (let ticks = 300 + below(200); ticks > 0; ticks--) {
    bank.send(ann, meddle, below(3) === 0 ? 'plain' : 'quick');
    bank.run(33);
  }
  const { committer, state } = bank.zones[0].core.hosts.get(0);
  bank.begin(ann, () => true);
  bank.runUntil(() => committer.storedTick === state.time.tick);
  const memory = snapshot(state);
  bank.kill(0);
  successor = bank.zones[1];
  await bank.recover();
  expect(memory.flatMap(({ timers }) => timers).length).toBeGreaterThan(10);
  expect(restored).toEqual(memory);
});
