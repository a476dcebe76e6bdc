import { expect, test } from 'vitest';
import { AwakeClock } from './awake-clock.ts';

const WITH_ECHOES = { maxStepMs: 100, stallMs: 800, echoMs: 700 };

/** A clock whose process has heard its own beacons for a second. */
function running() {
  const clock = new AwakeClock(WITH_ECHOES);
  let nowMs = 0;
  function run(ms: number, { hasEchoes = true, stepMs = 100 } = {}): number {
    for (const endMs = nowMs + ms; nowMs < endMs;) {
      clock.advance((nowMs += stepMs));
      if (hasEchoes) clock.hearEcho(nowMs, nowMs);
    }
    return nowMs;
  }
  run(1100);
  return { clock, run };
}

test('no time passes before the first echo, and then it keeps pace', () => {
  const fresh = new AwakeClock(WITH_ECHOES);
  for (const nowMs of [0, 100, 200]) fresh.advance(nowMs);
  expect(fresh).toMatchObject({ ms: 0, isUp: false, isSteady: false });
  expect(running().clock).toMatchObject({ ms: 1000, isUp: true, isSteady: true, isInDoubt: false });
});

test("an outage of any length counts for less than another zone's allowed silence, and 2 s of caution follow", () => {
  const { clock, run } = running();
  run(60_000, { hasEchoes: false });
  expect(clock).toMatchObject({ ms: 1700, isUp: false, isSteady: false, isInDoubt: false });
  run(2000);
  expect(clock).toMatchObject({ isUp: true, isSteady: false });
  run(100);
  expect(clock.isSteady).toBe(true);
});

test('a hiccup counts for one beacon, and raises no doubt', () => {
  const { clock, run } = running();
  run(600, { stepMs: 600, hasEchoes: false });
  expect(clock).toMatchObject({ ms: 1100, isSteady: true, isInDoubt: false });
});

test('after a stall it is in doubt until the echo of a beacon that was sent since', () => {
  const { clock, run } = running();
  const wokeMs = run(10_000, { stepMs: 10_000, hasEchoes: false });
  clock.hearEcho(wokeMs - 10_000, wokeMs);
  expect(clock).toMatchObject({ ms: 1000, isUp: false, isInDoubt: true });
  clock.hearEcho(wokeMs, wokeMs + 1);
  expect(clock).toMatchObject({ isUp: true, isInDoubt: false, isSteady: false });
});

test('an old echo that comes after a newer one changes nothing', () => {
  const { clock } = running();
  clock.hearEcho(0, 1100);
  expect(clock.isUp).toBe(true);
});

test('an echo from the future does not hide an outage', () => {
  const { clock, run } = running();
  clock.hearEcho(1e12, run(100));
  run(1000, { hasEchoes: false });
  expect(clock.isUp).toBe(false);
});

test('without echoes it keeps pace from the first call, counts a stall as one step, and never goes back', () => {
  const clock = new AwakeClock({ maxStepMs: 250 });
  expect([5000, 5250, 9250, 9000].map((nowMs) => [clock.advance(nowMs), clock.ms])).toEqual([
    [0, 0],
    [0, 250],
    [4000, 500],
    [0, 500],
  ]);
  expect(clock).toMatchObject({ nowMs: 9000, isUp: true });
});

test('the longest of several stalls stays recent for a second after the last', () => {
  const clock = new AwakeClock({ maxStepMs: 250 });
  for (const nowMs of [0, 3000, 3300, 3550, 3800, 4050]) clock.advance(nowMs);
  expect(clock.recentStallMs).toBe(3000);
  clock.advance(4300);
  expect(clock.recentStallMs).toBe(0);
});
