import { Random } from '@fraynet/schema';
import { Counters } from '@fraynet/telemetry';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { RING, SharedLog } from './shared-log.ts';
import { Table } from './table.ts';

/** Writers on one store, whose calls take effect and are answered after random delays, and some of which time out. */
class Rig {
  entries = new Map();
  writers = [];
  failures = 0;
  nowMs = 0;
  log = { error: vi.fn() };
  counters = new Counters();
  #due = [];
  #revision = 0;

  constructor(seed = 1) {
    this.random = new Random(seed);
  }

  start() {
    const table = new Table('rows', z.unknown());
    const listener = { onEntry() {}, onDiscard() {}, onReload() {} };
    const ports = { log: this.log, counters: this.counters, store: (request, done) => this.#ask(request, done) };
    const writer = { table, shared: new SharedLog([table], ports, listener), isPaused: false };
    this.writers.push(writer);
    return writer;
  }

  runUntil(isDone) {
    for (const endMs = this.nowMs + 200_000; !isDone(); this.nowMs++) {
      if (this.nowMs > endMs) throw new Error(`still false: ${isDone}`);
      const due = this.#due;
      this.#due = [];
      for (const call of due) (this.random.next() < 0.5 ? call : () => this.#due.push(call))();
      for (const { shared, isPaused } of this.writers) if (!isPaused) shared.update(this.nowMs);
    }
  }

  write({ table, shared }, key, row) {
    shared.submit({ run: () => (row === null ? table.delete(key) : table.set(key, row)) });
    this.runUntil(() => shared.waiting === 0);
  }

  #ask({ op, key, value, revision }, done) {
    const fails = this.random.next() < this.failures;
    if (fails) this.#due.push(() => done(new Error('timed out')));
    this.#due.push(() => {
      const writes = op === 'swap' && revision === (this.entries.get(key)?.revision ?? 0);
      if (writes) this.entries.set(key, { value, revision: ++this.#revision });
      const reply = op === 'get' || writes ? (this.entries.get(key) ?? {}) : {};
      if (!fails) this.#due.push(() => done(reply));
    });
  }
}

const rowsOf = ({ table }) => Object.fromEntries(table.committed);

it.each([1, 2, 3])('loses no update among writers that race, on a store that times out (seed %i)', (seed) => {
  const rig = new Rig(seed);
  const writers = [rig.start(), rig.start(), rig.start()];
  rig.runUntil(() => writers.every(({ shared }) => shared.isLoaded));
  rig.failures = 0.1;
  for (let round = 1; round <= 60; round++) {
    writers.forEach(({ table, shared }, id) => {
      function run() {
        if (table.get(`done-${id}`) >= round) return;
        table.set(`done-${id}`, round);
        table.set('sum', (table.get('sum') ?? 0) + 1);
      }
      shared.submit({ run });
    });
    rig.runUntil(() => writers.every(({ shared }) => shared.waiting === 0));
  }
  rig.runUntil(() => writers.every(({ shared }) => shared.index === writers[0].shared.index));
  expect(writers.map((writer) => rowsOf(writer).sum)).toEqual([180, 180, 180]);
  expect(rig.counters.total('log_conflicts')).toBeGreaterThan(30);
});

it('carries live rows round the ring, for one that starts late, loads during writes, or has slept while the ring wrapped', () => {
  const rig = new Rig();
  const [first, sleeper] = [rig.start(), rig.start()];
  rig.write(first, 'old', 'kept');
  rig.write(sleeper, 'gone', 'soon');
  sleeper.isPaused = true;
  rig.write(first, 'gone', null);
  let late;
  for (let i = 0; i < 2.5 * RING; i++) {
    if (i === 2 * RING) late = rig.start();
    rig.write(first, `row-${i % 5}`, i);
  }
  sleeper.isPaused = false;
  rig.write(sleeper, 'woke', true);
  rig.runUntil(() => [first, late].every(({ table }) => table.committed.has('woke')));
  expect(rowsOf(first)).toMatchObject({ old: 'kept', 'row-4': 2.5 * RING - 1 });
  expect(rowsOf(first)).not.toHaveProperty('gone');
  expect([rowsOf(late), rowsOf(sleeper)]).toEqual([rowsOf(first), rowsOf(first)]);
  expect(rig.entries.size).toBe(RING);
});

it('starts afresh when the bucket is deleted', () => {
  const rig = new Rig();
  const first = rig.start();
  rig.write(first, 'old', 1);
  rig.entries.clear();
  rig.runUntil(() => first.table.committed.size === 0);
  rig.write(first, 'new', 2);
  expect([rowsOf(first), [...rig.entries.keys()]]).toEqual([{ new: 2 }, ['1']]);
});

it('spreads more than an entry holds over several', () => {
  const rig = new Rig();
  const { table, shared } = rig.start();
  for (let i = 0; i < 100; i++) shared.submit({ run: () => table.set(`row-${i}`, 'é'.repeat(20_000)) });
  rig.runUntil(() => shared.waiting === 0);
  expect(table.committed.size).toBe(100);
  expect(Math.max(...[...rig.entries.values()].map(({ value }) => value.length))).toBeLessThan(1_000_000);
});

it.each([
  '{',
  '{"format":2,"index":1,"changed":[],"kept":[]}',
  '{"format":1,"index":1,"changed":[["x","y",1]],"kept":[]}',
])('reports the entry %s once, and writes nothing', (text) => {
  const rig = new Rig();
  const damaged = { value: new TextEncoder().encode(text), revision: 1 };
  rig.entries.set('1', damaged);
  const { table, shared } = rig.start();
  shared.submit({ run: () => table.set('row', 1) });
  rig.runUntil(() => rig.nowMs > 5000);
  expect([shared.isLoaded, [...rig.entries.values()]]).toEqual([false, [damaged]]);
  expect(rig.log.error).toHaveBeenCalledOnce();
});
