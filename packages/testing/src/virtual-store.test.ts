import { Random } from '@fraynet/schema';
import { expect, it } from 'vitest';
import { Scheduler } from './virtual-bus.ts';
import { VirtualStore } from './virtual-store.ts';

/** A store whose writes take 100 ms to sync, and one caller. */
function slowStore() {
  const scheduler = new Scheduler();
  const store = new VirtualStore(scheduler, new Random(1));
  store.syncMs = 100;
  const caller = { isCutOff: false, deliver: (call) => call() };
  const replies = [];
  const ask = (op, key, byte, revision) => {
    const request = { op, bucket: 'b', key, ...(byte === undefined ? {} : { value: Uint8Array.of(byte), revision }) };
    store.ask(caller, request, (reply) => replies.push(reply instanceof Error ? reply.message : reply));
  };
  const run = (ms) => Array.from({ length: ms }, () => scheduler.step());
  const held = () => Object.fromEntries([...store.entries].map(([key, { value }]) => [key, value[0]]));
  return { scheduler, store, replies, ask, run, held };
}

it('tells nobody of a write until it is synced, though later calls already follow from it', () => {
  const { replies, ask, run, held } = slowStore();
  ask('swap', 'a', 1, 0);
  run(10);
  ask('swap', 'a', 2, 0);
  ask('get', 'a');
  run(80);
  expect([replies, held()]).toEqual([[], {}]);
  run(30);
  expect(replies).toHaveLength(3);
  expect(replies).toEqual(expect.arrayContaining([{ revision: 1 }, {}, { value: Uint8Array.of(1), revision: 1 }]));
  expect(held()).toEqual({ 'b/a': 1 });
});

it('loses in a crash just what it had not synced, and uses those revisions again', () => {
  const { store, replies, ask, run, held } = slowStore();
  ask('put', 'a', 1);
  run(200);
  ask('put', 'a', 2);
  run(50);
  ask('put', 'on-its-way', 3);
  expect(store.crash(500)).toBe(1);
  ask('put', 'while-down', 4);
  run(2100);
  expect(replies).toEqual([{ revision: 1 }, ...Array(3).fill('the store timed out')]);
  expect(held()).toEqual({ 'b/a': 1 });
  ask('swap', 'a', 5, 1);
  run(200);
  expect(replies.at(-1)).toEqual({ revision: 2 });
});

it('goes back in a power cut to how it was, deletes included', () => {
  const { scheduler, store, replies, ask, run, held } = slowStore();
  const settle = (...call) => (ask(...call), run(200));
  for (const key of ['a', 'b']) settle('put', key, 1);
  const sinceMs = scheduler.nowMs;
  for (const call of [
    ['put', 'a', 2],
    ['put', 'a', 3],
    ['delete', 'b'],
    ['put', 'c', 4],
  ])
    settle(...call);
  expect(held()).toEqual({ 'b/a': 3, 'b/c': 4 });
  store.losePower(sinceMs);
  expect(held()).toEqual({ 'b/a': 1, 'b/b': 1 });
  ask('swap', 'a', 5, 1);
  run(3000);
  expect(replies.at(-1)).toEqual({ revision: 3 });
  expect(() => store.losePower(sinceMs)).toThrow('can go back 2000 ms at most');
});
