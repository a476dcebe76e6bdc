import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { runLoop } from './run-loop.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test('steps at each deadline until stopped', () => {
  const times: number[] = [];
  const stop = runLoop((nowMs) => {
    times.push(nowMs);
    return nowMs + 10;
  });
  vi.advanceTimersByTime(35);
  stop();
  vi.advanceTimersByTime(100);
  expect(times).toEqual([0, 10, 20, 30]);
});

test.each([3_600_000, -3_600_000])('keeps its pace when the system clock steps by %i ms', (stepMs) => {
  const step = vi.fn((nowMs: number) => nowMs + 10);
  runLoop(step);
  vi.advanceTimersByTime(15);
  vi.setSystemTime(Date.now() + stepMs);
  vi.advanceTimersByTime(20);
  expect(step.mock.calls.flat()).toEqual([0, 10, 20, 30]);
});

test('a timer that fires early is set once more, and does not step', () => {
  const step = vi.fn((nowMs: number) => nowMs + 10);
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  runLoop(step);
  vi.advanceTimersByTime(0);
  const timers = vi.spyOn(globalThis, 'setTimeout');

  clock.mockReturnValue(9.3);
  vi.advanceTimersByTime(10);
  expect(step.mock.calls).toEqual([[0]]);
  expect(timers.mock.calls.map(([, delayMs]) => delayMs)).toEqual([1]);

  clock.mockReturnValue(10.3);
  vi.advanceTimersByTime(1);
  expect(step.mock.calls).toEqual([[0], [10.3]]);
});

test('a step that is behind runs again at once, and may stop the loop', () => {
  let steps = 0;
  const stop = runLoop((nowMs) => {
    if (++steps === 3) stop();
    return nowMs - 1;
  });
  vi.runAllTimers();
  expect(steps).toBe(3);
});

test('a deadline of NaN throws instead of spinning', () => {
  runLoop(() => NaN);
  expect(() => vi.runAllTimers()).toThrow('NaN');
});
