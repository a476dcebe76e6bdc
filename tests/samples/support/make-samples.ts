import { isUtf8 } from 'node:buffer';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { joinLobby } from '@fraynet/client';
import { LiveConfig } from '@fraynet/cluster/adapters';
import { openFileStore } from '@fraynet/store/adapters';
import type { Log } from '@fraynet/telemetry';
import { Tapes, VirtualCluster, type VirtualPlayer } from '@fraynet/testing';
import server, { hall, lobby, TREASURE, type Keep as SampleGame } from '../every-field-game.ts';

/** By bucket and key. */
export type StoredSample = Record<string, { readonly text: string } | { readonly base64: string }>;

export const SAMPLES = join(import.meta.dirname, '../sets');
const BUCKETS = /^(regions|checkpoints|journals|players|lobby)\//;
const STILL = { move: { x: 0, y: 0 }, yaw: 0, fire: false, item: 0 };

/** Writes a sample of each stored format into a new folder. Throws if `dir` exists. */
export async function makeSamples(dir: string): Promise<void> {
  const tapes = new Tapes();
  const cluster = new VirtualCluster({ server, lobby, replays: tapes });
  const [ann, bob] = ['ann', 'bob'].map((account) => cluster.join({ account, input: () => STILL }));
  trade(cluster, ann, bob);
  play(cluster, ann, bob);
  stop(cluster);

  const stored: StoredSample = {};
  for (const [key, { value }] of cluster.store.entries) {
    const bytes = Buffer.from(value);
    const isText = bytes.toString('latin1', 0, 1) === '{' && isUtf8(bytes);
    if (BUCKETS.test(key)) stored[key] = isText ? { text: bytes.toString() } : { base64: bytes.toString('base64') };
  }
  mkdirSync(dir);
  writeFileSync(join(dir, 'store.json'), `${JSON.stringify(stored, null, 2)}\n`);
  for (const { name, bytes } of tapes.all) writeFileSync(join(dir, `${name}.replay`), bytes);
  await writeJournals(join(dir, 'data'), cluster.logOf('samples'));
}

function trade(cluster: VirtualCluster<SampleGame>, ...players: VirtualPlayer<SampleGame>[]): void {
  const [ann, bob] = players.map(({ client }) => client);
  cluster.run(300);
  void ann.commands.pack(TREASURE);
  void ann.commands.give({ gold: 30 });
  cluster.runUntil(() => bob.self.purse.gold === 130);
  cluster.run(500);
}

/** Leaves a party in a room whose match has finished, and a ban. */
function play(cluster: VirtualCluster<SampleGame>, ...players: VirtualPlayer<SampleGame>[]): void {
  const [ann, bob] = players.map((player, seat) => {
    const session = joinLobby(player.client, hall);
    player.input = () => {
      const { match } = session.room ?? {};
      match?.update(player.core.nowMs, { pull: ((match.tick >> 3) % 3) - seat, shout: match.tick % 7 === 0 });
      return STILL;
    };
    return session;
  });
  const steps = [
    () => ann.invite('bob'),
    () => bob.accept('ann'),
    () => ann.party?.values.motto.set('onward'),
    () => ann.queue('tug'),
    () => ann.room?.configure({ ticks: 45 }),
    () => bob.room?.values.flag.hold(),
    () => bob.room?.values.flag.set(3),
    () => bob.say('hello'),
    () => ann.room?.start(),
  ];
  for (const step of steps) {
    void step();
    cluster.run(150);
  }
  cluster.runUntil(() => ann.room?.match?.status === 'finished');
  cluster.lobbies[0].core.ban('eve', 3600, () => undefined);
  cluster.run(500);
}

/** Ann logs out, and Bob is still in the world. The lobby dies first, so that it keeps both. */
function stop(cluster: VirtualCluster<SampleGame>): void {
  cluster.lobbies[0].core.closeRecordings();
  cluster.lobbies[0].status = 'killed';
  cluster.players[0].client.close();
  cluster.runUntil(() => cluster.savedPlayer('ann')?.ended === 'left');
  cluster.zones[0].drain();
  cluster.runUntil(() => cluster.zones[0].status === 'killed');
}

async function writeJournals(dir: string, log: Log): Promise<void> {
  const store = await openFileStore(dir);
  const bucket = await store.bucket('notes');
  for (const key of ['größe', 'replaced', 'deleted']) await bucket.put(key, TREASURE.seal);
  await bucket.put('replaced', Uint8Array.of(2));
  await bucket.delete('deleted');
  // It expires in 1970, so that no reader's clock matters.
  await (await store.bucket('notes', { ttlMs: -Date.now() })).put('expired', Uint8Array.of(3));
  const config = new LiveConfig(store, log, () => undefined);
  await config.change({ 'log-level': 'debug' });
  config.stop();
  await store.close();
}
