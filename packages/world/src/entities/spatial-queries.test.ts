import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crate, cratesAt, layout } from '../testing/crates.ts';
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
