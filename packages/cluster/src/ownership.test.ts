import { Phase } from '@fraynet/bus';
import { expect, test } from 'vitest';
import { MAX_REGIONS, RegionDirectory } from './ownership.ts';

function beacon(epoch: number, regions = [0], phase: number = Phase.running) {
  return { regions: regions.map((region) => ({ region, epoch, phase, load: 1, successor: '' })) };
}

function heardFrom(zone: string, epoch: number): RegionDirectory {
  const directory = new RegionDirectory();
  directory.hear(zone, beacon(epoch), 0);
  return directory;
}

test('a region that has not been heard of has no owner and epoch 0', () => {
  const directory = heardFrom('a', 1);
  expect([directory.get(1), directory.epochOf(1), directory.heardMs(1)]).toEqual([undefined, 0, undefined]);
});

test("a higher epoch takes a region, and the old owner's other claims still count", () => {
  const directory = heardFrom('a', 1);
  expect([directory.hear('b', beacon(2), 10), directory.hear('a', beacon(1, [0, 1]), 20)]).toEqual([0, 1]);
  expect([...directory.all()]).toMatchObject([
    { region: 0, zone: 'b', epoch: 2, heardMs: 10 },
    { region: 1, zone: 'a', epoch: 1, heardMs: 20 },
  ]);
});

test('an epoch that would wrap at the next takeover is not believed', () => {
  const directory = heardFrom('a', 1);
  expect([directory.hear('b', beacon(2 ** 32 - 1), 10), directory.get(0)?.zone]).toEqual([1, 'a']);
});

test('an epoch that is learnt apart from beacons shuts the old owner out, and names no new one', () => {
  const directory = heardFrom('a', 1);
  expect([2, 2, 1].map((epoch, i) => directory.admits(0, epoch, 10 + i))).toEqual([true, true, false]);
  expect([directory.hear('a', beacon(1), 20), directory.get(0), directory.heardMs(0)]).toEqual([1, undefined, 10]);
});

test('a region is running only in that phase, and only if it was heard lately', () => {
  const directory = heardFrom('a', 1);
  expect([directory.running(0, 0)?.zone, directory.running(0, 1)]).toEqual(['a', undefined]);
  for (const phase of [Phase.starting, Phase.released, Phase.broken]) {
    directory.hear('a', beacon(1, [0], phase), 5);
    expect([directory.running(0, 0), directory.get(0)?.phase]).toEqual([undefined, phase]);
  }
});

test('a lower epoch is believed once the higher has been silent for 15 s', () => {
  const directory = heardFrom('a', 9);
  directory.hear('a', beacon(9), 1000);
  expect([15_999, 16_000].map((nowMs) => directory.hear('b', beacon(1), nowMs))).toEqual([1, 0]);
  expect([directory.get(0)?.zone, directory.epochOf(0)]).toEqual(['b', 1]);
});

test('of two zones with one epoch, the first keeps the region until it has been silent for a second', () => {
  const directory = heardFrom('a', 1);
  expect([999, 1000].map((nowMs) => directory.hear('b', beacon(1), nowMs))).toEqual([1, 0]);
  expect([directory.hear('a', beacon(1), 1100), directory.get(0)?.zone]).toEqual([1, 'b']);
});

test('regions beyond the most that a grid can have are not kept', () => {
  const directory = new RegionDirectory();
  expect(directory.hear('a', beacon(1, [MAX_REGIONS - 1, MAX_REGIONS]), 0)).toBe(1);
  expect([...directory.all()]).toHaveLength(1);
});
