// `npm run bench:stored`: how the time and the peak memory of `restore`, `backup` and `migrate` grow with the accounts.
import { join } from 'node:path';
import { BackupFile, writeBackup } from '@fraynet/store/adapters';
import { processStat } from '@fraynet/telemetry/adapters';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { fixed, table } from '../harness/figures.ts';
import { benchCommand, numberFrom, verdict } from '../harness/script.ts';

const GROWTH = 10;
const MAX_TIME_RATIO = 12;
/** A longer run fills more of V8's young generation, which is no growth with the data. */
const MAX_MEMORY_RATIO = 1.5;
const SAMPLE_MS = 10;
/** This only ends a command that hangs. */
const LONGEST_COMMAND_MS = 600_000;

/** The game after a patch that has renamed a field of every saved player. */
const PATCHED_GAME = `
  import { component, defineGame, q } from 'fraynet';
  import { defineServer, rename } from 'fraynet/server';
  const count = q.uint({ max: 1_000_000 });
  const body = component({ position: q.vec3({ step: 0.1, max: 200 }) }, { upTo: 'far' });
  const bag = component({ gold: count, jewels: count, items: q.array(count, { max: 100 }) }, { upTo: 'owner' });
  const game = defineGame({ entities: { player: { body, bag } }, input: {}, step() {} });
  export default defineServer(game, { migrations: { 1: rename('entities.player.bag.gems', 'jewels') } });
`;

type Cost = Readonly<Record<'seconds' | 'peakMb', number>>;

/** A saved player of about 1 kB, from before the game renamed its gems. */
function recordOf(account: string): Uint8Array {
  const random = (): number => Math.floor(Math.random() * 1_000_000);
  const bag = { gold: random(), gems: random(), items: Array.from({ length: 100 }, random) };
  const components = { body: { position: { x: 0, y: 0, z: 0 } }, bag };
  const ledger = { nextId: 1, sent: [], received: [] };
  const session = { stay: 1, serial: 1, session: '', ended: 'left', bannedUntilUnixMs: 0 };
  return Buffer.from(JSON.stringify({ format: 2, account, ...session, components, ledger, allowances: {} }));
}

async function* savedPlayers(count: number): Parameters<typeof writeBackup>[1] {
  for (let index = 0; index < count; index++) {
    const key = `account-${index}`;
    yield await Promise.resolve({ bucket: 'players', writes: [{ key, value: recordOf(key) }], share: index / count });
  }
}

async function measure(cluster: BenchCluster, args: readonly string[]): Promise<Cost> {
  const startMs = performance.now();
  const run = cluster.spawn(args[0], args);
  let peakBytes = 0;
  const hasEnded = (): boolean => {
    peakBytes = Math.max(peakBytes, processStat(run.pid)?.peakRssBytes ?? 0);
    return run.ending !== undefined;
  };
  await cluster.until(`the ${run.name} to end`, hasEnded, LONGEST_COMMAND_MS);
  if (run.ending !== 'code 0') throw new Error(run.causeOfEnd);
  return { seconds: (performance.now() - startMs) / 1000, peakMb: peakBytes / 1e6 };
}

async function countRenamed(path: string): Promise<number> {
  const file = await BackupFile.open(path);
  let count = 0;
  await file.read('checking', (entries) => {
    count += entries.filter(({ bucket, value }) => bucket === 'players' && String(value).includes('jewels')).length;
    return undefined;
  });
  await file.close();
  return count;
}

/** Resolves to the cost of each command. */
function measureAll(flag: string, accounts: number): Promise<Record<string, Cost>> {
  console.error(`${flag}, ${accounts} accounts`);
  return BenchCluster.run({ pollMs: SAMPLE_MS }, async (cluster) => {
    const [before, after, migrated, world] = ['before', 'after', 'migrated', 'world'].map((name) =>
      join(cluster.dir, name),
    );
    const store = flag === '--nats' ? await cluster.startNats() : [flag, world];
    await writeBackup(before, savedPlayers(accounts));
    const restore = await measure(cluster, ['restore', before, ...store]);
    const backup = await measure(cluster, ['backup', after, ...store]);
    const migrate = await measure(cluster, ['migrate', '--game', cluster.write('game.mjs', PATCHED_GAME), ...store]);
    await measure(cluster, ['backup', migrated, ...store]);
    if ((await countRenamed(migrated)) !== accounts) throw new Error('not every account was migrated');
    return { restore, backup, migrate };
  });
}

const { accounts } = benchCommand(
  'stored',
  `Restores, backs up and migrates a world, and one ${GROWTH} times as large.`,
)
  .option('--accounts <N>', 'the smaller world', numberFrom(1, 20_000, 1), 10_000)
  .parse()
  .opts<{ accounts: number }>();

const rows = [];
for (const store of ['--nats', '--data']) {
  const [few, many] = [await measureAll(store, accounts), await measureAll(store, GROWTH * accounts)];
  for (const [command, small] of Object.entries(few)) {
    const large = many[command];
    const [timeRatio, memoryRatio] = [large.seconds / small.seconds, large.peakMb / small.peakMb];
    rows.push({
      command,
      store,
      [`s at ${accounts}`]: fixed(small.seconds, 2),
      [`s at ${GROWTH * accounts}`]: fixed(large.seconds, 2),
      'time ratio': fixed(timeRatio, 2),
      [`MB at ${accounts}`]: small.peakMb,
      [`MB at ${GROWTH * accounts}`]: large.peakMb,
      'memory ratio': fixed(memoryRatio, 2),
      result: verdict(
        timeRatio > MAX_TIME_RATIO && `over ${MAX_TIME_RATIO} times the time`,
        !(memoryRatio <= MAX_MEMORY_RATIO) && `over ${MAX_MEMORY_RATIO} times the memory`,
      ),
    });
  }
}
process.stdout.write(table(rows));
