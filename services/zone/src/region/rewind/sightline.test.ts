import type { GameLayout } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';
import { Sightings, Sightline } from './sightline.ts';

const layout = { tickMs: 25, ticksPerSend: 1 } as GameLayout;
const LINK = { rttMs: 20, jitterMs: 0 };

function newLine() {
  const sightings = new Sightings(layout);
  sightings.open(3);
  return Object.assign(new Sightline(layout, sightings, 3), { sightings });
}

function send(line, tick: number, lagMs: number, marks = []) {
  const claim = { lagMs, midDelayMs: 200, aim: 7, shots: [{ tick, lagMs, marks }] };
  line.sightings.take(3, claim, { firstTick: tick, lastTick: tick, waitedMs: 0 }, 100);
}

test.each([
  { claimedMs: 70, lagMs: 70 },
  { claimedMs: 140, lagMs: 105 },
  { claimedMs: 5, lagMs: 35 },
  { claimedMs: 400, lagMs: 65 },
])('with 45 ms measured, a claim of $claimedMs gives $lagMs', ({ claimedMs, lagMs }) => {
  const line = newLine();
  send(line, 101, claimedMs);
  expect(line.lagMsAt(101, LINK)).toBe(lagMs);
});

test('an input that is sent far ahead buys a long lag for its own tick alone', () => {
  const line = newLine();
  send(line, 115, 400);
  send(line, 101, 400);
  expect([line.lagMsAt(101, LINK), line.lagMsAt(115, LINK)]).toEqual([65, 400]);
});

test('what waits for its tick survives a handoff', () => {
  const [line, copy, out] = [newLine(), newLine(), new SnapshotWriter()];
  send(line, 102, 90, [{ id: 2 ** 40, delayMs: 80 }]);
  line.save(out);
  copy.load(new SnapshotReader(out.toBytes()));
  expect([copy.lagMsAt(102, LINK), copy.marksAt(102), copy.aim]).toEqual([90, [{ id: 2 ** 40, delayMs: 80 }], 7]);
});

test('a row that is used again keeps nothing of the session before', () => {
  const line = newLine();
  send(line, 101, 70, [{ id: 5, delayMs: 80 }]);
  line.sightings.open(3);
  expect([line.lagMsAt(101, LINK), line.marksAt(101), line.aim]).toEqual([65, [], 0]);
  send(line, 101, 70);
  expect([line.lagMsAt(101, LINK), line.marksAt(101)]).toEqual([70, []]);
});
