import { once } from 'node:events';
import {
  appendFileSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import fs, { open } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchDir, spawnScript } from '@fraynet/test-support';
import { afterEach, expect, test, vi } from 'vitest';
import type { Bucket } from '../store.ts';
import { openFileStore } from './file-store.ts';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

async function withBucket<T>(dir: string, use: (bucket: Bucket) => Promise<T>, ttlMs?: number): Promise<T> {
  const store = await openFileStore(dir);
  return store
    .bucket('b', { ttlMs })
    .then(use)
    .finally(() => store.close());
}

const put = (dir: string, key: string): Promise<unknown> => withBucket(dir, (b) => b.create(key, Uint8Array.of(9, 9)));

const present = (dir: string, keys: string[]): Promise<boolean[]> =>
  withBucket(dir, (bucket) => Promise.all(keys.map(async (key) => (await bucket.get(key)) !== undefined)));

test('refuses a second process, and after a kill has every write that was confirmed', async () => {
  const dir = scratchDir();
  const child = spawnScript(`
    const bucket = await (await (await import('@fraynet/store/adapters')).openFileStore(${JSON.stringify(dir)})).bucket('b');
    for (let key = 0; ; key++) console.log(await bucket.create(String(key), new Uint8Array(999)).then(() => key));`);
  const confirmed: string[] = [];
  const lines = createInterface({ input: child.stdout }).on('line', (key) => confirmed.push(key));
  await once(lines, 'line');
  await expect(openFileStore(dir)).rejects.toThrow(`${dir} is in use by process ${child.pid}`);

  child.kill('SIGKILL');
  await once(child, 'close');
  expect(new Set(await present(dir, confirmed))).toEqual(new Set([true]));
});

test('a last write cut short at any byte is dropped, and writing goes on', async () => {
  const dir = scratchDir();
  const path = join(dir, 'b.kv');
  await put(dir, 'first');
  const firstBytes = statSync(path).size;
  await put(dir, 'second, and longer');
  const whole = readFileSync(path);

  for (let length = firstBytes; length < whole.length; length++) {
    writeFileSync(path, whole.subarray(0, length));
    await put(dir, '3');
    expect(await present(dir, ['first', 'second, and longer', '3'])).toEqual([true, false, true]);
  }
  appendFileSync(path, new Uint8Array(100));
  expect(await present(dir, ['first', '3'])).toEqual([true, true]);
});

test('a file damaged at any byte is reported and kept', async () => {
  const dir = scratchDir();
  const path = join(dir, 'b.kv');
  await put(dir, 'a');
  await put(dir, 'b');
  const whole = readFileSync(path);

  for (let offset = 0; offset < whole.length; offset++) {
    const damaged = Buffer.from(whole);
    damaged[offset] ^= 0x40;
    writeFileSync(path, damaged);
    await expect(put(dir, 'c')).rejects.toThrow(`cannot read ${path}: it is damaged`);
    expect(readFileSync(path)).toEqual(damaged);
  }
});

test('a write to a full disk rejects, and leaves the last good value', async () => {
  const dir = scratchDir();
  await withBucket(dir, async (bucket) => {
    const revision = await bucket.create('k', Uint8Array.of(1));
    const handle = await open(join(dir, 'b.kv'));
    vi.spyOn(Object.getPrototypeOf(handle), 'datasync').mockRejectedValueOnce(new Error('ENOSPC'));
    await handle.close();
    await expect(bucket.update('k', new Uint8Array(500).fill(2), revision!)).rejects.toThrow('ENOSPC');
    await bucket.create('next', Uint8Array.of(3));
  });
  expect((await withBucket(dir, (bucket) => bucket.get('k')))?.value).toEqual(Uint8Array.of(1));
  expect(await present(dir, ['next'])).toEqual([true]);
});

