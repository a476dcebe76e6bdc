import { Phase } from '@fraynet/bus';
import { RegionDirectory } from '@fraynet/cluster';
import { describe, expect, test } from 'vitest';
import { bestMove, regionsToClaim, ZonePeers } from './placement.ts';

/** What zones that hear the same beacons know. A zone is given as the load of each of its regions. */
function cluster(count: number) {
  const busClock = { ms: 0, isSteady: true };
  const known = {
    patches: { regionCount: count, own: { hash: '' }, holdsAll: () => true },
    busClock,
    directory: new RegionDirectory(),
    peers: new ZonePeers('game', busClock),
  };
  const claimsOf = (loads: object, claim = {}) =>
    Object.entries(loads).map(([region, load]) => ({
      region: Number(region),
      load,
      epoch: 1,
      phase: Phase.running,
      ...claim,
    }));
  function hear(id: string, loads: object, claim = {}, fields = {}): void {
    const beacon = { regions: claimsOf(loads, claim), clusterHash: 'game', isDraining: false, ...fields };
    known.directory.hear(id, beacon, busClock.ms);
    known.peers.hear(id, beacon);
  }
  /** Hears these zones at that time, and gives the regions that each would claim. */
  function claimsAt(ms: number, zones: Record<string, object>) {
    busClock.ms = ms;
    for (const [id, loads] of Object.entries(zones)) hear(id, loads);
    return Object.keys(zones).map((id) => regionsToClaim({ ...known, id }));
  }
  const moveOf = (id: string, loads: object) => bestMove({ ...known, id }, claimsOf(loads));
  return { busClock, hear, claimsAt, moveOf };
}

test('new zones listen for 300 ms, and then share the regions out', () => {
  const { claimsAt } = cluster(4);
  expect(claimsAt(299, { a: {}, b: {} })).toEqual([[], []]);
  expect(claimsAt(300, { a: {}, b: {} })).toEqual([
    [0, 2],
    [1, 3],
  ]);
});

test("after a second, a dead zone's region is for the least loaded, and for one more zone every 500 ms", () => {
  const { hear, claimsAt } = cluster(4);
  hear('dead', { 0: 5 });
  const survivors = { a: { 1: 30 }, b: { 2: 10 }, c: { 3: 20 } };
  const claimers = [999, 1000, 1499, 1500, 2000].map((ms) =>
    claimsAt(ms, survivors)
      .map(({ length }) => length)
      .join(''),
  );
  expect(claimers).toEqual(['000', '010', '010', '011', '111']);
});

test("a dead zone's regions are spread by their load", () => {
  const { hear, claimsAt } = cluster(3);
  hear('dead', { 0: 100, 1: 10, 2: 10 });
  expect(claimsAt(1000, { a: {}, b: {} })).toEqual([[0], [1, 2]]);
});

test('nothing is taken for silence while the bus is not steady', () => {
  const { busClock, hear, claimsAt } = cluster(1);
  hear('dead', { 0: 1 });
  busClock.isSteady = false;
  expect(claimsAt(5000, { a: {} })).toEqual([[]]);
});

test('a released region is for its successor at once, and for others only if that one fails', () => {
  const { busClock, hear, claimsAt } = cluster(2);
  const zones = { light: {}, heir: { 1: 50 } };
  hear('old', { 0: 5 }, { phase: Phase.released, successor: 'heir' }, { isDraining: true });
  busClock.isSteady = false;
  expect(claimsAt(0, zones)).toEqual([[], [0]]);
  busClock.isSteady = true;
  expect([claimsAt(1499, zones), claimsAt(1500, zones)]).toEqual([
    [[], [0]],
    [[0], [0]],
  ]);
});

test('a released region whose successor is unknown is for the least loaded at once', () => {
  const { hear, claimsAt } = cluster(2);
  hear('old', { 0: 5 }, { phase: Phase.released, successor: 'gone' }, { isDraining: true });
  expect(claimsAt(0, { busy: { 1: 50 }, light: {} })).toEqual([[], [0]]);
});

test('zones that are draining or run another game are not waited for', () => {
  const { busClock, hear, claimsAt } = cluster(1);
  busClock.ms = 300;
  hear('a', {}, {}, { isDraining: true });
  hear('b', {}, {}, { clusterHash: 'other' });
  expect(claimsAt(300, { c: {} })).toEqual([[0]]);
});

describe('the busiest zone', () => {
  test.each([
    ['moves the region that evens the loads most', { 0: 10, 1: 45, 2: 70 }, { 3: 20 }, { region: 1, zone: 'b' }],
    ['keeps its only region', { 0: 100 }, {}, undefined],
    ['makes no move that gains under 15%', { 0: 90, 1: 10 }, { 3: 20 }, undefined],
    ['makes no move that would only change places', { 0: 10, 1: 10 }, { 3: 10 }, undefined],
  ])('%s', (_, own, other, move) => {
    const { hear, moveOf } = cluster(4);
    hear('a', own);
    hear('b', other);
    expect(moveOf('a', own)).toEqual(move);
  });

  test('is the only one that moves anything', () => {
    const { hear, moveOf } = cluster(4);
    const zones = { a: { 0: 50, 1: 50 }, b: { 2: 40, 3: 40 }, c: {} };
    for (const [id, loads] of Object.entries(zones)) hear(id, loads);
    expect([moveOf('a', zones.a), moveOf('b', zones.b)]).toEqual([{ region: 0, zone: 'c' }, undefined]);
  });
});
