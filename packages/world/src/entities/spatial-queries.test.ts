import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crate, cratesAt, layout, moveTo } from '../testing/crates.ts';
import { rayOf, SpatialQueries } from './spatial-queries.ts';

const ORIGIN = { x: 0, y: 0, z: 0 };
const metres = (limit: number) => fc.integer({ min: -2 * limit, max: 2 * limit }).map((n) => n / 2);
const point = fc.record({ x: metres(100), y: metres(5), z: metres(100) });
const crowd = fc.array(point, { maxLength: 80, size: 'max' });

test('within finds what brute force does, nearest first and then by id', () => {
  const radii = fc.oneof(fc.nat(200), fc.constantFrom(1e6, 1e200));
  fc.assert(
    fc.property(crowd, point, radii, fc.constantFrom(0, 9e8, -9e8), (places, centre, radiusM, shiftM) => {
      const shifted = ({ x, y, z }) => ({ x: x + shiftM, y, z: z - shiftM });
      const expected = places
        .map(({ x, y, z }, slot) => {
          return { slot, distanceM: Math.sqrt((x - centre.x) ** 2 + (y - centre.y) ** 2 + (z - centre.z) ** 2) };
        })
        .filter(({ distanceM }) => distanceM <= radiusM)
        .sort((a, b) => a.distanceM - b.distanceM || b.slot - a.slot);
      expect(new SpatialQueries(cratesAt(places.map(shifted))).within(shifted(centre), radiusM)).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test('within can keep to one kind', () => {
  const queries = new SpatialQueries(cratesAt([ORIGIN]));
  expect([crate, layout.player].map(({ index }) => queries.within(ORIGIN, 0, index).length)).toEqual([1, 0]);
});

test('a ray finds the spheres that brute force does', () => {
  const directions = point.filter(({ x, y, z }) => Math.hypot(x, y, z) > 0);
  fc.assert(
    fc.property(crowd, point, directions, fc.nat(300), fc.nat(30), (places, origin, direction, rangeM, size) => {
      // No crate lies exactly this far from a ray.
      const radiusM = size + Math.PI / 10;
      const length = Math.hypot(direction.x, direction.y, direction.z);
      const [dx, dy, dz] = [direction.x / length, direction.y / length, direction.z / length];
      const expected = [...places.keys()].filter((slot) => {
        const [x, y, z] = [places[slot].x - origin.x, places[slot].y - origin.y, places[slot].z - origin.z];
        const alongM = Math.min(Math.max(x * dx + y * dy + z * dz, 0), rangeM);
        return Math.hypot(x - dx * alongM, y - dy * alongM, z - dz * alongM) <= radiusM;
      });
      const found = new SpatialQueries(cratesAt(places)).find(rayOf({ origin, direction, rangeM, radiusM }));
      expect(found.map(({ slot }) => slot).sort((a, b) => a - b)).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test.each([1e-200, 3, 1e200])('a ray with a direction %d long measures to where it enters each sphere', (x) => {
  const queries = new SpatialQueries(cratesAt([10, -5, 0.5, 30].map((along) => ({ ...ORIGIN, x: along }))));
  expect(queries.find(rayOf({ origin: ORIGIN, direction: { ...ORIGIN, x }, rangeM: 20, radiusM: 1 }))).toEqual([
    { slot: 2, distanceM: 0 },
    { slot: 0, distanceM: 9 },
  ]);
});

test('a very long ray tells a hit from a near miss', () => {
  const queries = new SpatialQueries(cratesAt([0.5, 1.5].map((z) => ({ x: 9e8, y: 0, z }))));
  const found = queries.find(rayOf({ origin: ORIGIN, direction: { ...ORIGIN, x: 1 }, rangeM: 1e9, radiusM: 1 }));
  expect(found.map(({ slot }) => slot)).toEqual([0]);
});

test('a query that makes no sense says what is wrong', () => {
  const queries = new SpatialQueries(cratesAt([]));
  expect(() => queries.within(undefined, 1)).toThrow('the centre must be an object with x, y and z, not undefined');
  expect(() => queries.within({ x: 0, z: NaN }, 1)).toThrow('finite x, y and z, not 0, undefined, NaN');
  expect(() => queries.within(ORIGIN, -1)).toThrow('the radius must be a finite number of metres, 0 or more, not -1');
  expect(() => queries.find(rayOf({ origin: ORIGIN, direction: ORIGIN, rangeM: 1, radiusM: 1 }))).toThrow(
    'has no length',
  );
});

test('a search for one kind follows those that move, come and go after the first such search', () => {
  const store = cratesAt([ORIGIN, ORIGIN]);
  const found = () => new SpatialQueries(store).within(ORIGIN, 1, crate.index).map(({ slot }) => store.ids[slot]);
  expect(found()).toEqual([1, 2]);
  moveTo(store, 0, { ...ORIGIN, x: 500 });
  store.remove(1);
  store.recycle(1);
  moveTo(store, store.add(3, layout.player, 2), ORIGIN);
  moveTo(store, store.add(4, crate, 2), ORIGIN);
  expect(found()).toEqual([4]);
});

test('a ray enters a capsule by its side or by an end, and stops at a wall', () => {
  const queries = new SpatialQueries(cratesAt([{ x: 10, y: 0, z: 0 }]));
  const distances = (origin, direction, wallM?: number) =>
    queries
      .find(rayOf({ origin, direction, rangeM: 20, radiusM: 1, heightM: 4 }, { raycast: () => wallM }))
      .map(({ distanceM }) => distanceM);
  const east = { ...ORIGIN, x: 1 };
  expect(distances({ ...ORIGIN, y: 2 }, east)).toEqual([9]);
  expect(distances({ ...ORIGIN, y: 3.6 }, east)).toEqual([expect.closeTo(9.2)]);
  expect(distances({ x: 10, y: 9, z: 0 }, { ...ORIGIN, y: -1 })).toEqual([5]);
  expect([distances({ ...ORIGIN, y: 4.5 }, east), distances({ ...ORIGIN, y: 2 }, east, 8.5)]).toEqual([[], []]);
});

test('the distance to the nearest few is what a sort gives, with weights too', () => {
  const weights = fc.option(fc.constant({ at: (slot: number) => 2 ** ((slot % 7) - 3) }), { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(crowd, fc.nat(12), fc.nat(150), weights, (places, count, radiusM, given) => {
      const store = cratesAt([ORIGIN, ...places]);
      store.visibleTo[1] = 0;
      const sorted = [...store.ids.keys()]
        .filter((slot) => slot > 1 && slot < store.size && store.distanceBetween(slot, 0) <= radiusM)
        .map((slot) => store.distanceBetween(slot, 0) / (given?.at(slot) ?? 1))
        .sort((a, b) => a - b);
      const expected = sorted.length > count ? [0, ...sorted][count] : Infinity;
      expect(new SpatialQueries(store).distanceToNearest(0, count, radiusM, -1, given)).toBe(expected);
    }),
    { seed: 1 },
  );
});
