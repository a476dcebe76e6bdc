import { Counters } from '@fraynet/platform';
import { loadGame } from '../game/load-game.ts';
import { checkReplays } from '../replay/check-replays.ts';
import { openReplays } from '../replay/open-replays.ts';
import { defineCommand } from './command.ts';

export const replay = defineCommand({
  name: 'replay',
  summary: 'verify or watch what a zone has recorded',
  details:
    'Simulates the files that --record has written again, and compares the checksums of every tick. ' +
    'Names the first tick and entity that differ, and then exits 1.',
  examples: ['replays', 'replays/region-3-*.replay --game src/server.ts'],
  argument: ['<FILE...>', 'replay files, or folders of them'],
  settings: ['game'],
  async run({ args, settings, terminal, lifetime, log }) {
    const replays = openReplays(args);
    const { server } = await loadGame(settings.game);
    await checkReplays(replays, { server, log, counters: new Counters(), terminal, signal: lifetime.signal });
  },
});
