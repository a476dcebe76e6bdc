import { ChunkSort, type ReplaySink } from '@fraynet/replay';
import {
  defineRollback,
  encodeRoomChunk,
  encodeRows,
  encodeSnapshot,
  Frame,
  newRow,
  rollbackLayoutOf,
} from '@fraynet/rooms/rollback';
import { q } from '@fraynet/schema';
import { Counters, type Log } from '@fraynet/telemetry';
import { expect, test } from 'vitest';
import { RoomRecorder } from './room-recorder.ts';

const rollback = defineRollback({ state: {}, input: { go: q.bool() }, start: () => ({}), step: () => undefined });
const layout = rollbackLayoutOf(rollback);
const ROOM = { id: 'a/b', mode: 'duel', settings: {}, rollback };
const SORTS = new Map<number, string>(Object.entries(ChunkSort).map(([name, sort]) => [sort, name]));

/** Ten ticks, with a keyframe if its tick is given. */
function chunk(afterTick: number, keyframeTick?: number, seed = 7): Uint8Array {
  const frame = Object.assign(new Frame(layout), { tick: keyframeTick });
  const keyframe = keyframeTick === undefined ? new Uint8Array(0) : encodeSnapshot(layout, { seed, frame });
  const rows = encodeRows(layout, Array(10).fill({ row: newRow(layout), checksum: 1 }));
  return encodeRoomChunk({ seed, afterTick, keyframe, rows });
}

class File implements ReplaySink {
  problem: string | undefined;
  isFull = false;
  readonly chunks: string[] = [];
  write: ReplaySink['write'] = ({ sort, tick }) => void this.chunks.push(`${SORTS.get(sort)} ${tick}`);
  close = (): void => void this.chunks.push('closed');
}

function setUp() {
  const files = new Map<string, File>();
  const counters = new Counters();
  const open = (name: string): File => files.set(name, new File()).get(name)!;
  const recorder = new RoomRecorder({ open }, counters, { warn: () => undefined } as unknown as Log);
  const take = (...chunks: Uint8Array[]): void => chunks.forEach((bytes) => recorder.take(ROOM, bytes));
  return { files, counters, recorder, take };
}

test('a gap, a new host and a new match each begin a file, at a keyframe', () => {
  const { files, counters, recorder, take } = setUp();
  take(chunk(0, 0), chunk(10), chunk(20, 20), chunk(40), chunk(50), chunk(60, 60), chunk(65, 65), chunk(75, 75, 8));
  recorder.closeAll();
  expect([...files].map(([name, { chunks }]) => `${name}: ${chunks.join(', ')}`)).toEqual([
    'room-a-b-match-7-tick-0-1: head 0, keyframe 0, ticks 10, ticks 20, keyframe 20, ticks 30, end 30, closed',
    'room-a-b-match-7-tick-60-2: head 60, keyframe 60, ticks 70, end 70, closed',
    'room-a-b-match-7-tick-65-3: head 65, keyframe 65, ticks 75, end 75, closed',
    'room-a-b-match-8-tick-75-4: head 75, keyframe 75, ticks 85, end 85, closed',
  ]);
  expect([counters.total('replay_gaps'), counters.dropped('replay-tick')]).toEqual([1, 20]);
});

test.each([
  [{ isFull: true }, 0],
  [{ problem: 'the disk is full' }, 10],
])('a file that is %j gives way at the next keyframe', (trouble, lostTicks) => {
  const { files, counters, take } = setUp();
  take(chunk(0, 0));
  Object.assign([...files.values()][0], trouble);
  take(chunk(10), chunk(20, 20));
  expect([[...files.keys()][1], counters.dropped('replay-tick')]).toEqual(['room-a-b-match-7-tick-20-2', lostTicks]);
});

test('malformed chunks are counted, and write nothing', () => {
  const { files, counters, take } = setUp();
  const good = chunk(0, 0);
  const cuts = Array.from(good, (_, length) => good.subarray(0, length));
  take(...cuts, Uint8Array.of(...good, 0), chunk(0, 5), new Uint8Array(200_000));
  expect([files.size, counters.dropped('malformed-room-chunk')]).toEqual([0, good.length + 3]);
});

test('the files of a room and the open rooms are bounded', () => {
  const { files, recorder, take } = setUp();
  for (let i = 0; i < 100; i++) take(chunk(0, 0));
  expect(files.size).toBe(64);
  for (let i = 0; i < 600; i++) recorder.take({ ...ROOM, id: `r${i}` }, chunk(0, 0));
  expect(files.size).toBe(64 + 511);
});
