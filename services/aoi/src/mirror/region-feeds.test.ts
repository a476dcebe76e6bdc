import { expect, test } from 'vitest';
import { layout } from '../testing/states.ts';
import { RegionFeeds } from './region-feeds.ts';

const { tickMs } = layout;

/** Follows two regions, whose states of tick 1 have been sent. */
function following() {
  const feeds = new RegionFeeds(layout);
  const arrive = (region, tick) => feeds.noteApplied(feeds.get(region), tick, tick * tickMs);
  for (const region of [0, 1]) feeds.need(region, 0);
  for (const region of [0, 1]) arrive(region, 1);
  feeds.noteSent(tickMs);
  return { feeds, arrive };
}

test("a send is due once every region has reached the tick, or one send's time after the first did", () => {
  const { feeds, arrive } = following();
  expect(feeds.nextSendMs).toBe(Infinity);
  arrive(0, 2);
  expect(feeds.nextSendMs).toBeCloseTo(3 * tickMs);
  arrive(1, 2);
  expect(feeds.nextSendMs).toBe(-Infinity);
});

test('a region that is late three times is not waited for, until it is on time again', () => {
  const { feeds, arrive } = following();
  const waits = [2, 3, 4, 5, 6, 7].map((tick) => {
    arrive(0, tick);
    const isWaiting = feeds.nextSendMs > -Infinity;
    if (tick === 6) arrive(1, tick);
    feeds.noteSent(tick * tickMs);
    return isWaiting;
  });
  expect(waits).toEqual([true, true, true, false, false, true]);
});

test('a region is let go once nobody has needed it for three seconds', () => {
  const { feeds } = following();
  expect(feeds.need(1, 1000)).toBe(false);
  expect([feeds.dropUnneeded(3000), feeds.dropUnneeded(3001), feeds.regions]).toEqual([[], [0], [1]]);
});