/** Makes the files of a folder share `freeBytes` more than they have now. A write past that is cut short, as by Linux. */
async function limitDisk(dir: string, freeBytes: number): Promise<void> {
  const usedBytes = () => readdirSync(dir).reduce((sum, name) => sum + statSync(join(dir, name)).size, 0);
  const capacity = usedBytes() + freeBytes;
  const handle = await open(join(dir, 'b.kv'));
  const prototype = Object.getPrototypeOf(handle);
  const { write } = prototype;
  await handle.close();
  vi.spyOn(prototype, 'write').mockImplementation(function (bytes, at, length, position) {
    const room = Math.min(length, capacity - usedBytes());
    return room > 0 ? write.call(this, bytes, at, room, position) : Promise.reject(new Error('ENOSPC'));
  });
}

test('wherever the disk fills in a burst of writes, the next start has just those that were confirmed', async () => {
  const keys = ['a', 'b', 'c', 'd'];
  const confirmedCounts = new Set<number>();
  for (let freeBytes = 0; freeBytes < 700; freeBytes += 50) {
    const dir = scratchDir();
    const outcomes = await withBucket(dir, async (bucket) => {
      await Promise.all(keys.map((key) => bucket.put(key, Uint8Array.of(1))));
      await limitDisk(dir, freeBytes);
      return Promise.allSettled(keys.map((key) => bucket.put(key, new Uint8Array(100).fill(2))));
    });
    const stored = await withBucket(dir, (bucket) => Promise.all(keys.map((key) => bucket.get(key))));
    expect(stored.map((entry) => entry!.value[0])).toEqual(
      outcomes.map(({ status }) => (status === 'rejected' ? 1 : 2)),
    );
    confirmedCounts.add(outcomes.filter(({ status }) => status === 'fulfilled').length);
    vi.restoreAllMocks();
  }
  expect([...confirmedCounts]).toEqual([0, 1, 4]);
});

test('with no room to rewrite the journal, writes that fit go on, and it is rewritten once there is room', async () => {
  const dir = scratchDir();
  await withBucket(dir, async (bucket) => {
    for (let round = 0; round < 5; round++) await bucket.put('world', new Uint8Array(400_000).fill(round));
    await limitDisk(dir, 1000);
    await bucket.put('ann', Uint8Array.of(1));
    await expect(bucket.put('world', new Uint8Array(400_000))).rejects.toThrow('ENOSPC');
    expect(readdirSync(dir)).not.toContain('b.kv.new');

    vi.restoreAllMocks();
    vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 20_000);
    await bucket.put('bob', Uint8Array.of(1));
  });
  expect(statSync(join(dir, 'b.kv')).size).toBeLessThan(500_000);
  expect((await withBucket(dir, (bucket) => bucket.get('world')))?.value[0]).toBe(4);
  expect(await present(dir, ['ann', 'bob'])).toEqual([true, true]);
});

test('old and expired values leave the file, and revisions never repeat', async () => {
  const dir = scratchDir();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
  await put(dir, 'lasting');
  const revisions: number[] = [];
  for (let second = 0; second < 40; second++) {
    clock.mockReturnValue(second * 1000);
    revisions.push((await withBucket(dir, (bucket) => bucket.create(`${second}`, new Uint8Array(200_000)), 1500))!);
  }
  expect(statSync(join(dir, 'b.kv')).size).toBeLessThan(2_500_000);
  expect(new Set(revisions).size).toBe(40);
  expect(await present(dir, ['lasting', '37', '38', '39'])).toEqual([true, false, true, true]);
});

test('a key outlasts a wall clock that steps forward and back, and goes when its time has really passed', async () => {
  const dir = scratchDir();
  const [wall, steady] = [vi.spyOn(Date, 'now').mockReturnValue(0), vi.spyOn(performance, 'now').mockReturnValue(0)];
  const ttlMs = 60_000;
  await withBucket(dir, (bucket) => bucket.create('read from the file', Uint8Array.of(1)), ttlMs);
  const use = async (bucket: Bucket): Promise<void> => {
    const claimBoth = (): Promise<boolean[]> =>
      Promise.all(
        ['read from the file', 'new'].map(async (key) => Boolean(await bucket.create(key, Uint8Array.of(1)))),
      );
    expect(await claimBoth()).toEqual([false, true]);
    for (const [unixMs, nowMs, isFree] of [
      [3_600_000, 20_000, false],
      [40_000, 40_000, false],
      [50_000, 70_000, false],
      [60_001, 80_001, true],
    ] as const) {
      wall.mockReturnValue(unixMs);
      steady.mockReturnValue(nowMs);
      expect(await claimBoth(), `at ${nowMs} ms`).toEqual([isFree, isFree]);
    }
  };
  await withBucket(dir, use, ttlMs);
});

