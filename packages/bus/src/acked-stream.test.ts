import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RegionStream } from './acked-stream.ts';
import type { StreamSlice } from './messages.ts';
import { SessionStream } from './session-streams.ts';

function connectionsIn(slice: StreamSlice): number[] {
  return slice.events.map(({ connection }) => connection);
}

function streamOf(count: number, bytes = new Uint8Array(0)): SessionStream {
  const stream = new SessionStream();
  for (let connection = 0; connection < count; connection++) stream.push({ connection, data: { bytes } });
  return stream;
}

test('events arrive once and in order both ways, whatever slices are lost and however late they come', () => {
  const large = new Uint8Array(200_000);
  const turn = fc.record({ pushes: fc.nat(3), isLarge: fc.boolean(), isLost: fc.boolean() });
  const ticks = fc.array(fc.tuple(turn, turn), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(ticks, fc.nat(8), (faultyTicks, delayTicks) => {
      const ends = [0, 1].map(() => ({ stream: new SessionStream(), pushed: 0, inFlight: [], got: [] }));
      for (let tick = 0; tick < faultyTicks.length + 300; tick++) {
        ends.forEach((end, side) => {
          const { pushes = 0, isLarge, isLost } = faultyTicks[tick]?.[side] ?? {};
          const bytes = large.subarray(0, isLarge ? undefined : 1);
          for (let i = 0; i < pushes; i++) end.stream.push({ connection: end.pushed++, data: { bytes } });
          const slice = end.stream.nextSlice();
          end.inFlight.push(isLost ? undefined : slice);
          const arrived = end.inFlight.length > delayTicks && end.inFlight.shift();
          if (arrived) ends[1 - side].stream.receive(arrived, ({ connection }) => end.got.push(connection));
        });
      }
      for (const { stream, pushed, got } of ends) {
        expect(got).toEqual([...Array(pushed).keys()]);
        expect(stream.unackedBytes).toBe(0);
      }
    }),
    { seed: 1 },
  );
});

test('an event is sent again on the fourth slice without an ack, and not after one', () => {
  const stream = streamOf(2);
  const next = () => connectionsIn(stream.nextSlice());
  expect(Array.from({ length: 5 }, next)).toEqual([[0, 1], [], [], [], [0, 1]]);
  stream.receive({ first: 0, ack: 1, events: [] }, expect.unreachable);
  expect(Array.from({ length: 4 }, next)).toEqual([[], [], [], [1]]);
});

test('a backlog is spread over slices', () => {
  const stream = streamOf(5, new Uint8Array(256 * 1024));
  expect(Array.from({ length: 3 }, () => connectionsIn(stream.nextSlice()))).toEqual([[0, 1], [2, 3], [4]]);
});

test('positions that make no sense change nothing', () => {
  const stream = streamOf(2);
  const { unackedBytes } = stream;
  for (const position of [NaN, Infinity, 0.5, 3]) {
    stream.receive({ first: position, ack: position, events: [{ connection: 9 }] }, expect.unreachable);
  }
  expect(stream.unackedBytes).toBe(unackedBytes);
  expect(stream.nextSlice()).toMatchObject({ first: 0, ack: 0 });
});

test('an end that is saved and loaded elsewhere goes on, with no event lost or repeated either way', () => {
  const turn = fc.record({ isMoved: fc.boolean(), isLost: fc.boolean() });
  fc.assert(
    fc.property(fc.array(fc.tuple(turn, turn), { maxLength: 30 }), (ticks) => {
      const streams = [new RegionStream(), new RegionStream()];
      const got = [[], []];
      for (let tick = 0; tick < ticks.length + 10; tick++) {
        for (const side of [0, 1]) {
          const { isMoved, isLost } = ticks[tick]?.[side] ?? {};
          if (tick < ticks.length) expect(streams[side].push({ entity: tick, hops: 0 })).toBe(tick + 1);
          const slice = streams[side].nextSlice();
          if (!isLost) streams[1 - side].receive(slice, ({ entity }) => got[side].push(entity));
          if (!isMoved) continue;
          const before = streams[side];
          (streams[side] = new RegionStream()).load(before.save());
          expect(streams[side].unackedBytes).toBe(before.unackedBytes);
        }
      }
      expect(got).toEqual([[...ticks.keys()], [...ticks.keys()]]);
      expect(streams.map(({ unackedBytes }) => unackedBytes)).toEqual([0, 0]);
    }),
    { seed: 1 },
  );
});

test('a save holds all that is unacked, sent or not, and does not change afterwards', () => {
  const stream = streamOf(3);
  stream.nextSlice();
  stream.receive({ first: 0, ack: 1, events: [{ connection: 9 }] }, () => {});
  const saved = stream.save();
  stream.push({ connection: 3 });
  expect([saved.first, saved.ack, connectionsIn(saved)]).toEqual([1, 1, [1, 2]]);
});
