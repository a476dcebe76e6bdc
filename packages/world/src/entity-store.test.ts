import { expect, test } from 'vitest';
import { EntityStore, VISIBLE_TO_ALL } from './entity-store.ts';
import { SlotList } from './slot-list.ts';
import { crate, cratesAt, layout, moveTo } from './testing/crates.ts';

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
