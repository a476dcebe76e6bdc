// Under a backlog the game is slowed or refused, and nothing that was promised is dropped.
import { NO_WATCHDOG } from '@fraynet/cluster';
import { contextOf, faultsOf, Tapes, verdictsOf } from '@fraynet/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { FeatureCluster, QUARTERS } from '../support/feature-cluster.ts';

/** Lets a handler take time, by the clock with which a zone times its ticks. */
function tickClock() {
  const clock = { ms: 0, longestMs: 0 };
  const runMs = vi.spyOn(NO_WATCHDOG, 'runMs', 'get').mockImplementation(() => clock.ms);
  const run = vi.spyOn(NO_WATCHDOG, 'run').mockImplementation((work) => {
    clock.ms = 0;
    work();
    clock.longestMs = Math.max(clock.longestMs, clock.ms);
    return undefined;
  });
  onTestFinished(() => [runMs, run].forEach((spy) => spy.mockRestore()));
  return clock;
}

const CALLS = {
  timers: (world, entity, gold) => world.after(0, 'pay', entity, { gold }),
  effects: (world, entity, gold) => world.affect('tip', entity, { gold }),
};

/** Ann's command makes fifty calls of a handler, the Nth of which pays her N. */
function clusterOfFifty(sort, clock, { handlerMs, systemMs, replays = undefined }) {
  const pay = (_world, entity, { gold }) => {
    clock.ms += handlerMs;
    entity.purse.gold += gold;
  };
  const count = (world, { entity }, { number }) => {
    for (let gold = 1; gold <= number; gold++) CALLS[sort](world, entity, gold);
    return number;
  };
  const systems = [() => void (clock.ms += systemMs)];
  const handlers = { timers: { pay }, effects: { tip: pay }, commands: { count }, systems };
  const cluster = new FeatureCluster({ replays, handlers });
  const ann = cluster.joinAt(0, 0);
  void ann.client.commands.count({ number: 50 });
  cluster.run(2000);
  return { cluster, gold: cluster.entityOf(ann).purse.gold };
}

it.each(Object.keys(CALLS))('slow %s are spread over ticks, run once each, and replay the same', (sort) => {
  const clock = tickClock();
  const replays = new Tapes();
  const { cluster, gold } = clusterOfFifty(sort, clock, { handlerMs: 100, systemMs: 0, replays });
  expect([gold, clock.longestMs]).toEqual([1275, 300]);
  const verdicts = verdictsOf(replays.files, contextOf(cluster.server));
  expect([verdicts[0].ticks > 50, faultsOf(verdicts)]).toEqual([true, []]);
});

it('slow systems do not keep quick effects waiting', () => {
  const clock = tickClock();
  const { gold } = clusterOfFifty('effects', clock, { handlerMs: 0.125, systemMs: 300 });
  expect([gold, clock.longestMs]).toEqual([1275, 300 + 50 * 0.125]);
});

it('an effect that keeps throwing is refused past its limit, and a timer that meets that fires later', () => {
  let isBroken = true;
  const tip = (_world, entity, { gold }) => {
    if (isBroken) throw new Error('broken');
    entity.purse.gold += gold;
  };
  const pay = (world, entity, data) => world.affect('tip', entity, data);
  const cluster = new FeatureCluster({ handlers: { effects: { tip }, timers: { pay } } });
  const ann = cluster.joinAt(0, 0);
  const { id } = ann.client.self;
  cluster.withEntity(id, (world, entity) => {
    for (let i = 0; i < 256; i++) CALLS.effects(world, entity, 1);
    world.after(0.2, 'pay', entity, { gold: 1000 });
  });
  expect(() => cluster.withEntity(id, (world, entity) => CALLS.effects(world, entity, 1))).toThrow('have yet to run');
  cluster.run(500);
  isBroken = false;
  cluster.run(6000);
  expect(cluster.entityOf(ann).purse.gold).toBe(1256);
});

