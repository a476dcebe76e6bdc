import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DefinitionError } from '../errors.ts';
import { distanceOutside, RegionGrid } from './region-grid.ts';

const side = fc.integer({ min: 1, max: 6 });
const grids = fc
  .record({ columns: side, rows: side, sizeM: fc.constantFrom(59, 100, 250.5) })
  .map((options) => new RegionGrid(options));
const metres = fc.integer({ min: -4000, max: 4000 }).map((quarters) => quarters / 4);
const regionsOf = ({ count }: RegionGrid) => [...Array(count).keys()];

test('by default the whole map is one region', () => {
  const grid = new RegionGrid();
  expect([grid.count, grid.regionAt(-1e9, 1e9), grid.neighboursOf(0)]).toEqual([1, 0, []]);
  expect(grid.boundsOf(0)).toEqual({ minX: -Infinity, maxX: Infinity, minZ: -Infinity, maxZ: Infinity });
});

test('the grid is centred on the origin, and numbered along x first', () => {
  const grid = new RegionGrid({ columns: 3, rows: 2, sizeM: 100, borderM: 20 });
  expect([grid.regionAt(-51, -1), grid.regionAt(-50, -1), grid.regionAt(50, -1), grid.regionAt(0, 0)]).toEqual([
    0, 1, 2, 4,
  ]);
  expect(grid.boundsOf(4)).toEqual({ minX: -50, maxX: 50, minZ: 0, maxZ: Infinity });
  expect([grid.neighboursOf(0), grid.neighboursOf(4)]).toEqual([
    [1, 3, 4],
    [0, 1, 2, 3, 5],
  ]);
  expect([distanceOutside(grid.boundsOf(4), 60, -3), distanceOutside(grid.boundsOf(4), 45, 9)]).toEqual([10, -5]);
  expect(grid).toMatchObject({ count: 6, borderM: 20, ghostM: 26 });
});

test('each point lies within the bounds of its own region, and of no other', () => {
  fc.assert(
    fc.property(grids, metres, metres, (grid, x, z) => {
      const holders = regionsOf(grid).filter((region) => {
        const { minX, maxX, minZ, maxZ } = grid.boundsOf(region);
        return x >= minX && x < maxX && z >= minZ && z < maxZ;
      });
      expect(holders).toEqual([grid.regionAt(x, z)]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the regions within reach of a point are those that it is no farther outside', () => {
  fc.assert(
    fc.property(grids, metres, metres, fc.nat(300), (grid, x, z, wholeM) => {
      const reachM = wholeM + 0.1;
      const near = regionsOf(grid).filter((region) => distanceOutside(grid.boundsOf(region), x, z) <= reachM);
      expect([...grid.collect({ minX: x, maxX: x, minZ: z, maxZ: z }, reachM, new Set())]).toEqual(near);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('neighbours are mutual, and include every region that can have ghosts of its entities', () => {
  fc.assert(
    fc.property(grids, fc.nat(), (grid, pick) => {
      const region = pick % grid.count;
      const neighbours = grid.neighboursOf(region);
      expect(regionsOf(grid).filter((other) => grid.neighboursOf(other).includes(region))).toEqual(neighbours);
      expect(grid.collect(grid.boundsOf(region), grid.ghostM, new Set())).toEqual(new Set([region, ...neighbours]));
    }),
    { seed: 1 },
  );
});

test.each([
  ['regions.columns must be', { columns: 33 }],
  ['regions.rows must be', { rows: 1.5 }],
  ['regions.sizeM must be', { sizeM: undefined }],
  ['regions.borderM must be', { borderM: -1 }],
  ['regions has an unknown key "size"', { size: 1 }],
  ['regions.sizeM is 58; with this borderM it must be at least 59', { sizeM: 58 }],
])('a grid is refused with: %s', (text, options) => {
  const make = () => new RegionGrid({ columns: 2, rows: 2, sizeM: 100, ...options });
  expect(make).toThrow(DefinitionError);
  expect(make).toThrow(text);
});
