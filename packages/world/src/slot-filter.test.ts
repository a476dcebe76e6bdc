import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { SlotFilter } from './slot-filter.ts';
import { SlotList } from './slot-list.ts';
import { crate, cratesAt, moveTo } from './testing/crates.ts';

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
