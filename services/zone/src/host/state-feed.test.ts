import { CellSet } from '@fraynet/bus';
import { expect, test } from 'vitest';
import { COMPLETE, StateFeed } from './state-feed.ts';

const LAYOUT = { tickHz: 10, tickMs: 100 };

function watcherOf(cell: number, ...pins: number[]) {
  const cells = new CellSet();
  cells.add(cell);
  return { cells, pins: new Set(pins) };
}

test('a state follows on from the last, and for five seconds after a loss it repeats three', () => {
  const watcher = watcherOf(0);
  const feed = new StateFeed(LAYOUT, watcher);
  const spans = Array.from({ length: 62 }, (_, i) => {
    if (i === 10) feed.resync({ haveTick: 105 });
    const { sinceTick } = feed.next(100 + i, watcher);
    return sinceTick === COMPLETE ? 'all' : 100 + i - sinceTick;
  });
  expect(spans).toEqual(['all', ...Array(9).fill(1), 5, ...Array(49).fill(3), 1, 1]);
});

test.each([
  ['everything', { complete: true }],
  ['what came before its first state', { haveTick: 99 }],
])('an aoi that asks for %s gets a complete state', (_what, resync) => {
  const watcher = watcherOf(0);
  const feed = new StateFeed(LAYOUT, watcher);
  feed.next(100, watcher);
  feed.resync(resync);
  expect(feed.next(101, watcher).sinceTick).toBe(COMPLETE);
});

test('a cell that was let go and taken up again stays unsettled for an aoi that missed that', () => {
  const [home, away] = [watcherOf(0), watcherOf(1)];
  const feed = new StateFeed(LAYOUT, home);
  [home, away, home].forEach((watcher, i) => feed.next(100 + i, watcher));
  expect(feed.next(103, home).unsettled).toBeUndefined();
  feed.resync({ haveTick: 100 });
  const { unsettled } = feed.next(104, home);
  expect([0, 1, 2].map((cell) => unsettled.has(cell))).toEqual([true, true, false]);
});

test('it names each entity that has been pinned or unpinned', () => {
  const feed = new StateFeed(LAYOUT, watcherOf(0, 1, 2));
  const repinned = [];
  feed.next(100, watcherOf(0, 2, 3), (id) => repinned.push(id) > 0);
  expect(repinned).toEqual([3, 1]);
});
