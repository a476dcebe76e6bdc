// What `Views` sends, case by case. random-worlds.test.ts has what must hold in every case.
import { ItemWriter } from '@fraynet/replication';
import { Detail, Random } from '@fraynet/schema';
import { EVERYONE_GROUP } from '@fraynet/world';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { placeOf, Stage } from './testing/stage.ts';

afterEach(() => vi.restoreAllMocks());

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Crates in the far tier of those near the origin. */
const farCrowd = (stage, count) => times(count, (i) => stage.spawn('crate', { x: i % 20, z: 200 + i / 20 }));

function step(stage, things, metres = 0.5) {
  for (const thing of things) stage.move(thing, { x: placeOf(thing).x + metres, z: placeOf(thing).z });
}

/** Runs, and lists the updates that the viewer is sent. */
function updatesIn(stage, watcher, ticks, act) {
  const updates = [];
  for (let i = 0; i < ticks; i++) {
    stage.run(1, act);
    watcher.forEachUpdate((update) => updates.push({ ...update, id: stage.views.mirror.store.ids[update.handle] }));
  }
  return updates;
}

function drawnPlaceOf({ view }, { id }) {
  const place = { x: 0, y: 0, z: 0 };
  view.remotes.get(id).drawPosition(place);
  return place;
}

describe('pages', () => {
  test('are encoded once, and cross the bus once, however many viewers get them', () => {
    const [one, many] = [1, 20].map((viewers) => {
      const stage = new Stage();
      const crowd = farCrowd(stage, 320);
      const watchers = times(viewers, () => stage.watch());
      // The viewers' own entities would add chunks, and each other's records.
      times(20 - viewers, () => stage.spawn('player', {}));
      stage.run(45, () => step(stage, crowd, 0.1));
      const page = vi.spyOn(ItemWriter.prototype, 'page').mockClear();
      const bytes = { bus: 0, sent: 0 };
      for (let i = 0; i < 30; i++) {
        stage.run(1, () => step(stage, crowd, 0.1));
        bytes.bus += stage.messages[0].pieceBytes;
        bytes.sent += watchers.reduce((sum, { sentBytes }) => sum + sentBytes, 0);
      }
      return { pages: page.mock.calls.length, ...bytes };
    });
    expect([one.pages, many.pages, many.sent]).toEqual([20, 20, 20 * one.sent]);
    expect(many.bus).toBeLessThan(many.sent / 3);
  });

  test('of one chunk differ by who may see its members, and have none beyond the far radius', () => {
    const stage = new Stage();
    const [open, hidden, grouped] = [-1, 0, 1 << 1].map((visibleTo) => stage.spawn('crate', { z: 200 }, { visibleTo }));
    const beyond = stage.spawn('crate', { z: 280 });
    const watchers = [stage.watch(), stage.watch()];
    watchers[1].groups |= 1 << 1;
    const paged = watchers.map((watcher) => {
      const updates = updatesIn(stage, watcher, 45, () => step(stage, [open, hidden, grouped, beyond]));
      return [...new Set(updates.filter(({ isBare }) => isBare).map(({ id }) => id))];
    });
    expect(paged).toEqual([[open.id], [open.id, grouped.id]]);
  });

  test('are not repaired if they are bare, and are if they bring an entity to rest', () => {
    const stage = new Stage();
    const [crate] = farCrowd(stage, 1);
    const watcher = stage.watch();
    stage.run(40, () => step(stage, [crate]));
    watcher.loss = 1;
    const moving = updatesIn(stage, watcher, 45, () => step(stage, [crate]));
    expect(moving.map(({ isBare }) => isBare)).toEqual([true, true, true]);
    stage.run(90);
    watcher.loss = 0;
    expect(updatesIn(stage, watcher, 90)).toMatchObject([{ isAtRest: true }]);
    expect(drawnPlaceOf(watcher, crate).x).toBe(placeOf(crate).x);
  });
});

