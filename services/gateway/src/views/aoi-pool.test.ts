import { expect, test } from 'vitest';
import { AoiPool } from './aoi-pool.ts';

const IDLE = { viewers: 0, regions: [], isDraining: false, refusedZones: [] };

function poolOf(...ids: string[]): AoiPool {
  const pool = new AoiPool('gateway-1', { ms: 0 }, { get: (region) => ({ zone: region < 2 ? 'west' : 'east' }) });
  pool.regionCount = 4;
  for (const id of ids) pool.receiveBeacon(id, IDLE);
  pool.planMoves(33);
  return pool;
}

const choices = (pool: AoiPool): unknown[] => [0, 1, 2, 3].map((region) => pool.choose(region)?.id);

test('gateways give a block of regions to the same aoi, in whatever order they heard of them', () => {
  for (const pool of [poolOf('a', 'b'), poolOf('b', 'a')]) expect(choices(pool)).toEqual(['a', 'a', 'b', 'b']);
});

test('an aoi that drains is the home of no region', () => {
  const pool = poolOf('a', 'b', 'c');
  pool.receiveBeacon('a', { ...IDLE, isDraining: true });
  expect(choices(pool)).not.toContain('a');
});

test('a crowd in one region spreads, and none of it is then moved for balance', () => {
  const pool = poolOf('a', 'b', 'c', 'd');
  for (let i = 0; i < 1000; i++) pool.choose(2)!.viewers++;
  pool.planMoves(33);
  for (const { viewers, surplus } of pool.all()) expect([viewers > 230 && viewers < 280, surplus]).toEqual([true, 0]);
});

test('an aoi gets no viewers in the regions of a zone that it refuses, even if no other can take them', () => {
  const pool = poolOf('a', 'b');
  pool.receiveBeacon('a', { ...IDLE, refusedZones: ['west'] });
  pool.receiveBeacon('b', { ...IDLE, refusedZones: ['east'] });
  expect(choices(pool)).toEqual(['b', 'b', 'a', 'a']);
  pool.receiveBeacon('b', { ...IDLE, refusedZones: ['east', 'west'] });
  expect(choices(pool)).toEqual([undefined, undefined, 'a', 'a']);
});

test('a newcomer takes the place of the aois that have died, unless viewers are still there', () => {
  const awake = { ms: 0 };
  const pool = new AoiPool('gateway-1', awake, { get: () => undefined });
  for (const id of ['a', 'b']) pool.receiveBeacon(id, IDLE);
  pool.get('b')!.viewers++;
  awake.ms = 700;
  pool.receiveBeacon('c', IDLE);
  expect([...pool.all()].map(({ id }) => id)).toEqual(['b', 'c']);
});

test('a lone stray is to try for its home, but the overflow of a crowd is not', () => {
  const pool = poolOf('a', 'b');
  const arrivals = (region: number, count: number): boolean[] =>
    Array.from({ length: count }, () => pool.noteArrival(pool.get('a')!, region));
  expect(arrivals(0, 50)).not.toContain(true);
  expect(arrivals(3, 1)).toEqual([true]);
  expect(arrivals(3, 50).slice(15)).not.toContain(true);
});

test("a gateway prefers its own aoi, however busy, then a shared one, and only then another gateway's", () => {
  const pool = poolOf('shared');
  const hear = (id: string, beacon: object): unknown[] => {
    pool.receiveBeacon(id, { ...IDLE, ...beacon });
    pool.planMoves(33);
    return [pool.choose(0)?.id, [...pool.all()].map(({ surplus }) => surplus)];
  };
  expect(hear('foreign', { gateway: 'gateway-2' })).toEqual(['shared', [0, 1]]);
  expect(hear('own', { gateway: 'gateway-1', viewers: 900 })).toEqual(['own', [1, 1, 0]]);
  expect(hear('own', { gateway: 'gateway-1', refusedZones: ['west'] })[0]).toBe('shared');
  expect(hear('shared', { isDraining: true })[0]).toBe('foreign');
});
