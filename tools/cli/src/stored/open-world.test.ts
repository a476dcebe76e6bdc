import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Store } from '@fraynet/store';
import { lockFolder, openFileStore } from '@fraynet/store/adapters';
import { eventually, recordingLog, scratchDir, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { describe, expect, it, onTestFinished } from 'vitest';
import { resolveSettings, type Flags } from '../settings/resolve-settings.ts';
import { openStoredWorld, STORED_SETTINGS, type StoredWorld } from './open-world.ts';

const ODD_KEYS = ['', 'a.b *>', '=0041', 'é☃𝄞', '\u0001'.repeat(64), 'read/barrier'];
const KEYS = [...ODD_KEYS, ...Array.from({ length: 1200 }, (_, index) => `player-${index}`)];

async function open(flags: Flags, env: NodeJS.ProcessEnv = {}): Promise<StoredWorld> {
  const resolved = await resolveSettings(STORED_SETTINGS, flags, env);
  return openStoredWorld({ ...resolved, lifetime: { onEnd: onTestFinished }, log: recordingLog().log });
}

async function fill(store: Store, keys: readonly string[]): Promise<void> {
  const players = await store.bucket('players');
  await Promise.all(['gone', ...keys].map((key) => players.put(key, Uint8Array.of(1))));
  await players.delete('gone');
}

async function devFolder(keys: readonly string[], data = scratchDir()): Promise<Flags> {
  const store = await openFileStore(join(data, 'store'));
  await fill(store, keys);
  await store.close();
  return { data };
}

async function clusterFolder(keys: readonly string[], data = scratchDir()): Promise<Flags> {
  const server = await testNatsServer({ dataDir: join(data, 'nats') });
  const nats = await testNatsClient(server.url);
  await fill(nats.store, keys);
  await nats.close();
  await server.stop();
  return { data };
}

async function natsServer(keys: readonly string[]): Promise<Flags> {
  const { url } = await testNatsServer();
  await fill((await testNatsClient(url)).store, keys);
  return { nats: url };
}

describe('openStoredWorld', () => {
  it.each([devFolder, clusterFolder, natsServer])('gives each key once while they are rewritten: %o', async (make) => {
    const world = await open(await make(KEYS));
    const players = await world.store.bucket('players');
    const seen: string[] = [];
    for await (const key of world.keys('players')) {
      seen.push(key);
      if (seen.length % 4 === 0) await players.put(key, Uint8Array.of(2));
    }
    expect(seen.sort()).toEqual([...KEYS].sort());
    expect([await world.countKeys('players'), await world.countKeys('lobby')]).toEqual([KEYS.length, 0]);
    expect(await world.hasBucket('lobby')).toBe(false);
    expect(world.bus === undefined).toBe(make === devFolder);
  });

  it('creates nothing in a mistyped folder or an empty NATS', async () => {
    const data = join(scratchDir(), 'typo');
    await expect(open({ data })).rejects.toThrow(`no world is stored in ${data}; correct --data`);
    expect(existsSync(data)).toBe(false);
    mkdirSync(data);
    await expect(open({ data })).rejects.toThrow('no world is stored');
    expect(readdirSync(data)).toEqual([]);

    const { url } = await testNatsServer();
    await expect(open({ nats: url })).rejects.toThrow(/no world is stored at 127.0.0.1:\d+; correct --nats/);
    await expect(open({ nats: url, namespace: 'eu' })).rejects.toThrow(
      'under the namespace eu; correct --nats or --namespace',
    );
    const manager = await (await testNatsClient(url)).connection.jetstreamManager();
    expect(await manager.streams.names().next()).toEqual([]);
  });

  it('lets a flag choose between --data and --nats, and never guesses', async () => {
    const [{ data }, { nats }] = [await devFolder(['a']), await natsServer(['a', 'b'])];
    const env = { FRAYNET_DATA: data, FRAYNET_NATS: nats };
    await expect(open({ data, nats })).rejects.toThrow('both name a store');
    await expect(open({}, env)).rejects.toThrow('both name a store');
    expect(await (await open({ data }, env)).countKeys('players')).toBe(1);
    expect(await (await open({ nats }, env)).countKeys('players')).toBe(2);
    expect(await (await open({}, { FRAYNET_NATS: nats })).countKeys('players')).toBe(2);
  });

  it('asks which of the two stores of a folder is meant', async () => {
    const data = scratchDir();
    await devFolder(['a'], data);
    await clusterFolder(['a', 'b'], data);
    await expect(open({ data })).rejects.toThrow(`give --data ${join(data, 'store')} for`);
    expect(await (await open({ data: join(data, 'store') })).countKeys('players')).toBe(1);
    expect(await (await open({ data: join(data, 'nats') })).countKeys('players')).toBe(2);
  });

  it('reaches the server of a cluster that runs, or says what to pass', async () => {
    const data = scratchDir();
    const dataDir = join(data, 'nats');
    await clusterFolder(['a'], data);
    onTestFinished(await lockFolder(dataDir));
    await expect(open({ data })).rejects.toThrow('give --nats URL in place of --data');
    await testNatsServer({ dataDir, flags: ['--ports_file_dir', dataDir] });
    await eventually(() => expect(readdirSync(dataDir).join()).toContain('.ports'));
    expect(await (await open({ data })).countKeys('players')).toBe(1);
  });
});
