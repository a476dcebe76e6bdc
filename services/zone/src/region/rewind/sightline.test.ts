import type { GameLayout } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';
import { Sightline } from './sightline.ts';

const layout = { tickMs: 25, ticksPerSend: 1 } as GameLayout;
const LINK = { rttMs: 20, jitterMs: 0 };

function send(line: Sightline, tick: number, lagMs: number, marks = []) {
  const claim = { lagMs, midDelayMs: 200, aim: 7, shots: [{ tick, lagMs, marks }] };
  line.take(claim, { firstTick: tick, lastTick: tick, waitedMs: 0 }, 100);
}

test.each([
  { claimedMs: 70, lagMs: 70 },
  { claimedMs: 140, lagMs: 105 },
  { claimedMs: 5, lagMs: 35 },
  { claimedMs: 400, lagMs: 65 },
])('with 45 ms measured, a claim of $claimedMs gives $lagMs', ({ claimedMs, lagMs }) => {
  const line = new Sightline(layout);
  send(line, 101, claimedMs);
  expect(line.lagMsAt(101, LINK)).toBe(lagMs);
});

test('an input that is sent far ahead buys a long lag for its own tick alone', () => {
  const line = new Sightline(layout);
  send(line, 115, 400);
  send(line, 101, 400);
  expect([line.lagMsAt(101, LINK), line.lagMsAt(115, LINK)]).toEqual([65, 400]);
});

test('what waits for its tick survives a handoff', () => {
  const [line, copy, out] = [new Sightline(layout), new Sightline(layout), new SnapshotWriter()];
  send(line, 102, 90, [{ id: 2 ** 40, delayMs: 80 }]);
  line.save(out);
  copy.load(new SnapshotReader(out.toBytes()));
  expect([copy.lagMsAt(102, LINK), copy.marksAt(102), copy.aim]).toEqual([90, [{ id: 2 ** 40, delayMs: 80 }], 7]);
});
