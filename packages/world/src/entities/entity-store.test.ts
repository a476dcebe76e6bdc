import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { crate, cratesAt, layout, moveTo } from '../testing/crates.ts';
import { SlotList } from './columns.ts';
import { EntityStore, SlotFilter, VISIBLE_TO_ALL } from './entity-store.ts';

test('a reused slot and row keep nothing of the entity before', () => {
  const store = new EntityStore(layout);
  const slot = store.add(1, layout.player, 5);
  store.lanesAt(slot).fill(7);
  store.locate(slot);
  store.visibleTo[slot] = 0;
  store.remove(slot);
  store.recycle(slot);

  expect(store.add(2 ** 50, layout.player, 9)).toBe(slot);
  expect([store.slotOf(1), store.slotOf(2 ** 50), store.size, store.slotLimit]).toEqual([undefined, slot, 1, 1]);
  expect([...store.lanesAt(slot)]).toEqual([0, 0, 0, 0]);
  expect(store.visibleTo[slot]).toBe(VISIBLE_TO_ALL);
  expect(store.changedSince(slot, 2, 8)).toBe(0b11);
  const found = new SlotList();
  store.collect(0, 0, 1000, found);
  expect(found.length).toBe(0);
});

test('entities keep their values while the store grows and slots pass between kinds', () => {
  const store = cratesAt(Array.from({ length: 100 }, (_, i) => ({ x: 100 - i, y: 0, z: 0 })));
  for (let id = 1; id <= 100; id += 2) {
    const slot = store.slotOf(id)!;
    store.remove(slot);
    store.recycle(slot);
  }
  for (let id = 101; id <= 300; id++) {
    moveTo(store, store.add(id, id % 3 ? layout.player : crate, 2), { x: id, y: 0, z: 0 });
  }
  expect([store.size, store.slotLimit]).toEqual([250, 250]);
  for (let slot = 0; slot < 250; slot++) store.locate(slot);
  expect(store.x.slice(0, 250)).toEqual(store.ids.slice(0, 250));
});

test('each component remembers when it changed', () => {
  const store = new EntityStore(layout);
  const [first, second] = [1, 2].map((id) => store.add(id, layout.player, 2 ** 32));
  store.markChanged(first, 1, 2 ** 32 + 2);
  expect([-1, 0, 1, 2].map((ticks) => store.changedSince(first, 2, 2 ** 32 + ticks))).toEqual([0b11, 0b10, 0b10, 0]);
  expect([store.changedSince(first, 1, 2 ** 32), store.changedSince(second, 2, 2 ** 32)]).toEqual([0, 0]);
});

test('adding an id twice or removing a slot twice throws, before two entities can share a row', () => {
  const store = new EntityStore(layout);
  const slot = store.add(1, crate, 1);
  expect(() => store.add(1, crate, 1)).toThrow('id 1 is not free');
  expect(() => store.add(0, crate, 1)).toThrow('id 0 is not free');
  store.remove(slot);
  expect(() => store.remove(slot)).toThrow('slot 0 holds no entity');
});

const at = (x: number) => ({ x, y: 0, z: 0 });
const row = (count: number) => cratesAt(Array.from({ length: count }, (_, slot) => at(slot % 7)));

function collected(filter: SlotFilter): number[] {
  const out = new SlotList();
  filter.collect(out);
  return [...out.items.subarray(0, out.length)];
}

test('two filters that are read at different times each agree with a test of every entity', () => {
  const step = fc.record({ slot: fc.nat(140), x: fc.option(fc.nat(6)), reader: fc.nat(3) });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
      const store = row(100);
      const isEast = (slot: number) => store.x[slot] > 3;
      const filters = [new SlotFilter(store, isEast), new SlotFilter(store, isEast)];
      steps.forEach(({ slot, x, reader }, index) => {
        if (x !== null) moveTo(store, store.ids[slot] ? slot : store.add(1000 + index, crate, 2), at(x));
        else if (store.ids[slot]) for (const free of ['remove', 'recycle']) store[free](slot);
        const expected = [...store.ids.keys()].filter((other) => store.ids[other] !== 0 && isEast(other));
        if (reader < filters.length) expect(collected(filters[reader])).toEqual(expected);
      });
    }),
    { seed: 1 },
  );
});

test('it tests again only the group of one that has moved', () => {
  const store = row(1000);
  const test = vi.fn(() => true);
  const filter = new SlotFilter(store, test);
  collected(filter);
  moveTo(store, 500, at(9));
  expect(collected(filter)).toHaveLength(1000);
  expect(test).toHaveBeenCalledTimes(1000 + 32);
});
