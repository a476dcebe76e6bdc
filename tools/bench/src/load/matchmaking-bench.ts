// How long two lobbies on a real NATS take to seat a crowd that queues all at once, against a tenth of that crowd.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { waitUntil } from '@fraynet/cluster/adapters';
import { lobby } from '@fraynet/coop';
import { startNatsServer } from '@fraynet/programs';
import { partsOf } from '@fraynet/rooms';
import { connectNats } from '@fraynet/store/adapters';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { medianOf } from '../figures.ts';
import { LiveProcess } from '../live-process.ts';
import { LobbyCrowd } from './lobby-crowd.ts';

const [SMALL, LARGE] = [1000, 10_000];
const ROUNDS = 3;
const LIMITS = { seconds: 5, ratio: 15 };
const WAIT_MS = 60_000;

async function until(what: string, isDone: () => boolean): Promise<void> {
  await waitUntil(isDone, WAIT_MS);
  if (!isDone()) throw new Error(`gave up waiting for ${what}`);
}

/** From the first request until the last player has been told its room. */
async function secondsFor(count: number, crowd: LobbyCrowd, lobbies: readonly LiveProcess[]): Promise<number> {
  const online = (wanted: number): boolean =>
    lobbies.every((one) => (void one.scrape(), one.metric('players_online') === wanted));
  crowd.arrive(count, partsOf(lobby).layout.hash);
  await until('the welcomes', () => crowd.welcomed.size === count && online(count));
  const startMs = performance.now();
  crowd.sayAll({ type: 'request', sequence: 1, oldest: 1, action: { do: 'queue', mode: 'dungeon' } });
  await until('the rooms', () => crowd.rooms.size === count);
  const seconds = (performance.now() - startMs) / 1000;
  console.log(`${count} players in ${new Set(crowd.rooms.values()).size} rooms: ${seconds.toFixed(2)} s`);
  crowd.leave();
  await until('everyone to leave', () => online(0));
  return seconds;
}

const quiet = { debug() {}, info() {}, warn() {}, error() {} };

const folder = await mkdtemp(join(tmpdir(), 'fraynet-bench-'));
const keyFile = join(folder, 'private.key');
await writeFile(keyFile, 'ab'.repeat(32));
const nats = await startNatsServer();
const adapters = await connectNats({ urls: [nats.url], timeoutMs: WAIT_MS, log: quiet });
const crowd = new LobbyCrowd(adapters.bus);
const matchmaking = join(packageRoot(), 'examples/coop/matchmaking.yaml');
const flags = [
  '--nats',
  nats.url,
  '--key-file',
  keyFile,
  '--matchmaking',
  matchmaking,
  '--grpc-port',
  '0',
  '--http-port',
  '0',
];
const lobbies = [1, 2].map((n) => new LiveProcess(`lobby-${n}`, ['lobby', ...flags], () => undefined));
try {
  await until('the lobbies', () => crowd.lobbies === lobbies.length);
  await secondsFor(SMALL, crowd, lobbies);
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS)
    rounds.push([await secondsFor(SMALL, crowd, lobbies), await secondsFor(LARGE, crowd, lobbies)]);
  const seconds = medianOf(rounds.map(([, large]) => large)) ?? NaN;
  const ratio = medianOf(rounds.map(([small, large]) => large / small)) ?? NaN;
  console.log(
    `medians: ${seconds.toFixed(2)} s (limit ${LIMITS.seconds}), ${ratio.toFixed(1)} times as long (limit ${LIMITS.ratio})`,
  );
  process.exitCode = seconds < LIMITS.seconds && ratio <= LIMITS.ratio ? 0 : 1;
} finally {
  crowd.stop();
  await Promise.all(lobbies.map((child) => child.kill()));
  await adapters.close();
  await nats.stop();
  await rm(folder, { recursive: true });
}
