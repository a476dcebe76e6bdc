import fs, { appendFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, scratchDir, testNatsClient, testNatsCluster, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openFileStore } from '../folder/file-store.ts';
import { folderSnapshot } from '../folder/folder-contents.ts';
import { encodeRecord } from '../folder/journal-format.ts';
import { natsSnapshot } from '../jetstream/nats-contents.ts';
import type { Store } from '../store.ts';
import type { Snapshot } from './store-contents.ts';

const CHAIN = ['players', 'journals', 'regions', 'journals'];
const WRITERS = 3;

async function folder() {
  const dir = scratchDir();
  const store = await openFileStore(dir);
  onTestFinished(() => store.close());
  return { dir, store, snapshot: () => folderSnapshot(dir) };
}

async function nats(urls?: readonly string[]) {
  const target = urls ?? (await testNatsServer()).url;
  const reader = await testNatsClient(target);
  return { reader, store: (await testNatsClient(target)).store, snapshot: () => natsSnapshot(reader) };
}

/** By `BUCKET KEY`. `meanwhile` runs after each batch, as a slow disk would. */
async function contentsOf(snapshot: Snapshot, meanwhile = async () => {}) {
  const contents = new Map<string, string>();
  for await (const { bucket, writes } of snapshot) {
    for (const { key, value } of writes) {
      if (value) contents.set(`${bucket} ${key}`, Buffer.from(value).toString().trim());
      else contents.delete(`${bucket} ${key}`);
    }
    await meanwhile();
  }
  return contents;
}

/**
 * Each writer counts, and puts each number under the next of its four keys once the last one is stored. So at any one
 * instant its keys hold four numbers in a row. They are padded, so that journals are rewritten often.
 */
async function startCounting(store: Store) {
  const buckets = await Promise.all(CHAIN.map((name) => store.bucket(name)));
  const counts = Array.from({ length: WRITERS }, () => 0);
  let isRunning = true;
  const writers = counts.map(async (_, writer) => {
    for (; isRunning; counts[writer]++) {
      const link = counts[writer] % CHAIN.length;
      const value = Buffer.from(String(counts[writer]).padEnd(20_000));
      await eventually(() => buckets[link].put(`${writer}-${link}`, value));
      if (Math.random() < 0.5) await sleep(Math.random() * 20);
    }
  });
  onTestFinished(async () => {
    isRunning = false;
    await Promise.all(writers);
  });
  await eventually(() => expect(Math.min(...counts)).toBeGreaterThan(CHAIN.length));
  return async function expectOneInstant(snapshot: Snapshot, meanwhile = () => sleep(1)) {
    const stored = [...counts];
    const contents = await contentsOf(snapshot, meanwhile);
    for (const [writer, count] of stored.entries()) {
      const numbers = CHAIN.map((bucket, link) => Number(contents.get(`${bucket} ${writer}-${link}`)));
      expect(Math.max(...numbers) - Math.min(...numbers)).toBe(CHAIN.length - 1);
      expect(Math.max(...numbers)).toBeGreaterThanOrEqual(count - 1);
    }
  };
}

test.each([folder, nats])('a copy of a busy store is of one instant: %o', async (open) => {
  const { store, snapshot } = await open();
  const expectOneInstant = await startCounting(store);
  for (let copy = 0; copy < 30; copy++) await expectOneInstant(snapshot());
});

test('a copy of a replicated store is of one instant, also when a leader dies during it', async () => {
  const cluster = await testNatsCluster();
  const { store, snapshot } = await nats(cluster.urls);
  const expectOneInstant = await startCounting(store);
  for (let copy = 0; copy < 5; copy++) await expectOneInstant(snapshot());
  const leader = await cluster.leaderOf('journals');
  await expectOneInstant(snapshot(), () => leader.kill());
});

test('on NATS, writes between the answers for two buckets make the copy a later one', async () => {
  const { store, reader, snapshot } = await nats();
  const [regions, players] = [await store.bucket('regions'), await store.bucket('players')];
  const request = reader.connection.request.bind(reader.connection);
  let pairs = 0;
  vi.spyOn(reader.connection, 'request').mockImplementation(async (subject, ...rest) => {
    if (subject.endsWith('INFO.KV_fraynet-players') && pairs < 10) {
      // The question about the regions has left before this flush.
      await sleep(5).then(() => reader.connection.flush());
      const key = String(pairs++);
      for (const bucket of [regions, players]) await bucket.put(key, Uint8Array.of(1));
    }
    return request(subject, ...rest);
  });
  const keys = [...(await contentsOf(snapshot())).keys()];
  const [inRegions, inPlayers] = ['regions', 'players'].map(
    (name) => keys.filter((key) => key.startsWith(name)).length,
  );
  expect(inPlayers).toBeGreaterThan(0);
  expect(inPlayers).toBe(inRegions);
});