describe('scenery', () => {
  /** A full chunk in a row along z, of which only the front is in the cone of a viewer at the origin. */
  function withHedge() {
    const stage = new Stage();
    return { stage, hedge: times(32, (i) => stage.spawn('bush', { x: 200, y: 0, z: i - 28 })) };
  }

  test('comes into view by the chunk, stays while any of it is faced, and then goes', () => {
    const { stage } = withHedge();
    const watcher = stage.watch();
    stage.run(300);
    expect(watcher.view.remotes.size).toBe(32);
    stage.set(watcher.self, { body: { yaw: -Math.PI / 2 } });
    stage.run(300);
    expect(watcher.view.remotes.size).toBe(0);
  });

  test('brings along nothing that is hidden, or beyond the far radius', () => {
    const { stage, hedge } = withHedge();
    hedge[30].visibleTo = 0;
    const watcher = stage.watch({ x: -49.5 });
    const sent = new Set(updatesIn(stage, watcher, 90).map(({ id }) => id));
    const inReach = hedge.filter((bush) => Math.hypot(249.5, placeOf(bush).z) <= 250 && bush !== hedge[30]);
    expect([...sent]).toEqual(inReach.map(({ id }) => id));
  });

  test('is encoded once for viewers who come at different times, and again once it has changed', () => {
    const { stage, hedge } = withHedge();
    const page = vi.spyOn(ItemWriter.prototype, 'page');
    const watchAWhile = () => [stage.watch(), stage.run(90)][0];
    times(3, watchAWhile);
    expect(page).toHaveBeenCalledTimes(1);
    step(stage, [hedge[0]], 3);
    stage.run(90);
    expect(drawnPlaceOf(watchAWhile(), hedge[0]).x).toBe(203);
  });
});

test('entities at rest cost no bytes in any tier', () => {
  const [empty, full] = [0, 600].map((count) => {
    const stage = new Stage();
    const things = times(count, (i) => stage.spawn(['crate', 'scout', 'boulder'][i % 3], { x: i % 7, z: i / 3 }));
    const watcher = stage.watch();
    stage.run(10, () => step(stage, things));
    stage.run(120);
    expect(watcher.view.remotes.size).toBe(count);
    return times(60, () => (stage.run(1), watcher.sentBytes));
  });
  expect(full).toEqual(empty);
});

describe.each([
  { tier: 'near', z: 10 },
  { tier: 'mid', z: 100 },
])('an entity that stops in the $tier tier is drawn at its place', ({ z }) => {
  /** `fates` gives the link for the record of the last move, and for the one that shows the stop. */
  function stopWith(fates, changeOnStop = {}) {
    const stage = new Stage();
    const crate = stage.spawn('crate', { z });
    const watcher = stage.watch();
    stage.run(30, () => step(stage, [crate]));
    const { everySends } = stage.layout.interest[watcher.tierOf(crate)];
    step(stage, [crate]);
    for (const { loss = 0, delayTicks = 0 } of fates) {
      Object.assign(watcher, { loss, delayTicks });
      stage.run(everySends);
      stage.set(crate, changeOnStop);
    }
    Object.assign(watcher, { loss: 0, delayTicks: 0 });
    stage.run(90);
    expect(drawnPlaceOf(watcher, crate).x).toBe(placeOf(crate).x);
  }

  test('though its last move is lost', () => stopWith([{ loss: 1 }, {}]));
  test('though the stop overtakes its last move', () => stopWith([{ delayTicks: 8 }, {}]));
  test('though both are lost, and the stop came with other news', () =>
    stopWith([{ loss: 1 }, { loss: 1 }], { look: { name: 'tired' } }));
});

