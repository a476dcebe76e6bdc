import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IdIndex } from './id-index.ts';

test('after any sets and deletes, it agrees with a Map', () => {
  const steps = fc.array(fc.tuple(fc.nat(70), fc.option(fc.nat(1000), { freq: 3 })), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(fc.constantFrom(1, 1024, 2 ** 32, 2 ** 46), steps, (stride, list) => {
      const [index, map] = [new IdIndex(), new Map()];
      for (const [serial, value] of list) {
        const id = serial * stride + 1;
        if (value === null) expect(index.delete(id)).toBe(map.delete(id));
        else for (const table of [index, map]) table.set(id, value);
      }
      const ids = Array.from({ length: 71 }, (_, serial) => serial * stride + 1);
      expect([index.size, ids.map((id) => index.get(id))]).toEqual([map.size, ids.map((id) => map.get(id))]);
    }),
    { seed: 1 },
  );
});

test('it finds nothing for what is not an id', () => {
  const index = new IdIndex();
  index.set(1, 0);
  for (const id of [0, -1, 1.5, NaN, Infinity, '1', 1n, undefined, {}]) expect(index.get(id)).toBeUndefined();
});