test('in a folder, writes between the openings of two journals make the copy a later one', async () => {
  const { dir, store, snapshot } = await folder();
  for (const name of ['regions', 'players']) await store.bucket(name);
  const record = encodeRecord({ key: 'k', value: Buffer.from('1'), revision: 1, expiresAtUnixMs: Infinity });
  const open = fs.openSync;
  const restore = () => (spy.mockRestore(), syncBuiltinESMExports());
  const spy = vi.spyOn(fs, 'openSync').mockImplementation((path, ...rest) => {
    if (path === join(dir, 'players.kv')) {
      restore();
      for (const name of ['regions', 'players']) appendFileSync(join(dir, `${name}.kv`), record);
    }
    return open(path, ...rest);
  });
  syncBuiltinESMExports();
  onTestFinished(restore);
  expect([...(await contentsOf(snapshot())).keys()]).toEqual(['regions k', 'players k']);
});

test('on NATS, a value that is superseded before its turn makes the copy a later one', async () => {
  const { store, snapshot } = await nats();
  const [regions, players] = [await store.bucket('regions'), await store.bucket('players')];
  await regions.put('0', Buffer.from('before'));
  // More than one pull brings, so the last key is read after the regions are.
  for (const key of ['a', 'b', 'c', 'ann']) await players.put(key, Buffer.from('before'.padEnd(900_000)));
  let hasWritten = false;
  const contents = await contentsOf(snapshot(), async () => {
    if (hasWritten) return;
    hasWritten = true;
    await regions.put('0', Buffer.from('after'));
    await players.put('ann', Buffer.from('after'));
  });
  expect([contents.get('regions 0'), contents.get('players ann'), contents.size]).toEqual(['after', 'after', 5]);
});

test('on NATS, a copy ends with an error if no instant is found, or a bucket goes; it leaves no consumer', async () => {
  const { store, reader, snapshot } = await nats();
  const players = await store.bucket('players');
  const rewrite = async () => {
    for (const key of ['ann', 'ann', 'bob']) await players.put(key, Uint8Array.of(1));
  };
  await rewrite();
  await expect(contentsOf(natsSnapshot(reader, undefined, 0), rewrite)).rejects.toThrow('no consistent instant');
  const manager = await reader.connection.jetstreamManager();
  expect(await manager.consumers.list('KV_fraynet-players').next()).toEqual([]);
  const remove = async () => void (await manager.streams.delete('KV_fraynet-players'));
  await expect(contentsOf(snapshot(), remove)).rejects.toThrow('fraynet-players was deleted while');
});

test("on NATS, a copy ends although an operator has removed a bucket's last message", async () => {
  const { store, reader, snapshot } = await nats();
  const players = await store.bucket('players');
  await players.put('ann', Buffer.from('1'));
  const last = await players.put('bob', Buffer.from('2'));
  await (await reader.connection.jetstreamManager()).streams.deleteMessage('KV_fraynet-players', last);
  expect([...(await contentsOf(snapshot()))]).toEqual([['players ann', '1']]);
});

test("a journal's torn end is left out, and damage or a write that is taken back is reported", async () => {
  const { dir, store, snapshot } = await folder();
  const players = await store.bucket('players');
  for (const key of ['a', 'b', 'c', 'd']) await players.put(key, Buffer.from(key.padEnd(900_000)));
  await store.close();
  const path = join(dir, 'players.kv');
  const sound = readFileSync(path);
  // A crash would have left no record of the close.
  rmSync(join(dir, 'closed.json'));

  appendFileSync(path, Buffer.alloc(5_000_000));
  expect((await contentsOf(snapshot())).size).toBe(4);
  appendFileSync(path, 'x');
  await expect(contentsOf(snapshot())).rejects.toThrow(`players.kv: it is damaged at byte ${sound.length}`);
  truncateSync(path, sound.length - 1);
  expect((await contentsOf(snapshot())).size).toBe(3);

  writeFileSync(path, sound);
  await expect(contentsOf(snapshot(), async () => truncateSync(path, 2_000_000))).rejects.toThrow('taken back');
});
