// `fraynet replay`. The work is in replay/verify.ts and replay/watch.ts.
import { startWatchdog } from '@fraynet/cluster/adapters';
import { listenPages } from '@fraynet/rpc';
import { Counters } from '@fraynet/telemetry';
import { servePage } from '@fraynet/viewer';
import { loadGame } from '../game/load-game.ts';
import { openReplays } from '../replay/replay-folder.ts';
import { checkReplays } from '../replay/verify.ts';
import { playable, watchPage } from '../replay/watch.ts';
import { defineCommand } from './command.ts';

export const replay = defineCommand({
  name: 'replay',
  summary: 'verify or watch what a zone has recorded',
  details:
    'Simulates the files that --record has written again, and compares the checksums of every tick. ' +
    'Names the first tick and entity that differ, and then exits 1.',
  examples: ['replays', 'replays/region-3-*.replay --game src/server.ts', 'replays --watch'],
  argument: ['<FILE...>', 'replay files, or folders of them'],
  switches: { watch: 'show them in a browser instead, until it is stopped' },
  settings: ['game', 'viewerPort'],
  async run({ args, settings, switches, terminal, lifetime, log }) {
    const replays = openReplays(args);
    const { server, rollbacks } = await loadGame(settings.game);
    const { signal } = lifetime;
    await lifetime.killIfStuck();
    const context = { server, log, counters: new Counters(), watchdog: await startWatchdog() };
    if (!switches.has('watch')) return checkReplays(replays, { ...context, rollbacks, terminal, signal });

    const { files, problems } = playable(replays, context);
    const failure = files.length === 0 ? problems.pop() : undefined;
    for (const problem of problems) terminal.warn(problem);
    if (failure !== undefined) throw new Error(failure);
    const { url, close } = await listenPages(servePage(watchPage(files, context), log), settings.viewerPort);
    lifetime.onEnd(close);
    terminal.print(`watch at ${url}\n`);
    await lifetime.stopped;
  },
});
