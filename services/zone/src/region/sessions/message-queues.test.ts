import { refusalBody } from '@fraynet/replication';
import { describe, expect, test } from 'vitest';
import { HOLD_SECONDS, MAX_BACKLOG_BYTES, ReplyQueue } from './message-queues.ts';

const TICK_HZ = 20;
const HOLD_TICKS = HOLD_SECONDS * TICK_HZ;

/** A queue whose messages are text. Each call that adds one returns whether it has to wait. */
function queued() {
  const queue = new ReplyQueue();
  const reply = (text: string, tick: number, { command = 0, unordered = false } = {}) =>
    queue.hold(Buffer.from(text), unordered, { awaitsCommitOf: command }, tick);
  const event = (text: string, tick: number) => queue.hold(Buffer.from(text), false, 'in-turn', tick);
  function release(storedTick: number, nowTick: number): string[] {
    const sent: string[] = [];
    queue.release(storedTick, nowTick, TICK_HZ, (body, unordered) =>
      sent.push(textOf(body) + (unordered ? ' (unordered)' : '')),
    );
    return sent;
  }
  return { queue, reply, event, release };
}

const textOf = (body: Uint8Array) => Buffer.from(body).toString('latin1');

test('a reply leaves once, when the tick that made it is stored', () => {
  const { queue, reply, release } = queued();
  expect([reply('a', 10), reply('b', 11), queue.isEmpty]).toEqual([true, true, false]);
  expect([release(9, 11), release(10, 12), release(10, 13), release(12, 14)]).toEqual([[], ['a'], [], ['b']]);
  expect([queue.isEmpty, release(20, 20)]).toEqual([true, []]);
});

test('an event waits only if a reply is ahead of it, and keeps its place', () => {
  const { reply, event, release } = queued();
  expect(event('first', 10)).toBe(false);
  expect([reply('a', 10), event('x', 10), reply('b', 11), event('y', 11)]).toEqual([true, true, true, true]);
  expect([release(9, 11), release(10, 12), release(11, 13)]).toEqual([[], ['a', 'x'], ['b', 'y']]);
  expect(event('last', 13)).toBe(false);
});

test.each([
  ['leaves at once', false, 'at-once'],
  ['is unordered', true, 'in-turn'],
])('a message that %s passes a waiting reply', (_, unordered, turnout) => {
  const { queue, reply, release } = queued();
  reply('a', 10);
  expect([queue.hold(Buffer.from('x'), unordered, turnout, 10), release(10, 11)]).toEqual([false, ['a']]);
});

test('an unordered reply waits for its commit, and holds nothing up', () => {
  const { reply, event, release } = queued();
  reply('a', 10, { unordered: true });
  event('x', 10);
  expect([release(9, 10), release(10, 11)]).toEqual([['x'], ['a (unordered)']]);
});

describe('while the store is away', () => {
  test('events pass a reply once it has waited half a second, in their own order', () => {
    const { reply, event, release } = queued();
    reply('a', 10);
    event('x', 10);
    event('y', 14);
    reply('b', 15);
    event('z', 15);
    expect([19, 20, 24, 25].map((nowTick) => release(9, nowTick))).toEqual([[], ['x', 'y'], [], ['z']]);
    expect(release(15, 26)).toEqual(['a', 'b']);
  });

  test.each([0, 41])('the reply to command %i becomes outcome-unknown after 30 s, and is never sent', (command) => {
    const { reply, release } = queued();
    reply('a', 10, { command });
    expect(release(9, 9 + HOLD_TICKS)).toEqual([]);
    expect(release(9, 10 + HOLD_TICKS)).toEqual([textOf(refusalBody(command, 'outcome-unknown'))]);
    expect(release(10, 11 + HOLD_TICKS)).toEqual([]);
  });

  test('a reply that is stored at the last moment is sent as it is', () => {
    const { reply, release } = queued();
    reply('a', 10);
    expect(release(10, 10 + HOLD_TICKS)).toEqual(['a']);
  });

  test("the queue is full past half of a client's backlog, until what waits has left", () => {
    const { queue, reply, release } = queued();
    reply('a'.repeat(MAX_BACKLOG_BYTES / 2), 10);
    release(9, 10);
    expect(queue.isFull).toBe(false);
    reply('b', 11);
    release(9, 11);
    expect(queue.isFull).toBe(true);
    release(10, 12);
    expect(queue.isFull).toBe(false);
  });
});

describe('after a handoff', () => {
  test('a queue has the same messages, in memory of its own', () => {
    const [from, to] = [queued(), queued()];
    from.reply('a', 10);
    from.event('x', 10);
    from.reply('b', 11, { unordered: true });
    const saved = from.queue.save();
    to.queue.load(saved);
    for (const { bytes } of saved) bytes.fill(0);
    expect([to.release(9, 11), to.release(10, 11), to.release(11, 12)]).toEqual([[], ['a', 'x'], ['b (unordered)']]);
  });

  test('replies can be made to wait for a later commit', () => {
    const { queue, reply, event, release } = queued();
    reply('a', 10);
    event('x', 10);
    queue.awaitCommitOf(15);
    expect([release(14, 15), release(15, 16)]).toEqual([[], ['a', 'x']]);
  });
});

test('taking all that waits leaves an empty queue', () => {
  const { queue, reply, event } = queued();
  reply('a'.repeat(MAX_BACKLOG_BYTES), 10, { command: 4 });
  event('x', 11);
  expect(queue.takeAll().map(({ tick, command }) => [tick, command])).toEqual([
    [10, 5],
    [11, 0],
  ]);
  expect([queue.isEmpty, queue.isFull]).toEqual([true, false]);
});
