import { writeBackup } from '@fraynet/store/adapters';
import { checkResultFile } from '../result-file.ts';
import { describeBackup, progressOn } from '../stored/backup-text.ts';
import { openStoredWorld, STORED_SETTINGS } from '../stored/open-world.ts';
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
    lifetime.onEnd(() => world.close());
    await checkResultFile(path);

    const { signal } = lifetime;
    const options = { signal, onProgress: progressOn(terminal) };
    const summary = await writeBackup(path, world.snapshot(signal), options).catch((error: unknown) => {
      throw signal.aborted ? interrupted : error;
    });
    terminal.endProgress();
    terminal.print(`${path} holds ${describeBackup(summary)}, in ${summary.bytes.toLocaleString('en-US')} bytes.\n`);
  },
});
