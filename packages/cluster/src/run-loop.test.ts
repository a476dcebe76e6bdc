import { EmbeddedBus } from '@fraynet/bus/adapters';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { runLoop, runOnBus, waitUntil } from './run-loop.ts';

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

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A core that wants an update every 100 ms. A message is a subject's name, and `react` may act on it. */
function start(subjects: string[]) {
  const bus = new EmbeddedBus();
  const subscribe = vi.spyOn(bus, 'subscribe');
  const core = {
    subjects,
    nextUpdateMs: 0,
    heard: [] as string[],
    updatesMs: [] as number[],
    react() {},
    receiveBus(bytes: Uint8Array) {
      core.heard.push(Buffer.from(bytes).toString());
      core.react();
    },
    update(nowMs: number) {
      core.updatesMs.push(nowMs);
      core.nextUpdateMs = nowMs + 100;
    },
  };
  const running = runOnBus(core, bus);
  onTestFinished(() => running.stop());
  /** Publishes on each subject, and returns what the core heard. */
  function heardOf(...names: string[]): string {
    for (const name of names) bus.publish(name, Buffer.from(name));
    vi.advanceTimersByTime(0);
    return core.heard.splice(0).join('');
  }
  return { core, running, subscribe, heardOf };
}

test('a core hears its subjects from the start, and is updated when it asks', () => {
  const { core, heardOf } = start(['a', 'b']);
  expect(heardOf('a', 'b', 'c')).toBe('ab');
  vi.advanceTimersByTime(250);
  expect(core.updatesMs).toEqual([0, 100, 200]);
});

test.each([
  ['an update', () => vi.advanceTimersByTime(100)],
  ['a message', ({ heardOf }) => heardOf('b')],
  ['a call', ({ running }) => running.call(() => {})],
])('after %s, new subjects are followed, and those that stay are not touched', (_, act) => {
  const started = start(['a', 'b']);
  const { core, subscribe, heardOf } = started;
  heardOf();
  core.subjects = ['b', 'c'];
  act(started);
  expect(heardOf('a', 'b', 'c')).toBe('bc');
  expect(subscribe.mock.calls.map(([subject]) => subject)).toEqual(['a', 'b', 'c']);
});

test('a subject can be dropped and taken again, and one that is listed twice is heard once', () => {
  const { core, running, heardOf } = start(['a']);
  running.call(() => (core.subjects = []));
  expect(heardOf('a')).toBe('');
  running.call(() => (core.subjects = ['a', 'a']));
  expect(heardOf('a')).toBe('a');
});

test('a message that brings the update forward gets one, after the messages that were waiting', () => {
  const { core, heardOf } = start(['a']);
  vi.advanceTimersByTime(30);
  const updatesBefore: number[] = [];
  core.react = () => {
    updatesBefore.push(core.updatesMs.length);
    core.nextUpdateMs = -Infinity;
  };
  heardOf('a', 'a');
  vi.advanceTimersByTime(150);
  expect([updatesBefore, core.updatesMs.map((ms) => Math.floor(ms / 10))]).toEqual([
    [1, 1],
    [0, 3, 13],
  ]);
});

test.each(['from outside', 'from within a call'])('a core that is stopped %s gets nothing more', (place) => {
  const { core, running, heardOf } = start(['a']);
  heardOf();
  core.nextUpdateMs = 1;
  if (place === 'from outside') running.stop();
  else running.call(() => running.stop());
  running.call(expect.unreachable);
  vi.advanceTimersByTime(500);
  expect([heardOf('a'), core.updatesMs, running.isStopped]).toEqual(['', [0], true]);
});

test('waitUntil ends when its condition holds, or at its limit', async () => {
  vi.useRealTimers();
  let asks = 0;
  await waitUntil(() => ++asks === 3);
  expect(asks).toBe(3);
  await expect(waitUntil(() => false, 20)).resolves.toBeUndefined();
});
