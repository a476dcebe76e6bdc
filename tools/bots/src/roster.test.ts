import { parseAddress } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { planRoster, type Seat } from './roster.ts';

function roster(count: number, gateways: number, fullShare = 0, firstTurn = 0): Seat[] {
  return planRoster(
    count,
    Array.from({ length: gateways }, (_, i) => parseAddress(`127.0.0.1:${i + 1}`)),
    fullShare,
    firstTurn,
  );
}

const isFull = (seat: Seat): boolean => seat.isFull;

test("bots take the gateways in turn, and fall back on the others up to a token's limit", () => {
  const ports = roster(4, 3).map(({ gateways }) => gateways.map(({ port }) => port).join());
  expect(ports).toEqual(['1,2,3', '2,3,1', '3,1,2', '1,2,3']);
  expect(roster(40, 40)[39].gateways).toHaveLength(32);
});

test('full clients are spread over the join order, the gateways and the tick', () => {
  const full = roster(1000, 2).filter(isFull);
  expect(full.map(({ index }) => index)).toEqual([0, 101, 200, 301, 400, 501, 600, 701, 800, 901]);
  expect(full.map(({ samplePhase }) => samplePhase)).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
});

test.each([1, 7, 10, 11, 25])('of %i bots, ten or all are full clients', (count) => {
  expect(roster(count, 3).filter(isFull)).toHaveLength(Math.min(count, 10));
});

test.each([
  [0.05, 10],
  [0.37, 37],
  [1, 100],
])('a share of %f of 100 bots makes %i full clients, of which ten are sampled', (share, full) => {
  const seats = roster(100, 2, share);
  expect(seats.filter(isFull)).toHaveLength(full);
  expect(seats.filter(({ samplePhase }) => samplePhase !== undefined)).toHaveLength(10);
});

test('a worker goes on dealing where the one before it stopped', () => {
  expect(roster(2, 3, 0, 2).map(({ gateways }) => gateways[0].port)).toEqual([3, 1]);
});