test('refuses a second store in one process, until the first is closed', async () => {
  const dir = scratchDir();
  await withBucket(dir, () => expect(openFileStore(dir)).rejects.toThrow(`in use by process ${process.pid}`));
  expect(await present(dir, ['k'])).toEqual([false]);
});

test('ignores the claim of an earlier process that had the same pid, as in a restarted container', async () => {
  const dir = scratchDir();
  writeFileSync(join(dir, `lock.${process.pid}.1`), '');
  expect(await present(dir, ['k'])).toEqual([false]);
});

test('a large value that is rewritten again and again, and deleted ones, do not grow the file', async () => {
  const dir = scratchDir();
  await withBucket(dir, async (bucket) => {
    for (let round = 0; round < 40; round++) {
      await bucket.put('checkpoint', new Uint8Array(300_000).fill(round));
      await bucket.put(`chunk ${round}`, new Uint8Array(100_000));
      await bucket.delete(`chunk ${round}`);
      expect(statSync(join(dir, 'b.kv')).size).toBeLessThan(2_500_000);
    }
  });
  expect((await withBucket(dir, (bucket) => bucket.get('checkpoint')))?.value.at(-1)).toBe(39);
  expect(await present(dir, ['chunk 0', 'chunk 39'])).toEqual([false, false]);
});

test('reads that overlap rewrites of the file each give a whole value of their own key', async () => {
  const dir = scratchDir();
  const store = await openFileStore(dir);
  const bucket = await store.bucket('players');
  const keys = Array.from({ length: 40 }, (_, i) => i);
  const putAll = (chosen) => Promise.all(chosen.map((i) => bucket.put(`key-${i}`, new Uint8Array(50_000 + i).fill(i))));
  const wrongOf = async (from) => {
    const entries = await Promise.all(keys.map((i) => from.get(`key-${i}`)));
    return keys.filter((i) => entries[i].value.length !== 50_000 + i || entries[i].value.at(-1) !== i);
  };
  await putAll(keys);
  let isWriting = true;
  const reading = (async () => {
    while (isWriting) expect(await wrongOf(bucket)).toEqual([]);
  })();
  for (let round = 0; round < 20; round++) await putAll(keys.filter((i) => i % 3 === round % 2));
  isWriting = false;
  await reading;
  await store.close();
  expect(statSync(join(dir, 'players.kv')).size).toBeLessThan(6e6);
  const again = await openFileStore(dir);
  expect(await wrongOf(await again.bucket('players'))).toEqual([]);
  await again.close();
});

test('a file is sound while it is rewritten, however long its rename takes', async () => {
  await withBucket(scratchDir(), async (bucket) => {
    const { rename } = fs;
    const looks: Promise<unknown>[] = [];
    vi.spyOn(fs, 'rename').mockImplementationOnce(async (from, to) => {
      await rename(from, to);
      looks.push(bucket.peek('k').then(({ value }) => value.length, String));
      await sleep(200);
    });
    syncBuiltinESMExports();
    while (looks.length === 0) await bucket.put('k', new Uint8Array(400_000));
    expect(await looks[0]).toBe(400_000);
    expect(await bucket.put('k', Uint8Array.of(1))).toBeGreaterThan(0);
  });
});

test.each([
  ['cut', (path) => truncateSync(path, statSync(path).size - 1)],
  ['replaced by a copy', (path) => (copyFileSync(path, `${path}.copy`), renameSync(`${path}.copy`, path))],
])('a file that is %s while it is open is gone, and no write hides that', async (_, harm) => {
  const dir = scratchDir();
  const path = join(dir, 'b.kv');
  await withBucket(dir, async (bucket) => {
    await bucket.put('ann', Uint8Array.of(1));
    harm(path);
    const harmed = readFileSync(path);
    await expect(bucket.put('bob', Uint8Array.of(1))).rejects.toThrow('gone, cut short or replaced');
    expect(readFileSync(path)).toEqual(harmed);
  });
});
