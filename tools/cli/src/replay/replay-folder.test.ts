import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ChunkSort } from '@fraynet/replay';
import { scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { diskAt, openReplays, ReplayFolder } from './replay-folder.ts';

/** Random bytes do not deflate, so a file's size is known to within its headers. */
const chunk = (sort, tick, bytes = 0) => ({ sort, tick, bytes: randomBytes(bytes) });

function begin(folder, name, bytes = 1000) {
  const sink = folder.open(name);
  sink.write(chunk(ChunkSort.head, 1));
  sink.write(chunk(ChunkSort.keyframe, 1, bytes));
  return sink;
}

/** A real folder, whose writes first wait for `before`. */
async function faultyFolder(before, maxQueuedBytes?) {
  const dir = scratchDir();
  const disk = await diskAt(dir);
  const create = async (name) => {
    const file = await disk.create(name);
    const writeFile = (bytes) => before(file, bytes).then(() => file.writeFile(bytes));
    return { writeFile, close: () => file.close() };
  };
  return { dir, folder: new ReplayFolder({ ...disk, create }, 1e9, maxQueuedBytes) };
}

const lastTicksIn = (dir) => openReplays([dir]).files.map(({ lastTick, damage }) => damage ?? lastTick);

test('files are private, and the folder is made again if it has been deleted', async () => {
  const dir = join(scratchDir(), 'a', 'b');
  const folder = new ReplayFolder(await diskAt(dir), 1e9);
  rmSync(dir, { recursive: true });
  begin(folder, 'one').close();
  await folder.written;
  expect([dir, join(dir, 'one.replay')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(lastTicksIn(dir)).toEqual([1]);
});

test('past the total, its own oldest files go, and no others', async () => {
  const dir = scratchDir();
  writeFileSync(join(dir, 'another-zone.replay'), randomBytes(50_000));
  const folder = new ReplayFolder(await diskAt(dir), 10_000);
  const stillOpen = begin(folder, 'open');
  for (let i = 0; i < 10; i++) {
    const sink = begin(folder, `part-${i}`, 2500);
    await folder.written;
    expect([sink.isFull, stillOpen.isFull]).toEqual([true, false]);
    sink.close();
  }
  stillOpen.close();
  await folder.written;
  const kept = ['another-zone', 'open', 'part-7', 'part-8', 'part-9'];
  expect(readdirSync(dir).sort()).toEqual(kept.map((name) => `${name}.replay`));
});

test('an open file stops at the total, and a file that exists is left as it is', async () => {
  const dir = scratchDir();
  writeFileSync(join(dir, 'taken.replay'), 'mine');
  const folder = new ReplayFolder(await diskAt(dir), 10_000);
  const sinks = [begin(folder, 'taken'), begin(folder, 'large')];
  for (let tick = 2; tick < 9; tick++) sinks[1].write(chunk(ChunkSort.ticks, tick, 4000));
  for (const sink of sinks) sink.close();
  await folder.written;
  expect(sinks.map(({ problem }) => problem)).toEqual([
    'cannot write taken.replay: it exists already',
    'cannot write large.replay: the open files take all of --record-max-mb',
  ]);
  expect(readFileSync(join(dir, 'taken.replay'), 'utf8')).toBe('mine');
  expect(lastTicksIn(dir)).toEqual([3]);
});

test('a disk that hangs fills a bounded queue, and all that was queued is written once it is back', async () => {
  let resume;
  const isBack = new Promise((resolve) => (resume = resolve));
  const { dir, folder } = await faultyFolder(() => isBack, 100_000);
  const sink = begin(folder, 'first');
  for (let tick = 2; tick < 100; tick++) sink.write(chunk(ChunkSort.ticks, tick, 10_000));
  sink.close();
  const meanwhile = begin(folder, 'meanwhile');
  meanwhile.close();
  expect([sink.problem, meanwhile.problem]).toEqual(['the disk cannot keep up', 'the disk cannot keep up']);
  resume();
  await folder.written;
  begin(folder, 'later').close();
  await folder.written;
  expect(lastTicksIn(dir)).toEqual([10, 1]);
});

test('a disk that fills up leaves a file that plays up to there, and no useless ones', async () => {
  let writes = 0;
  const { dir, folder } = await faultyFolder(async (file, bytes) => {
    if (++writes < 5) return;
    await file.writeFile(bytes.subarray(0, 40));
    throw new Error('no space left on device');
  });
  const sink = begin(folder, 'first');
  for (let tick = 2; tick < 9; tick++) sink.write(chunk(ChunkSort.ticks, tick, 100));
  sink.close();
  begin(folder, 'second').close();
  await folder.written;
  expect(sink.problem).toBe('cannot write first.replay: no space left on device');
  expect([readdirSync(dir), lastTicksIn(dir)]).toEqual([['first.replay'], [3]]);
});
