import { createHash, randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { scratchDir, testNatsClient, testNatsCluster, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { openFileStore } from '../folder/file-store.ts';
import { folderContents } from '../folder/folder-contents.ts';
import { natsContents } from '../jetstream/nats-contents.ts';
import { MAX_VALUE_BYTES } from '../store.ts';
import { openExistingWorld } from '../world/world-identity.ts';
import { BackupFile } from './backup-file.ts';
import { beginRestore, finishRestore, restoreBackup } from './restore-backup.ts';
import { writeBackup } from './write-backup.ts';

const NAMES = { game: 'shop', protocolId: '7' };
const VALUES = {
  '': Buffer.alloc(0),
  'a.b *\n\ud800': Buffer.from('\ufeffé\r\n'),
  controls: Buffer.alloc(MAX_VALUE_BYTES, 1),
  bytes: randomBytes(MAX_VALUE_BYTES),
};

async function folder() {
  const dir = scratchDir();
  const store = await openFileStore(dir);
  onTestFinished(() => store.close());
  return { dir, store, ...folderContents(dir) };
}

async function nats() {
  const adapters = await testNatsClient((await testNatsServer()).url);
  return { store: adapters.store, ...natsContents(adapters) };
}

async function worldIn(open, values: Record<string, Uint8Array> = { ann: Buffer.from('1') }) {
  const world = await open();
  await finishRestore(world.store, await beginRestore(world.store), NAMES);
  const players = await world.store.bucket('players');
  for (const key of ['gone', ...Object.keys(values)]) await players.put(key, Buffer.from('old'));
  for (const [key, value] of Object.entries(values)) await players.put(key, value);
  await players.delete('gone');
  return world;
}

async function backupOf(world, path = join(scratchDir(), 'world.backup')) {
  await writeBackup(path, world.snapshot());
  return path;
}

async function opened(path: string) {
  const file = await BackupFile.open(path);
  onTestFinished(() => file.close());
  return file;
}

async function playersOf({ store, keys }) {
  const players = await store.bucket('players');
  const found: Record<string, string> = {};
  for await (const key of keys('players')) found[key] = sha256((await players.get(key)).value);
  return found;
}

const sha256 = (bytes: Uint8Array | string) => createHash('sha256').update(bytes).digest('hex');

test.each([
  [folder, nats],
  [nats, folder],
])('every key and value goes from %o to %o, in a store with an id of its own', async (from, to) => {
  const source = await worldIn(from, VALUES);
  await (await source.store.bucket('token-claims')).put('claim', Uint8Array.of(1));
  const path = await backupOf(source);
  expect(statSync(path).mode & 0o777).toBe(0o600);

  const target = await to();
  await restoreBackup(await opened(path), target.store);
  expect(await playersOf(target)).toEqual(Object.fromEntries(Object.entries(VALUES).map(([k, v]) => [k, sha256(v)])));
  expect(await target.hasBucket('token-claims')).toBe(false);
  const { storeId } = await openExistingWorld(source.store);
  expect(await openExistingWorld(target.store)).toMatchObject({
    ...NAMES,
    storeId: expect.not.stringMatching(storeId),
  });
  expect(gunzipSync(readFileSync(path)).includes(storeId)).toBe(false);
  await expect(restoreBackup(await opened(path), target.store)).rejects.toThrow('already holds the game "shop"');
});

test('a file that is cut or damaged at any byte is refused, or else reads the same', async () => {
  const path = await backupOf(await worldIn(folder));
  const sound = readFileSync(path);
  async function read(bytes: Uint8Array) {
    writeFileSync(path, bytes);
    const file = await BackupFile.open(path);
    const entries = [];
    await file.read('checking', (some) => void entries.push(...some)).finally(() => file.close());
    return entries;
  }
  const entries = await read(sound);
  for (let at = 0; at < sound.length; at++) {
    await expect(read(sound.subarray(0, at))).rejects.toThrow(/cut short|not a Fraynet backup/);
    const damaged = Buffer.from(sound);
    damaged[at] ^= 4;
    // The time and the system in gzip's own header have no checksum, and no effect.
    const outcome = await read(damaged).catch(({ message }) => message);
    if (typeof outcome === 'string') expect(outcome).toMatch(/damaged|not a Fraynet backup/);
    else expect(outcome).toEqual(entries);
  }
});

test('says whether a file is edited, foreign or newer', async () => {
  const path = await backupOf(await worldIn(folder));
  const sound = readFileSync(path);
  const text = gunzipSync(sound).toString();
  const summed = (edited: string) => {
    const body = edited.replace(/\{"sha256.*\n/, '');
    return gzipSync(`${body}{"sha256":"${sha256(body)}"}\n`);
  };
  for (const [bytes, message] of [
    [gzipSync(text.replace('"ann"', '"bob"')), 'its checksum is wrong'],
    [gzipSync(text.replace(/\{"sha256.*\n/, '')), 'it is cut short'],
    [Buffer.concat([sound, sound]), 'it goes on after its end'],
    [summed(text.replace('"version":1', '"version":2')), 'a later Fraynet wrote it (it has format version 2'],
    [summed(text.replace('"players"', '"guilds"')), 'a later Fraynet wrote it (it has the bucket "guilds")'],
    [text, 'not a Fraynet backup'],
    [gzipSync('{"name":"fraynet"}\n'), 'not a Fraynet backup'],
    [gzipSync(Buffer.alloc(20_000_000)), 'not a Fraynet backup'],
  ] as const) {
    writeFileSync(path, bytes);
    await expect((await opened(path)).check()).rejects.toThrow(message);
  }
});

test('only a whole backup of a whole world replaces a backup, and nothing replaces another file', async () => {
  const world = await worldIn(folder);
  const dir = scratchDir();
  const path = await backupOf(world, join(dir, 'a'));
  symlinkSync(path, join(dir, 'link'));
  await backupOf(world, join(dir, 'link'));
  expect(lstatSync(join(dir, 'link')).isSymbolicLink()).toBe(true);
  const good = readFileSync(path);

  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort() };
  await expect(writeBackup(path, world.snapshot(), options)).rejects.toThrow('aborted');
  const half = await folder();
  await beginRestore(half.store);
  await expect(backupOf(half, path)).rejects.toThrow('half restored');
  await expect(backupOf(await folder(), path)).rejects.toThrow('holds no world');
  writeFileSync(join(dir, 'key'), 'secret');
  await expect(backupOf(world, join(dir, 'key'))).rejects.toThrow('exists and is not a Fraynet backup');
  await expect(backupOf(world, dir)).rejects.toThrow('it is a folder');
  rmSync(join(world.dir, 'players.kv'));
  await expect(backupOf(world, path)).rejects.toThrow('its bucket players is missing');

  expect(readFileSync(path)).toEqual(good);
  expect(readdirSync(dir).sort()).toEqual(['a', 'key', 'link']);
});

test.each([folder, nats])('an interrupted restore is refused, and leaves nothing in the next: %o', async (open) => {
  const [first, second] = [await backupOf(await worldIn(folder, VALUES)), await backupOf(await worldIn(folder))];
  const target = await open();
  const stop = new AbortController();
  const onProgress = () => stop.abort();
  await expect(restoreBackup(await opened(first), target.store, { signal: stop.signal, onProgress })).rejects.toThrow(
    'interrupted. The store is half restored',
  );
  expect(await playersOf(target)).not.toEqual({});
  await expect(openExistingWorld(target.store)).rejects.toThrow('half restored');
  await restoreBackup(await opened(second), target.store);
  expect(await playersOf(target)).toEqual({ ann: sha256('1') });
});

/** The store, but its first write of that key waits until `release` is called. */
function stalledAt(store, stalledKey: string) {
  let [arrive, release] = [() => {}, () => {}];
  const [reached, released] = [new Promise<void>((go) => (arrive = go)), new Promise<void>((go) => (release = go))];
  async function bucket(name: string) {
    const real = await store.bucket(name);
    const put = real.put.bind(real);
    real.put = async (key, value) => {
      if (key === stalledKey) await (arrive(), released);
      return put(key, value);
    };
    return real;
  }
  return { store: { bucket, find: store.find.bind(store), clear: store.clear.bind(store) }, reached, release };
}

async function overlappingRestores(target) {
  const runs = [];
  for (const key of ['ann', 'bob']) {
    const file = await opened(await backupOf(await worldIn(folder, { [key]: Buffer.from('1') })));
    const { store, reached, release } = stalledAt(target.store, key);
    const outcome = restoreBackup(file, store).then(() => 'restored', String);
    await reached;
    runs.push(() => (release(), outcome));
  }
  return runs;
}

async function replicated() {
  const adapters = await testNatsClient((await testNatsCluster()).urls);
  return { store: adapters.store, ...natsContents(adapters) };
}

test.each([nats, replicated])('of two restores at once, the later one alone makes the world: %o', async (open) => {
  const target = await open();
  const [finishFirst, finishSecond] = await overlappingRestores(target);
  expect(await finishFirst()).toContain('another restore has taken the store over');
  await expect(openExistingWorld(target.store)).rejects.toThrow('half restored');
  expect(await finishSecond()).toBe('restored');
  expect(await playersOf(target)).toEqual({ bob: sha256('1') });
});

test('a restore that wakes after another has finished says that it may have spoilt the store', async () => {
  const [finishFirst, finishSecond] = await overlappingRestores(await nats());
  expect(await finishSecond()).toBe('restored');
  expect(await finishFirst()).toContain('the last writes of this one may have come after it');
});

test.each([true, false])('a purge during a backup leaves the earlier one (with markers: %s)', async (isMarked) => {
  const world = isMarked ? await worldIn(nats) : await nats();
  const players = await world.store.bucket('players');
  for (const key of ['a', 'b', 'c', 'd']) await players.put(key, Buffer.alloc(900_000));
  const path = await backupOf(world);
  const good = readFileSync(path);
  async function* purgedMidway() {
    for await (const batch of world.snapshot()) {
      yield batch;
      if (batch.bucket === 'players') await world.store.clear('players');
    }
  }
  await expect(writeBackup(path, purgedMidway())).rejects.toThrow('lost data: its bucket players');
  expect(readFileSync(path).equals(good)).toBe(true);
});
