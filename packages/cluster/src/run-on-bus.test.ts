import { EmbeddedBus } from '@fraynet/bus/adapters';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { runOnBus, waitUntil } from './run-on-bus.ts';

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
