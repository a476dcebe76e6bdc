import type { BackupSummary } from '@fraynet/store';
import { BackupFile, restoreBackup } from '@fraynet/store/adapters';
import { escapeControls } from '@fraynet/telemetry/adapters';
import { shellWords } from '../output/status-text.ts';
import { SETTINGS } from '../settings/table.ts';
import { describeBackup, progressOn } from '../stored/backup-text.ts';
import { openStoredWorld, STORED_SETTINGS } from '../stored/open-world.ts';
import { howToStart, type StorePlace } from '../stored/store-place.ts';
import { fileProblem } from '../text-file.ts';
import { defineCommand } from './command.ts';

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
    lifetime.onEnd(() => world.close());
    await restoreBackup(file, world.store, options);
    terminal.endProgress();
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
