import type { EntityStore } from '@fraynet/world';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foundSlots, SpatialIndex } from './spatial-index.ts';

interface Point {
  x: number;
  y: number;
  z: number;
}

/** A null is a free slot. */
function storeOf(points: (Point | null)[]): EntityStore {
  const column = (axis: keyof Point) => Float64Array.from(points, (point) => point?.[axis] ?? 0);
  return {
    ids: Float64Array.from(points, (point, slot) => (point ? slot + 1 : 0)),
    reaches: new Uint8Array(points.length).fill(3),
    x: column('x'),
    y: column('y'),
    z: column('z'),
    slotLimit: points.length,
    forEachMovedRun: (_since, visit) => (visit(0, points.length), 0),
  } as EntityStore;
}

function within(points: (Point | null)[], { x, y, z }: Point, radiusM: number): number[] {
  const isWithin = (point: Point) => (point.x - x) ** 2 + (point.y - y) ** 2 + (point.z - z) ** 2 <= radiusM ** 2;
  return points.flatMap((point, slot) => (point && isWithin(point) ? [slot] : []));
}

// Whole metres, so that some points lie exactly on the edge of a search.
const scenes = fc.constantFrom(0, -1e6, 2 ** 45).chain((offset) => {
  const metres = fc.integer({ min: -120, max: 120 }).map((value) => value + offset);
  const point = fc.record({ x: metres, y: fc.integer({ min: 0, max: 3 }), z: metres });
  return fc.tuple(fc.array(fc.option(point), { maxLength: 600, size: 'max' }), point, fc.integer({ min: 1, max: 100 }));
});

test('a search finds just the entities within its radius, however the grid wraps', () => {
  const { grid } = new SpatialIndex(100);
  fc.assert(
    fc.property(scenes, ([points, from, radiusM]) => {
      const store = storeOf(points);
      new SpatialIndex(radiusM).load(store);
      grid.sort(store);
      const found = foundSlots.slice(0, grid.search(from.x, from.y, from.z, radiusM));
      expect([...found.sort()]).toEqual(within(points, from, radiusM));
    }),
    { seed: 1 },
  );
});

test('the bands around a point hold every entity within the far radius, and no free slot', () => {
  fc.assert(
    fc.property(scenes, ([points, from, radiusM]) => {
      const store = storeOf(points);
      const bands = new SpatialIndex(radiusM).farBands;
      bands.sort(store);
      const isInReach = (group: number) => bands.nextInReach(group, group + 1, from.x, from.z) === group;
      const isAround = (slot: number) =>
        isInReach(slot >> 5) && (bands.around(slot >> 5, from.x, from.z) & (1 << slot)) !== 0;
      expect(within(points, from, radiusM).every(isAround)).toBe(true);
      expect(points.some((point, slot) => !point && isAround(slot))).toBe(false);
    }),
    { seed: 1 },
  );
});

test('travel grows by the longest step of each send, and a spawn is no step', () => {
  const index = new SpatialIndex(100);
  const at = (x: number) => ({ x, y: 0, z: 0 });
  index.load(storeOf([at(0), at(0), null]));
  index.load(storeOf([at(1), at(-3), at(5000)]));
  index.load(storeOf([at(3), null, at(5000)]));
  expect(index.travelCm).toBe(500);
});
