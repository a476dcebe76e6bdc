import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SlotList } from './columns.ts';
import { SpatialGrid } from './spatial-grid.ts';

const CELL_M = 10.5;

function collected(grid: SpatialGrid, x: number, z: number, radiusM: number): number[] {
  const out = new SlotList(0);
  grid.collect(x, z, radiusM, out);
  return [...out.items.subarray(0, out.length)];
}

test('after any moves and removals, a search has each slot in its circle, none twice and none removed', () => {
  const origins = fc.constantFrom(0, -CELL_M * 2 ** 15, 1e9, -9e15, 1e17, 1e300);
  const offset = fc.integer({ min: -600, max: 600 }).map((n) => n / 10);
  const moves = fc.array(fc.tuple(fc.nat(40), fc.option(fc.tuple(offset, offset))), { maxLength: 120, size: 'max' });
  const radii = fc.oneof(fc.nat(100), fc.constantFrom(1e3, 1e7, Number.MAX_VALUE));
  fc.assert(
    fc.property(origins, moves, offset, offset, radii, (origin, steps, dx, dz, radiusM) => {
      const grid = new SpatialGrid(CELL_M);
      const places = new Map();
      for (const [slot, to] of steps) {
        if (to) {
          places.set(slot, [origin + to[0], origin + to[1]]);
          grid.place(slot, ...places.get(slot));
        } else {
          places.delete(slot);
          grid.remove(slot);
        }
      }
      const [x, z] = [origin + dx, origin + dz];
      const found = collected(grid, x, z, radiusM);
      const inside = [...places].filter(([, at]) => Math.hypot(at[0] - x, at[1] - z) <= radiusM);
      expect(found).toEqual([...new Set(found)].filter((slot) => places.has(slot)));
      expect(found).toEqual(expect.arrayContaining(inside.map(([slot]) => slot)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('rounding does not lose a point on the edge of both the circle and a cell', () => {
  const grid = new SpatialGrid(CELL_M);
  grid.place(0, CELL_M, 0);
  const centres = Array.from({ length: 500 }, (_, i) => -i / 10);
  expect(centres.filter((x) => collected(grid, x, 0, CELL_M - x).length === 0)).toEqual([]);
});

test('a small search leaves distant cells alone', () => {
  const grid = new SpatialGrid(CELL_M);
  for (let slot = 0; slot < 100; slot++) grid.place(slot, slot * CELL_M + 5, 5);
  expect(collected(grid, 50 * CELL_M + 5, 5, CELL_M)).toEqual([49, 50, 51]);
});

test('a search along a line has each slot near that line, and few that are far from it', () => {
  const grid = new SpatialGrid(CELL_M);
  const places = Array.from({ length: 3600 }, (_, slot) => [(slot % 60) * 5 - 150, Math.floor(slot / 60) * 5 - 150]);
  places.forEach(([x, z], slot) => grid.place(slot, x, z));
  const metres = fc.integer({ min: -60, max: 60 });
  fc.assert(
    fc.property(metres, metres, metres, metres, fc.nat(12), (x, z, alongX, alongZ, radiusM) => {
      const out = new SlotList();
      grid.collect(x, z, radiusM, out, alongX, alongZ);
      const found = new Set(out.items.subarray(0, out.length));
      const isWrong = ([toX, toZ], slot) => {
        const share = ((toX - x) * alongX + (toZ - z) * alongZ) / (alongX ** 2 + alongZ ** 2) || 0;
        const nearest = Math.min(Math.max(share, 0), 1);
        const distanceM = Math.hypot(toX - x - nearest * alongX, toZ - z - nearest * alongZ);
        return found.has(slot) ? distanceM > 2 * (radiusM + CELL_M) : distanceM <= radiusM;
      };
      expect([found.size, places.filter(isWrong)]).toEqual([out.length, []]);
    }),
    { seed: 1 },
  );
});