it('refunds that keep throwing do not grow a saved player without end, and all are made in the end', async () => {
  let isBroken = true;
  const done = (_world, { entity }, _accepted, { gold }) => {
    if (isBroken) throw new Error('broken');
    entity.purse.gold += gold;
  };
  const cluster = new FeatureCluster({ handlers: { transfers: { gift: { receive: () => true, done } } } });
  const ann = cluster.joinAt(0, 0);
  const giveToSelf = (world, entity) => {
    for (let i = 0; i < 2000; i++) world.transfer('gift', world.playerOf(entity), entity, { gold: 1 });
  };
  // Many that are refused in one tick are no backlog.
  cluster.withEntity(ann.client.self.id, giveToSelf);
  expect(() => cluster.withEntity(ann.client.self.id, giveToSelf)).toThrow('2000 refused transfers');
  isBroken = false;
  await cluster.runAsync(3000);
  expect(cluster.entityOf(ann).purse.gold).toBe(2000);
});

it('commands are refused, and do not run, while too many replies wait for the store', async () => {
  const cluster = new FeatureCluster();
  const ann = cluster.joinAt(0, 0, { account: 'ann' });
  cluster.store.failures = 1;
  const echoes = Array.from({ length: 3 }, () => ann.client.commands.echo({ bytes: new Uint8Array(180_000) }));
  while (cluster.counters.total('commands') < 3) await cluster.runAsync(100);
  const refused = ann.client.commands.count({ number: 1 }).catch(({ reason }) => reason);
  await cluster.runAsync(1000);
  cluster.store.failures = 0;
  expect(await cluster.outcomeOf(Promise.all(echoes), 60_000)).toHaveLength(3);
  expect([await cluster.outcomeOf(refused), cluster.counted.get('ann')]).toEqual(['unavailable', undefined]);
});

it('another region cannot send goods to an entity that a crash could still take back', () => {
  const cluster = new FeatureCluster({ rates: QUARTERS });
  const isWest = (world) => world.bounds.maxX === 0 && world.bounds.minZ === 0;
  const isEast = (world) => world.bounds.minX === 0 && world.bounds.minZ === 0;
  const spawn = () =>
    cluster.inWorld((world) => world.spawn('crate', { body: { position: { x: -5, z: 100 } } }), isWest).id;
  const isGhost = (id) => cluster.inWorld((world) => world.get(id) !== undefined, isEast);
  const first = spawn();
  cluster.run(100);
  cluster.store.stalledUntilMs = cluster.nowMs + 1500;
  const second = spawn();
  cluster.run(1000);
  expect([isGhost(first), isGhost(second)]).toEqual([true, false]);
  cluster.run(1000);
  expect(isGhost(second)).toBe(true);
});

it('region messages go on, once each, after a zone has for a while believed a former owner of its neighbour', () => {
  const cluster = new FeatureCluster({ rates: QUARTERS });
  const [ann, bob] = [cluster.joinAt(-10, 100), cluster.joinAt(10, 100)];
  cluster.run(1000);
  cluster.zones[0].status = 'killed';
  const { core } = cluster.startZone();
  cluster.run(4000);
  const tipBob = (gold) => {
    cluster.withEntity(ann.client.self.id, (world) => CALLS.effects(world, world.get(bob.client.self.id), gold));
    cluster.run(500);
  };
  tipBob(1);
  // That is what a directory does when it hears an earlier epoch after a long silence.
  const { directory } = core;
  const { region } = cluster.regions.find(({ entities }) => entities.owned(bob.client.self.id));
  const running = directory.running.bind(directory);
  const spy = vi
    .spyOn(directory, 'running')
    .mockImplementation((...asked) =>
      asked[0] === region ? { ...running(...asked), incarnation: 1 } : running(...asked),
    );
  cluster.run(100);
  spy.mockRestore();
  tipBob(10);
  tipBob(100);
  expect(cluster.entityOf(bob).purse.gold).toBe(111);
});
