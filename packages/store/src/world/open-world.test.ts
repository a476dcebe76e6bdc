import { copyFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { open as openFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { eventually, recordingLog, scratchDir, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { beginRestore, finishRestore } from '../backup/restore-backup.ts';
import { openFileStore } from '../folder/file-store.ts';
import { StoreLostError } from '../store.ts';
import { openWorld, type WorldAdapters } from './open-world.ts';
import { isStoreOwnKey, openExistingWorld, readIdentityEntry } from './world-identity.ts';

const readIdentity = async (store) => (await readIdentityEntry(store))?.identity;

const GOLD = Uint8Array.of(50);
const ORIGINAL = { game: 'original', protocolId: '5' };

async function onFiles(dir = scratchDir()) {
  const store = await openFileStore(dir);
  onTestFinished(() => store.close());
  return { store, bus: new EmbeddedBus(), isShared: false };
}

async function onNats(url?: string) {
  const nats = await testNatsClient(url ?? (await testNatsServer()).url);
  return { ...nats, isShared: true, streams: (await nats.connection.jetstreamManager()).streams };
}

async function enter(adapters: WorldAdapters, options = {}) {
  const { log, lines } = recordingLog();
  const store = await openWorld(adapters, { elsewhere: 'Go elsewhere', ...options }, log);
  onTestFinished(() => store.close());
  return { store, lines, players: await store.bucket('players') };
}

describe.each([
  ['files', () => onFiles()],
  ['NATS', () => onNats()],
])('on %s', (_, open) => {
  test('racing processes make one world, and each adds what it knows', async () => {
    const adapters = await open();
    const all = await Promise.all(
      [{ protocolId: '5' }, { game: 'original' }, {}, ORIGINAL].map((own) => enter(adapters, own)),
    );
    const identity = await readIdentity(adapters.store);
    expect(identity).toMatchObject(ORIGINAL);
    for (const { lines } of all) expect(lines.at(-1)).toContain(identity!.storeId);
  });

  test('of two games that race, one is refused', async () => {
    const adapters = await open();
    const outcomes = await Promise.allSettled(['original', 'other'].map((game) => enter(adapters, { game })));
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test('another world is refused by name, until it adopts the store, which works once', async () => {
    const adapters = await open();
    const original = await enter(adapters, ORIGINAL);
    await original.players.put('ann', GOLD);
    await original.store.close();
    const before = (await readIdentity(adapters.store))!;
    for (const [other, named] of [
      [{ game: '' }, 'a game with no name'],
      [{ protocolId: '6' }, 'a game with protocol id 6'],
    ]) {
      await expect(enter(adapters, other)).rejects.toThrow(
        new RegExp(`"original" with protocol id 5, but this process is for ${named}\\..* --adopt ${before.storeId}$`),
      );
    }
    expect(await readIdentity(adapters.store)).toEqual(before);

    const other = await enter(adapters, { game: 'other', adopt: before.storeId });
    expect([...(await other.players.get('ann'))!.value]).toEqual([50]);
    await expect(enter(adapters, { game: 'original', adopt: before.storeId })).rejects.toThrow(
      'holds the game "other"',
    );
  });

  test('a store from before identities is read by a tool as it is, and taken by the first game that may', async () => {
    const adapters = await open();
    await (await adapters.store.bucket('players')).put('ann', GOLD);
    expect(await openExistingWorld(adapters.store, ORIGINAL)).toBeUndefined();
    const checkUnnamed = () => Promise.reject(new Error('not mine'));
    await expect(enter(adapters, { game: 'battle', checkUnnamed })).rejects.toThrow('not mine');
    expect(await adapters.store.find('world')).toBeUndefined();

    await enter(adapters, { protocolId: '5' });
    await expect(enter(adapters, { game: 'battle', checkUnnamed })).rejects.toThrow('not mine');
    expect(await (await enter(adapters, ORIGINAL)).players.get('ann')).toBeDefined();
    await expect(openExistingWorld(adapters.store, { game: 'other' })).rejects.toThrow('holds the game "original"');
  });

  test('data that is adopted with no game is still checked before a game names it', async () => {
    const adapters = await open();
    await (await enter(adapters, ORIGINAL)).store.close();
    await enter(adapters, { protocolId: '6', adopt: (await readIdentity(adapters.store))!.storeId });
    const checkUnnamed = () => Promise.reject(new Error('not mine'));
    await expect(enter(adapters, { game: 'battle', checkUnnamed })).rejects.toThrow('not mine');
  });

  test("an --adopt with a wrong id is told the store's", async () => {
    const adapters = await open();
    const { lines } = await enter(adapters, { adopt: 'f00d' });
    const { storeId } = (await readIdentity(adapters.store))!;
    expect(lines.at(-1)).toContain(`--adopt f00d adopted nothing, as this store's id is ${storeId}`);
  });

  test('no service starts on a half-restored store, and a second restore begins from nothing', async () => {
    const adapters = await open();
    const { store } = adapters;
    await expect(openExistingWorld(store)).rejects.toThrow('holds no world');
    const first = await beginRestore(store);
    for (const name of ['players', 'world']) await (await store.bucket(name)).put('ann', GOLD);
    await expect(enter(adapters)).rejects.toThrow('half restored');

    const second = await beginRestore(store);
    await (await store.bucket('players')).put('bob', GOLD);
    await expect(finishRestore(store, first, ORIGINAL)).rejects.toThrow('another restore has taken the store over');
    const identity = await finishRestore(store, second, ORIGINAL);
    expect(await (await store.bucket('world')).get('ann')).toBeUndefined();
    expect(await openExistingWorld(store, ORIGINAL)).toEqual({ ...identity, ...ORIGINAL });
    const { players } = await enter(adapters, ORIGINAL);
    expect([await players.get('ann'), (await players.get('bob'))?.value[0]]).toEqual([undefined, 50]);
    await expect(beginRestore(store)).rejects.toThrow('already holds the game "original"');
  });

  test.each(['players', 'world'])('with %s lost, a start is refused until the loss is accepted', async (name) => {
    const adapters = await open();
    await (await enter(adapters, ORIGINAL)).store.close();
    const { storeId } = (await readIdentity(adapters.store))!;
    await adapters.store.clear(name);
    await expect(enter(adapters, ORIGINAL)).rejects.toThrow(new RegExp(`its bucket ${name} is .* --adopt ${storeId}`));
    await expect(openExistingWorld(adapters.store)).rejects.toThrow(StoreLostError);
    expect(await (await enter(adapters, { ...ORIGINAL, adopt: storeId })).players.get('ann')).toBeUndefined();
  });
});

test.each([
  ['get', (players) => players.get('ann')],
  ['create', (players) => players.create('ann', GOLD)],
  ['update', (players, revision) => players.update('ann', GOLD, revision)],
  ['put', (players) => players.put('ann', GOLD)],
  ['delete', (players) => players.delete('ann')],
])('the first %s after a purge rejects, and writes nothing', async (_, call) => {
  const adapters = await onNats();
  const { store, players } = await enter({ ...adapters, isShared: false });
  const revision = await players.put('ann', GOLD);
  await adapters.streams.purge('KV_fraynet-players');
  await expect(call(players, revision)).rejects.toThrow(StoreLostError);
  expect([store.fault, (await adapters.streams.info('KV_fraynet-players')).state.messages]).toEqual(['lost', 0]);
  await expect((await store.bucket('regions')).put('0', GOLD)).rejects.toThrow(StoreLostError);
});

test("a key that an operator deletes is simply absent, and the markers are the store's own", async () => {
  const adapters = await onNats();
  const { store, players } = await enter({ ...adapters, isShared: false });
  await players.put('ann', GOLD);
  await adapters.streams.purge('KV_fraynet-players', { filter: '$KV.fraynet-players.ann' });
  expect([await players.get('ann'), store.fault]).toEqual([undefined, undefined]);
  const { state } = await adapters.streams.info('KV_fraynet-players', { subjects_filter: '>' });
  const keys = [...Object.keys(state.subjects!).map((subject) => subject.split('.')[2]), 'identity'];
  expect(keys.map((key) => isStoreOwnKey('players', key))).toEqual([true, false]);
});

test('beside processes that run the old world, an empty NATS gets no new one, and the true store brings it back', async () => {
  const dataDir = scratchDir();
  const server = await testNatsServer({ dataDir });
  const { store, players, lines } = await enter(await onNats(server.url), ORIGINAL);
  await players.put('ann', GOLD);
  await server.stop();
  const empty = await testNatsServer({ port: server.port });
  await eventually(() => expect(lines.join()).toMatch(/"level":"error".*the store has lost data/));

  const late = await onNats(server.url);
  await expect(enter(late, ORIGINAL)).rejects.toThrow('the store is empty, but this NATS has had a world');
  await expect(store.bucket('token-claims', { ttlMs: 1000 })).rejects.toThrow(StoreLostError);
  expect(await late.streams.names().next()).toEqual([]);

  await empty.stop();
  await testNatsServer({ dataDir, port: server.port });
  await eventually(() => expect(store.fault).toBeUndefined());
  expect([...(await players.get('ann'))!.value]).toEqual([50]);
});

test('a world that began unheard beside an old one waits until the old one has stopped', async () => {
  const [old, next] = [await onFiles(), await onFiles()];
  const first = await enter(old);
  const second = await enter({ ...next, bus: old.bus });
  await eventually(() => expect(second.store.fault).toBe('lost'));
  await first.store.close();
  await eventually(() => expect(second.store.fault).toBeUndefined());
});

test('a store is not adopted while a process runs on it', async () => {
  const adapters = await onNats();
  await enter({ ...adapters, isShared: false }, ORIGINAL);
  const { storeId } = (await readIdentity(adapters.store))!;
  await expect(enter(adapters, { game: 'other', adopt: storeId })).rejects.toThrow('stop every service first');
});

test('a file that is moved away is lost until it is moved back, and one that is deleted is not made again', async () => {
  const dir = scratchDir();
  const adapters = await onFiles(dir);
  const { store, players } = await enter(adapters);
  const revision = await players.put('ann', GOLD);
  renameSync(join(dir, 'players.kv'), join(dir, 'away'));
  await expect(players.update('ann', GOLD, revision)).rejects.toThrow('players.kv is gone');
  await eventually(() => expect(store.fault).toBe('lost'));
  renameSync(join(dir, 'away'), join(dir, 'players.kv'));
  await eventually(() => expect(store.fault).toBeUndefined());

  await Promise.all([store.close(), adapters.store.close()]);
  rmSync(join(dir, 'players.kv'));
  await expect(enter(await onFiles(dir))).rejects.toThrow('its bucket players is missing');
  expect(readdirSync(dir)).not.toContain('players.kv');
});

test('a copy that is put in the place of a file asks for a restart, which takes it', async () => {
  const dir = scratchDir();
  const adapters = await onFiles(dir);
  const { store, players, lines } = await enter(adapters);
  await players.put('ann', GOLD);
  copyFileSync(join(dir, 'players.kv'), join(dir, 'copy'));
  renameSync(join(dir, 'copy'), join(dir, 'players.kv'));
  await expect(players.put('bob', GOLD)).rejects.toThrow(StoreLostError);
  await eventually(() => expect(lines.join()).toContain('a copy of its file, restart this process'));
  await Promise.all([store.close(), adapters.store.close()]);
  expect(await (await enter(await onFiles(dir))).players.get('ann')).toBeDefined();
});

test.each(['sync', 'datasync'])(
  'a world that finds no room at its first %s names the file and the remedy',
  async (call) => {
    const dir = scratchDir();
    const handle = await openFile(dir);
    const full = vi.spyOn(Object.getPrototypeOf(handle), call).mockRejectedValue(new Error('ENOSPC'));
    onTestFinished(() => (full.mockRestore(), handle.close()));
    await expect(enter(await onFiles(dir))).rejects.toThrow(/world\.kv.*ENOSPC.*make room/);
  },
);

test('a stream at its limit is full until it has room, even if nothing else is written', async () => {
  const adapters = await onNats();
  const { store, players, lines } = await enter({ ...adapters, isShared: false });
  await adapters.streams.update('KV_fraynet-players', { max_bytes: 4096 });
  await expect(players.put('ann', new Uint8Array(5000))).rejects.toThrow('has no room');
  expect(store.fault).toBe('full');
  await eventually(() => expect(lines.join()).toContain('the store still has no room'));
  await adapters.streams.update('KV_fraynet-players', { max_bytes: -1 });
  await eventually(() => expect(store.fault).toBeUndefined());
});

test('a server that hangs, as one with a full disk does, is a fault until it answers', async () => {
  const server = await testNatsServer();
  const { store } = await enter({ ...(await onNats(server.url)), isShared: false });
  process.kill(server.pid, 'SIGSTOP');
  await eventually(() => expect(store.fault).toBe('silent'));
  process.kill(server.pid, 'SIGCONT');
  await eventually(() => expect(store.fault).toBeUndefined());
});
