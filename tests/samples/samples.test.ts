// If one of these fails, so do the worlds that studios have kept. Make this release read them; never edit a sample.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { joinLobby } from '@fraynet/client';
import { LiveConfig } from '@fraynet/cluster/adapters';
import { FILE_START } from '@fraynet/replay';
import { checkpointCodec, manifestCodec } from '@fraynet/store';
import { openFileStore } from '@fraynet/store/adapters';
import { scratchDir } from '@fraynet/test-support';
import { describe, expect, it, onTestFinished } from 'vitest';
import server, { hall, lobby, TREASURE } from './every-field-game.ts';
import { makeSamples, SAMPLES } from './support/make-samples.ts';
import { clusterOn, storedIn, valuesOf } from './support/stored-cluster.ts';

const SETS = readdirSync(SAMPLES);

const complaintsOf = (cluster) => cluster.logLines.filter(({ level }) => level === 'warn' || level === 'error');

describe.each(SETS)('the stored samples of set %s', (set) => {
  const dir = join(SAMPLES, set);
  const file = join(dir, 'store.json');

  it('the regions go on from their checkpoints, with their entities and timers', () => {
    const cluster = clusterOn(server, file);
    const crates = () => valuesOf(cluster, 'crate').sort((a, b) => a.body.position.z - b.body.position.z);
    expect(cluster.regions.map(({ epoch }) => epoch)).toEqual([2, 2]);
    expect(crates().map(({ body, bell, contents }) => [body.position.z, bell.chimes, contents])).toEqual(
      [5, 40, 90, 300].map((z) => [z, 0, TREASURE]),
    );
    expect(valuesOf(cluster, 'player')).toMatchObject([{ purse: { gold: 130 }, notes: { visits: 1 } }]);
    // Started afresh, they would take 15 s.
    cluster.run(12_000);
    expect(crates().map(({ bell }) => bell.chimes)).toEqual([5, 40, 90, 300]);
    expect(complaintsOf(cluster)).toEqual([]);
  });

  it('a saved player comes back with all that it had', () => {
    const cluster = clusterOn(server, file);
    expect(cluster.savedPlayer('ann')).toMatchObject({ stay: 1, ended: 'left', ledger: { nextId: 2, sent: [] } });
    cluster.join({ account: 'ann' });
    const saved = { bag: TREASURE, purse: { gold: 70 }, notes: { visits: 2 } };
    expect(valuesOf(cluster, 'player')).toContainEqual(expect.objectContaining(saved));
    expect(complaintsOf(cluster)).toEqual([]);
  });

  it('a lobby goes on from the log, with its party, room and ban', () => {
    const cluster = clusterOn(server, file);
    const { core } = cluster.startLobby(lobby);
    cluster.runUntil(() => core.isOpen);
    expect(core.gauges()).toMatchObject({ players_online: 2, parties_and_rooms: 2 });
    const eve = cluster.join({ account: 'eve' });
    const guest = joinLobby(eve.client, hall);
    cluster.runUntil(() => guest.isConnected);
    expect(core.playerFacts('eve').roomBanSeconds).toBeGreaterThan(3500);
    expect(complaintsOf(cluster)).toEqual([]);
  });

  it("dev's journals give their keys, revisions and live settings", async () => {
    const copy = scratchDir();
    cpSync(join(dir, 'data'), copy, { recursive: true });
    const store = await openFileStore(copy);
    const config = new LiveConfig(store, console, () => undefined);
    onTestFinished(() => (config.stop(), store.close()));
    const bucket = await store.bucket('notes');
    expect(await Promise.all(['größe', 'replaced', 'deleted', 'expired'].map((key) => bucket.get(key)))).toEqual([
      { value: TREASURE.seal, revision: 1 },
      { value: Uint8Array.of(2), revision: 4 },
      undefined,
      undefined,
    ]);
    expect(await bucket.put('next', Uint8Array.of(4))).toBe(7);
    expect(await config.read()).toEqual({ 'log-level': 'debug' });
  });
});

/** Each format's own number. */
function versionsIn(dir: string): object {
  const stored = storedIn(join(dir, 'store.json'));
  const manifest = manifestCodec.decode(stored.get('regions/0'));
  const settings = readFileSync(join(dir, 'data/control.kv'));
  const replay = readFileSync(
    join(
      dir,
      readdirSync(dir).find((name) => name.endsWith('.replay')),
    ),
  );
  return {
    manifest: manifest.version,
    checkpoint: checkpointCodec.decode(gunzipSync(manifest.checkpoint)).version,
    player: JSON.parse(String(stored.get('players/ann'))).format,
    lobby: JSON.parse(String(stored.get('lobby/1'))).format,
    replay: replay.toString('hex', 0, FILE_START.length),
    journal: settings.readUInt16LE(22),
    settings: /"version":(\d+)/.exec(String(settings))[1],
  };
}

it('the versions that this release writes have a set, which `npm run samples` adds and never overwrites', async () => {
  const dir = join(scratchDir(), 'set');
  await makeSamples(dir);
  expect(SETS.map((set) => versionsIn(join(SAMPLES, set)))).toContainEqual(versionsIn(dir));
  await expect(makeSamples(dir)).rejects.toThrow('EEXIST');
});
