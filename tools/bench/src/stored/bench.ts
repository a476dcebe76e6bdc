// How the time and the peak memory of `restore`, `backup` and `migrate` grow with ten times the accounts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { envWithoutSettings, spawnTethered, startNatsServer } from '@fraynet/programs';
import { BackupFile, writeBackup } from '@fraynet/store/adapters';
import { packageRoot, processStat } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';
import { Command } from 'commander';
import { numberFrom } from '../load/bounded-number.ts';

const GROWTH = 10;
const MAX_TIME_RATIO = 12;
/** A longer run fills more of V8's young generation, which is no growth with the data. */
const MAX_MEMORY_RATIO = 1.5;
const SAMPLE_MS = 10;
const GAME = fileURLToPath(new URL('patched-game.ts', import.meta.url));

const COMMANDS = ['restore', 'backup', 'migrate'] as const;

interface Cost {
  readonly seconds: number;
  readonly peakBytes: number;
}

type Costs = Record<(typeof COMMANDS)[number], Cost>;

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

async function measure(args: readonly string[]): Promise<Cost> {
  const startMs = performance.now();
  const bin = join(packageRoot(), 'tools/cli/bin/fraynet.mjs');
  const { child, exited } = spawnTethered(process.execPath, [bin, ...args], { env: envWithoutSettings(), quiet: true });
  let peakBytes = 0;
  const sample = (): number => (peakBytes = Math.max(peakBytes, processStat(child.pid!)?.peakRssBytes ?? 0));
  const sampler = setInterval(sample, SAMPLE_MS);
  const [log, how] = await Promise.all([text(child.stderr!), exited]);
  clearInterval(sampler);
  if (how !== 'code 0') throw new Error(`fraynet ${args.join(' ')} ended with ${how}:\n${log}`);
  return { seconds: (performance.now() - startMs) / 1000, peakBytes };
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

async function measureAll(flag: '--nats' | '--data', accounts: number): Promise<Costs> {
  console.error(`${flag}, ${accounts} accounts`);
  const dir = mkdtempSync(join(tmpdir(), 'fraynet-stored-'));
  const server = flag === '--nats' ? await startNatsServer() : undefined;
  try {
    const store = [flag, server?.url ?? join(dir, 'world')];
    await writeBackup(join(dir, 'before'), savedPlayers(accounts));
    const costs = {
      restore: await measure(['restore', join(dir, 'before'), ...store]),
      backup: await measure(['backup', join(dir, 'after'), ...store]),
      migrate: await measure(['migrate', '--game', GAME, ...store]),
    };
    await measure(['backup', join(dir, 'migrated'), ...store]);
    if ((await countRenamed(join(dir, 'migrated'))) !== accounts) throw new Error('not every account was migrated');
    return costs;
  } finally {
    await server?.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}

const { accounts } = new Command('npm run bench:stored --')
  .option('--accounts <N>', `the smaller world; the larger has ${GROWTH} times as many`, numberFrom(1, 20_000), 10_000)
  .parse()
  .opts<{ accounts: number }>();

const sizes = [Math.round(accounts), GROWTH * Math.round(accounts)];
const rows = [
  ['command', 'store', ...['s', 'MB'].flatMap((unit) => [...sizes.map((n) => `${unit} at ${n}`), 'ratio']), ''],
];
for (const flag of ['--nats', '--data'] as const) {
  const [few, many] = [await measureAll(flag, sizes[0]), await measureAll(flag, sizes[1])];
  for (const command of COMMANDS) {
    const [small, large] = [few[command], many[command]];
    const [timeRatio, memoryRatio] = [large.seconds / small.seconds, large.peakBytes / small.peakBytes];
    const isMet = timeRatio <= MAX_TIME_RATIO && memoryRatio <= MAX_MEMORY_RATIO;
    if (!isMet) process.exitCode = 1;
    rows.push([
      command,
      flag,
      ...[small.seconds, large.seconds, timeRatio].map((figure) => figure.toFixed(2)),
      ...[small, large].map(({ peakBytes }) => (peakBytes / 1e6).toFixed(0)),
      memoryRatio.toFixed(2),
      isMet ? 'met' : 'missed',
    ]);
  }
}
console.log(formatTable(rows));
console.log(
  `Targets: at most ${MAX_TIME_RATIO} times the time, and ${MAX_MEMORY_RATIO} times the command's peak memory.`,
);
