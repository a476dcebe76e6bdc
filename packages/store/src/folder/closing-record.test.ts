import { appendFileSync, copyFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { recordingLog, scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { writeBackup } from '../backup/write-backup.ts';
import type { Store } from '../store.ts';
import { openWorld } from '../world/open-world.ts';
import { openExistingWorld } from '../world/world-identity.ts';
import { openFileStore } from './file-store.ts';
import { folderContents } from './folder-contents.ts';

/** Opens the world in a folder, uses it, and stops in good order. */
async function run<T>(dir: string, use: (store: Store) => Promise<T>, adopt?: string): Promise<T> {
  const store = await openFileStore(dir);
  try {
    const adapters = { store, bus: new EmbeddedBus(), isShared: false };
    const world = await openWorld(adapters, { elsewhere: '', adopt }, recordingLog().log);
    return await use(world).finally(() => world.close());
  } finally {
    await store.close();
  }
}

const save =
  (key: string, bytes = 100) =>
  async (store: Store) =>
    (await store.bucket('players')).put(key, new Uint8Array(bytes));
const has = (key: string) => async (store: Store) => (await (await store.bucket('players')).get(key)) !== undefined;
const cutLastByte = (path: string) => truncateSync(path, statSync(path).size - 1);

test.each(['players', 'world'])('%s.kv, cut while stopped, is a loss until it is adopted', async (name) => {
  const dir = scratchDir();
  const path = join(dir, `${name}.kv`);
  await run(dir, save('ann'));
  await run(dir, save('bob'));
  cutLastByte(path);

  const loss = `${path} is cut short`;
  await expect(writeBackup(join(dir, 'backup'), folderContents(dir).snapshot())).rejects.toThrow(loss);
  const store = await openFileStore(dir);
  await expect(openExistingWorld(store).finally(() => store.close())).rejects.toThrow(loss);
  await expect(run(dir, has('bob'))).rejects.toThrow(loss);
  const { storeId, message } = await run(dir, has('bob')).catch((error) => error);
  expect(message).toContain(`--adopt ${storeId}`);

  expect(await run(dir, has('bob'), storeId)).toBe(name !== 'players');
  expect(await run(dir, has('ann'))).toBe(true);
});

test('a longer copy from before a rewrite is a loss too, and the true file ends that', async () => {
  const dir = scratchDir();
  const path = join(dir, 'players.kv');
  for (let round = 0; round < 5; round++) await run(dir, save('ann', 400_000));
  const old = readFileSync(path);
  await run(dir, save('bob'));
  const whole = readFileSync(path);
  expect(whole.length).toBeLessThan(old.length);

  writeFileSync(path, old);
  await expect(run(dir, has('bob'))).rejects.toThrow('older than at');
  writeFileSync(path, whole);
  expect(await run(dir, has('bob'))).toBe(true);
});

test('a crash after a rewrite, with its last write torn, is no loss', async () => {
  const dir = scratchDir();
  const record = join(dir, 'closed.json');
  for (let round = 0; round < 5; round++) await run(dir, save('ann', 400_000));
  copyFileSync(record, join(dir, 'before'));
  await run(dir, save('bob'));
  copyFileSync(join(dir, 'before'), record);
  cutLastByte(join(dir, 'players.kv'));
  expect([await run(dir, has('ann')), await run(dir, has('bob'))]).toEqual([true, false]);
});

test('a bucket whose keys expire begins again if it was cut, and a damaged record is named', async () => {
  const dir = scratchDir();
  const claims = (store: Store) => store.bucket('token-claims', { ttlMs: 60_000 });
  for (const key of ['marker', 'claim'])
    await run(dir, async (store) => (await claims(store)).put(key, Uint8Array.of(1)));
  cutLastByte(join(dir, 'token-claims.kv'));
  expect(await run(dir, async (store) => (await claims(store)).get('marker'))).toBeUndefined();

  appendFileSync(join(dir, 'closed.json'), 'x');
  for (let tries = 0; tries < 2; tries++)
    await expect(openFileStore(dir)).rejects.toThrow('closed.json: it is damaged');
});
