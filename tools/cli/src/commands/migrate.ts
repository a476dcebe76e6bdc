// `fraynet migrate`: runs a game's migrations on everything that is stored, and reports what does not fit.
import { setTimeout as sleep } from 'node:timers/promises';
import { BusCodec, PRESENCE_SUBJECT, type Bus } from '@fraynet/bus';
import { newProcessId } from '@fraynet/cluster/adapters';
import { layoutOf } from '@fraynet/schema';
import { storePort, type Bucket } from '@fraynet/store';
import { openExistingWorld } from '@fraynet/store/adapters';
import { escapeControls } from '@fraynet/telemetry';
import { numeral } from '@fraynet/text';
import { handlersOf } from '@fraynet/world';
import { startStore, StoreMigration, type MigrationReport } from '@fraynet/zone';
import { loadGame } from '../game/load-game.ts';
import { openStoredWorld, STORED_SETTINGS } from '../stored/open-world.ts';
import { defineCommand } from './command.ts';

/** How long it listens for running zones. Each sends several beacons in this time. */
const LISTEN_MS = 500;
const PROGRESS_EVERY = 100;
const BAR_WIDTH = 30;

const refuseWrite = (): Promise<never> => Promise.reject(new Error('a dry run writes nothing'));
/** Stands in for a bucket that the store lacks. */
const ABSENT: Bucket = {
  get: () => Promise.resolve(undefined),
  create: refuseWrite,
  update: refuseWrite,
  put: refuseWrite,
  delete: refuseWrite,
};

export const migrate = defineCommand({
  name: 'migrate',
  summary: "check all that is stored against a game, and run the game's migrations on it",
  details:
    'Does to every player and region in --data or at --nats what a zone does as each one loads. ' +
    'It can be stopped and run again. It exits 1 if anything does not fit the game, and leaves that as it is.',
  examples: ['--game src/server.ts --dry-run', '--game src/server.ts --nats nats://10.0.0.5:4222'],
  switches: { 'dry-run': 'write nothing, and report what would change or not fit' },
  settings: ['game', ...STORED_SETTINGS],
  async run(invocation) {
    const { settings, switches, terminal, lifetime } = invocation;
    const isDryRun = switches.has('dry-run');
    const { server } = await loadGame(settings.game);
    const studio = handlersOf(server).saves?.store;
    if (studio && !studio.accounts)
      throw new Error(
        "the game's saves.store cannot list its players; give it `accounts()`, which yields each account",
      );
    const interrupted = new Error('interrupted; what is done stays done, and running this again does the rest');
    const world = await lifetime.unlessStopped(openStoredWorld(invocation));
    if (world === undefined) throw interrupted;
    await openExistingWorld(world.store, { game: layoutOf(server.game).name });

    // A store from an earlier Fraynet lacks some buckets, and a dry run must not make them.
    const bucket = async (name: string): Promise<Bucket> =>
      isDryRun ? ((await world.store.find(name)) ?? ABSENT) : world.store.bucket(name);
    const ask = await startStore({ bucket }, studio);
    let [done, total] = [0, undefined as number | undefined];
    const migration = new StoreMigration({
      server,
      isDryRun,
      store: storePort(ask),
      running: await schemasRunningOn(world.bus),
      signal: lifetime.signal,
      onProgress: () => ++done % PROGRESS_EVERY === 0 && terminal.progress(progressBar(done, total)),
    });
    await migration.open();
    if (!studio) total = migration.list.regionCount + (await world.countKeys('players'));
    terminal.progress(progressBar(done, total));
    await migration.run(studio?.accounts?.() ?? world.keys('players'));
    terminal.print(migrationText(migration.report, isDryRun));
    if (lifetime.signal.aborted) throw interrupted;
    const { players, regions } = migration.report;
    if (players.unfit + regions.unfit > 0)
      throw new Error('some of what is stored does not fit this game, and a zone would refuse it; it is left as it is');
  },
});

async function schemasRunningOn(bus: Bus | undefined): Promise<Set<string>> {
  const hashes = new Set<string>();
  if (!bus) return hashes;
  // What cannot be read may be a zone of another Fraynet, which has none of the game's migrations.
  const codec = new BusCodec(newProcessId('migrate'), { publish: () => undefined, drop: () => hashes.add('') });
  const unsubscribe = bus.subscribe(PRESENCE_SUBJECT, (bytes) =>
    codec.receive(bytes, ({ zoneBeacon }) => zoneBeacon && hashes.add(zoneBeacon.storageHash)),
  );
  await bus.flush();
  await sleep(LISTEN_MS);
  unsubscribe();
  return hashes;
}

/** Without a total, as for a studio's own database, it only counts. */
function progressBar(done: number, total: number | undefined): string {
  if (total === undefined) return `${numeral(done)} done`;
  const filled = Math.floor(BAR_WIDTH * Math.min(1, done / Math.max(1, total)));
  return `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '.')}] ${numeral(done)} of ${numeral(total)}`;
}

function migrationText(report: MigrationReport, isDryRun: boolean): string {
  const lines = (['players', 'regions'] as const).map((what) => {
    const { seen, migrated, unfit } = report[what];
    return `${what}: ${numeral(seen)} read, ${numeral(migrated)} ${isDryRun ? 'to migrate' : 'migrated'}, ${numeral(unfit)} unfit`;
  });
  const section = (title: string, rows: readonly string[]): void => {
    if (rows.length > 0) lines.push('', title, ...rows);
  };
  const counted = (counts: ReadonlyMap<string, number>): string[] =>
    [...counts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([text, count]) => `  ${text} (${numeral(count)})`);
  section(isDryRun ? 'Would change:' : 'Changed:', counted(report.changes));
  section('Not in this game, and carried along:', counted(report.carried));
  section(
    'Does not fit:',
    [...report.problems].flatMap(([field, { count, remedy, examples }]) => [
      `  ${field} (${numeral(count)}): ${remedy}`,
      ...examples.map(({ owner, reason, value }) => `    ${owner}: ${reason}${value && `; it holds ${value}`}`),
    ]),
  );
  if (report.notes.size > 0) lines.push('', ...report.notes);
  return lines.map((line) => `${escapeControls(line)}\n`).join('');
}