test('an entity is far though the word of that overtakes its first record', () => {
  const stage = new Stage();
  const watcher = stage.watch();
  const crate = stage.spawn('crate', { z: 200 });
  watcher.promoted = [crate.id];
  watcher.delayTicks = 6;
  stage.run(2);
  Object.assign(watcher, { promoted: [], delayTicks: 0 });
  stage.run(60);
  expect(watcher.tierOf(crate)).toBe('far');
});

test("a change of a withheld component is not told, even as another of the entity's goes to a new group", () => {
  const stage = new Stage();
  const scout = stage.spawn('scout', { z: 10 });
  const watcher = stage.watch();
  watcher.groups = EVERYONE_GROUP | (1 << 1);
  stage.set(scout, { orders: { team: 1, code: 5 }, plans: { team: 2 } });
  stage.run(10);
  stage.set(scout, { orders: { team: 2 }, plans: { code: 7 } });
  const orders = scout.kind.components.find(({ name }) => name === 'orders');
  expect(updatesIn(stage, watcher, 10)).toMatchObject([{ mask: 1 << orders.index }]);
  expect(watcher.view.entities.get(scout.id).orders).toMatchObject({ team: 0, code: 0 });
  stage.set(scout, { plans: { team: 3 } });
  expect(updatesIn(stage, watcher, 10)).toEqual([]);
});

test('a withheld change leaves a record as it is, though a tier that grows has the entity visited early', () => {
  const [calm, busy] = [0, 1].map((codeStep) => {
    const stage = new Stage({ near: { hz: 5 } });
    const random = new Random(1);
    const others = times(30, () => stage.spawn('crate', { z: 5 }, { visibleTo: 0 }));
    const scout = stage.spawn('scout', { z: 10 });
    const watcher = stage.watch();
    return updatesIn(stage, watcher, 900, () => {
      const other = others[stage.tick % others.length];
      stage.touch(Object.assign(other, { visibleTo: random.next() < 0.2 ? -1 : 0 }));
      stage.set(scout, { banner: { size: Math.floor(stage.tick / 7) }, plans: { code: codeStep * stage.tick } });
      step(stage, [scout], 0.05);
    }).map(({ mask }) => mask);
  });
  expect(busy).toEqual(calm);
});

describe('a weight', () => {
  const tiersOf = (entities) => {
    const stage = new Stage({ near: { count: 1 }, mid: { count: 1 } });
    const things = entities.map(([z, weight]) => stage.spawn('crate', { z }, { weight }));
    const watcher = stage.watch();
    stage.run(30);
    return { stage, things, tiers: () => things.map((thing) => watcher.tierOf(thing)).join() };
  };

  test.each([
    ['divides the distance by which places are won', [10, 1], [20, 1], [36, 4], 'mid,far,near'],
    ['below 1 gives way to those further off', [4, 1 / 8], [20, 1], [30, 1], 'far,near,mid'],
    ['takes no entity into a tier from beyond its radius', [40, 1], [60, 8], [160, 8], 'near,mid,far'],
    ['leaves no place empty', [45, 1 / 8], [140, 1 / 8], [300, 8], 'near,mid,'],
  ])('%s', (_what, ...entities) => {
    const expected = entities.pop();
    expect(tiersOf(entities).tiers()).toBe(expected);
  });

  test('counts from the next choice of tiers when it changes, also for one that has long been at rest', () => {
    const { stage, things, tiers } = tiersOf(times(200, (i) => [6 + i / 5, 1]));
    stage.touch(Object.assign(things[199], { weight: 8 }));
    stage.touch(Object.assign(things[0], { weight: 0.5 }));
    stage.run(10);
    expect(tiers()).toBe(['far', 'mid', ...times(197, () => 'far'), 'near'].join());
  });
});

test('a send goes out in slices of 250 viewers, and each has the pages that its batches need', () => {
  const stage = new Stage({ near: { count: 0 }, mid: { count: 0 } });
  const [crate] = farCrowd(stage, 1);
  const watchers = times(510, (i) => stage.watch({ x: i / 100 }));
  for (const { self } of watchers) self.visibleTo = 0;
  stage.run(1);
  expect(stage.messages.map(({ batches }) => batches)).toEqual([250, 250, 10]);
  expect(watchers.filter((watcher) => watcher.tierOf(crate) === 'far')).toHaveLength(510);
});

