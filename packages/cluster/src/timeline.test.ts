import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TickClock, Timeline } from './timeline.ts';

test('it stands at zero until it is set, which no impossible time does', () => {
  const clock = new TickClock(20);
  for (const tickTime of [0, -1, NaN, Infinity, 2 ** 36]) clock.reach(tickTime, 500);
  expect([clock.isSet, clock.timeAt(900), clock.tickAt(900), clock.dueMs(1)]).toEqual([false, 0, 0, Infinity]);
});

test('it follows whoever is furthest on, and never goes back', () => {
  const clock = new TickClock(20);
  clock.reach(100, 1000);
  clock.reach(100, 1030);
  expect([clock.isSet, clock.timeAt(1030), clock.tickAt(1030), clock.dueMs(102)]).toEqual([true, 101.5, 101, 1040]);
  clock.reach(200, 1040);
  expect(clock.dueMs(201)).toBe(1060);
});

test('zones whose clocks differ agree to within the least delay, and do not push each other on', () => {
  const [first, second] = [new TickClock(20), new TickClock(20)];
  const skewMs = 123_456;
  first.reach(1, 0);
  [30, 2, 9, 50].forEach((delayMs, beacon) => {
    const nowMs = 100 * beacon;
    second.reach(first.timeAt(nowMs), nowMs + delayMs + skewMs);
    first.reach(second.timeAt(nowMs + 60 + skewMs), nowMs + 60);
  });
  expect([first.dueMs(51), second.dueMs(51) - skewMs]).toEqual([expect.closeTo(1000), expect.closeTo(1002)]);
});

test('a tick has come at the moment that it is due, and not a millisecond before', () => {
  const ticks = fc.integer({ min: 1, max: 2 ** 35 });
  fc.assert(
    fc.property(fc.integer({ min: 5, max: 240 }), ticks, fc.nat(1e6), fc.nat(1e9), (tickHz, first, later, nowMs) => {
      const clock = new TickClock(1000 / tickHz);
      clock.reach(first, nowMs + 0.3);
      const tick = first + later;
      expect([clock.tickAt(clock.dueMs(tick)), clock.tickAt(clock.dueMs(tick) - 1)]).toEqual([tick, tick - 1]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a timeline follows the quickest message, and forgets it after two periods', () => {
  const timeline = new Timeline({ memoryMs: 1000 });
  expect(timeline.isSet).toBe(false);
  timeline.observe(5000, 0);
  const offsets = [500, 1000, 1500, 2000].map((nowMs) => {
    timeline.observe(4980 + nowMs, nowMs);
    return timeline.offsetMs;
  });
  expect(offsets).toEqual([5000, 5000, 5000, 4980]);
});

test('a backlog is late and moves nothing, but messages that stay late move the timeline back', () => {
  const timeline = new Timeline({ memoryMs: 1000, jumpAfterMs: 200 });
  const observe = (delayMs: number, nowMs: number): boolean => timeline.observe(nowMs - delayMs, nowMs);
  expect([observe(0, 0), observe(150, 200), observe(50, 201), timeline.offsetMs]).toEqual([false, true, false, 0]);
  expect([300, 499, 500].map((nowMs) => observe(150, nowMs))).toEqual([true, true, false]);
  expect(timeline.offsetMs).toBe(-150);
});
