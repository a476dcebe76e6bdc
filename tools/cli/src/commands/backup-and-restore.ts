// `fraynet backup` and `fraynet restore`.
import type { BackupSummary, ProgressOptions } from '@fraynet/store';
import { BackupFile, restoreBackup, writeBackup } from '@fraynet/store/adapters';
import { escapeControls } from '@fraynet/telemetry';
import { numeral, shellWords } from '@fraynet/text';
import { fileProblem } from '../errors.ts';
import { checkResultFile } from '../files.ts';
import { SETTINGS } from '../settings/table.ts';
import { openStoredWorld, STORED_SETTINGS } from '../stored/open-world.ts';
import { howToStart, type StorePlace } from '../stored/store-place.ts';
import type { Terminal } from '../terminal.ts';
import { defineCommand } from './command.ts';

export const backup = defineCommand({
  name: 'backup',
  summary: 'write a consistent copy of a running or stopped world',
  details:
    'Copies the world in --data or at --nats as it was at one instant, while it goes on running. ' +
    'An earlier backup at FILE is replaced only by a whole one. ' +
    "Players that a game keeps in its own `saves.store` are not in it, and neither is the world's key.",
  examples: ['world.backup', 'world.backup --nats nats://10.0.0.5:4222'],
  argument: ['<FILE>', 'the backup to write'],
  settings: STORED_SETTINGS,
  async run(invocation) {
    const { args, terminal, lifetime } = invocation;
    const [path] = args;
    const interrupted = new Error(`interrupted; ${path} is as it was`);
    const world = await lifetime.unlessStopped(openStoredWorld(invocation));
    if (world === undefined) throw interrupted;
    await checkResultFile(path);

    const { signal } = lifetime;
    const options = { signal, onProgress: progressOn(terminal) };
    const summary = await writeBackup(path, world.snapshot(signal), options).catch((error: unknown) => {
      throw signal.aborted ? interrupted : error;
    });
    terminal.print(`${path} holds ${describeBackup(summary)}, in ${numeral(summary.bytes)} bytes.\n`);
  },
});

export const restore = defineCommand({
  name: 'restore',
  summary: 'put a backup into an empty store',
  details:
    'Checks all of FILE, and then writes its world into the empty store in --data or at --nats, ' +
    'whichever sort the backup was taken from. Start the services only afterwards. ' +
    'If it is interrupted, run it again.',
  examples: ['world.backup --data restored', 'world.backup --nats nats://10.0.0.5:4222'],
  argument: ['<FILE>', 'a file that `fraynet backup` wrote'],
  switches: { cluster: 'make --data a folder for `fraynet cluster`, and not for `fraynet dev`' },
  settings: STORED_SETTINGS,
  async run(invocation) {
    const { args, switches, terminal, lifetime } = invocation;
    const [path] = args;
    const options = { signal: lifetime.signal, onProgress: progressOn(terminal) };
    const refuse = (cause: unknown): never => {
      const reason = lifetime.signal.aborted ? 'interrupted' : fileProblem(cause);
      throw new Error(`cannot restore ${path}: ${reason}. Nothing was written`, { cause });
    };
    const file = await BackupFile.open(path).catch(refuse);
    lifetime.onEnd(() => file.close());
    const summary = await file.check(options).catch(refuse);

    const create = switches.has('cluster') ? 'cluster' : 'embedded';
    const world = (await lifetime.unlessStopped(openStoredWorld(invocation, { create }))) ?? refuse(undefined);
    await restoreBackup(file, world.store, options);
    terminal.print(`The store ${world.where} now holds ${describeBackup(summary)}.\n`);
    const start = startText(world.place, summary, invocation.settings.namespace);
    terminal.print(`To start it, ${escapeControls(start)}, with its game's server module as FILE.\n`);
  },
});

/** The URL of a NATS is left out, since it can hold a password. */
function startText(place: StorePlace, { protocolId }: BackupSummary, namespace: string | undefined): string {
  const flags = ['--game', 'FILE'];
  if (protocolId !== undefined && protocolId !== SETTINGS.protocolId.default) flags.push('--protocol-id', protocolId);
  if (namespace !== undefined && place.sort !== 'embedded') flags.push('--namespace', namespace);
  if (place.sort !== 'nats') return howToStart(place, flags);
  return `run its services or \`${shellWords(['fraynet', 'cluster', '--nats', 'URL', ...flags])}\` on this NATS`;
}

function progressOn(terminal: Terminal): ProgressOptions['onProgress'] {
  return (stage, share) => terminal.progress(`${stage}: ${Math.floor(100 * share)}%`);
}

function describeBackup({ game = '', takenAt, entries }: BackupSummary): string {
  const world = game === '' ? 'the world' : `the world of ${JSON.stringify(game)}`;
  return escapeControls(`${world} as it was at ${takenAt} (${numeral(entries)} entries)`);
}