describe('an event', () => {
  function withCrate() {
    const stage = new Stage();
    const crate = stage.spawn('crate', { z: 10 });
    const watchers = [stage.watch(), stage.watch()];
    watchers[1].loss = 1;
    stage.run(10);
    watchers[1].loss = 0;
    return { stage, crate, watchers };
  }

  test('names an entity by its handle only to a viewer who has acked that', () => {
    const { stage, crate, watchers } = withCrate();
    const event = vi.spyOn(ItemWriter.prototype, 'event');
    stage.bang(crate, crate);
    stage.run(1);
    expect(event.mock.calls.map(([, , isByHandle]) => isByHandle)).toEqual([true, false]);
    expect(watchers.map(({ events }) => events)).toEqual([[{ about: crate.id }], [{ about: crate.id }]]);
  });

  test('that comes late is dropped, and does not name the next entity to have the handle', () => {
    const { stage, crate, watchers } = withCrate();
    const [watcher] = watchers;
    const { handle } = watcher.view.remotes.get(crate.id);
    stage.bang(crate, crate);
    stage.run(1);
    const [late] = watcher.sent;
    stage.despawn(crate);
    stage.run(70);
    const heir = stage.spawn('crate', { z: 10 });
    stage.run(5);
    expect(watcher.view.remoteAt(handle).id).toBe(heir.id);
    watcher.read(late);
    expect(watcher.events).toEqual([{ about: crate.id }]);
  });
});

describe('the reports', () => {
  test('may list the viewers in any order, and one that they leave out is not taken up again midway', () => {
    const stage = new Stage();
    const watchers = times(12, (i) => stage.watch({ x: i }));
    stage.run(20);
    stage.watchers.reverse();
    stage.watchers.pop();
    expect(updatesIn(stage, watchers[5], 5)).toEqual([]);
    stage.watchers.push(watchers[0]);
    stage.run(1);
    expect(watchers.map(({ sent }) => sent.length)).toEqual([0, ...times(11, () => 1)]);
  });

  test('get a connection served once a send, though they list it twice', () => {
    const stage = new Stage();
    const watcher = stage.watch();
    stage.watchers.push(stage.watch(), watcher);
    stage.run(3);
    expect(watcher.sent).toHaveLength(1);
  });

  test('may be seconds behind for one viewer, whose losses are still repaired exactly', () => {
    const stage = new Stage();
    const crates = times(30, (i) => stage.spawn('crate', { x: i, z: 5 }));
    const [slow] = times(40, () => stage.watch({ x: 15 }));
    for (const { self } of stage.watchers) self.visibleTo = 0;
    stage.run(10);
    slow.loss = 1;
    slow.delayTicks = 100;
    stage.run(1, () => stage.set(crates[0], { look: { name: 'lost' } }));
    Object.assign(slow, { loss: 0, delayTicks: 0 });
    stage.run(50, () => crates.slice(1).forEach((crate) => stage.set(crate, { motion: { speed: stage.tick } })));
    expect(slow.view.entities.get(crates[0].id).look.name).toBe('');
    stage.run(60);
    expect(slow.view.entities.get(crates[0].id).look.name).toBe('lost');
  });

  test('need not come for a batch to be repaired after 5 s', () => {
    const stage = new Stage();
    stage.spawn('crate', { z: 10 });
    const watcher = stage.watch();
    const report = watcher.report();
    watcher.report = () => report;
    stage.run(5);
    expect(updatesIn(stage, watcher, 140)).toEqual([]);
    expect(updatesIn(stage, watcher, 10)[0]).toMatchObject({ detail: Detail.near, mask: 0b111 });
  });
});
